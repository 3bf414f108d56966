import type { ReactNode } from 'react';
import type { Comparison } from '../../engine/profile/report.ts';
import { Empty } from '../controls/facts.tsx';
import { ResultPanel } from './result.tsx';
import { useCanRun } from './run-form.tsx';
import { startRun } from './runs.ts';
import { useCompare } from './state.ts';
import { labelled, time } from './wording.ts';

function runStaged(): void {
  useCompare.setState({ schedule: 'staged' });
  startRun();
}

export function Stages(): ReactNode {
  return (
    <ResultPanel empty="the time of each stage, in the staged schedule">
      {({ report }) => <Bars report={report} />}
    </ResultPanel>
  );
}

function Bars({ report }: { report: Comparison }): ReactNode {
  const canRun = useCanRun();
  const variants = labelled(report.variants);
  const stages = variants.flatMap(({ stages = [] }) => stages);
  if (report.settings.schedule === 'fused') {
    return (
      <Empty>
        The fused schedule is one kernel, so its stages have no times of their own.{' '}
        <button type="button" className="button" disabled={!canRun} onClick={runStaged}>
          Run staged
        </button>
      </Empty>
    );
  }
  if (stages.length === 0) return <Empty>Times by stage need GPU timestamps, which this adapter lacks.</Empty>;
  const longest = Math.max(...stages.map(({ ms }) => ms));
  return (
    <table className="figures words stage-bars" aria-label="Time by stage">
      <thead>
        <tr>
          <th scope="col">Time a sample</th>
          {variants.map(({ label, medianMs }) => (
            <th key={label} scope="col">
              {label}, {time(medianMs)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...new Map(stages.map(({ shader, kind }) => [shader, kind]))].map(([shader, kind]) => {
          const tone = shader ? `stage ${kind.replace(' ', '-')}` : 'muted';
          return (
            <tr key={shader ?? ''}>
              <th scope="row">
                <span className={shader && tone}>{shader ?? 'Traversal'}</span>{' '}
                {shader && <span className="muted">{kind}</span>}
              </th>
              {variants.map(({ label, stages }) => {
                const ms = stages?.find((each) => each.shader === shader)?.ms;
                return (
                  <td key={label}>
                    {ms === undefined ? (
                      '–'
                    ) : (
                      <span className="row">
                        <span className={`bar ${tone}`} style={{ width: `calc((100% - 62px) * ${ms / longest})` }} />
                        {time(ms)}
                      </span>
                    )}
                  </td>
                );
              })}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
