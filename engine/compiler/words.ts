/** Values outside registers are packed tightly, a 32-bit word for each scalar, in the order they are declared. */
import { type Type, typeToString } from 'wesl/core';
import { InputError } from '../errors.ts';
import type { Value } from '../scene/scene.ts';
import { elementType } from './make.ts';

/** How many elements a vector, a matrix or an array has. */
export function elementCount(type: Type): number {
  if (type.kind === 'vector') return type.size;
  if (type.kind === 'matrix') return type.cols;
  return type.kind === 'array' ? (type.count ?? 0) : 0;
}

export function wordCount(type: Type): number {
  if (type.kind === 'scalar') return 1;
  if (type.kind === 'struct') return type.members.reduce((sum, member) => sum + wordCount(member.type), 0);
  return elementCount(type) * wordCount(elementType(type));
}

export function memberOffset(type: Type & { kind: 'struct' }, name: string): number {
  const before = type.members.slice(
    0,
    type.members.findIndex((member) => member.name === name),
  );
  return wordCount({ ...type, members: before });
}

const scratch = new DataView(new ArrayBuffer(4));

/**
 * Appends a scene file's value to `words`. A struct's missing fields are zero, and one number fills a whole vector.
 * `what` names the value in errors.
 */
export function encodeValue(type: Type, value: Value | undefined, what: string, words: number[]): void {
  const refuse = (wanted: string): InputError =>
    new InputError(`${what} must be ${wanted}, but is ${JSON.stringify(value)}`);
  if (value === undefined) {
    for (let i = wordCount(type); i > 0; i--) words.push(0);
  } else if (type.kind === 'scalar') {
    words.push(encodeScalar(type.scalar, value, refuse));
  } else if (type.kind === 'struct') {
    const names = type.members.map(({ name }) => name);
    const fields = new Map(typeof value === 'object' && !Array.isArray(value) ? Object.entries(value) : [['', 0]]);
    if ([...fields.keys()].some((name) => !names.includes(name)))
      throw refuse(`an object with fields among ${names.join(', ')}`);
    for (const member of type.members)
      encodeValue(member.type, fields.get(member.name), `${what}.${member.name}`, words);
  } else {
    const count = elementCount(type);
    const items = type.kind === 'vector' && typeof value !== 'object' ? new Array<Value>(count).fill(value) : value;
    if (!Array.isArray(items) || (count > 0 && items.length !== count)) {
      throw refuse(`a list${count > 0 ? ` of ${count}` : ''}, for ${typeToString(type)}`);
    }
    for (const [i, item] of items.entries()) encodeValue(elementType(type), item, `${what}[${i}]`, words);
  }
}

function encodeScalar(scalar: string, value: Value, refuse: (wanted: string) => InputError): number {
  if (scalar === 'bool') {
    if (typeof value !== 'boolean' && value !== 0 && value !== 1) throw refuse('true or false');
    return Number(value);
  }
  if (typeof value !== 'number' || !Number.isFinite(Math.fround(value))) throw refuse('a number');
  if (scalar === 'f32') {
    scratch.setFloat32(0, value);
    return scratch.getUint32(0);
  }
  if (value !== (scalar === 'u32' ? value >>> 0 : value | 0)) throw refuse(`a whole number that fits ${scalar}`);
  return value >>> 0;
}

/** Reads a value back from its words, as `encodeValue` takes it. */
export function decodeValue(type: Type, nextWord: () => number): Value {
  if (type.kind === 'struct') {
    return Object.fromEntries(type.members.map((member) => [member.name, decodeValue(member.type, nextWord)]));
  }
  if (type.kind !== 'scalar')
    return Array.from({ length: elementCount(type) }, () => decodeValue(elementType(type), nextWord));
  scratch.setUint32(0, nextWord());
  if (type.scalar === 'f32') return scratch.getFloat32(0);
  return type.scalar === 'bool'
    ? scratch.getUint32(0) !== 0
    : type.scalar === 'i32'
      ? scratch.getInt32(0)
      : scratch.getUint32(0);
}

/** A type as WGSL spells it in short: `vec3f`, `array<mat2x2f, 4>`. */
export const shortTypeName = (type: Type): string => typeToString(type).replace(/(vec\d|mat\dx\d)<([fiu])32>/g, '$1$2');
