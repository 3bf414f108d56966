import { elemScalar, type Type } from 'wesl/core';
import { elementType } from '../compiler/make.ts';
import { elementCount, encodeValue, memberOffset, shortTypeName, wordCount } from '../compiler/words.ts';
import { InputError } from '../errors.ts';

/** `Watch` of `shaders/runtime/probe/memory.wgsl`, as its words. */
export type Watch = [payloadType: number, word: number, scalar: number, value: number, orders: number];
export const MAX_WATCHES = 32;

const [LESS, EQUAL, GREATER, UNORDERED] = [1, 2, 4, 8];
const ORDERS: Readonly<Record<string, number>> = {
  '<': LESS,
  '<=': LESS | EQUAL,
  '=': EQUAL,
  '==': EQUAL,
  '!=': LESS | GREATER | UNORDERED,
  '>=': GREATER | EQUAL,
  '>': GREATER,
};
const SCALAR_CODES: Readonly<Record<string, number>> = { bool: 0, u32: 0, i32: 1, f32: 2 };

/**
 * Compiles a condition such as `depth > 3`, `color.r >= 1` or `ShadowPayload.lit == false` for each payload that has
 * the field. A whole vector or matrix meets it if any of its numbers does.
 */
export function compileCondition(text: string, payloadTypes: readonly Type[]): Watch[] {
  const [, field, operator, operand] = /^\s*([^<>=!]*?)\s*(<=|>=|==|!=|<|>|=)\s*(\S+)\s*$/.exec(text) ?? [];
  const value =
    operand === 'true' || operand === 'false' ? operand === 'true' : Number(operand?.replace(/(?<=[\d.])[fiu]$/, ''));
  if (!field || Number.isNaN(value))
    throw new InputError(`"${text}" is not a condition such as depth > 3 or color.r >= 1.`);
  const steps = field.split(/[.[\]\s]+/).filter(Boolean);

  const watches = payloadTypes.flatMap((type, id): Watch[] => {
    const isPrefixed = steps[0] === shortTypeName(type) || steps[0] === 'payload';
    const found = findField(type, steps) ?? (isPrefixed ? findField(type, steps.slice(1)) : undefined);
    const scalar = found && elemScalar(found.type);
    if (!scalar) return [];
    const words: number[] = [];
    encodeValue(scalar, value, `The value that ${field} is compared with`, words);
    return Array.from({ length: wordCount(found.type) }, (_, i) => [
      id,
      found.offset + i,
      SCALAR_CODES[scalar.scalar],
      words[0],
      ORDERS[operator],
    ]);
  });
  if (watches.length > MAX_WATCHES)
    throw new InputError(`Many payloads have a ${field}: put the type's name before it.`);
  if (watches.length > 0) return watches;
  const known = payloadTypes.flatMap((type) =>
    type.kind === 'struct' ? type.members.map(({ name }) => name) : 'payload',
  );
  throw new InputError(
    `No payload has a number or vector named ${field}. There are: ${[...new Set(known)].join(', ') || 'none'}.`,
  );
}

function findField(type: Type, [step, ...rest]: string[], offset = 0): { type: Type; offset: number } | undefined {
  if (step === undefined) return { type, offset };
  if (type.kind === 'struct') {
    const member = type.members.find(({ name }) => name === step);
    return member && findField(member.type, rest, offset + memberOffset(type, step));
  }
  const index = type.kind === 'vector' && /^[xyzwrgba]$/.test(step) ? 'xyzwrgba'.indexOf(step) % 4 : Number(step);
  if (!(Number.isInteger(index) && index >= 0 && index < elementCount(type))) return undefined;
  return findField(elementType(type), rest, offset + index * wordCount(elementType(type)));
}
