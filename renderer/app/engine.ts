import { proxy, type Remote, transfer, wrap } from 'comlink';
import { host } from '../host/host.ts';
import { keepFollowing } from '../project/follow.ts';
import { adoptSources, forgetHistory } from '../project/history.ts';
import { settleUnsavedWork } from '../project/save.ts';
import { canvas } from '../viewport/canvas.ts';
import type { Start } from '../worker/index.ts';
import type { Report, View } from '../worker/report.ts';
import type { Session } from '../worker/session.ts';
import { FIRST_VIEW, useSettings, useStore } from './store.ts';

/** The view that the file being opened starts with. */
let openingView = FIRST_VIEW;

function receive({ foundSources, ...update }: Partial<Report>): void {
  if (foundSources) adoptSources(foundSources);
  if (update.saved) forgetHistory();
  const fresh = { view: openingView, selection: undefined, source: undefined, isPlaying: false, conflicts: [] };
  useStore.setState({ ...update, ...(update.saved && { ...fresh, project: update.saved, history: {}, revision: 0 }) });
}

async function read(path: string): Promise<Uint8Array> {
  const bytes = await host.read(path);
  return transfer(bytes, [bytes.buffer]);
}

function startWorker(): Promise<Remote<Session>> {
  const worker = new Worker(new URL('../worker/index.ts', import.meta.url), { type: 'module' });
  const offscreen = canvas.transferControlToOffscreen();
  return new Promise((resolve) => {
    const fail = ({ message }: { message?: string }): void => receive({ fatal: message ?? 'The tracer did not load.' });
    worker.addEventListener('error', fail);
    wrap<Start>(worker)(transfer(offscreen, [offscreen]), proxy(read), proxy(receive)).then(resolve, fail);
  });
}

/** The worker's session. Where there is no adapter it never resolves, and the viewport says why. */
export const engine = startWorker();

/** Asks about unsaved work first. Resolves to whether it went ahead and nothing went wrong. */
export async function openFile(path: string, view: View = FIRST_VIEW): Promise<boolean> {
  if (!(await settleUnsavedWork())) return false;
  const session = await engine;
  openingView = view;
  useStore.setState({ errors: [] });
  const errors = await session.open(path, view);
  if (errors.length > 0) useStore.setState({ errors });
  return errors.length === 0;
}

/** Opens the first file. If that fails the welcome scene stands in, under the error. */
export async function openFirstFile(): Promise<void> {
  if (await openFile(await host.firstFile())) return;
  const [welcome] = await host.listExamples();
  if (welcome && !useStore.getState().loading) await (await engine).open(welcome.path, FIRST_VIEW);
}

void engine.then((session) => {
  const pace = (): void => void session.pace(useSettings.getState().sampleLimit, useStore.getState().isPaused);
  pace();
  useSettings.subscribe(pace);
  useStore.subscribe(({ isPaused }, before) => isPaused !== before.isPaused && pace());
  // The file that is opening would replace an edit made meanwhile, and nobody was asked about that one.
  useStore.subscribe(({ loading, file, history }, before) => {
    if (loading && file === before.file && history !== before.history) void session.cancel();
  });
  keepFollowing((update) => void session.follow(update));
});
