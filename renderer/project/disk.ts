import { isJsonFile } from '../../engine/scene/assets.ts';
import { decodeText, parseJson } from '../../engine/scene/document/json.ts';
import { resolveFile } from '../../engine/scene/document/paths.ts';
import { parseDocument } from '../../engine/scene/document/read.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { writeDocument } from '../../engine/scene/document/write.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { lookUp } from '../../engine/scene/records.ts';
import { type State, showError, useStore } from '../app/store.ts';
import { fileName } from '../controls/format.ts';
import { host } from '../host/host.ts';
import type { Project } from '../worker/report.ts';
import { changeProject } from './history.ts';

const { getState, setState } = useStore;

/** A file that another program changed: a shader's text, the scene's document, or why it does not open now. */
export type DiskChange = { file: string } & ({ text: string } | { document: SceneDocument } | { problem: string });

const RETRY_MS = 2000;

let busy: Promise<unknown> = Promise.resolve();
/** The scene file's text when it was last dealt with, so that it is parsed only when it changes. */
let seenScene: { saved: SceneDocument; text: string } | undefined;

/** Saves and looks at the disk take turns, or a save half done would look like another program's work. */
export function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = busy.then(job);
  busy = result.catch(() => {});
  return result;
}

/** A file that is gone counts as unchanged: its text stays, and the next save writes it again. */
async function changeOf(path: string, file: string, compare: (text: string) => DiskChange[]): Promise<DiskChange[]> {
  const bytes = await host.read(path).catch(() => undefined);
  try {
    return bytes ? compare(decodeText(bytes, file)) : [];
  } catch (error) {
    return [{ file, problem: (error as Error).message }];
  }
}

function compareScene(file: string, text: string, saved: SceneDocument): DiskChange[] {
  if (seenScene?.saved === saved && seenScene.text === text) return [];
  const document = parseJson(text, file);
  const isSame = sameJson(document, saved) || writeDocument(parseDocument(text, file)) === writeDocument(saved);
  if (!isSame) return [{ file, document: document as SceneDocument }];
  seenScene = { saved, text };
  return [];
}

function withChange(project: Project, change: DiskChange): Project {
  if ('text' in change) return { ...project, sources: { ...project.sources, [change.file]: change.text } };
  return 'document' in change ? { ...project, document: change.document } : project;
}

function isEditedHere({ project, saved }: State, change: DiskChange): boolean {
  if (!('text' in change)) return 'problem' in change || project?.document !== saved?.document;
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
  const looks = Object.entries(saved.sources).map(([name, known]) =>
    changeOf(resolveFile(file.path, name), name, (text) => (text === known ? [] : [{ file: name, text }])),
  );
  const name = fileName(file.path);
  if (isJsonFile(name)) looks.push(changeOf(file.path, name, (text) => compareScene(name, text, saved.document)));
  const changes = (await Promise.all(looks)).flat();
  if (getState().file !== file) return;
  const conflicts = changes.filter((change) => isEditedHere(getState(), change));
  for (const change of changes) if (!conflicts.includes(change)) loadFromDisk(change);
  setState({ conflicts });
}

/** `onChange` hears of a change to any watched file, after the scene's and the shaders' are taken in. */
export async function watchDisk(onChange: () => Promise<void>): Promise<never> {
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
    const count = await host
      .nextChange(seen)
      .catch(() => new Promise<number>((resolve) => setTimeout(resolve, RETRY_MS, seen)));
    if (count !== seen) await inTurn(catchUpWithDisk).then(onChange).catch(showError);
    seen = count;
  }
}
