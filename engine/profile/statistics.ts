export const VERDICTS = ['a-faster', 'b-faster', 'no-difference', 'inconclusive'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Fewer pairs than this have no 95% interval. */
export const MIN_ROUNDS = 6;
/** The same kernel differs by up to about this much with where its buffers lie, so less is never called a win. */
export const SMALLEST_WIN = 0.005;
/** An interval within this of 1 rules out a difference that matters. */
export const EQUIVALENCE = 0.01;

export interface Ratio {
  /** The median of A's time over B's, round by round. */
  ratio: number;
  interval: [low: number, high: number];
  verdict: Verdict;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * A 95% interval for the median, from order statistics. It assumes nothing about the distribution, so a stall in one
 * round cannot move it far.
 */
export function medianInterval(values: readonly number[]): [number, number] {
  const sorted = values.toSorted((a, b) => a - b);
  const count = sorted.length;
  // How many values may lie below the median in the unluckiest 2.5% of runs: the tail of a fair binomial.
  let [below, logChance, tail] = [0, -count * Math.LN2, 0];
  for (; ; below++) {
    tail += Math.exp(logChance);
    if (tail > 0.025) break;
    logChance += Math.log((count - below) / (below + 1));
  }
  return below === 0 ? [0, Number.POSITIVE_INFINITY] : [sorted[below - 1], sorted[count - below]];
}

/** Compares times that were taken in pairs, so that drift in the machine's speed cancels. */
export function compareTimes(a: readonly number[], b: readonly number[]): Ratio {
  const ratios = a.map((time, round) => time / b[round]);
  const [ratio, interval] = [median(ratios), medianInterval(ratios)];
  const [low, high] = interval;
  const isClear = (low > 1 || high < 1) && Math.abs(Math.log(ratio)) > SMALLEST_WIN;
  const isClose = low > 1 - EQUIVALENCE && high < 1 + EQUIVALENCE;
  return {
    ratio,
    interval,
    verdict: isClear ? (ratio < 1 ? 'a-faster' : 'b-faster') : isClose ? 'no-difference' : 'inconclusive',
  };
}
