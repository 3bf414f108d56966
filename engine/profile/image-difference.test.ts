import { expect, test } from 'vitest';
import { compareImages } from './image-difference.ts';

function flat(level, side = 16) {
  const size = { width: side, height: side };
  return {
    linear: { ...size, pixels: new Float32Array(4 * side * side).fill(level / 255) },
    display: { ...size, pixels: new Uint8Array(4 * side * side).fill(level) },
  };
}

test('one changed channel gives its place, its size and its share of the RMSE; alpha does not count', () => {
  const changed = flat(0);
  changed.linear.pixels[4 * (16 * 5 + 3) + 1] = 2;
  changed.linear.pixels[3] = 9;
  expect(compareImages(flat(0), changed)).toEqual({
    maxDifference: 2,
    rmse: expect.closeTo(2 / Math.sqrt(768), 12),
    ssim: 1,
    worst: { x: 3, y: 5 },
  });
});

test('the SSIM of two flat greys is its luminance term', () => {
  const stabiliser = (0.01 * 255) ** 2;
  expect(compareImages(flat(100), flat(150)).ssim).toBeCloseTo(
    (2 * 100 * 150 + stabiliser) / (100 ** 2 + 150 ** 2 + stabiliser),
    3,
  );
});

test('pictures of two sizes are refused, and tiny ones have no SSIM', () => {
  expect(() => compareImages(flat(0), flat(0, 4))).toThrow('16x16 and 4x4');
  expect(compareImages(flat(0, 4), flat(0, 4)).ssim).toBeUndefined();
});
