import { isRecord, lookUp } from '../records.ts';
import { changedNames } from './entries.ts';
import type { Sections } from './schema/document.ts';

/** The sections whose entries stand alone. */
const LISTS = new Set(['objects', 'materials', 'lights', 'cameras', 'variants']);

function changedEntries(before: Record<string, unknown>, after: Record<string, unknown>): [string, unknown][] {
  const names =
    changedNames(before, after) ?? Object.keys(after).filter((name) => after[name] !== lookUp(before, name));
  return names.map((name) => [name, after[name]]);
}

/** Only the sections that an edit set, and of those that are lists only the entries that it set. */
export function changedPart<T extends Sections>(before: T, after: T): Partial<T> {
  const old = before as Record<string, unknown>;
  return Object.fromEntries(
    changedEntries(old, after).map(([name, section]) => {
      const isList = LISTS.has(name) && isRecord(section) && isRecord(old[name]);
      return [name, isList ? Object.fromEntries(changedEntries(old[name] as typeof section, section)) : section];
    }),
  ) as Partial<T>;
}
