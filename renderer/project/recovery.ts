import { create } from 'zustand';
import { checkDocument } from '../../engine/scene/document/read.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import type { Autosave } from '../../preload/host.ts';
import { openFile } from '../app/engine.ts';
import { FIRST_VIEW, useStore } from '../app/store.ts';
import { ask } from '../controls/ask.tsx';
import { fileName } from '../controls/format.ts';
import { desktop, host } from '../host/host.ts';
import type { Project } from '../worker/report.ts';
import { autosaveNow } from './autosave.ts';
import { changeProject } from './history.ts';

export const useRecovery = create<{ offers: readonly Autosave[] }>(() => ({ offers: [] }));

/** The autosaves of pages that are gone. */
export async function findUnsavedWork(): Promise<void> {
  const autosaves = await host.listAutosaves();
  const held = (desktop ? undefined : (await navigator.locks.query()).held) ?? [];
  useRecovery.setState({ offers: autosaves.filter(({ id }) => !held.some(({ name }) => name === id)) });
}

/** It is offered again at the next launch. */
export function putOff({ id }: Autosave): void {
  useRecovery.setState(({ offers }) => ({ offers: offers.filter((offer) => offer.id !== id) }));
}

export async function discard(offer: Autosave): Promise<void> {
  const title = `Discard the unsaved work on ${fileName(offer.path)}?`;
  if (!(await ask({ title, detail: 'This cannot be undone.', choices: ['Discard'] }))) return;
  await host.discardAutosave(offer.id);
  putOff(offer);
}

function isValid(document: unknown): boolean {
  try {
    checkDocument(document);
    return true;
  } catch {
    return false;
  }
}

/** Resolves to whether the file is now the open one, which it is not after a failure or a cancel. */
async function opens(path: string, project?: Project): Promise<boolean> {
  const serial = useStore.getState().file?.serial;
  return (await openFile(path, FIRST_VIEW, project)) && useStore.getState().file?.serial !== serial;
}

/** The work becomes one undo step on the file as it is on disk now. If that no longer opens, it stands alone. */
export async function restore(offer: Autosave): Promise<void> {
  const { path, sources, edited, ...work } = await host.readAutosave(offer.id);
  const document: SceneDocument = JSON.parse(work.document);
  useStore.setState({ errors: [] });
  if (!(await opens(path))) {
    if (useStore.getState().errors.length === 0) return;
    if (!(await opens(path, { document: isValid(document) ? document : { version: 1 }, sources }))) return;
    useStore.setState({ saved: { document: { version: 1 }, sources: {} } });
  }
  const texts = Object.fromEntries(edited.sources.map((name) => [name, sources[name]]));
  changeProject('Restore Unsaved Work', ({ project }) => ({
    document: edited.document ? document : project.document,
    sources: { ...project.sources, ...texts },
  }));
  putOff(offer);
  if (await autosaveNow()) await host.discardAutosave(offer.id);
}
