/** Short ways for passes to write new code. */
import { boolType, concretize, type StructType, type Type, u32Type, vecType, voidType } from 'wesl/core';
import type { Expression, Routine, Statement, Step, SwitchCase, Variable } from './tree.ts';

export const u32 = (value: number): Expression => ({
  kind: 'literal',
  text: `${value >>> 0}u`,
  type: u32Type,
  operands: [],
  constant: value >>> 0,
});

export const bool = (value: boolean): Expression => ({
  kind: 'literal',
  text: String(value),
  type: boolType,
  operands: [],
  constant: value,
});

export const use = (variable: Variable): Expression => ({
  kind: 'variable',
  variable,
  type: variable.type,
  operands: [],
});

export function member(base: Expression, name: string): Expression {
  const { type } = (base.type as StructType).members.find((each) => each.name === name) as { type: Type };
  return { kind: 'member', name, type, operands: [base] };
}

/** What indexing a vector, a matrix or an array gives. */
export function elementType(type: Type): Type {
  return type.kind === 'matrix' ? vecType(type.rows, type.elem) : (type as { elem: Type }).elem;
}

export const index = (base: Expression, at: Expression): Expression => ({
  kind: 'index',
  type: elementType(base.type),
  operands: [base, at],
});

export const addressOf = (place: Expression): Expression => ({
  kind: 'unary',
  operator: '&',
  type: { kind: 'ptr', space: 'function', elem: place.type },
  operands: [place],
});

export function dereference(pointer: Expression): Expression {
  if (pointer.kind === 'unary' && pointer.operator === '&') return pointer.operands[0];
  return { kind: 'unary', operator: '*', type: elementType(pointer.type), operands: [pointer], span: pointer.span };
}

export const not = (value: Expression): Expression => ({
  kind: 'unary',
  operator: '!',
  type: boolType,
  operands: [value],
});

export const arithmetic = (left: Expression, operator: string, right: Expression): Expression => ({
  kind: 'binary',
  operator,
  type: left.type,
  operands: [left, right],
});

export const compare = (left: Expression, operator: string, right: Expression): Expression => ({
  ...arithmetic(left, operator, right),
  type: boolType,
});

/** With no operands, the type's zero. */
export const construct = (type: Type, ...operands: Expression[]): Expression => ({ kind: 'construct', type, operands });

export const builtin = (name: string, type: Type, ...operands: Expression[]): Expression => ({
  kind: 'builtin',
  name,
  type,
  operands,
});

export const call = (callee: Routine, ...operands: Expression[]): Expression => ({
  kind: 'call',
  callee,
  type: callee.result,
  operands,
});

export const local = (name: string, type: Type, kind: Variable['kind'] = 'var'): Variable => ({ name, type, kind });

export const privateVariable = (name: string, type: Type, perInvocation: boolean): Variable => ({
  ...local(name, type),
  global: { space: 'private', perInvocation },
});

export const routine = (name: string, parameters: Variable[], body: Statement[], result: Type = voidType): Routine => ({
  name,
  parameters,
  body,
  result,
});

export const declare = (variable: Variable, value: Expression = construct(variable.type)): Statement => ({
  kind: 'declare',
  variable,
  value,
  span: variable.span ?? value.span,
});

/** Evaluates `value` now, by adding a `let` to `before`, and returns what reads it later. */
export function keep(before: Statement[], name: string, value: Expression): Expression {
  const variable = { ...local(name, concretize(value.type), 'let'), value };
  before.push(declare(variable, value));
  return use(variable);
}

export const assign = (target: Expression, value: Expression, operator = '='): Statement => ({
  kind: 'assign',
  target,
  operator,
  value,
  span: value.span,
});

export const evaluate = (value: Expression): Statement => ({ kind: 'evaluate', value, span: value.span });

export const when = (condition: Expression, accept: Statement[], reject: Statement[] = []): Statement => ({
  kind: 'if',
  condition,
  accept,
  reject,
});

/** A switch with a case for each list of ids. */
export function choose(selector: Expression, cases: [number[], Statement[]][], otherwise: Statement[] = []): Statement {
  const listed = cases.map(([ids, body]): SwitchCase => ({ selectors: ids.map(u32), body }));
  return { kind: 'switch', selector, cases: [...listed, { selectors: ['default'], body: otherwise }] };
}

export const goto = (step: Step): Statement => ({ kind: 'goto', step });

export const returning = (value?: Expression): Statement => ({ kind: 'return', value });

/** Leaves a routine whose result no longer matters. */
export const returningZero = ({ result }: Routine): Statement =>
  returning(result.kind === 'void' ? undefined : construct(result));

export const BREAK: Statement = { kind: 'break' };
