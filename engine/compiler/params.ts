import { type ConstValue, elemScalar, type StructElem, type StructType, type Type } from 'wesl/core';
import { InputError } from '../errors.ts';
import type { Value } from '../scene/scene.ts';
import { errorAt } from './diagnostic.ts';
import { wordOf } from './front/attributes.ts';
import type { Linker } from './front/linker.ts';
import { elementCount, encodeValue, shortTypeName } from './words.ts';

/** A field of `Params`, as a control shows it. */
export interface ParamInfo {
  name: string;
  /** As WGSL spells it in short: `f32`, `u32`, `bool`, `vec3f`. */
  type: string;
  default: Value;
  /** The comment on the field. */
  description: string;
  range?: readonly [number, number];
  /** The names of the values 0, 1 and so on. */
  options?: readonly string[];
  color?: boolean;
}

export interface Param {
  info: ParamInfo;
  type: Type;
}

export function readParams(linker: Linker, struct: StructType): Param[] {
  return struct.members.map(({ name, type }) => {
    const { module, attributes, comment, span } = linker.annotations(struct.structElem as StructElem, name);
    if (type.kind !== 'scalar' && type.kind !== 'vector') throw errorAt(span, 'a parameter is a scalar or a vector');
    const values = (attribute: string): Value[] | undefined =>
      attributes.get(attribute)?.flatMap((each) => plainValue(linker.constantValue(module, each)));
    const range = values('range') as [number, number] | undefined;
    if (range && !(range.length === 2 && range[0] <= range[1]))
      throw errorAt(span, '@range takes a minimum and a maximum');
    const options = attributes.get('options')?.map((each) => wordOf(module, each));

    const [first] = attributes.get('default') ?? [];
    const choice = first?.kind === 'ref' ? (options?.indexOf(first.ident.originalName) ?? -1) : -1;
    const zero = elemScalar(type)?.scalar === 'bool' ? false : Math.min(Math.max(0, range?.[0] ?? 0), range?.[1] ?? 0);
    const given = choice >= 0 ? [choice] : (values('default') ?? [zero]);
    const filled = given.length === 1 && type.kind === 'vector' ? new Array(elementCount(type)).fill(given[0]) : given;
    const info: ParamInfo = {
      name,
      type: shortTypeName(type),
      default: type.kind === 'scalar' && given.length === 1 ? given[0] : filled,
      description: comment,
      range,
      options,
      color: attributes.has('color'),
    };
    try {
      encodeParam({ info, type }, info.default, []);
    } catch (error) {
      throw errorAt(span, `@default: ${(error as Error).message}`);
    }
    return { info, type };
  });
}

function plainValue(value: ConstValue): Value[] {
  if (value.kind === 'composite') return value.elements.flatMap(plainValue);
  // An f32 constant such as 0.1f should show, and compare with a range, as it was written.
  return [
    typeof value.value === 'boolean'
      ? value.value
      : Number(Number(value.value).toPrecision(value.type.scalar === 'f32' ? 7 : 17)),
  ];
}

export function encodeParam({ info, type }: Param, given: Value, words: number[]): void {
  const { name, options, range } = info;
  const what = `the parameter '${name}'`;
  const value = options && typeof given === 'string' ? options.indexOf(given) : given;
  if (options && options[value as number] === undefined) {
    throw new InputError(
      `${what} must be one of ${options.join(', ')} (or 0 to ${options.length - 1}), but is ${JSON.stringify(given)}`,
    );
  }
  encodeValue(type, value, what, words);
  if (range && [value].flat().some((each) => (each as number) < range[0] || (each as number) > range[1])) {
    throw new InputError(`${what} must be from ${range[0]} to ${range[1]}, but is ${JSON.stringify(given)}`);
  }
}
