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
  const changed = new Map(changes);
  const values = old.map((value, index) => (changed.has(names[index]) ? (changed.get(names[index]) as T) : value));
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
  return sameItems(old.names, names) ? names.filter((_, index) => values[index] !== old.values[index]) : undefined;
}
