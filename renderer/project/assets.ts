import type { Remote } from 'comlink';
import { useStore } from '../app/store.ts';
import { host } from '../host/host.ts';
import type { Session } from '../worker/session.ts';

/** What the worker has read, or has tried to, for the open file. */
let assets = new Set<string>();
/** The same since a file began to open, which may come to nothing. */
let opening: Set<string> | undefined;
let unwatched: string[] = [];

const WATCH_DELAY_MS = 200;

export function noteRead(path: string): void {
  // Shaders are edited here too, so they are followed with more care.
  if (/\.w[ge]sl$/i.test(path)) return;
  (opening ?? assets).add(path);
  if (unwatched.push(path) > 1) return;
  setTimeout(() => {
    host.watch(unwatched).catch(() => {});
    unwatched = [];
  }, WATCH_DELAY_MS);
}

export function keepTrackOfAssets(): void {
  useStore.subscribe(({ loading, file }, before) => {
    if (loading && !before.loading) opening = new Set();
    if (file?.serial !== before.file?.serial) assets = new Set();
    if (!opening || loading) return;
    assets = new Set([...assets, ...opening]);
    opening = undefined;
  });
}

/** Models and images are never edited here, so a change on disk is simply taken in. */
export async function reloadChangedAssets(session: Remote<Session>): Promise<void> {
  const scene = useStore.getState().file?.path;
  const paths = [...assets].filter((path) => path !== scene || !/\.json$/i.test(path));
  const changed = paths.length > 0 ? await host.changedSinceRead(paths) : [];
  if (changed.length > 0) await session.reloadAssets(changed);
}
