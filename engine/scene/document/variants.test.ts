import { expect, test } from 'vitest';
import { parse } from '../testing/scenes.ts';
import { mergePatch, resolveVariant } from './variants.ts';

test.each([
  [{ a: 1, b: 2 }, { a: 3 }, { a: 3, b: 2 }],
  [{ a: 1, b: 2 }, { a: null }, { b: 2 }],
  [{ a: [1, 2] }, { a: [3] }, { a: [3] }],
  [{ a: [1] }, { a: { b: 1, c: null } }, { a: { b: 1 } }],
  [{ a: { b: 1, c: 2 } }, { a: { c: 3 } }, { a: { b: 1, c: 3 } }],
])('%j merged with %j', (base, patch, result) => expect(mergePatch(base, patch)).toEqual(result));

test('the first variant is the default, and each applies to the base alone', () => {
  const document = parse({ params: { x: 0, y: 0 }, variants: { z: { params: { x: 1 } }, a: { params: { y: 1 } } } });
  expect(resolveVariant(document).params).toEqual({ x: 1, y: 0 });
  expect(resolveVariant(document, 'a').params).toEqual({ x: 0, y: 1 });
  expect(() => resolveVariant(document, 'toString')).toThrow(
    'There is no variant "toString". The variants are "z" and "a".',
  );
});
