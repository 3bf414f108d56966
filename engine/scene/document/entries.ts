import { getOrMake, sameItems } from '../evaluation/memo.ts';

/**
 * Listing a record of 10,000 names takes longer than all the rest of an edit. Documents are immutable, so the lists are
 * kept, and handed on to the copies that edits make.
 */
interface Entries<T> {
  names: readonly string[];
  values: readonly T[];
}

const listed = new WeakMap<object, Entries<unknown>>();
const places = new WeakMap<readonly string[], Map<string, number>>();
const placesOf = (names: readonly string[]) => new Map(names.map((name, index) => [name, index]));

export function entriesOf<T>(record: Readonly<Record<string, T>>): Entries<T> {
  return getOrMake(listed, record, () => {
    const names = Object.keys(record);
    return { names, values: names.map((name) => record[name]) };
  }) as Entries<T>;
}

/** A copy with some entries set, or with `undefined` removed. */
export function withEntries<T>(
  record: Readonly<Record<string, T>>,
  changes: readonly (readonly [string, T | undefined])[],
): Record<string, T> {
  const { names, values: old } = entriesOf(record);
  if (!changes.every(([name, value]) => value !== undefined && Object.hasOwn(record, name))) {
    const entries = new Map(names.map((name, index) => [name, old[index]]));
    for (const [name, value] of changes) value === undefined ? entries.delete(name) : entries.set(name, value);
    return Object.fromEntries(entries);
  }
  const values = old.slice();
  for (const [name, value] of changes)
    values[getOrMake(places, names, () => placesOf(names)).get(name) as number] = value as T;
  // Without a prototype, `__proto__` is a name like any other.
  const copy = Object.create(null);
  for (let index = 0; index < names.length; index++) copy[names[index]] = values[index];
  listed.set(copy, { names, values });
  return Object.setPrototypeOf(copy, Object.prototype);
}

/** The names whose entries are not the very same. Undefined if names were added, removed or reordered. */
export function changedNames<T>(
  before: Readonly<Record<string, T>>,
  after: Readonly<Record<string, T>>,
): string[] | undefined {
  if (before === after) return [];
  const [old, { names, values }] = [entriesOf(before), entriesOf(after)];
  if (!sameItems(old.names, names)) return undefined;
  const changed: string[] = [];
  for (let index = 0; index < names.length; index++)
    if (values[index] !== old.values[index]) changed.push(names[index]);
  return changed;
}
