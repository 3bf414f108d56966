import { describe, expect, test } from 'vitest';
import { seededRandom } from '../scene/testing/scenes.ts';
import { compareTimes, median, medianInterval } from './statistics.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test('the median of an even count lies between its middle two', () => {
  expect([median([9, 1, 5]), median([4, 1, 9, 2])]).toEqual([5, 3]);
});

// The largest k with P(Binomial(n, 1/2) < k) <= 0.025, from the sign test's tables.
test.each([
  [6, 1],
  [10, 2],
  [20, 6],
  [50, 18],
  [100, 40],
])('of %i values, the interval runs from the %ith from each end', (count, k) => {
  expect(medianInterval(upTo(count).reverse())).toEqual([k, count + 1 - k]);
});

test('five values have no interval, and thousands do', () => {
  expect(medianInterval(upTo(5))).toEqual([0, Number.POSITIVE_INFINITY]);
  // 1.96 standard deviations of a binomial are 98.
  expect(medianInterval(upTo(10_000))[0]).toBe(5000 - 98);
});

describe('on a machine that drifts by a third, wanders, and stalls in one trial of twelve', () => {
  const RUNS = 1000;

  function run(seed, ratio, noise, rounds = 40) {
    const random = seededRandom(seed);
    const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    const times = [[], []];
    let wander = 0;
    for (let round = 0; round < rounds; round++) {
      for (const contender of random() < 0.5 ? [0, 1] : [1, 0]) {
        wander += 0.002 * normal();
        const speed = Math.exp((0.3 * (times[0].length + times[1].length)) / (2 * rounds) + wander + noise * normal());
        times[contender].push((contender === 0 ? ratio : 1) * speed * (random() < 1 / 12 ? 1 + 4 * random() : 1));
      }
    }
    return compareTimes(...times);
  }
  const shareOf = (test, ...settings) => upTo(RUNS).filter((seed) => test(run(seed, ...settings))).length / RUNS;

  test.each([1, 0.97, 1.5])('the interval holds the true ratio %d at least 94 times in 100', (ratio) => {
    const covers = shareOf(({ interval: [low, high] }) => low <= ratio && ratio <= high, ratio, 0.01);
    expect(covers).toBeGreaterThan(0.94);
    expect(covers).toBeLessThan(0.99);
  });

  test('A against A names a winner less than once in 20', () => {
    for (const noise of [0.002, 0.05])
      expect(shareOf(({ verdict }) => verdict.endsWith('faster'), 1, noise)).toBeLessThan(0.05);
  });

  test('a 3% difference is found, on the right side', () => {
    expect(shareOf(({ verdict }) => verdict === 'a-faster', 0.97, 0.01)).toBeGreaterThan(0.95);
    expect(shareOf(({ verdict }) => verdict === 'b-faster', 1.03, 0.01)).toBeGreaterThan(0.95);
  });

  test('equal times are "no difference" when they are steady, and inconclusive when they are not', () => {
    expect(shareOf(({ verdict }) => verdict === 'no-difference', 1, 0.002)).toBeGreaterThan(0.9);
    expect(shareOf(({ verdict }) => verdict === 'inconclusive', 1, 0.2)).toBeGreaterThan(0.9);
  });
});
