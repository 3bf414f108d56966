import { RotateCcw } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
import { Empty } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { VirtualList } from '../controls/virtual-list.tsx';
import { type Snapshot, useOutline } from '../graph/outline.ts';
import { KIND_LABELS, toneOf } from '../graph/wording.ts';
import { resetRecord, setRecord } from './edits.ts';
import { IndexSum } from './index-sum.tsx';
import { type RecordRow, recordRows } from './rows.ts';
import './shader-table.css';

export function ShaderTable(): ReactNode {
  const { snapshot, isStale } = useOutline();
  const rows = useMemo(() => snapshot && recordRows(snapshot), [snapshot]);
  const [summed, setSummed] = useState<number>();
  if (!snapshot || !rows) return <Empty>The records appear here once the shaders parse.</Empty>;
  if (rows.length === 0) return <Empty>This pipeline has no hit, miss or callable records.</Empty>;
  const current = summed === undefined ? -1 : rows.length - snapshot.table.hit.length + summed;
  return (
    <div className="panel column shader-table">
      <IndexSum snapshot={snapshot} onRecord={setSummed} />
      <div className="record record-heading">
        <span>Record</span>
        <span>{isStale ? <span className="warning">Stale</span> : 'Runs'}</span>
        <span>Stages and data</span>
        <span>Used by</span>
      </div>
      <VirtualList
        aria-label="Records"
        role="list"
        count={rows.length}
        rowHeight={24}
        current={current < rows.length ? current : -1}
      >
        {(position, style) => {
          const row = rows.at(position);
          return <Record key={row.label} {...{ row, style, snapshot, isStale }} isCurrent={position === current} />;
        }}
      </VirtualList>
    </div>
  );
}

interface RecordProps {
  row: RecordRow;
  style: CSSProperties;
  snapshot: Snapshot;
  isStale: boolean;
  isCurrent: boolean;
}

function Record({ row, style, snapshot: { outline }, isStale, isCurrent }: RecordProps): ReactNode {
  const { table, index, label, shader, stages, data, users, usersInFull, isOverridden } = row;
  const choices = (table === 'hit' ? outline.groups : outline.stages.filter(({ kind }) => kind === table)).map(
    ({ name }) => name,
  );
  const isMissing = shader !== undefined && !choices.includes(shader);
  return (
    // biome-ignore lint/a11y/useSemanticElements: its list is the virtual list's div
    <div role="listitem" className="record" style={style} aria-label={label} aria-current={isCurrent}>
      <span
        className={`clip numbers ${isOverridden ? 'warning' : 'muted'}`}
        title={isOverridden ? 'Overridden' : undefined}
      >
        {label}
      </span>
      <select
        aria-label={`${label} runs`}
        className={isMissing ? 'error' : shader === undefined ? 'muted' : table === 'hit' ? '' : toneOf(table)}
        disabled={isStale}
        value={shader ?? ''}
        onChange={({ target }) => setRecord(table, index, target.value || undefined)}
      >
        <option value="">nothing</option>
        {isMissing && <option value={shader}>{shader} (missing)</option>}
        {choices.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <span
        className="clip"
        title={[...stages.map(({ kind, name }) => `${KIND_LABELS[kind]}: ${name}`), data].join('\n').trim()}
      >
        {stages.map(({ kind, name }) => (
          <span key={kind} className={`stage-chip ${toneOf(kind)}`}>
            {name}
          </span>
        ))}
        <span className="muted">{data}</span>
      </span>
      <span className="row">
        <span className="clip muted spacer" title={usersInFull}>
          {users}
        </span>
        {isOverridden && <IconButton icon={RotateCcw} label={`Reset ${label}`} onClick={() => resetRecord(index)} />}
      </span>
    </div>
  );
}
