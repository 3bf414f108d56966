import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import { hitRecordIndex } from '../../engine/compiler/lower/targets.ts';
import type { Argument } from '../../engine/compiler/outline/outline.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { useAnswer } from '../controls/use-answer.ts';
import type { Snapshot } from '../graph/outline.ts';
import { openSource } from '../graph/state.ts';
import { callLabel, whyFixed } from '../graph/wording.ts';
import { setRecord } from './edits.ts';

/** More would make the menu slow. Any object can be chosen in the outliner. */
const MAX_OBJECTS_LISTED = 500;

/** Which hit record one trace call selects on one sub-mesh, term by term. */
export function IndexSum({ snapshot, onRecord }: { snapshot: Snapshot; onRecord(index?: number): void }): ReactNode {
  const objects = useStore((state) => state.objects);
  const active = useStore((state) => state.selection.at(-1));
  const key = useMemo(
    () => (objects.find((each) => each.key === active) ?? objects.at(0))?.key ?? '',
    [objects, active],
  );
  const [callId, setCallId] = useState<string>();
  const [subMesh, setSubMesh] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the object's table offset may change with the usage
  const object = useAnswer(useCallback(async () => (await engine).describe(key), [key, snapshot.usage]));

  const calls = snapshot.outline.calls.filter(({ kind }) => kind === 'traceRay');
  const call = calls.find(({ id }) => id === callId) ?? calls.at(0);
  const { tableOffset: offset, tableStride: stride } = call?.arguments ?? {};
  const geometryIndex = subMesh < (object?.subMeshes.length ?? 0) ? subMesh : 0;
  const record =
    object && offset?.value !== undefined && stride?.value !== undefined
      ? hitRecordIndex(offset.value, stride.value, { geometryIndex, tableOffset: object.tableOffset })
      : undefined;
  useEffect(() => onRecord(record), [record, onRecord]);
  if (!call || !offset || !stride || !object) return null;

  const listed = objects.slice(0, MAX_OBJECTS_LISTED);
  const isOutside = record !== undefined && record >= snapshot.table.hit.length;
  return (
    <section className="index-sum" aria-label="Index sum">
      <div className="row">
        <select aria-label="Trace call" value={call.id} onChange={({ target }) => setCallId(target.value)}>
          {calls.map((each) => (
            <option key={each.id} value={each.id}>
              {callLabel(each)}
            </option>
          ))}
        </select>
        <span className="muted">hits</span>
        <select
          aria-label="Object"
          value={key}
          onChange={({ target }) => useStore.setState({ selection: [target.value] })}
        >
          {!listed.some((each) => each.key === key) && <option value={key}>{object.name}</option>}
          {listed.map((each) => (
            <option key={each.key} value={each.key}>
              {each.name}
            </option>
          ))}
        </select>
        {object.subMeshes.length > 1 && (
          <select
            aria-label="Sub-mesh"
            value={geometryIndex}
            onChange={({ target }) => setSubMesh(Number(target.value))}
          >
            {[...object.subMeshes.entries()].map(([i, { material }]) => (
              <option key={i} value={i}>
                {i}: {material}
              </option>
            ))}
          </select>
        )}
      </div>
      <p className="muted numbers" role="status">
        offset <CallTerm argument={offset} /> + stride <CallTerm argument={stride} /> × geometry <b>{geometryIndex}</b>{' '}
        + instance offset <b>{object.tableOffset}</b> ={' '}
        <b className={isOutside ? 'error' : 'accent'}>{record === undefined ? 'known at run time' : `Hit ${record}`}</b>
        {isOutside && (
          <>
            , outside the table.{' '}
            <button type="button" className="accent" onClick={() => setRecord('hit', record, undefined)}>
              Add it
            </button>
          </>
        )}
      </p>
    </section>
  );
}

/** Only its low four bits count. */
function CallTerm({ argument }: { argument: Argument }): ReactNode {
  if (argument.value !== undefined) return <b title={argument.text}>{argument.value & 15}</b>;
  return (
    <button
      type="button"
      className="computed"
      title={`This is ${whyFixed(argument)}`}
      onClick={() => openSource(argument.place)}
    >
      {argument.text}
    </button>
  );
}
