/** Remembers the last call, and repeats its result while the arguments are the very same objects. */
export function memoize<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || args.some((each, i) => each !== last?.args[i])) last = { args, result: compute(...args) };
    return last.result;
  };
}

export const sameItems = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((each, i) => each === b[i]);

/** Makes a function that gives back the list it gave last, while the items stay the same. */
export function steadyList<T>(): (items: readonly T[]) => readonly T[] {
  let last: readonly T[] = [];
  return (items) => {
    if (!sameItems(last, items)) last = items;
    return last;
  };
}
