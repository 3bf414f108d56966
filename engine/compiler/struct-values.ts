/** Structs, taken apart into their members. */
import type { StructType, Type } from 'wesl/core';
import * as make from './make.ts';
import type { Expression } from './tree.ts';

/** A struct is the list of its members' values. Anything else, an array of structs too, is one expression: a leaf. */
export type Value = Expression | Value[];

/** What modf and frexp return has no constructor, so it stays whole. */
export const isSplit = (type: Type): type is StructType => type.kind === 'struct' && type.structElem !== undefined;

export const mapLeaves = (value: Value, map: (leaf: Expression) => Expression): Value =>
  Array.isArray(value) ? value.map((each) => mapLeaves(each, map)) : map(value);

export function leavesOf(value: Value, found: Expression[] = []): Expression[] {
  if (Array.isArray(value)) for (const each of value) leavesOf(each, found);
  else found.push(value);
  return found;
}

/** Makes each leaf of a type. It is given the name of its member, or else `name`. */
export const buildValue = (type: Type, name: string, leaf: (type: Type, name: string) => Expression): Value =>
  isSplit(type) ? type.members.map((each) => buildValue(each.type, each.name, leaf)) : leaf(type, name);

/** The expression must be cheap to repeat. */
export function split(whole: Expression): Value {
  if (!isSplit(whole.type)) return whole;
  return whole.type.members.map(({ name }) => split({ ...make.member(whole, name), constant: whole.constant }));
}

export function join(value: Value, type: Type): Expression {
  if (!Array.isArray(value)) return value;
  return make.construct(type, ...value.map((each, i) => join(each, (type as StructType).members[i].type)));
}

export const isScalar = (type: Type, name: string): boolean => type.kind === 'scalar' && type.scalar === name;

export const zeroOf = (type: Type): Value =>
  buildValue(type, '', (leaf) => {
    if (isScalar(leaf, 'u32')) return make.u32(0);
    return isScalar(leaf, 'bool') ? make.bool(false) : { ...make.construct(leaf), constant: null };
  });
