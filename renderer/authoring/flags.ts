import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import type { OutlineRow } from '../../engine/scene/outline.ts';
import { type Change, setFields } from './fields.ts';

export type Flag = 'hidden' | 'locked';

/** Cameras have neither flag. */
export function setFlag(scene: Sections, paths: readonly FieldPath[], flag: Flag, isOn: boolean): Sections {
  const flagged = paths.filter(([section]) => section !== 'cameras');
  return setFields(
    scene,
    flagged.map((path): Change => [[...path, flag], isOn || undefined]),
  );
}

export function showAll(scene: Sections): Sections {
  const objects = Object.entries(scene.objects ?? {}).flatMap(([name, { hidden, nodes = {} }]) => [
    ...(hidden ? [['objects', name]] : []),
    ...Object.keys(nodes).map((node) => ['objects', name, 'nodes', node]),
  ]);
  const lights = Object.keys(scene.lights ?? {}).map((name) => ['lights', name]);
  return setFlag(scene, [...objects, ...lights], 'hidden', false);
}

/** The fewest keys to hide so that only these are seen. Lights stay on, or there would be nothing to see by. */
export function othersThan(rows: readonly OutlineRow[], keys: readonly string[]): string[] {
  const wanted = new Set(keys);
  const parents = new Map(rows.map(({ key, parent }) => [key, parent]));
  const kept = new Set(rows.filter(({ key, kind }) => wanted.has(key) || kind === 'light').map(({ key }) => key));
  for (const key of kept) kept.add(parents.get(key) ?? key);
  const inside = new Set(wanted);
  return rows.flatMap(({ key, parent, kind, hidden }) => {
    if (parent !== undefined && inside.has(parent)) inside.add(key);
    const isHighest = parent === undefined || kept.has(parent);
    return isHighest && !kept.has(key) && !inside.has(key) && !hidden && kind !== 'camera' ? key : [];
  });
}
