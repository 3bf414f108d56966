import { InputError } from '../../engine/errors.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import type { SceneObject, Transform } from '../../engine/scene/document/schema/objects.ts';
import { IDENTITY, localTransform, placingOf, worldMatrix } from '../../engine/scene/evaluation/transform.ts';
import { cameraKey, type KeyParts, lightKey, objectKey, parseKey } from '../../engine/scene/keys.ts';
import type { OutlineItem } from '../../engine/scene/outline.ts';
import { groupBy, lookUp, mapValues } from '../../engine/scene/records.ts';
import type { Matrix } from '../../engine/scene/scene.ts';
import { quote } from '../../engine/scene/wording.ts';
import { type Change, nameMaker, type Outcome, setFields } from './fields.ts';

export type Placed = Pick<OutlineItem, 'key' | 'name' | 'path' | 'parentMatrix' | 'worldMatrix'>;

export const KEY_MAKERS = { objects: objectKey, lights: lightKey, cameras: cameraKey };

export const isNode = (key: string): boolean => parseKey(key).node !== undefined;

/** The names of those keys that are whole entries of one section. */
export const namesIn = (section: KeyParts['section'], keys: readonly string[]): string[] =>
  keys.map(parseKey).flatMap((parts) => (parts.section === section && parts.node === undefined ? parts.name : []));

export function withDescendants({ objects = {} }: Sections, names: readonly string[]): Set<string> {
  const children = groupBy(Object.keys(objects), (name) => objects[name].parent);
  const found = new Set(names.filter((name) => Object.hasOwn(objects, name)));
  for (const name of found) for (const child of children.get(name) ?? []) found.add(child);
  return found;
}

/** Those of the objects that are not under another of them. */
export function topmost({ objects }: Sections, names: readonly string[]): string[] {
  const all = new Set(names);
  return [...all].filter((name) => {
    let ancestor = lookUp(objects, name)?.parent;
    while (ancestor !== undefined && !all.has(ancestor)) ancestor = lookUp(objects, ancestor)?.parent;
    return ancestor === undefined && lookUp(objects, name);
  });
}

/** Objects go with all under them. A model is never rewritten, so its nodes are hidden instead. */
export function deleteItems(scene: Sections, items: readonly Pick<Placed, 'key' | 'path'>[]): Outcome {
  const keys = items.map(({ key }) => key);
  const cameras = namesIn('cameras', keys);
  const removal = (section: string, names: Iterable<string>) =>
    [...names].map((name): Change => [[section, name], undefined]);
  const changes: Change[] = [
    ...items.filter(({ key }) => isNode(key)).map(({ path }): Change => [[...path, 'hidden'], true]),
    ...removal('objects', withDescendants(scene, namesIn('objects', keys))),
    ...removal('lights', namesIn('lights', keys)),
    ...removal('cameras', cameras),
  ];
  if (cameras.some((name) => name === scene.camera)) changes.push([['camera'], undefined]);
  return { scene: setFields(scene, changes), selection: [] };
}

/** The entry keeps its place, as the first camera is the one in use. */
export function withEntryRenamed<T>(entries: Record<string, T> = {}, from: string, to: string): Record<string, T> {
  if (to === '') throw new InputError('A name cannot be empty.');
  if (Object.hasOwn(entries, to)) throw new InputError(`The name ${quote(to)} is taken.`);
  return Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name === from ? to : name, entry]));
}

export function renameItem(scene: Sections, key: string, to: string): Outcome {
  const { section, name, node } = parseKey(key);
  if (node !== undefined) throw new InputError('A part of a model keeps the name that its file gives it.');
  if (name === to) return { scene, selection: [key] };
  let renamed: Sections = { ...scene, [section]: withEntryRenamed<unknown>(scene[section], name, to) };
  if (section === 'cameras' && scene.camera === name) renamed = { ...renamed, camera: to };
  if (section === 'objects') {
    const adopt = (object: SceneObject) => (object.parent === name ? { ...object, parent: to } : object);
    renamed = { ...renamed, objects: mapValues(renamed.objects ?? {}, adopt) };
  }
  return { scene: renamed, selection: [KEY_MAKERS[section](to)] };
}

/** Without the fields that say nothing. */
export function withTransform<T extends Transform>(entry: T, full: Required<Transform>): T {
  const { position: _p, rotation: _r, scale: _s, ...rest } = entry;
  const { position, rotation } = full;
  const scale = Array.isArray(full.scale) && new Set(full.scale).size === 1 ? full.scale[0] : full.scale;
  if (![...position, ...rotation, scale].flat().every(Number.isFinite)) {
    throw new InputError('A scale of 0 flattens the object or its parent, so it cannot keep its place.');
  }
  return {
    ...rest,
    ...(position.some(Boolean) && { position }),
    ...(rotation.some(Boolean) && { rotation }),
    ...(scale !== 1 && { scale }),
  } as T;
}

/** An object, keyframes included, as it stays in place when its parent's matrix changes from one to another. */
export function carried(object: SceneObject, from: Matrix, to: Matrix): SceneObject {
  const carry = (transform: Transform) =>
    localTransform(to, worldMatrix(from, placingOf(transform)), transform.rotation);
  const keyframes = object.animation?.keyframes?.map((key) => {
    const moved = carry({ ...object, ...key });
    return { ...key, ...Object.fromEntries(Object.entries(moved).filter(([field]) => field in key)) };
  });
  const placed = withTransform(object, carry(object));
  return keyframes ? { ...placed, animation: { ...object.animation, keyframes } } : placed;
}

/** Puts objects under another, or with no parent at the top. They stay where they are in the world. */
export function reparent(scene: Sections, items: readonly Placed[], parent?: Pick<Placed, 'key' | 'worldMatrix'>) {
  const byKey = new Map(items.map((item) => [item.key, item]));
  const names = topmost(scene, namesIn('objects', [...byKey.keys()]));
  const [to] = parent ? namesIn('objects', [parent.key]) : [];
  if (names.length === 0) throw new InputError('Only objects have parents: not lights, cameras or parts of a model.');
  if (parent && to === undefined) throw new InputError('Only an object can be a parent.');
  if (to !== undefined && withDescendants(scene, names).has(to)) {
    throw new InputError(`${quote(to)} is among the objects to move, or under one, so it cannot be their parent.`);
  }
  const changes = names.flatMap((name): Change[] => {
    const { parent: old, ...object } = lookUp(scene.objects, name) as SceneObject;
    if (old === to) return [];
    const from = (byKey.get(objectKey(name)) as Placed).parentMatrix;
    const moved = carried(object, from, parent?.worldMatrix ?? IDENTITY);
    return [[['objects', name], to === undefined ? moved : { ...moved, parent: to }]];
  });
  return setFields(scene, changes);
}

/** A new empty object amid the objects becomes their parent. It takes their place if they had the same parent. */
export function group(scene: Sections, items: readonly Placed[]): Outcome {
  const names = new Set(
    topmost(
      scene,
      namesIn(
        'objects',
        items.map(({ key }) => key),
      ),
    ),
  );
  const members = items.filter(({ key }) => names.has(namesIn('objects', [key])[0]));
  if (members.length === 0) throw new InputError('Select the objects to group.');
  const [parent, ...others] = new Set([...names].map((name) => lookUp(scene.objects, name)?.parent));
  const isShared = parent !== undefined && others.length === 0;
  const above = isShared ? members[0].parentMatrix : IDENTITY;
  const origins = members.map((member) => localTransform(above, member.worldMatrix).position);
  const mean = (axis: number) => origins.reduce((sum, origin) => sum + origin[axis], 0) / origins.length;
  const entry: SceneObject = { ...(isShared && { parent }), position: [mean(0), mean(1), mean(2)] };
  const name = nameMaker(scene.objects)('group');
  const holder = { key: objectKey(name), worldMatrix: worldMatrix(above, placingOf(entry)) };
  return { scene: reparent(setFields(scene, [[['objects', name], entry]]), members, holder), selection: [holder.key] };
}
