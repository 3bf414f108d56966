import { MathUtils } from 'three';
import { isRecord, lookUp, mapValues } from '../records.ts';
import type { Value } from '../scene.ts';

interface Span {
  from: number;
  to: number;
  /** 0 at key `from`, 1 at key `to`. */
  blend: number;
}

/** Outside the keys, the first or last holds. */
export function spanAt(times: ArrayLike<number>, time: number): Span {
  let [from, to] = [0, times.length - 1];
  if (time >= times[to]) return { from: to, to, blend: 0 };
  if (time <= times[from]) return { from, to: from, blend: 0 };
  while (to - from > 1) {
    const middle = (from + to) >> 1;
    if (times[middle] <= time) from = middle;
    else to = middle;
  }
  return { from, to, blend: (time - times[from]) / (times[to] - times[from]) };
}

/** Numbers blend, in lists and structs too. Anything else holds until the next key. */
export function mix<T extends Value>(a: T, b: Value | undefined, blend: number): T {
  if (typeof a === 'number' && typeof b === 'number') return (a === b ? a : MathUtils.lerp(a, b, blend)) as T;
  if (Array.isArray(a) && Array.isArray(b)) return a.map((item, index) => mix(item, b[index], blend)) as Value as T;
  if (!isRecord(a) || !isRecord(b)) return a;
  return mapValues(a as Record<string, Value>, (field, name) => mix(field, lookUp(b, name) as Value, blend)) as T;
}

const EASINGS = { step: () => 0, linear: (t: number) => t, smooth: (t: number) => MathUtils.smoothstep(t, 0, 1) };

export interface Keyframed<Key> {
  interpolation?: keyof typeof EASINGS;
  keyframes?: readonly ({ time: number } & Key)[];
}

/** One value over time, from the keyframes that give it. Undefined if none does. */
export function trackOf<Key, T extends Value>(
  { keyframes = [], interpolation = 'linear' }: Keyframed<Key>,
  read: (key: Key) => T | undefined,
): ((time: number) => T) | undefined {
  const keys = keyframes.filter((key) => read(key) !== undefined);
  if (!keys.length) return undefined;
  const [times, values] = [keys.map((key) => key.time), keys.map(read) as T[]];
  return (time) => {
    const { from, to, blend } = spanAt(times, time);
    return mix(values[from], values[to], EASINGS[interpolation](blend));
  };
}

/** As long as the keyframes, or else as one turn. */
export const durationOf = ({ keyframes }: Keyframed<unknown> = {}, degreesPerSecond = 0): number =>
  keyframes?.at(-1)?.time ?? (degreesPerSecond ? 360 / Math.abs(degreesPerSecond) : 0);
