const MAX_LISTED = 24;

export const quote = (text: unknown): string => JSON.stringify(text);

export const count = (number: number): string => number.toLocaleString('en');

/** "a", "a or b", "a, b or c". */
export function list(items: readonly string[], conjunction: 'and' | 'or'): string {
  const shown =
    items.length > MAX_LISTED ? [...items.slice(0, MAX_LISTED), `${count(items.length - MAX_LISTED)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** Says what could have been named in place of something that is not there. */
export function choices(plural: string, names: readonly string[]): string {
  return names.length ? `The ${plural} are ${list(names.map(quote), 'and')}` : `There are no ${plural}`;
}
