import { create } from 'zustand';
import type { UnsavedWork } from '../../preload/host.ts';
import { useStore } from '../app/store.ts';
import { desktop, host } from '../host/host.ts';
import { hasUnsavedWork, unsavedFiles } from './unsaved.ts';

/** The most work that a crash can cost. */
const DELAY_MS = 1000;

/** Why the latest autosave failed. */
export const useAutosave = create<{ failure?: string }>(() => ({}));

const id = crypto.randomUUID();
let timer: ReturnType<typeof setTimeout> | undefined;
let busy: Promise<unknown> = Promise.resolve();
let isKept = false;
let isStopped = false;

function unsavedWork(): UnsavedWork | undefined {
  const state = useStore.getState();
  const { file, project, saved } = state;
  if (isStopped || !file || !project || !hasUnsavedWork(state)) return undefined;
  const edited = { document: project.document !== saved?.document, sources: unsavedFiles(state) };
  return { path: file.path, document: JSON.stringify(project.document), sources: project.sources, edited };
}

async function write(): Promise<void> {
  const work = unsavedWork();
  if (work) await host.autosave(id, work);
  else if (isKept) await host.discardAutosave(id);
  isKept = work !== undefined;
}

/** Resolves to whether it worked. A failure stops nothing else, least of all a save. */
export function autosaveNow(): Promise<boolean> {
  clearTimeout(timer);
  timer = undefined;
  const outcome = busy.then(write).then(
    () => undefined,
    ({ message }: Error) => message,
  );
  busy = outcome;
  return outcome.then((failure) => {
    useAutosave.setState({ failure });
    return failure === undefined;
  });
}

export function stopAutosaving(): Promise<boolean> {
  isStopped = true;
  return autosaveNow();
}

export function keepAutosaving(): void {
  // Held until the page ends, however it ends. So another tab of this host can tell that the autosave is in use.
  if (!desktop) void navigator.locks.request(id, () => new Promise(() => {}));
  useStore.subscribe((state, before) => {
    if (state.project === before.project && state.saved === before.saved) return;
    if (hasUnsavedWork(state)) timer ??= setTimeout(autosaveNow, DELAY_MS);
    else void autosaveNow();
  });
}
