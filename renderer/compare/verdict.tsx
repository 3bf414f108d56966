import { type ReactNode, useCallback } from 'react';
import { formatNumber } from '../../engine/inspect/format.ts';
import type { Comparison } from '../../engine/profile/report.ts';
import { EQUIVALENCE } from '../../engine/profile/statistics.ts';
import { Empty } from '../controls/facts.tsx';
import { Chart, type Plot } from './chart.tsx';
import { TOLERANCES } from './picture-check.tsx';
import { ExportButtons, NoResult, OutOfDate } from './result.tsx';
import { RunForm, SECONDS, useCanRun } from './run-form.tsx';
import { startRun } from './runs.ts';
import { useCompare } from './state.ts';
import { challengers, labelled, methodText, ratioText, time } from './wording.ts';

export function Verdict(): ReactNode {
  const timing = useCompare((state) => state.timing);
  const isRunning = useCompare((state) => state.progress !== undefined);
  const canRun = useCanRun();
  return (
    <div className="panel verdict" aria-busy={isRunning}>
      <RunForm />
      {timing && <OutOfDate result={timing} />}
      {timing && <Findings report={timing.report} />}
      {!timing && canRun && <NoResult invitation="Press Run to learn which variant is faster, by how much, and why." />}
      {!canRun && !isRunning && (
        <Empty>Timing needs two variants. Choose one for each side, or fork the scene to make a second.</Empty>
      )}
    </div>
  );
}

function Findings({ report }: { report: Comparison }): ReactNode {
  const tolerance = useCompare((state) => state.tolerance ?? TOLERANCES.linear);
  const ranked = labelled(report.variants).sort((a, b) => a.rank - b.rank);
  const unlike = challengers(report).filter(({ difference }) => difference.maxDifference > tolerance);
  return (
    <>
      <section className="section">
        <p className="sentence" role="status">
          {report.sentence}
        </p>
        {challengers(report).some(({ verdict }) => verdict === 'inconclusive') && <RunLonger report={report} />}
        {unlike.map(({ name, difference }) => (
          <p key={name} className="warning">
            {name} gives another picture than {report.variants[0].name}, by up to{' '}
            {formatNumber(difference.maxDifference)}.
          </p>
        ))}
        <RatioChart report={report} />
        <table className="figures" aria-label="Ranking">
          <thead>
            <tr>
              <th scope="col">Fastest first</th>
              <th scope="col" title="The median time of one sample">
                A sample
              </th>
              <th scope="col">95% interval</th>
            </tr>
          </thead>
          <tbody>
            {ranked.map(({ label, medianMs, intervalMs, againstFirst }) => (
              <tr key={label} title={againstFirst?.sentence}>
                <th scope="row">{label}</th>
                <td>{time(medianMs)}</td>
                <td>
                  {intervalMs
                    .map(time)
                    .join(' to ')
                    .replace(/ (\S+) to (.*) \1$/, ' to $2 $1')}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {report.reasons.length > 0 && (
        <section className="section">
          <h2>Why</h2>
          <ul aria-label="Reasons">
            {report.reasons.map((reason) => (
              <li key={reason}>{reason}</li>
            ))}
          </ul>
        </section>
      )}
      <section className="section">
        <p className="muted">
          {methodText(report)} {report.note}
        </p>
      </section>
      <div className="row verdict-exports">
        <ExportButtons report={report} />
      </div>
    </>
  );
}

function RunLonger({ report: { timings, settings } }: { report: Comparison }): ReactNode {
  const canRun = useCanRun();
  // Four times the trials halve the interval. A slow adapter may have spent longer than it was asked to.
  const spent = (timings.samplesPerTrial * timings.trials.reduce((sum, { ms }) => sum + ms, 0)) / 1000;
  const seconds = useCompare((state) => SECONDS.find((each) => each >= 4 * Math.max(state.seconds, spent)));
  if (!seconds) return null;
  function run(): void {
    useCompare.setState({ seconds, schedule: settings.schedule });
    startRun();
  }
  return (
    <div className="row">
      <button type="button" className="button" disabled={!canRun} onClick={run}>
        Run for {seconds} s
      </button>
    </div>
  );
}

function RatioChart({ report }: { report: Comparison }): ReactNode {
  const describe = useCallback(
    (plot: Plot) => {
      const rows = challengers(report);
      const reach =
        1.15 * Math.max(2 * EQUIVALENCE, ...rows.flatMap(({ interval }) => interval.map((end) => Math.abs(end - 1))));
      const ends = {
        y: 'name',
        x1: (row: (typeof rows)[0]) => row.interval[0],
        x2: (row: (typeof rows)[0]) => row.interval[1],
      };
      return {
        margin: 14,
        marginTop: 4,
        marginBottom: 46,
        x: {
          domain: [Math.max(0, 1 - reach), 1 + reach],
          ticks: 5,
          label: `Time of ${report.variants[0].name} ÷ time of the other.\nAbove 1, the other is faster.`,
          labelOffset: 42,
          labelAnchor: 'center' as const,
          labelArrow: false,
        },
        y: { axis: null, domain: rows.map(({ name }) => name), insetTop: 12 },
        marks: [
          plot.rectX([0], { x1: 1 - EQUIVALENCE, x2: 1 + EQUIVALENCE, fill: 'var(--hover)' }),
          plot.ruleX([1], { stroke: 'var(--muted)' }),
          plot.ruleY(rows, { ...ends, stroke: 'var(--accent)', strokeWidth: 2, marker: 'tick' }),
          plot.dot(rows, { y: 'name', x: 'ratio', fill: 'var(--accent)', r: 4 }),
          plot.text(rows, {
            y: 'name',
            text: (row) => `${row.name}: ${ratioText(row)}`,
            frameAnchor: 'left',
            dy: -14,
            fill: 'var(--text)',
            stroke: 'var(--panel)',
            strokeWidth: 10,
          }),
        ],
      };
    },
    [report],
  );
  const label = `Ratio with its 95% interval: ${challengers(report)
    .map((row) => `${row.name} ${ratioText(row)}`)
    .join('; ')}`;
  return <Chart label={label} height={32 + 32 * report.variants.length} describe={describe} />;
}
