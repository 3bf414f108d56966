/** A few lines can describe a value of any size, by doubling. These refuse one before anything has to walk it. */
import { type Type, typeToString } from 'wesl/core';
import { errorAt, type Span } from '../diagnostic.ts';
import type { Expression, Variable } from '../tree.ts';
import { wordCount } from '../words.ts';

const MAX_TYPE_PARTS = 1024;
const MAX_TYPE_BYTES = 2 ** 22;
/** Four times what WGSL promises for all of a function's. Each of a GPU's threads needs its own. */
const MAX_VARIABLE_BYTES = 2 ** 15;
const MAX_CONSTANT_TERMS = 250_000;

const grouped = (count: number): string => count.toLocaleString('en');

function partsOf(type: Type): number {
  if (type.kind === 'struct') return type.members.reduce((sum, member) => sum + partsOf(member.type), 1);
  return type.kind === 'array' ? 1 + partsOf(type.elem) : 1;
}

/** The types that it is made of must have been checked. */
export function checkType(type: Type, span: Span): void {
  if (type.kind !== 'struct' && type.kind !== 'array') return;
  if (partsOf(type) > MAX_TYPE_PARTS)
    throw errorAt(span, `a type may have ${grouped(MAX_TYPE_PARTS)} members, counting those of its members`);
  if (4 * wordCount(type) > MAX_TYPE_BYTES)
    throw errorAt(
      span,
      `a type may have ${grouped(MAX_TYPE_BYTES)} bytes: for more, use an @data array with no length`,
    );
}

function isUnsized(type: Type): boolean {
  if (type.kind === 'struct') return type.members.some((member) => isUnsized(member.type));
  return type.kind === 'array' && (type.count === undefined || isUnsized(type.elem));
}

/** Every payload is some stage's variable, so this limits those too. */
export function checkVariable({ name, type, global, span }: Variable): void {
  const space = global?.space ?? 'private';
  if (space === 'binding' || space === 'params') return;
  if (isUnsized(space === 'data' && type.kind === 'array' ? type.elem : type))
    throw errorAt(span, `'${name}' holds an array without a length, which only a whole @data variable can be`);
  const bytes = 4 * wordCount(type);
  if (space !== 'private' || bytes <= MAX_VARIABLE_BYTES) return;
  throw errorAt(
    span,
    `a variable or a payload may have ${grouped(MAX_VARIABLE_BYTES)} bytes, but ${typeToString(type)} has ${grouped(bytes)}`,
  );
}

const termCounts = new WeakMap<Variable, number>();

function termsOf(expression: Pick<Expression, 'operands'> & { variable?: Variable }): number {
  const { variable, operands } = expression;
  if (!variable?.value) return operands.reduce((sum, operand) => sum + termsOf(operand), 1);
  if (!termCounts.has(variable)) termCounts.set(variable, termsOf(variable.value));
  return termCounts.get(variable) as number;
}

/** WESL works out a constant afresh wherever it is named. */
export function checkConstant(expression: Pick<Expression, 'operands' | 'span'>): void {
  if (termsOf(expression) <= MAX_CONSTANT_TERMS) return;
  throw errorAt(
    expression.span,
    `a constant may have ${grouped(MAX_CONSTANT_TERMS)} terms, counting those of the constants that it names: use @data`,
  );
}
