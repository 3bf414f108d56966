import { valueAt } from '../../engine/scene/document/edit.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import { type Change, setFields } from './fields.ts';

export type Keyframe = { time: number } & Record<string, unknown>;

/** Closer keys than this are one key. */
const SAME_SECONDS = 1e-4;

export const isAt = ({ time }: { time: number }, wanted: number): boolean => Math.abs(time - wanted) < SAME_SECONDS;

/** `track` leads to what holds the `keyframes`: an object's or a camera's `animation`, or an entry of `paramAnimation`. */
export const keyframesAt = (scene: Sections, track: FieldPath): readonly Keyframe[] =>
  (valueAt(scene, [...track, 'keyframes']) as Keyframe[] | undefined) ?? [];

export const trackOf = (entry: FieldPath): FieldPath => [...entry, 'animation'];

export const isKeyed = (keyframes: readonly Keyframe[], field: string): boolean =>
  keyframes.some((key) => key[field] !== undefined);

function replaceKeys(track: FieldPath, keyframes: readonly Keyframe[]): Change {
  const kept = keyframes.filter((key) => Object.keys(key).length > 1).sort((a, b) => a.time - b.time);
  if (kept.length > 0) return [[...track, 'keyframes'], kept];
  return [track[0] === 'paramAnimation' ? track : [...track, 'keyframes'], undefined];
}

/** Sets fields of the key at `time`, or with `undefined` removes them. A key comes with its first and goes with its last. */
export function keyChange(scene: Sections, track: FieldPath, time: number, fields: object): Change {
  const keyframes = keyframesAt(scene, track);
  const old = keyframes.find((key) => isAt(key, time));
  const key = Object.entries({ time, ...old, ...fields }).filter(([, value]) => value !== undefined);
  return replaceKeys(track, [...keyframes.filter((each) => each !== old), Object.fromEntries(key) as Keyframe]);
}

export function deleteKey(scene: Sections, track: FieldPath, time: number): Sections {
  const others = keyframesAt(scene, track).filter((key) => !isAt(key, time));
  return setFields(scene, [replaceKeys(track, others)]);
}

/** A key that lands on another takes it in. */
export function moveKey(scene: Sections, track: FieldPath, from: number, to: number): Sections {
  const key = keyframesAt(scene, track).find((each) => isAt(each, from));
  if (!key || isAt(key, to)) return scene;
  const both = setFields(scene, [keyChange(scene, track, to, { ...key, time: to })]);
  return deleteKey(both, track, from);
}

export interface ItemFields {
  /** As `OutlineItem.path`. */
  path: FieldPath;
  fields: object;
}

/** Sets fields of objects, model nodes, lights and cameras. One that has keyframes gets a key at `time`. */
export function setAtTime(scene: Sections, items: readonly ItemFields[], time: number): Sections {
  const changes = items.flatMap(({ path, fields }): Change[] => {
    const keyframes = keyframesAt(scene, trackOf(path));
    const keyed = Object.entries(fields).filter(([field]) => isKeyed(keyframes, field));
    const still = Object.entries(fields).filter(([field]) => !isKeyed(keyframes, field));
    return [
      ...still.map(([field, value]): Change => [[...path, field], value]),
      ...(keyed.length > 0 ? [keyChange(scene, trackOf(path), time, Object.fromEntries(keyed))] : []),
    ];
  });
  return setFields(scene, changes);
}
