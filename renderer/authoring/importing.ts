import { proxy } from 'comlink';
import { create } from 'zustand';
import { MATERIAL_MAPS, type MapName } from '../../engine/scene/material.ts';
import type { ItemMaterial } from '../../engine/scene/outline.ts';
import { kindOf } from '../../preload/host.ts';
import { useStore } from '../app/store.ts';
import { fileName, stemOf } from '../controls/format.ts';
import { chooseAsset } from '../picker/choose.ts';
import { pathInScene, undo } from '../project/index.ts';
import { frameBox } from '../viewport/navigation.ts';
import type { AssetKind } from '../worker/authoring.ts';
import { addEntry } from './adding.ts';
import { editScene } from './edit-scene.ts';
import { withSource } from './environment.ts';
import { query } from './evaluated.ts';
import { mapNamedBy, setMap } from './maps.ts';
import { select } from './selection.ts';

interface Importing {
  loading?: { name: string; step: string; fraction?: number };
  /** The model that was added last, until that is dismissed. */
  added?: { key: string; warnings: readonly string[] };
}

export const useImporting = create<Importing>(() => ({}));

useStore.subscribe(({ file }, before) => {
  if (file?.serial !== before.file?.serial) useImporting.setState({ added: undefined });
});

/** Where images go: a material, and one of its maps if the user chose that too. */
export interface TextureTarget {
  material: ItemMaterial;
  map?: MapName;
}

let current: { cancel(): void } | undefined;

export const cancelImport = (): void => current?.cancel();

function cancelLoad(): void {
  current = undefined;
  useImporting.setState({ loading: undefined });
  void query.cancelLoad();
}

/** Undefined if the user cancelled, or went on to another scene. */
async function load(kind: AssetKind, path: string) {
  const [name, file, opened, turn] = [
    fileName(path),
    pathInScene(path),
    useStore.getState().file,
    { cancel: cancelLoad },
  ];
  const progress = (step: string, fraction?: number): void => {
    if (current === turn) useImporting.setState({ loading: { name, step, fraction } });
  };
  current = turn;
  progress('Reading');
  try {
    const warnings = await query.load(kind, file, proxy(progress));
    const isWanted = current === turn && useStore.getState().file?.serial === opened?.serial;
    return warnings && isWanted ? { file: pathInScene(path), warnings } : undefined;
  } finally {
    if (current === turn) {
      current = undefined;
      useImporting.setState({ loading: undefined });
    }
  }
}

async function addModel(path: string): Promise<boolean> {
  const loaded = await load('model', path);
  if (!loaded) return false;
  const name = stemOf(path) || 'Model';
  editScene(`Add ${name}`, (scene) => addEntry(scene, 'objects', name, { model: loaded.file }));
  const [key] = useStore.getState().selection;
  useImporting.setState({ added: { key, warnings: loaded.warnings } });
  const building = whileBuilding(fileName(path), `Add ${name}`);
  await frameOnceEvaluated(key);
  return building;
}

/** Shows progress until the picture has the last edit, which cancelling undoes. Resolves to whether it stayed. */
function whileBuilding(name: string, label: string): Promise<boolean> {
  const { revision, file } = useStore.getState();
  return new Promise((resolve) => {
    function finish(isKept: boolean): void {
      unsubscribe();
      current = undefined;
      useImporting.setState({ loading: undefined });
      if (!isKept && useStore.getState().history.undo === label) undo();
      resolve(isKept);
    }
    const unsubscribe = useStore.subscribe((state) => {
      if (state.followedRevision > revision || state.file?.serial !== file?.serial || state.fatal) finish(true);
    });
    current = { cancel: () => finish(false) };
    useImporting.setState({ loading: { name, step: 'Building trees and compiling' } });
  });
}

export async function frameOnceEvaluated(key: string): Promise<void> {
  const [item] = await query.items([key]);
  if (item?.bounds && useStore.getState().selection.includes(key)) frameBox(item.bounds);
}

async function setEnvironment(path: string): Promise<boolean> {
  const loaded = await load('environment', path);
  if (!loaded) return false;
  editScene(`Light with ${fileName(path)}`, (scene) => withSource(scene, { image: loaded.file }));
  select([]);
  return true;
}

async function addTexture(path: string, target: TextureTarget | undefined): Promise<boolean> {
  if (!target) throw new Error(`${fileName(path)}: drop a texture on an object, or on a slot of its material.`);
  const loaded = await load('texture', path);
  if (!loaded) return false;
  const map = target.map ?? mapNamedBy(stemOf(path));
  const kind = MATERIAL_MAPS[map] === 'srgb' ? 'colour' : 'data';
  editScene(`Add ${kind} map ${fileName(path)}`, (scene) => setMap(scene, target.material, map, loaded.file));
  return true;
}

let lastImport: Promise<unknown> = Promise.resolve();

/** Adds models, textures and environments to the open scene. A file that does not load changes nothing. */
export function addFiles(paths: readonly string[], target?: TextureTarget): Promise<void> {
  const adding = lastImport.then(async () => {
    useStore.setState({ errors: [] });
    for (const path of paths) {
      const kind = kindOf(path);
      const isAdded = await (kind === 'model' ? addModel : kind === 'texture' ? addTexture : setEnvironment)(
        path,
        target,
      );
      if (!isAdded) return;
    }
  });
  lastImport = adding.catch(() => {});
  return adding;
}

export async function chooseAndAdd(kind: AssetKind, target?: TextureTarget): Promise<void> {
  const path = await chooseAsset(kind);
  if (path) await addFiles([path], target);
}
