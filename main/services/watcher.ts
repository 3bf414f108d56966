import { EventEmitter, once } from 'node:events';
import { stat } from 'node:fs/promises';
import { watch } from 'chokidar';
import { spelledAsOnDisk } from './read-file.ts';

/** Short enough for any proxy between a browser and the host. */
const LONGEST_WAIT_MS = 20_000;

const onDisk = (path: string): Promise<string> => spelledAsOnDisk(path).catch(() => path);

async function stampOf(path: string): Promise<string | undefined> {
  const entry = await stat(await onDisk(path)).catch(() => undefined);
  return entry?.isFile() ? `${entry.mtimeMs} ${entry.size}` : undefined;
}

/** Counts changes to files. A page waits for the count to pass the last that it saw, so it misses none. */
export class Watcher {
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #watched = new Set<string>();
  readonly #stamps = new Map<string, string | undefined>();
  // A file's first event counts too, as it may have changed between being read and being watched. A stranger's scene
  // may name a folder, which is not to be walked.
  readonly #files = watch([], { depth: 0, awaitWriteFinish: { stabilityThreshold: 50, pollInterval: 25 } })
    .on('all', () => this.#events.emit('change', ++this.#count))
    .on('error', (error) => console.error(`Files are not watched for changes: ${(error as Error).message}`));
  #count = 0;

  async add(named: readonly string[]): Promise<void> {
    const paths = await Promise.all(named.map(onDisk));
    this.#files.add(paths.filter((path) => !this.#watched.has(path)));
    for (const path of paths) this.#watched.add(path);
  }

  async nextCount(seen: number): Promise<number> {
    const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
    if (this.#count === seen) await once(this.#events, 'change', { signal }).catch(() => {});
    return this.#count;
  }

  async noteRead(path: string): Promise<void> {
    this.#stamps.set(path, await stampOf(path));
  }

  /** A file that is gone counts as unchanged, so what was loaded from it stays. */
  async changedSinceRead(paths: readonly string[]): Promise<string[]> {
    const stamps = await Promise.all(paths.map(stampOf));
    return paths.filter((path, i) => {
      const hasChanged = stamps[i] !== undefined && this.#stamps.has(path) && stamps[i] !== this.#stamps.get(path);
      if (hasChanged) this.#stamps.set(path, stamps[i]);
      return hasChanged;
    });
  }
}
