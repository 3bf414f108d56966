import { expect, test } from 'vitest';
import { paint, scaleOf } from './colour-map.ts';
import { PRESETS } from './light-path-presets.ts';
import { formatRegion, inPixels, parseRegion, regionBetween } from './region.ts';

const SIZE = { width: 49, height: 27 };

test('a region is dragged either way, stays inside the picture, and reads back as it is written', () => {
  const region = regionBetween({ x: 60, y: 3 }, { x: 7, y: -2 }, SIZE);
  expect(inPixels(region, SIZE)).toEqual([7, 0, 49, 4]);
  expect(parseRegion(formatRegion(region, SIZE), SIZE)).toEqual(region);
  expect(inPixels(parseRegion('48 26 1x1', SIZE), { width: 2, height: 2 })).toEqual([1, 1, 2, 2]);
  for (const text of ['1, 2, 3', '49, 0, 1, 1', '0, 0, 0, 5', '-1, 0, 2, 2', '1.5, 2, 3']) {
    expect(parseRegion(text, SIZE)).toBeUndefined();
  }
});

test('a lone costly pixel lies above the scale, and sets it only when it is alone', () => {
  const values = new Float32Array(10_000).map((_, i) => 1 + (i % 10));
  values[77] = 5000;
  expect(scaleOf({ values })).toEqual({ top: 10, isExceeded: true });
  expect(scaleOf({ values: values.map((value) => (value > 10 ? value : 0)) })).toEqual({
    top: 5000,
    isExceeded: false,
  });
});

test('colours grow lighter with the count, and zero is clear', () => {
  const bytes = paint({ values: Float32Array.of(0, 1, 2, 3, 4, 9) }, 4);
  const luma = [1, 2, 3, 4, 5].map((i) => 0.21 * bytes[4 * i] + 0.72 * bytes[4 * i + 1] + 0.07 * bytes[4 * i + 2]);
  expect([bytes[3], bytes[7]]).toEqual([0, 255]);
  expect(luma.slice(1).map((value, i) => Math.sign(value - luma[i]))).toEqual([1, 1, 1, 0]);
});

test('the Whitted preset keeps what mirrors and glass show, and no caustics or colour bleeding', () => {
  const expression = new RegExp(`^${PRESETS.find(({ label }) => label === 'Whitted').pattern}$`);
  const paths = ['LE', 'LDE', 'LSE', 'LDSE', 'LDSSE', 'LSDE', 'LDDE'];
  expect(paths.filter((path) => expression.test(path))).toEqual(['LE', 'LDE', 'LSE', 'LDSE', 'LDSSE']);
});
