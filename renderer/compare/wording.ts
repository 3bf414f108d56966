import type { Comparison, VariantReport } from '../../engine/profile/report.ts';
import type { Ratio } from '../../engine/profile/statistics.ts';
import { count, duration } from '../controls/format.ts';

export const time = (ms: number): string => duration(1e6 * ms);

export const intervalText = ({ interval }: Ratio): string => interval.map((end) => end.toFixed(3)).join(' to ');

export const ratioText = (ratio: Ratio): string => `${ratio.ratio.toFixed(3)} (${intervalText(ratio)})`;

/** Each variant after the first, with its ratio. */
export const challengers = ({
  variants,
}: Comparison): (NonNullable<VariantReport['againstFirst']> & { name: string })[] =>
  labelled(variants).flatMap(({ label, againstFirst }) => (againstFirst ? { ...againstFirst, name: label } : []));

/** A variant that is timed against itself needs a second name. */
export const labelled = (variants: readonly VariantReport[]): (VariantReport & { label: string })[] =>
  variants.map((each, i) => ({
    ...each,
    label: i > 0 && each.name === variants[0].name ? `${each.name} again` : each.name,
  }));

export function methodText({ timings, variants, adapter }: Comparison): string {
  const { timer, width, height, trials, samplesPerTrial } = timings;
  const clock = timer === 'gpu' ? 'GPU timestamps' : 'the wall clock';
  const rounds = `${count(trials.length / variants.length, 'round')} of ${count(samplesPerTrial, 'sample')}`;
  return `Timed by ${clock} on ${adapter}, at ${width} × ${height} px: ${rounds} in random order, after a warm-up and without instrumentation.`;
}
