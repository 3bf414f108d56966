/** A value's parts by name, and one part's history through a capture. */
import type { TypeShape } from '../../engine/inspect/capture.ts';
import type { Value } from '../../engine/scene/scene.ts';
import { isPassing, type Step, type Timeline } from './timeline.ts';

export interface Field {
  /** From the whole value down to this part. */
  keys: readonly (string | number)[];
  /** `color` or `[2]`, and in full `layers[2].color`. */
  name: string;
  path: string;
  type: TypeShape;
}

export interface FollowedField {
  /** The name of the payload's type. */
  payload: string;
  field: Field;
}

export interface FieldMoment extends Step {
  value: Value;
}

const PLACE_OR_DIRECTION = /pos|dir|normal|origin|point|tangent|bary|coord|axis|offset|uv|ray(?![a-z])|^w?[a-z]$/i;

export const wholeValue = (name: string, type: TypeShape): Field => ({ keys: [], name, path: name, type });

export const isVector = ({ name }: TypeShape): boolean => /^vec[234](?:[fiuh]$|<)/.test(name);

/** None for a scalar or a vector, which are read in one piece. */
export function partsOf({ keys, path, type }: Field, value: Value): Field[] {
  if (type.fields) {
    const prefix = keys.length > 0 ? `${path}.` : '';
    return type.fields.map((each) => ({ ...each, keys: [...keys, each.name], path: prefix + each.name }));
  }
  const { element } = type;
  if (!element || isVector(type)) return [];
  return (value as Value[]).map((_, i) => ({
    keys: [...keys, i],
    name: `[${i}]`,
    path: `${path}[${i}]`,
    type: element,
  }));
}

export const valueAt = (whole: Value, { keys }: Field): Value =>
  keys.reduce((part: Value, key) => (part as Record<string, Value>)?.[key], whole);

/** NaN is the same as NaN here. */
export function isSameValue(a: Value, b: Value): boolean {
  if (typeof a !== 'object') return a === b || Object.is(a, b);
  return Object.entries(a).every(([key, part]) => isSameValue(part, (b as Record<string, Value>)[key]));
}

/** WGSL has no colour type, so a vector counts as one unless its name or a negative part says otherwise. */
export const isColor = ({ path, type }: Field, value: Value): value is number[] =>
  /^vec[34]f$/.test(type.name) &&
  !PLACE_OR_DIRECTION.test(path.slice(path.lastIndexOf('.') + 1)) &&
  (value as number[]).every((part) => part >= 0 && part < Number.POSITIVE_INFINITY);

const histories = new WeakMap<FollowedField, { timeline: Timeline; moments: FieldMoment[] }>();

/** In order of time: each call that sends the field, and each stage that leaves it changed. */
export function historyOf(timeline: Timeline, followed: FollowedField): FieldMoment[] {
  const known = histories.get(followed);
  if (known?.timeline === timeline) return known.moments;
  const { payload, field } = followed;
  const moments = timeline.stops.flatMap((stop): FieldMoment[] => {
    const event = timeline.events[stop.event];
    if (!isPassing(event) || event.payloadType?.name !== payload || event.payloadBefore === null) return [];
    const before = valueAt(event.payloadBefore, field);
    // An edit may have removed the field.
    if (before === undefined) return [];
    if (event.kind === 'trace' || event.kind === 'call')
      return stop.phase === 'enter' ? [{ ...stop, value: before }] : [];
    if (stop.phase === 'enter' || event.payloadAfter === null) return [];
    const value = valueAt(event.payloadAfter, field);
    return isSameValue(before, value) ? [] : [{ ...stop, value }];
  });
  histories.set(followed, { timeline, moments });
  return moments;
}
