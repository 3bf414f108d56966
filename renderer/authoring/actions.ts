import { Box3, Vector3 } from 'three';
import { valueAt } from '../../engine/scene/document/edit.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import { type PathRewrite, pathRewriter, resolveFile } from '../../engine/scene/document/paths.ts';
import { toBox } from '../../engine/scene/evaluation/pose.ts';
import { parseKey } from '../../engine/scene/keys.ts';
import type { OutlineItem } from '../../engine/scene/outline.ts';
import { useStore } from '../app/store.ts';
import { pathInScene, resolvedDocument } from '../project/index.ts';
import { duplicate, type Parcel, parcelOf, paste } from './clip.ts';
import { editScene } from './edit-scene.ts';
import { query, withAnswer } from './evaluated.ts';
import { type Flag, setFlag, showAll } from './flags.ts';
import { deleteItems, group, isNode, reparent } from './structure.ts';

export const selected = (): readonly string[] => useStore.getState().selection;

export const boxAround = (items: readonly OutlineItem[]): Box3 =>
  items.reduce(
    (box, { bounds, worldMatrix }) =>
      bounds ? box.union(toBox(bounds)) : box.expandByPoint(new Vector3().fromArray(worldMatrix, 12)),
    new Box3(),
  );

/** Only a model's nodes need the worker, which may be busy, to say where they are in the document. */
export function withPaths(keys: readonly string[], edit: (paths: FieldPath[]) => void): Promise<void> | void {
  const own = (): FieldPath[] =>
    keys
      .filter((key) => !isNode(key))
      .map(parseKey)
      .map(({ section, name }) => [section, name])
      .filter((path) => valueAt(resolvedDocument(), path));
  if (!keys.some(isNode)) return edit(own());
  return withAnswer(
    () => query.items(keys.filter(isNode)),
    (nodes) => edit([...own(), ...nodes.map(({ path }) => path)]),
  );
}

const FLAG_VERBS = { hidden: ['Hide', 'Show'], locked: ['Lock', 'Unlock'] };

/** Sets the flag on all of them, unless all have it: then it clears it. */
export function toggleFlag(flag: Flag, keys = selected()): Promise<void> | void {
  return withPaths(keys, (paths) => {
    const isOn = paths.some((path) => path[0] !== 'cameras' && !valueAt(resolvedDocument(), [...path, flag]));
    editScene(FLAG_VERBS[flag][isOn ? 0 : 1], (scene) => setFlag(scene, paths, flag, isOn));
  });
}

/** What the last isolation hid. */
let isolation: { serial?: number; paths: readonly FieldPath[] } = { paths: [] };

/** Hides all but the selection. A second time, it shows again what it hid, and only that. */
export function toggleIsolation(): Promise<void> {
  const serial = useStore.getState().file?.serial;
  return withAnswer(
    async () => (selected().length > 0 ? query.others(selected()) : []),
    (others) => {
      const hidden = isolation.paths.filter((path) => valueAt(resolvedDocument(), [...path, 'hidden']));
      const isIsolated = isolation.serial === serial && hidden.length > 0;
      if (isIsolated) return editScene('End isolation', (scene) => setFlag(scene, hidden, 'hidden', false));
      isolation = { serial, paths: others };
      editScene('Isolate', (scene) => setFlag(scene, others, 'hidden', true));
    },
  );
}

export const showEverything = (): void => editScene('Show all', showAll);

function withWholes(edit: (wholes: Awaited<ReturnType<typeof query.wholes>>) => void): Promise<void> {
  const [keys, { project }] = [selected(), useStore.getState()];
  // An edit that was waiting ahead of this one, as a duplicate, has chosen a selection of its own.
  const keysNow = (): readonly string[] => (useStore.getState().project === project ? keys : selected());
  return withAnswer(
    () => query.wholes(keysNow()),
    (wholes) => wholes.length > 0 && edit(wholes),
  );
}

export const deleteSelection = (): Promise<void> =>
  withWholes((items) => editScene('Delete', (scene) => deleteItems(scene, items)));

export const duplicateSelection = (): Promise<void> =>
  withWholes((items) => editScene('Duplicate', (scene) => duplicate(scene, items)));

export const groupSelection = (): Promise<void> =>
  withWholes((items) => editScene('Group', (scene) => group(scene, items)));

/** With no parent, they go to the top. */
export function setParent(keys: readonly string[], parent?: string): Promise<void> {
  return withAnswer(
    () => Promise.all([query.wholes(keys), query.wholes(parent === undefined ? [] : [parent])]),
    ([items, [above]]) => editScene(above ? 'Parent' : 'Clear parent', (scene) => reparent(scene, items, above)),
  );
}

export function parentToActive(): Promise<void> {
  if (selected().length < 2) throw new Error('Select the objects, and last their new parent.');
  return setParent(selected().slice(0, -1), selected().at(-1));
}

function withFiles(parcel: Parcel, rewrite: PathRewrite): Parcel {
  const { objects = {}, materials = {} } = pathRewriter(rewrite)({ version: 1, ...parcel });
  return { ...parcel, objects, materials };
}

/** It outlives the scene, so its paths are absolute. */
let clipboard: Parcel | undefined;

export const copySelection = (): Promise<void> =>
  withWholes((items) => {
    const scenePath = useStore.getState().file?.path ?? '';
    clipboard = withFiles(parcelOf(resolvedDocument(), items), (file) => resolveFile(scenePath, file));
  });

export const cutSelection = (): Promise<unknown> => Promise.all([copySelection(), deleteSelection()]);

export function pasteClipboard(): Promise<void> {
  return withAnswer(
    async () => clipboard,
    (parcel) => {
      if (!parcel) throw new Error('Nothing has been copied yet.');
      editScene('Paste', (scene) => paste(scene, withFiles(parcel, pathInScene)));
    },
  );
}
