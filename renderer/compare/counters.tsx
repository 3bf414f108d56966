import { Fragment, type ReactNode } from 'react';
import type { Counts } from '../../engine/inspect/counts.ts';
import type { Comparison } from '../../engine/profile/report.ts';
import { count } from '../controls/format.ts';
import type { Project } from '../worker/report.ts';
import { nameCalls } from './call-names.ts';
import { ResultPanel } from './result.tsx';
import type { Result } from './state.ts';
import { labelled } from './wording.ts';

interface Counter {
  group: string;
  name: string;
  value: number;
  tone?: string;
}

const GROUPS = ['In all', 'Calls by shader', 'By trace call'];
const signed = new Intl.NumberFormat('en', { signDisplay: 'exceptZero' });

function listCounters({ total, byCall, byShader }: Counts, project?: Project): Counter[] {
  const sum = <T,>(items: readonly T[], of: (item: T) => number): number =>
    items.reduce((all, item) => all + of(item), 0);
  const totals = {
    Rays: total.rays,
    Hits: sum(byCall, ({ hits }) => hits),
    Misses: sum(byCall, ({ misses }) => misses),
    'Box tests': total.boxes,
    'Triangle tests': total.triangles,
    'Ignored hits': sum(byShader, ({ ignored }) => ignored),
    'Payload bytes': sum(byCall, ({ calls, payloadBytes }) => calls * payloadBytes),
  };
  return [
    ...Object.entries(totals).map(([name, value]) => ({ group: GROUPS[0], name, value })),
    ...byShader.map(({ shader, kind, calls }) => ({
      group: GROUPS[1],
      name: shader,
      value: calls,
      tone: `stage ${kind}`,
    })),
    ...nameCalls(byCall, project).flatMap(([name, { call, calls, hits, misses, payloadBytes }]) =>
      Object.entries({
        ...(call === 'callShader' ? { calls } : { rays: calls, hits, misses }),
        'payload bytes': calls * payloadBytes,
      }).map(([what, value]) => ({ group: GROUPS[2], name: `${name}: ${what}`, value })),
    ),
  ];
}

export function Counters(): ReactNode {
  return <ResultPanel empty="exact counts of rays, tests and calls">{(result) => <Table {...result} />}</ResultPanel>;
}

function Table({ report, of }: Result<Comparison>): ReactNode {
  const variants = labelled(report.variants);
  const columns = variants.map(({ counts }) => (counts ? listCounters(counts, of.project) : []));
  const { width, height } = report.settings;
  return (
    <table className="figures" aria-label="Counters">
      <thead>
        <tr>
          <th scope="col">
            One sample of {width} × {height} px
          </th>
          {variants.map(({ label }, i) => (
            <Fragment key={label}>
              <th scope="col">{label}</th>
              {i > 0 && <th scope="col">Change</th>}
            </Fragment>
          ))}
        </tr>
      </thead>
      {GROUPS.map((group) => {
        const rows = new Map(columns.flat().flatMap((each) => (each.group === group ? [[each.name, each.tone]] : [])));
        return (
          <tbody key={group}>
            <tr>
              <th scope="rowgroup" colSpan={2 * variants.length}>
                {group}
              </th>
            </tr>
            {[...rows].map(([name, tone]) => {
              const values = columns.map(
                (column) => column.find((each) => each.group === group && each.name === name)?.value,
              );
              return (
                <tr key={name}>
                  <th scope="row" className={tone}>
                    {name}
                  </th>
                  {variants.map(({ label }, i) => {
                    const change = (values[i] ?? 0) - (values[0] ?? 0);
                    return (
                      <Fragment key={label}>
                        <td>{values[i] === undefined ? '–' : count(values[i])}</td>
                        {i > 0 && <td className={change === 0 ? 'muted' : 'accent'}>{signed.format(change)}</td>}
                      </Fragment>
                    );
                  })}
                </tr>
              );
            })}
          </tbody>
        );
      })}
    </table>
  );
}
