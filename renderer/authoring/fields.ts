import { withEntries } from '../../engine/scene/document/entries.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { groupBy, isRecord, lookUp } from '../../engine/scene/records.ts';

/** A field and its new value. `undefined` removes it. */
export type Change = readonly [FieldPath, unknown];

/** An object or a material stays when it has no field left. An empty section or override does not. */
const ENTRY_DEPTH = 2;

function applyAt(target: unknown, changes: readonly Change[], depth: number): unknown {
  const last = changes.findLastIndex(([path]) => path.length === depth);
  const whole = last < 0 ? target : changes[last][1];
  const deeper = changes.slice(last + 1);
  if (deeper.length === 0) return typeof whole === 'object' && sameJson(whole, target) ? target : whole;
  const record = isRecord(whole) ? whole : {};
  const entries = [...groupBy(deeper, ([path]) => String(path[depth]))]
    .map(([name, own]) => [name, applyAt(lookUp(record, name), own, depth + 1)] as const)
    .filter(([name, value]) => value !== lookUp(record, name));
  if (entries.length === 0) return whole;
  const result = withEntries(record, entries);
  const mayGo = depth > 0 && depth !== ENTRY_DEPTH && entries.every(([, value]) => value === undefined);
  return mayGo && Object.keys(result).length === 0 ? undefined : result;
}

/** Makes many changes in order, copying each record once. If they change nothing, it gives `scene` back. */
export function setFields(scene: Sections, changes: readonly Change[]): Sections {
  return applyAt(scene, changes, 0) as Sections;
}

export const changesAt = (path: FieldPath, fields: object): Change[] =>
  Object.entries(fields).map(([field, value]) => [[...path, field], value]);

/** Gives names that neither `entries` nor an earlier answer has: "plant", "plant 2", "plant 3". */
export function nameMaker(entries: object = {}): (wanted: string) => string {
  const given = new Set<string>();
  const lastNumbers = new Map<string, number>();
  return (wanted) => {
    const stem = wanted.replace(/ \d+$/, '');
    let name = wanted;
    while (Object.hasOwn(entries, name) || given.has(name)) {
      const number = (lastNumbers.get(stem) ?? 1) + 1;
      lastNumbers.set(stem, number);
      name = `${stem} ${number}`;
    }
    given.add(name);
    return name;
  };
}

/** An edit's result, with what should be selected after it. */
export interface Outcome {
  scene: Sections;
  selection: readonly string[];
}
