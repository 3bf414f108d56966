import type { StageKind } from '../../engine/compiler/tree.ts';
import { lookUp } from '../../engine/scene/records.ts';
import type { Value } from '../../engine/scene/scene.ts';
import { count, rough } from '../controls/format.ts';
import { materialNames, usesOfRecords } from '../graph/materials.ts';
import type { Table } from '../graph/model.ts';
import type { Snapshot } from '../graph/outline.ts';
import { GROUP_SLOTS, someOf } from '../graph/wording.ts';

export interface RecordRow {
  table: Table;
  index: number;
  label: string;
  shader?: string;
  /** A hit group's. */
  stages: { kind: StageKind; name: string }[];
  data?: string;
  users: string;
  /** All of them, and the objects. */
  usersInFull: string;
  isOverridden: boolean;
}

const TITLES = { miss: 'Miss', callable: 'Callable', hit: 'Hit' };
const LISTED = 12;

function describe(value: Value): string {
  if (typeof value !== 'object') return typeof value === 'number' ? rough(value) : String(value);
  if (Array.isArray(value)) return `(${value.map(describe).join(', ')})`;
  return Object.entries(value)
    .map(([field, inner]) => `${field} ${describe(inner)}`)
    .join(', ');
}

/** Miss, callable and then hit records. A row is made when it is asked for, as a table may have a million. */
export function recordRows(snapshot: Snapshot): { length: number; at(position: number): RecordRow } {
  const { table: records, outline, document } = snapshot;
  const uses = usesOfRecords(snapshot);
  const firstHit = records.miss.length + records.callable.length;

  function at(position: number): RecordRow {
    const table = position < records.miss.length ? 'miss' : position < firstHit ? 'callable' : 'hit';
    const index = position - { miss: 0, callable: records.miss.length, hit: firstHit }[table];
    const { shader, data } = records[table][index];
    const group = table === 'hit' && shader !== undefined ? lookUp(document.pipeline.hitGroups, shader) : undefined;
    const callers = outline.calls
      .filter(({ selections }) => selections.some((each) => each.table === table && each.records.includes(index)))
      .map(({ routine }) => routine);
    const own = (table === 'hit' && uses.get(index)) || [];
    const [rayTypes, materials] = [[...new Set(own.map(({ rayType }) => rayType))], materialNames(own, snapshot)];
    const subMeshes = own.reduce((sum, { user }) => sum + user.count, 0);
    const calls = callers.length > 0 ? `calls in ${[...new Set(callers)].join(', ')}` : 'no call';
    const objects = `${count(subMeshes, 'sub-mesh', 'sub-meshes')}, as in ${someOf([...new Set(own.map(({ user }) => user.instance))], LISTED)}`;
    return {
      table,
      index,
      label: `${TITLES[table]} ${index}`,
      shader,
      stages: GROUP_SLOTS.flatMap(([slot, kind]) => (group?.[slot] ? [{ kind, name: group[slot] }] : [])),
      data: data === undefined ? undefined : describe(data),
      users: own.length > 0 ? `${rayTypes.join(', ')} rays on ${someOf(materials, 1)}` : calls,
      usersInFull: [
        `Selected by ${calls}`,
        ...(own.length > 0 ? [`Materials: ${someOf(materials, LISTED)}`, objects] : []),
      ].join('\n'),
      isOverridden: table === 'hit' && lookUp(document.pipeline.hitRecords, String(index)) !== undefined,
    };
  }
  return { length: firstHit + records.hit.length, at };
}
