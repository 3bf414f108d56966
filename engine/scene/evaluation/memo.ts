/** Remembers one result, for as long as the inputs are the very same. */
export class Memo<T> {
  private inputs?: readonly unknown[];
  private result?: T;
  private readonly equal?: (a: T, b: T) => boolean;

  /** A new result that is `equal` to the last is dropped in its favour. */
  constructor(equal?: (a: T, b: T) => boolean) {
    this.equal = equal;
  }

  get(inputs: readonly unknown[], compute: (last: T | undefined, lastInputs: readonly unknown[]) => T): T {
    if (!this.inputs || !sameItems(inputs, this.inputs)) {
      const result = compute(this.result, this.inputs ?? []);
      if (!this.inputs || !this.equal?.(result, this.result as T)) this.result = result;
      this.inputs = inputs;
    }
    return this.result as T;
  }
}

export function sameItems(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function getOrMake<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

/** Gives equal keys the same object, for as long as anything still uses it. */
export class Interner<T extends object> {
  private readonly entries = new Map<string, WeakRef<T>>();
  private readonly sweeper = new FinalizationRegistry<string>((key) => {
    if (!this.entries.get(key)?.deref()) this.entries.delete(key);
  });

  get(key: string, make: () => T): T {
    let value = this.entries.get(key)?.deref();
    if (!value) {
      value = make();
      this.entries.set(key, new WeakRef(value));
      this.sweeper.register(value, key);
    }
    return value;
  }
}

const identities = new WeakMap<object, number>();
let lastIdentity = 0;

/** A number that stands for an object in a key. */
export const identityOf = (object: object | undefined): number =>
  object ? getOrMake(identities, object, () => ++lastIdentity) : 0;
