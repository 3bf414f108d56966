import { expect, test } from 'vitest';
import { pixelMeant } from './stray-pixel.ts';

/** Around the pixel 100, 50, with white at these places of the nine by nine. */
const around = (...white) => ({
  x: 100,
  y: 50,
  loupe: Array.from({ length: 81 }, (_, i) => Array(4).fill(white.includes(i) ? 255 : 40)),
});

test('a click near a lone bright pixel means that pixel, but not near an edge or from afar', () => {
  expect(pixelMeant(around(3 * 9 + 6), 4)).toEqual({ x: 102, y: 49 });
  expect(pixelMeant(around(3 * 9 + 6), 1)).toEqual({ x: 100, y: 50 });
  expect(pixelMeant(around(6, 15, 24, 33, 42, 51, 60, 69, 78), 4)).toEqual({ x: 100, y: 50 });
});
