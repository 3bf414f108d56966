import { hitRecordIndex } from '../../engine/compiler/lower/targets.ts';
import { valueAt } from '../../engine/scene/document/edit.ts';
import { toRecord } from '../../engine/scene/evaluation/table.ts';
import { groupBy, lookUp } from '../../engine/scene/records.ts';
import type { MaterialUse, TableUser } from '../worker/usage.ts';
import type { Snapshot } from './outline.ts';

type Facts = Pick<Snapshot, 'document' | 'table' | 'usage'>;

/** The material shader that serves a material. */
export function shaderNameOf({ entries: [entry] }: MaterialUse, { document }: Facts): string {
  const name = entry && (valueAt(document, [...entry, 'shader']) as string | undefined);
  return name && lookUp(document.pipeline.materialShaders, name) ? name : 'default';
}

export function groupInPass(shader: string, pass: string, { document }: Facts): string | undefined {
  return toRecord(lookUp(lookUp(document.pipeline.materialShaders, shader)?.passes, pass)).shader;
}

export interface RecordUse {
  rayType: string;
  user: TableUser;
}

/** By hit record, for trace calls that pass a ray type as the offset and RAY_TYPE_COUNT as the stride. */
export function usesOfRecords({ document, usage }: Facts): Map<number, RecordUse[]> {
  const rayTypes = Object.keys(document.pipeline.rayTypes);
  const uses = new Map<number, RecordUse[]>();
  for (const user of usage.users) {
    for (const [offset, rayType] of rayTypes.entries()) {
      const record = hitRecordIndex(offset, rayTypes.length, user);
      if (!uses.get(record)?.push({ rayType, user })) uses.set(record, [{ rayType, user }]);
    }
  }
  return uses;
}

export function usesOfGroups(facts: Facts): Map<string | undefined, RecordUse[]> {
  const groups = groupBy(usesOfRecords(facts), ([record]) => facts.table.hit[record]?.shader);
  return new Map([...groups].map(([group, records]) => [group, records.flatMap(([, uses]) => uses)]));
}

export const materialNames = (uses: readonly RecordUse[], { usage }: Facts): string[] => [
  ...new Set(uses.map(({ user }) => usage.materials[user.material].name)),
];
