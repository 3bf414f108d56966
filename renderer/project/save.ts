import { basename, dirname, join, relative } from 'pathe';
import { isJsonFile } from '../../engine/scene/assets.ts';
import {
  fileReferences,
  type PathRewrite,
  pathRewriter,
  rebasePath,
  resolveFile,
} from '../../engine/scene/document/paths.ts';
import { checkDocument } from '../../engine/scene/document/read.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { writeDocument } from '../../engine/scene/document/write.ts';
import { moveSources, type Relocation, relocation } from '../../engine/scene/move-shaders.ts';
import { commonFolder, freeName, isShipped } from '../../engine/scene/shader-files.ts';
import type { Host, TextFile } from '../../preload/host.ts';
import { useStore } from '../app/store.ts';
import { ask } from '../controls/ask.tsx';
import { fileName, stemOf } from '../controls/format.ts';
import { putPickInDocument } from '../debug/saved-pick.ts';
import { host } from '../host/host.ts';
import { choosePath } from '../picker/choose.ts';
import { hasUnsavedRender } from '../render/state.ts';
import type { Project } from '../worker/report.ts';
import { autosaveNow, stopAutosaving } from './autosave.ts';
import { catchUpWithDisk, inTurn } from './disk.ts';
import { endStep, rewriteHistory } from './history.ts';
import { hasUnsavedWork, unsavedFiles } from './unsaved.ts';

const { getState, setState } = useStore;

type Kept = Parameters<Host['keepAssets']>[2];

/** A scene file that would not open again is not written. */
function sceneFile(path: string, document: SceneDocument): TextFile {
  try {
    checkDocument(document);
  } catch (error) {
    throw new Error(`Nothing was saved, since the scene would not open again: ${(error as Error).message}`);
  }
  return { path, text: writeDocument(document) };
}

const shaderFiles = (scenePath: string, { sources }: Project, files: string[]): TextFile[] =>
  files.map((file) => ({ path: resolveFile(scenePath, file), text: sources[file] }));

/** Resolves to whether it was saved. An example, a bare model or a dropped scene asks where. */
export async function save(): Promise<boolean> {
  const { file } = getState();
  if (!file) return false;
  return isJsonFile(file.path) && !(await host.placeOf(file.path)).isOurs
    ? inTurn(() => saveInPlace('ours'))
    : saveAs();
}

async function saveInPlace(which: Kept): Promise<boolean> {
  await catchUpWithDisk();
  const changed = getState().conflicts.map(({ file }) => fileName(file));
  const question = {
    title: `Replace ${new Intl.ListFormat('en').format(changed)}?`,
    detail: 'Another program changed it on disk, and saving would discard that change. Save As keeps both.',
    choices: ['Replace'],
  };
  if (changed.length > 0 && !(await ask(question))) return false;

  putPickInDocument();
  // If the save is cut short between two files, this has the rest.
  await autosaveNow();
  await keepAssetsInPlace(which);
  const { file, project, saved, conflicts } = getState();
  if (!file || !project || !saved) return false;
  const exists = (name: string): Promise<boolean> => host.read(resolveFile(file.path, name)).then(Boolean, () => false);
  const names = new Set([...unsavedFiles({ project, saved }), ...conflicts.map(({ file }) => file)]);
  const isDue = async (name: string): Promise<boolean> => names.has(name) || !(await exists(name));
  const shaders = await Promise.all(
    Object.keys(project.sources).map(async (name) => ((await isDue(name)) ? name : [])),
  );
  const files = shaderFiles(file.path, project, shaders.flat());
  // An unchanged scene file keeps the layout that its author gave it.
  if (project.document !== saved.document || (await isDue(basename(file.path)))) {
    files.push(sceneFile(file.path, project.document));
  }
  await host.writeScene(file.path, files);
  endStep();
  if (getState().file === file) {
    setState({ saved: { ...project, sources: { ...saved.sources, ...project.sources } }, conflicts: [], errors: [] });
  }
  return true;
}

export const saveAs = (): Promise<boolean> => saveWhereAsked('ours');

/** Save As, with copies of all the assets that lie outside the new scene's folder. */
export const collect = (): Promise<boolean> => saveWhereAsked('outside');

async function saveWhereAsked(which: Kept): Promise<boolean> {
  const { file } = getState();
  if (!file) return false;
  const { isOurs } = await host.placeOf(file.path);
  const name = `${stemOf(file.path)}.scene.json`;
  const path = await choosePath('save', isOurs ? name : join(dirname(file.path), name));
  if (!path || getState().file !== file) return false;
  return inTurn(() => (path === file.path ? saveInPlace(which) : saveElsewhere(file.path, path, which)));
}

/** Shaders keep their places beside the scene. If any of those is taken, all go into a folder named after the scene. */
function placeShaders(from: string, files: string[], isTaken: (name: string) => boolean, stem: string): Relocation {
  const root = commonFolder([from, ...files.map((file) => resolveFile(from, file))]);
  const inPlace = relocation(dirname(from), root, '.');
  const isFree = root === dirname(from) && !files.some((file) => isTaken(inPlace(file).split('/')[0]));
  return isFree ? inPlace : relocation(dirname(from), root, freeName(stem, isTaken, '-'));
}

/** Copies assets beside the scene at `to`. Returns what a path of the scene at `from` is in that one. */
async function keepAssets(document: SceneDocument, from: string, to: string, which: Kept): Promise<PathRewrite> {
  const files = fileReferences(document).flatMap(({ kind, file }) =>
    kind === 'source' || isShipped(file) || file.includes('://') ? [] : file,
  );
  const assets = [...new Set(files.map((file) => resolveFile(from, file)))];
  const kept = await host.keepAssets(to, assets, which);
  const places = new Map(assets.map((asset, i) => [asset, kept[i]]));
  return (file) => {
    const [asset, place] = [resolveFile(from, file), places.get(resolveFile(from, file))];
    if (place && (place !== asset || which === 'outside')) return relative(dirname(to), place);
    return from === to ? file : rebasePath(file, from, to);
  };
}

/** Dropped files and the examples' assets are in folders of Rayscope's, which a saved scene must not depend on. */
async function keepAssetsInPlace(which: Kept): Promise<void> {
  const { file, project } = getState();
  if (!file || !project) return;
  const rewrite = await keepAssets(project.document, file.path, file.path, which);
  const moveDocument = pathRewriter((name, kind) => (kind === 'source' ? name : rewrite(name, kind)));
  if (getState().file !== file || moveDocument(project.document) === project.document) return;
  setState({ project: rewriteHistory((each) => ({ ...each, document: moveDocument(each.document) })) });
}

async function saveElsewhere(from: string, to: string, which: Kept): Promise<boolean> {
  putPickInDocument();
  const { file, project } = getState();
  if (!file || !project) return false;
  sceneFile(to, project.document);
  await autosaveNow();
  const taken = new Set((await host.placeOf(to)).neighbours.map((name) => name.toLowerCase()));
  const isTaken = (name: string): boolean => taken.has(name.toLowerCase());
  const move = placeShaders(from, Object.keys(project.sources), isTaken, stemOf(to));
  const moveAsset = await keepAssets(project.document, from, to, which);

  const moveDocument = pathRewriter((name, kind) => (kind === 'source' ? move(name) : moveAsset(name, kind)));
  const moveProject = ({ document, sources }: Project): Project => ({
    document: moveDocument(document),
    sources: moveSources(sources, move),
  });
  const saved = moveProject(project);
  await host.writeScene(to, [...shaderFiles(to, saved, Object.keys(saved.sources)), sceneFile(to, saved.document)]);
  if (getState().file !== file) return true;
  endStep();
  setState(({ source }) => ({
    file: { ...file, path: to },
    project: rewriteHistory(moveProject),
    saved,
    source: source && { file: move(source.file) },
    conflicts: [],
    errors: [],
  }));
  return true;
}

/** Resolves to whether the open scene may be left. */
export async function settleUnsavedWork(): Promise<boolean> {
  const state = getState();
  if (!state.file || !hasUnsavedWork(state)) return true;
  const answer = await ask({
    title: `Save the changes to ${fileName(state.file.path)}?`,
    detail: 'They are lost if you do not.',
    choices: ['Save', 'Don’t Save'],
  });
  return answer === 'Save' ? save() : answer !== undefined;
}

let isLeaving = false;

export function askBeforeClosing(): void {
  window.addEventListener('beforeunload', (event) => {
    if (isLeaving || !(hasUnsavedWork(getState()) || hasUnsavedRender())) return;
    event.preventDefault();
    void autosaveNow();
  });
}

/** Asks about unsaved work, and then lets the page go without another question. Resolves to whether it may. */
export async function prepareToLeave(): Promise<boolean> {
  const question = {
    title: 'Leave without the render?',
    detail: 'It has not been saved, and is lost.',
    choices: ['Leave'],
  };
  if (hasUnsavedRender() && !(await ask(question))) return false;
  isLeaving = await settleUnsavedWork();
  if (isLeaving) await stopAutosaving();
  return isLeaving;
}
