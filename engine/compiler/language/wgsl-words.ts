/** WGSL's own names that stages can use. `T` is a number or a vector of them. */
import { stdTypes } from 'wesl/core';
import { NOT_FOR_STAGES } from '../front/expressions.ts';
import { callable, type Entry } from './entry.ts';

const FUNCTIONS: Readonly<Record<string, string>> = {
  'abs(x: T) -> T': 'The absolute value.',
  'acos(x: T) -> T': 'The angle whose cosine is x, from 0 to π.',
  'acosh(x: T) -> T': 'The inverse hyperbolic cosine.',
  'all(x: vecN<bool>) -> bool': 'Whether every component is true.',
  'any(x: vecN<bool>) -> bool': 'Whether some component is true.',
  'arrayLength(data: ptr<array<E>>) -> u32': 'The number of elements in a @data array.',
  'asin(x: T) -> T': 'The angle whose sine is x, from -π/2 to π/2.',
  'asinh(x: T) -> T': 'The inverse hyperbolic sine.',
  'atan(x: T) -> T': 'The angle whose tangent is x, from -π/2 to π/2.',
  'atan2(y: T, x: T) -> T': 'The angle of the point (x, y), from -π to π.',
  'atanh(x: T) -> T': 'The inverse hyperbolic tangent.',
  'bitcast(x: S) -> T': 'The same bits as another type, as in `bitcast<u32>(x)`.',
  'ceil(x: T) -> T': 'Rounds up.',
  'clamp(x: T, low: T, high: T) -> T': 'x, kept between low and high.',
  'cos(angle: T) -> T': 'The cosine of an angle in radians.',
  'cosh(x: T) -> T': 'The hyperbolic cosine.',
  'countLeadingZeros(x: T) -> T': 'How many 0 bits lie above the highest 1.',
  'countOneBits(x: T) -> T': 'How many bits are 1.',
  'countTrailingZeros(x: T) -> T': 'How many 0 bits lie below the lowest 1.',
  'cross(a: vec3f, b: vec3f) -> vec3f': 'The cross product.',
  'degrees(radians: T) -> T': 'Converts radians to degrees.',
  'determinant(m: matNxN) -> f32': 'The determinant of a square matrix.',
  'distance(a: T, b: T) -> f32': 'The length of a - b.',
  'dot(a: vecN<S>, b: vecN<S>) -> S': 'The dot product.',
  'dot4I8Packed(a: u32, b: u32) -> i32': 'The dot product of two sets of four signed bytes.',
  'dot4U8Packed(a: u32, b: u32) -> u32': 'The dot product of two sets of four unsigned bytes.',
  'exp(x: T) -> T': 'e to the power of x.',
  'exp2(x: T) -> T': '2 to the power of x.',
  'extractBits(x: T, offset: u32, count: u32) -> T': 'Reads count bits, from the one at offset up.',
  'faceForward(normal: T, incident: T, reference: T) -> T': 'normal if dot(incident, reference) < 0, else -normal.',
  'firstLeadingBit(x: T) -> T': 'The place of the highest bit that is 1, or that differs from the sign.',
  'firstTrailingBit(x: T) -> T': 'The place of the lowest bit that is 1.',
  'floor(x: T) -> T': 'Rounds down.',
  'fma(a: T, b: T, c: T) -> T': 'a * b + c.',
  'fract(x: T) -> T': 'x - floor(x).',
  'frexp(x: T)': 'Splits x into `.fract` and `.exp`, a power of two.',
  'insertBits(x: T, bits: T, offset: u32, count: u32) -> T': 'Replaces count bits of x, from the one at offset up.',
  'inverseSqrt(x: T) -> T': '1 / sqrt(x).',
  'ldexp(x: T, exponent: I) -> T': 'x times 2 to the power of exponent.',
  'length(x: T) -> f32': 'The length of a vector.',
  'log(x: T) -> T': 'The natural logarithm.',
  'log2(x: T) -> T': 'The logarithm to base 2.',
  'max(a: T, b: T) -> T': 'The greater, in each component.',
  'min(a: T, b: T) -> T': 'The lesser, in each component.',
  'mix(a: T, b: T, weight: T) -> T': 'a at weight 0 and b at weight 1. HLSL calls it lerp.',
  'modf(x: T)': 'Splits x into `.whole` and `.fract`.',
  'normalize(x: T) -> T': 'The same direction at unit length.',
  'pack2x16float(x: vec2f) -> u32': 'Packs two half floats.',
  'pack2x16snorm(x: vec2f) -> u32': 'Packs two values from -1 to 1.',
  'pack2x16unorm(x: vec2f) -> u32': 'Packs two values from 0 to 1.',
  'pack4x8snorm(x: vec4f) -> u32': 'Packs four values from -1 to 1.',
  'pack4x8unorm(x: vec4f) -> u32': 'Packs four values from 0 to 1.',
  'pack4xI8(x: vec4i) -> u32': 'Packs the low byte of each component.',
  'pack4xI8Clamp(x: vec4i) -> u32': 'Packs four values, each kept between -128 and 127.',
  'pack4xU8(x: vec4u) -> u32': 'Packs the low byte of each component.',
  'pack4xU8Clamp(x: vec4u) -> u32': 'Packs four values, each kept below 256.',
  'pow(base: T, exponent: T) -> T': 'base to the power of exponent. base must not be negative.',
  'quantizeToF16(x: T) -> T': 'Rounds to what a half float can hold.',
  'radians(degrees: T) -> T': 'Converts degrees to radians.',
  'reflect(incident: T, normal: T) -> T': 'The mirrored direction. normal has unit length.',
  'refract(incident: T, normal: T, eta: f32) -> T':
    'The refracted direction, or zero at total internal reflection. eta is the index left over the index entered.',
  'reverseBits(x: T) -> T': 'The bits in the opposite order.',
  'round(x: T) -> T': 'The nearest whole number; halves go to the even one.',
  'saturate(x: T) -> T': 'x, kept between 0 and 1.',
  'select(ifFalse: T, ifTrue: T, condition: bool) -> T': 'Picks one of two values. The false one comes first.',
  'sign(x: T) -> T': '-1, 0 or 1.',
  'sin(angle: T) -> T': 'The sine of an angle in radians.',
  'sinh(x: T) -> T': 'The hyperbolic sine.',
  'smoothstep(low: T, high: T, x: T) -> T': 'Eases from 0 at low to 1 at high.',
  'sqrt(x: T) -> T': 'The square root.',
  'step(edge: T, x: T) -> T': '0 below the edge, and 1 from it on.',
  'tan(angle: T) -> T': 'The tangent of an angle in radians.',
  'tanh(x: T) -> T': 'The hyperbolic tangent.',
  'transpose(m: matCxR) -> matRxC': 'Swaps rows and columns.',
  'trunc(x: T) -> T': 'Rounds towards zero.',
  'unpack2x16float(x: u32) -> vec2f': 'Unpacks two half floats.',
  'unpack2x16snorm(x: u32) -> vec2f': 'Unpacks two values from -1 to 1.',
  'unpack2x16unorm(x: u32) -> vec2f': 'Unpacks two values from 0 to 1.',
  'unpack4x8snorm(x: u32) -> vec4f': 'Unpacks four values from -1 to 1.',
  'unpack4x8unorm(x: u32) -> vec4f': 'Unpacks four values from 0 to 1.',
  'unpack4xI8(x: u32) -> vec4i': 'Unpacks four signed bytes.',
  'unpack4xU8(x: u32) -> vec4u': 'Unpacks four unsigned bytes.',
};

const functions = Object.entries(FUNCTIONS).map(([signature, doc]): Entry => {
  const [, name, parameters, result] = /^(\w+)\((.*)\)(?: -> (.*))?$/.exec(signature) as RegExpExecArray;
  const labels = parameters.split(', ').map((label) => ({ label }));
  return { ...callable(name, labels, result), origin: 'wgsl', doc };
});

const types = stdTypes
  .filter((name) => /^(array|bool|ptr|[fiu]32|vec|mat)/.test(name) && !NOT_FOR_STAGES.test(name))
  .map((name): Entry => {
    const longForm = name.replace(/(?<=\d)([fiu])$/, '<$132>');
    return { name, kind: 'type', origin: 'wgsl', signature: longForm === name ? name : `alias ${name} = ${longForm}` };
  });

export const WGSL_NAMES: readonly Entry[] = [...functions, ...types];

const keywords = (names: string): Entry[] =>
  names.split(' ').map((name) => ({ name, kind: 'keyword', origin: 'wgsl', signature: name }));

export const FILE_KEYWORDS = keywords('alias const const_assert fn import struct var');
export const BODY_KEYWORDS = keywords(
  'break case const continue continuing default else false for if let loop return switch true var while',
);
export const ADDRESS_SPACES = keywords('function private');
