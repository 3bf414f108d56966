import { type ReactNode, useCallback } from 'react';
import type { Comparison } from '../../engine/profile/report.ts';
import { Chart, type Plot } from './chart.tsx';
import { ResultPanel } from './result.tsx';
import { labelled } from './wording.ts';

export function Timings(): ReactNode {
  return <ResultPanel empty="the time of every trial">{({ report }) => <Trials report={report} />}</ResultPanel>;
}

/** Every trial in the order of its round, over each variant's median and that median's interval. */
function Trials({ report }: { report: Comparison }): ReactNode {
  const describe = useCallback(
    (plot: Plot) => {
      const variants = labelled(report.variants).map((each) => ({
        ...each,
        low: each.intervalMs[0],
        high: each.intervalMs[1],
      }));
      const trials = report.timings.trials.map(({ round, contender, ms }) => ({
        round: round + 1,
        label: variants[contender].label,
        ms,
      }));
      return {
        marginTop: 24,
        marginLeft: 52,
        marginRight: 8,
        marginBottom: 34,
        fx: { domain: variants.map(({ label }) => label), label: null, padding: 0.06 },
        x: {
          label: 'Round. The line is the median, and the band its 95% interval.',
          labelAnchor: 'center' as const,
          labelArrow: false,
          inset: 8,
          ticks: 4,
          tickFormat: 'd',
          interval: 1,
        },
        y: { label: 'ms a sample', labelAnchor: 'center' as const, labelArrow: false, grid: true, inset: 6 },
        marks: [
          plot.rectY(variants, { fx: 'label', y1: 'low', y2: 'high', fill: 'var(--accent-wash)' }),
          plot.ruleY(variants, { fx: 'label', y: 'medianMs', stroke: 'var(--accent)' }),
          plot.dot(trials, { fx: 'label', x: 'round', y: 'ms', r: 2.2, fill: 'var(--text)', fillOpacity: 0.75 }),
        ],
      };
    },
    [report],
  );
  return (
    <Chart label={`The times of ${report.timings.trials.length} trials, by variant and round`} describe={describe} />
  );
}
