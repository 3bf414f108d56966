import { isJsonFile } from '../../engine/scene/assets.ts';
import { decodeText } from '../../engine/scene/document/json.ts';
import { resolveFile } from '../../engine/scene/document/paths.ts';
import { parseDocument } from '../../engine/scene/document/read.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { writeDocument } from '../../engine/scene/document/write.ts';
import { lookUp } from '../../engine/scene/records.ts';
import { type State, useStore } from '../app/store.ts';
import { fileName } from '../controls/format.ts';
import { host } from '../host/host.ts';
import type { Project } from '../worker/report.ts';
import { changeProject } from './history.ts';

const { getState, setState } = useStore;

/** A file that another program changed: a shader, or the scene file, which has no `document` if it does not parse. */
export type DiskChange = { file: string } & ({ text: string } | { document?: SceneDocument; problem?: string });

let busy: Promise<unknown> = Promise.resolve();
/** The scene file's text when it was last dealt with, so that it is parsed only when it changes. */
let seenScene: { saved: SceneDocument; text: string } | undefined;

/** Saves and looks at the disk take turns, or a save half done would look like another program's work. */
export function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = busy.then(job);
  busy = result.catch(() => {});
  return result;
}

/** Undefined for a file that is gone or cannot be read, whose text then stays as it is. */
const readText = (path: string): Promise<string | undefined> =>
  host
    .read(path)
    .then((bytes) => decodeText(bytes, path))
    .catch(() => undefined);

async function sceneChange(path: string, saved: SceneDocument): Promise<DiskChange[]> {
  const text = isJsonFile(path) ? await readText(path) : undefined;
  if (text === undefined || (seenScene?.saved === saved && seenScene.text === text)) return [];
  const file = fileName(path);
  try {
    const document = parseDocument(text, file);
    if (writeDocument(document) !== writeDocument(saved)) return [{ file, document }];
    seenScene = { saved, text };
    return [];
  } catch (error) {
    return [{ file, problem: (error as Error).message }];
  }
}

const withChange = (project: Project, change: DiskChange): Project =>
  'text' in change
    ? { ...project, sources: { ...project.sources, [change.file]: change.text } }
    : { ...project, document: change.document ?? project.document };

function isEditedHere({ project, saved }: State, change: DiskChange): boolean {
  if (!('text' in change)) return !change.document || project?.document !== saved?.document;
  const text = lookUp(project?.sources, change.file);
  return text !== undefined && text !== change.text && text !== lookUp(saved?.sources, change.file);
}

/** From now on the file on disk counts as seen, so the next save replaces it. */
export function keepMine(change: DiskChange): void {
  setState(({ saved, conflicts }) => ({
    saved: saved && withChange(saved, change),
    conflicts: conflicts.filter(({ file }) => file !== change.file),
  }));
}

/** An undo step like any other, so the text that it replaces is not lost. */
export function loadFromDisk(change: DiskChange): void {
  keepMine(change);
  changeProject(`Reload ${fileName(change.file)}`, ({ project, variant }) => {
    if ('text' in change && (lookUp(project.sources, change.file) ?? change.text) === change.text) return {};
    const changed = withChange(project, change);
    return { ...changed, variant: variant && lookUp(changed.document.variants, variant) ? variant : undefined };
  });
}

/** Takes in what other programs changed. What was also changed here is left for the user to decide. */
export async function catchUpWithDisk(): Promise<void> {
  const { file, saved } = getState();
  if (!file || !saved) return;
  const shaderChanges = Object.entries(saved.sources).map(async ([name, known]): Promise<DiskChange[]> => {
    const text = await readText(resolveFile(file.path, name));
    return text === undefined || text === known ? [] : [{ file: name, text }];
  });
  const changes = (await Promise.all([sceneChange(file.path, saved.document), ...shaderChanges])).flat();
  if (getState().file !== file) return;
  const conflicts = changes.filter((change) => isEditedHere(getState(), change));
  for (const change of changes) if (!conflicts.includes(change)) loadFromDisk(change);
  setState({ conflicts });
}

export async function watchDisk(): Promise<never> {
  useStore.subscribe(({ file, saved }, before) => {
    if (!file || !saved || (file === before.file && saved.sources === before.saved?.sources)) return;
    const shaders = Object.keys(saved.sources).map((name) => resolveFile(file.path, name));
    // Without these the app still works: saving looks at the disk itself, and the host refuses a name that is taken.
    host.watch([file.path, ...shaders]).catch(() => {});
    host.placeOf(file.path).then(
      ({ neighbours }) => getState().file === file && setState({ neighbours }),
      () => {},
    );
  });
  for (let seen = 0; ; ) {
    const count = await host.nextChange(seen);
    if (count !== seen) await inTurn(catchUpWithDisk);
    seen = count;
  }
}
