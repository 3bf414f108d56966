/** Works out operations on bool and u32 values, as far as their operands are known. Floats are left to the driver. */
import { sameType } from 'wesl/core';
import * as make from '../make.ts';
import { isScalar } from '../struct-values.ts';
import type { Expression } from '../tree.ts';

/** The bits that are set for certain, and those that may be. Ray flags are often known in part. */
type Bits = readonly [certain: number, possible: number];

const ALL = 0xffff_ffff;
const knownBits = new WeakMap<Expression, Bits>();

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': Math.imul,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >>> b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function bitsOf(expression: Expression): Bits {
  const { constant } = expression;
  return typeof constant === 'number' ? [constant, constant] : (knownBits.get(expression) ?? [0, ALL]);
}

function withBits(expression: Expression, certain: number, possible: number): Expression {
  if (certain >>> 0 === possible >>> 0) return make.u32(certain);
  knownBits.set(expression, [certain, possible]);
  return expression;
}

/** Gives a name for a value what is known about the value. */
export function standingFor(name: Expression, value: Expression): Expression {
  const bits = knownBits.get(value);
  if (bits) knownBits.set(name, bits);
  name.constant = value.constant ?? undefined;
  return name;
}

/** Returns a literal, an operand or the expression itself. No operand may have an effect. */
export function fold(expression: Expression): Expression {
  const { type, operands } = expression;
  const [first, second, third] = operands;
  if (expression.kind === 'unary' && expression.operator === '!' && typeof first.constant === 'boolean')
    return make.bool(!first.constant);
  if (expression.kind === 'binary') {
    if (isScalar(first.type, 'bool')) return foldLogic(expression, expression.operator, first, second);
    const isUnsigned = isScalar(first.type, 'u32') && second.type.kind === 'scalar';
    return isUnsigned ? foldUnsigned(expression, expression.operator, first, second) : expression;
  }
  const name = expression.kind === 'builtin' ? expression.name : expression.kind;
  if ((name === 'construct' || name === 'bitcast') && operands.length === 1 && type.kind === 'scalar')
    return sameType(first.type, type) ? first : expression;
  if (name !== 'select') return expression;
  if (typeof third.constant === 'boolean') {
    const chosen = third.constant ? second : first;
    return sameType(chosen.type, type) ? chosen : { ...make.construct(type, chosen), constant: chosen.constant };
  }
  if (!isScalar(type, 'u32')) return expression;
  const [a, b] = [bitsOf(first), bitsOf(second)];
  return withBits(expression, a[0] & b[0], a[1] | b[1]);
}

function foldLogic(whole: Expression, operator: string, left: Expression, right: Expression): Expression {
  const [known, other] = typeof left.constant === 'boolean' ? [left, right] : [right, left];
  if (typeof known.constant !== 'boolean') return whole;
  if (operator === '==' || operator === '!=')
    return known.constant === (operator === '==') ? other : fold(make.not(other));
  return known.constant === operator.startsWith('&') ? other : known;
}

function foldUnsigned(whole: Expression, operator: string, left: Expression, right: Expression): Expression {
  const [a, b] = [bitsOf(left), bitsOf(right)];
  if (operator === '&') return withBits(whole, a[0] & b[0], a[1] & b[1]);
  if (operator === '|') return withBits(whole, a[0] | b[0], a[1] | b[1]);
  const areKnown = typeof left.constant === 'number' && typeof right.constant === 'number';
  if (operator === '==' || operator === '!=') {
    const differ = ((a[0] & ~b[1]) | (b[0] & ~a[1])) !== 0;
    return differ || areKnown ? make.bool(differ === (operator === '!=')) : whole;
  }
  if (!areKnown || !ARITHMETIC[operator] || (b[0] === 0 && '/%'.includes(operator))) return whole;
  const result = ARITHMETIC[operator](a[0], b[0]);
  return typeof result === 'boolean' ? make.bool(result) : make.u32(result);
}
