import { type ReactNode, useMemo } from 'react';
import type { Pipeline, ShaderTable as Table, TableRecord, Value } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { rough } from '../controls/format.ts';
import { VirtualList } from '../controls/virtual-list.tsx';
import './shader-table.css';

interface Row {
  label: string;
  group?: string;
  /** Each stage's kind, as its colour's class, and its function. */
  stages: [string, string | undefined][];
  data?: Value;
}

function rowsOf({ hit, miss, callable }: Table, { hitGroups }: Pipeline): Row[] {
  const plain = (records: readonly TableRecord[], kind: string): Row[] =>
    records.map(({ shader, data }, i) => ({ label: `${kind} ${i}`, stages: [[kind.toLowerCase(), shader]], data }));
  const hits = hit.map(({ shader, data }, i): Row => {
    const { intersection, anyHit, closestHit } = (shader && hitGroups[shader]) || {};
    const stages: Row['stages'] = [
      ['intersection', intersection],
      ['any-hit', anyHit],
      ['closest-hit', closestHit],
    ];
    return { label: `Hit ${i}`, group: shader, stages, data };
  });
  return [...plain(miss, 'Miss'), ...plain(callable, 'Callable'), ...hits];
}

function describe(value: Value): string {
  if (typeof value !== 'object') return typeof value === 'number' ? rough(value) : String(value);
  if (Array.isArray(value)) return `(${value.map(describe).join(', ')})`;
  return Object.entries(value)
    .map(([field, inner]) => `${field} ${describe(inner)}`)
    .join(', ');
}

export function ShaderTable(): ReactNode {
  const table = useStore((state) => state.table);
  const pipeline = useStore((state) => state.pipeline);
  const rows = useMemo(() => (table && pipeline ? rowsOf(table, pipeline) : []), [table, pipeline]);
  if (rows.length === 0) return <Empty>This pipeline has no hit, miss or callable records.</Empty>;
  return (
    <div className="panel column">
      <div className="record record-heading">
        <span>Record</span>
        <span>Hit group</span>
        <span>Stages and data</span>
      </div>
      <VirtualList aria-label="Records" role="group" tabIndex={0} count={rows.length} rowHeight={24}>
        {(index, style) => {
          const { label, group, stages, data } = rows[index];
          const present = stages.filter(([, name]) => name);
          const values = data === undefined ? undefined : describe(data);
          return (
            <div key={label} className="record" style={style}>
              <span className="muted numbers">{label}</span>
              <span className="clip">{group}</span>
              <span className="clip" title={values}>
                {present.map(([kind, name]) => (
                  <span key={kind} className={`stage-chip stage ${kind}`} title={`The ${kind} stage`}>
                    {name}
                  </span>
                ))}
                <span className="muted">{present.length === 0 ? 'Runs nothing' : values}</span>
              </span>
            </div>
          );
        }}
      </VirtualList>
    </div>
  );
}
