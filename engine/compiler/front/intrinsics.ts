import { boolType, convertible, f32Type, isIntegerScalar, type Type, vecType, voidType } from 'wesl/core';
import { type IntrinsicName, STAGE_KINDS, type StageKind } from '../tree.ts';

export interface Parameter {
  name: string;
  /** What it must be, in words. */
  expected: string;
  accepts(type: Type, rayType: Type): boolean;
}

interface Intrinsic {
  parameters: Parameter[];
  result: Type;
  validIn: readonly StageKind[];
}

const integer = (name: string): Parameter => ({ name, expected: 'an integer', accepts: isIntegerScalar });
const inOut = (name: string): Parameter => ({
  name,
  expected: `a pointer to a variable, such as &${name}`,
  accepts: (type) => type.kind === 'ptr',
});

export const INTRINSICS: Readonly<Record<IntrinsicName, Intrinsic>> = {
  traceRay: {
    parameters: [
      ...['flags', 'mask', 'tableOffset', 'tableStride', 'missIndex'].map(integer),
      { name: 'ray', expected: 'a Ray', accepts: convertible },
      inOut('payload'),
    ],
    result: voidType,
    validIn: ['ray_generation', 'closest_hit', 'miss'],
  },
  callShader: {
    parameters: [integer('index'), inOut('parameter')],
    result: voidType,
    validIn: ['ray_generation', 'closest_hit', 'miss', 'callable'],
  },
  reportHit: {
    parameters: [
      { name: 't', expected: 'an f32', accepts: (type) => convertible(type, f32Type) },
      integer('kind'),
      { name: 'attributes', expected: 'a value', accepts: (type) => type.kind !== 'ptr' },
    ],
    result: boolType,
    validIn: ['intersection'],
  },
  ignoreHit: { parameters: [], result: voidType, validIn: ['any_hit'] },
  acceptHitAndEndSearch: { parameters: [], result: voidType, validIn: ['any_hit'] },
  // It takes any number of values, all as this one.
  debugPrint: {
    parameters: [{ name: 'value', expected: 'a value', accepts: () => true }],
    result: voidType,
    validIn: STAGE_KINDS,
  },
  debugAssert: {
    parameters: [{ name: 'condition', expected: 'a bool', accepts: (type) => convertible(type, boolType) }],
    result: voidType,
    validIn: STAGE_KINDS,
  },
  // Its first argument, the layer's name, is a bare word and not an operand.
  writeAov: {
    parameters: [{ name: 'value', expected: 'a vec4f', accepts: (type) => convertible(type, vecType(4, f32Type)) }],
    result: voidType,
    validIn: ['ray_generation', 'closest_hit', 'miss', 'callable'],
  },
};

export const isIntrinsic = (name: string): name is IntrinsicName => Object.hasOwn(INTRINSICS, name);
