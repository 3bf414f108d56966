import type { Span } from '../diagnostic.ts';
import { knownInteger } from '../lower/targets.ts';
import type { Expression, Routine, Variable } from '../tree.ts';
import { expressionsIn, subexpressions } from '../walk.ts';
import type { Argument, Term } from './outline.ts';
import { placeOf } from './places.ts';

export const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//g;

/** `inlined` has its value at each place where its function is inlined. */
export function readArgument(written: Expression, routine: Routine, inlined: (number | undefined)[]): Argument {
  const span = written.span as Span;
  const own = knownInteger(written);
  const isFromCallers = inlined.length > 0 && !inlined.includes(undefined);
  const definition = definitionOf(written, routine);
  const { start, end } = definition.span as Span;
  return {
    place: placeOf(span),
    text: span.file.text.slice(span.start, span.end),
    origin: own !== undefined ? 'constant' : isFromCallers ? 'caller' : 'runtime',
    value: own ?? (new Set(inlined).size === 1 ? inlined[0] : undefined),
    definition: { start, end },
    terms: own === undefined ? undefined : termsOf(definition),
  };
}

/** Editing a constant that something else reads would change that too. */
function definitionOf(expression: Expression, routine: Routine): Expression {
  if (expression.kind !== 'variable') return expression;
  const { variable } = expression;
  const isOwn = variable.value && variable.kind !== 'var' && isLocal(variable, routine);
  return isOwn && readsOf(variable, routine) === 1 ? definitionOf(variable.value as Expression, routine) : expression;
}

function isLocal({ span }: Variable, { span: name, body }: Routine): boolean {
  const end = body.at(-1)?.span?.end ?? 0;
  return Boolean(span && name && span.file === name.file && span.start > name.start && span.start < end);
}

/** The tree holds no statement for a `const`, so their values are reached through their uses. */
function readsOf(variable: Variable, { body }: Routine): number {
  const expressions = new Set(expressionsIn(body));
  let reads = 0;
  for (const expression of expressions) {
    if (expression.kind !== 'variable') continue;
    if (expression.variable === variable) reads++;
    const { kind, value } = expression.variable;
    if (kind === 'const' && value) for (const each of subexpressions(value)) expressions.add(each);
  }
  return reads;
}

function termsOf(expression: Expression): Term[] | undefined {
  const flatten = (each: Expression): Expression[] =>
    each.kind === 'binary' && each.operator === '|' ? each.operands.flatMap(flatten) : [each];
  const operands = flatten(expression);
  const { file, start, end } = expression.span as Span;
  const hasParentheses = file.text.slice(start, end).replace(COMMENTS, '').includes('(');
  if (hasParentheses || operands.some(({ kind }) => kind !== 'literal' && kind !== 'variable')) return undefined;
  return operands.map((operand) => {
    const { start, end } = operand.span as Span;
    return { start, end, value: knownInteger(operand) as number, isLiteral: operand.kind === 'literal' };
  });
}
