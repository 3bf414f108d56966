import { expect, test } from 'vitest';
import { DIVISORS, PreviewScale } from './preview-scale.ts';

const TIMES = { fineMs: 15, coarseMs: 30 };

/** The divisors of 40 frames that each cost `fixedMs`, and `fullMs` more at full size. */
function run(scale, fixedMs, fullMs) {
  return Array.from({ length: 40 }, () => {
    const divisor = DIVISORS[scale.step];
    scale.record(fixedMs + fullMs / divisor ** 2);
    return divisor;
  });
}

test.each([
  [1, 5, 1],
  [2, 40, 2],
  [8, 16, 2],
  [20, 4, 2],
  [1, 200, 3],
  [1, 9000, 8],
])('with %d ms fixed and %d ms for the pixels, it settles on the finest that fits: %d', (fixedMs, fullMs, divisor) => {
  expect(new Set(run(new PreviewScale(TIMES), fixedMs, fullMs).slice(12))).toEqual(new Set([divisor]));
});

test('one hiccup changes nothing, and a cheaper view is noticed', () => {
  const scale = new PreviewScale(TIMES);
  run(scale, 2, 40);
  scale.record(45);
  expect(DIVISORS[scale.step]).toBe(2);
  expect(run(scale, 1, 5).at(-1)).toBe(1);
});
