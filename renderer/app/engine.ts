import { proxy, type Remote, transfer, wrap } from 'comlink';
import { host } from '../host/host.ts';
import { noteRead } from '../project/assets.ts';
import { isFollowing, keepFollowing, withoutFollowing } from '../project/follow.ts';
import { adoptSources, forgetHistory } from '../project/history.ts';
import { settleUnsavedWork } from '../project/save.ts';
import { explainLoss, giveUpGpu, gpuInUse, gpuStarted, useGpu } from '../settings/gpu.ts';
import { newPictureCanvas } from '../viewport/canvas.ts';
import type { Listener, Loss, Start } from '../worker/index.ts';
import type { Project, Report, View } from '../worker/report.ts';
import type { Session } from '../worker/session.ts';
import { joined } from '../worker/slices.ts';
import { FIRST_VIEW, showError, useSettings, useStore } from './store.ts';

const { getState, setState } = useStore;

/** The view that the file being opened starts with. */
let openingView = FIRST_VIEW;
let lastSerial = 0;
let recovering: Promise<void> | undefined;

function receive({ foundSources, file, saved, ...update }: Partial<Report>): void {
  if (foundSources) adoptSources(foundSources);
  // After a lost device the worker opens the project again, which is nothing new to the page.
  if (!file || file.serial === getState().file?.serial) {
    setState(update);
    return;
  }
  forgetHistory();
  useGpu.setState({ loss: undefined });
  const fresh = { view: openingView, selection: [], source: undefined, isPlaying: false, conflicts: [] };
  setState({ ...update, ...fresh, file, saved, project: saved, history: {}, revision: 0 });
}

const listener: Listener = {
  async read(path) {
    const bytes = await host.read(path).finally(() => noteRead(path));
    return transfer(bytes, [bytes.buffer]);
  },
  report: joined(receive),
  started: gpuStarted,
  lost(loss) {
    recovering = recover(loss).catch(showError);
  },
};

const ATTEMPTS_AFTER_A_LOSS = 20;
/** For a worker whose device is lost to refuse the calls that wait on it. */
const LAST_ANSWERS_MS = 5000;

let worker: Worker;
const sessionListeners: ((session: Remote<Session>) => unknown)[] = [];
let current: Remote<Session> | undefined;

/** Where there is no device it never resolves, and the viewport says why. */
async function startSession(): Promise<Remote<Session>> {
  worker = new Worker(new URL('../worker/index.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', ({ message }) => setState({ fatal: message ?? 'The tracer did not load.' }));
  const [choice, canvas] = [await gpuInUse, newPictureCanvas()];
  const attempts = current ? ATTEMPTS_AFTER_A_LOSS : 1;
  const starting = wrap<Start>(worker)(transfer(canvas, [canvas]), choice, attempts, proxy(listener));
  const started = await starting.catch((error: Error) => error);
  if (!started || started instanceof Error) {
    await giveUpGpu(started, current !== undefined);
    return new Promise(() => {});
  }
  current = started;
  for (const each of sessionListeners) each(session);
  return session;
}

const session = new Proxy({} as Remote<Session>, {
  get: (_target, key: keyof Session | 'then') => (key === 'then' ? undefined : current?.[key]),
});

/** The worker's session. It always leads to the present one, also after a lost device. */
export const engine = startSession();

/** For what a session must be told: runs for the present one, and for each that follows a lost device. */
export function onSession(tell: (session: Remote<Session>) => unknown): void {
  sessionListeners.push(tell);
  if (current) tell(session);
}

/** The page has the document and the history, so a new device needs only to be shown them. */
async function recover(loss: Loss): Promise<void> {
  const isHeld = explainLoss(loss);
  setState({ fatal: undefined, loading: undefined, status: undefined, isPlaying: false });
  const ended = worker;
  await startSession();
  setTimeout(() => ended.terminate(), LAST_ANSWERS_MS);
  // Panels that gave the old session a canvas or a question start afresh.
  setState(({ layoutResets }) => ({ layoutResets: layoutResets + 1, fatal: undefined }));
  await withoutFollowing(async ({ file, project, view }) => {
    if (file) setState({ errors: await session.open(file.path, view, { serial: file.serial, project, isHeld }) });
  });
}

/** Runs the shaders that have waited since a lost device. */
export async function runAgain(): Promise<void> {
  useGpu.setState({ loss: undefined });
  await recovering;
  await session.release();
}

/**
 * Asks about unsaved work first. Resolves to whether it went ahead and nothing went wrong. A `project` stands in for
 * what the file holds.
 */
export async function openFile(path: string, view: View = FIRST_VIEW, project?: Project): Promise<boolean> {
  if (!(await settleUnsavedWork())) return false;
  await engine;
  await recovering;
  openingView = view;
  setState({ errors: [] });
  const errors = await session.open(path, view, { serial: ++lastSerial, project });
  if (errors.length > 0) setState({ errors });
  return errors.length === 0;
}

/** Opens the first file. If that fails the start scene stands in, under the error. */
export async function openFirstFile(): Promise<void> {
  if (await openFile(await host.firstFile())) return;
  const path = await host.startScene();
  if (!getState().loading) await session.open(path, FIRST_VIEW, { serial: ++lastSerial });
}

void engine.then(() => {
  const pace = (): void => void session.pace(useSettings.getState().sampleLimit, getState().isPaused);
  onSession(pace);
  useSettings.subscribe(pace);
  useStore.subscribe(({ isPaused }, before) => isPaused !== before.isPaused && pace());
  // The file that is opening would replace an edit made meanwhile, and nobody was asked about that one.
  useStore.subscribe(({ loading, file, history }, before) => {
    if (loading && file === before.file && history !== before.history && isFollowing()) void session.cancel();
  });
  keepFollowing((update) => void session.follow(update));
});
