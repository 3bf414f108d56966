import { type ReactNode, useCallback } from 'react';
import { create } from 'zustand';
import type { Sweep } from '../../engine/profile/report.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { Chart, type Plot } from './chart.tsx';
import { ExportButtons, OutOfDate } from './result.tsx';
import { useCanRun } from './run-form.tsx';
import { startRun } from './runs.ts';
import { useCompare } from './state.ts';
import { planSweep, suggestValues } from './sweep-values.ts';
import { challengers, ratioText, time } from './wording.ts';

/** The stages' colours are taken, so series differ by their marks. */
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'] as const;
const GLYPHS = '●■▲◆★✚⅄';
const SERIES_GAP = 12;

/** An empty name stands for the size. */
const useForm = create<{ name?: string; text?: string }>(() => ({}));

export function Sweeps(): ReactNode {
  const sweep = useCompare((state) => state.sweep);
  const params = useStore((state) => state.params).filter(({ type }) => !type.startsWith('vec'));
  const form = useForm();
  // A choice or a switch is often what tells the variants apart, so a number is offered first.
  const offered = params.find(({ type, options }) => type !== 'bool' && !options) ?? params.at(0);
  const param = form.name === '' ? undefined : (params.find(({ name }) => name === form.name) ?? offered);
  const text = (form.name === (param?.name ?? '') ? form.text : undefined) ?? suggestValues(param);
  function submit(): void {
    try {
      startRun(planSweep(text, param));
    } catch (error) {
      useCompare.setState({
        setback: { message: 'Nothing was timed.', diagnostics: [{ message: (error as Error).message }] },
      });
    }
  }
  return (
    <div className="panel column result">
      <form
        className="row sweep-form"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <select
          aria-label="What to sweep"
          value={param?.name ?? ''}
          onChange={({ target }) => useForm.setState({ name: target.value, text: undefined })}
        >
          {params.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
          <option value="">Resolution</option>
        </select>
        <input
          type="text"
          aria-label="Values"
          spellCheck={false}
          value={text}
          onChange={({ target }) => useForm.setState({ name: param?.name ?? '', text: target.value })}
        />
        <button type="submit" className="button primary" disabled={!useCanRun()}>
          Sweep
        </button>
        <span className="spacer" />
        {sweep && <ExportButtons report={sweep.report} />}
      </form>
      {sweep ? (
        <OutOfDate result={sweep} />
      ) : (
        <Empty>A sweep repeats the run at each value, with the Verdict panel's settings.</Empty>
      )}
      {sweep && <Points report={sweep.report} />}
    </div>
  );
}

function Points({ report }: { report: Sweep }): ReactNode {
  const [{ comparison }] = report.points;
  const first = comparison.variants[0].name;
  const describe = useCallback(
    (plot: Plot) => {
      const series = challengers(report.points[0].comparison).map((_, i) =>
        report.points.map(({ value, comparison }) => {
          const { ratio, interval } = challengers(comparison)[i];
          return { value: String(value), ratio, low: interval[0], high: interval[1] };
        }),
      );
      return {
        marginTop: 8,
        marginLeft: 52,
        marginBottom: 36,
        x: { type: 'point' as const, domain: series[0].map(({ value }) => value), label: report.name },
        y: { label: 'Ratio', labelAnchor: 'center' as const, labelArrow: false, grid: true, inset: 6 },
        marks: [
          plot.ruleY([1], { stroke: 'var(--muted)' }),
          series.map((rows, i) => {
            const place = { x: 'value', dx: SERIES_GAP * (i - (series.length - 1) / 2) };
            return [
              plot.ruleX(rows, { ...place, y1: 'low', y2: 'high', stroke: 'var(--accent)', strokeWidth: 1.5 }),
              plot.dot(rows, {
                ...place,
                y: 'ratio',
                r: 3.5,
                symbol: SYMBOLS[i % SYMBOLS.length],
                fill: 'var(--accent)',
              }),
            ];
          }),
        ],
      };
    },
    [report],
  );
  return (
    <div className="sweep-points">
      <Chart label={`Ratios with their 95% intervals, by ${report.name}`} describe={describe} />
      <div className="panel">
        <table className="figures" aria-label="Sweep">
          <thead>
            <tr>
              <th scope="col">Time of {first} ÷ time of</th>
              <th scope="col">Ratio (95%), {comparison.settings.schedule}</th>
            </tr>
          </thead>
          {report.points.map(({ value, comparison }) => (
            <tbody key={value}>
              <tr>
                <th scope="rowgroup" colSpan={2}>
                  {report.name} = {value}{' '}
                  <span className="muted">
                    {first} takes {time(comparison.variants[0].medianMs)}
                  </span>
                </th>
              </tr>
              {challengers(comparison).map((row, i) => (
                <tr key={row.name} title={row.sentence}>
                  <th scope="row">
                    <span className="accent" aria-hidden>
                      {GLYPHS[i % GLYPHS.length]}
                    </span>{' '}
                    {row.name}
                  </th>
                  <td>{ratioText(row)}</td>
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </div>
  );
}
