import { EventEmitter, once } from 'node:events';
import { watch } from 'chokidar';

/** Short enough for any proxy between a browser and the host. */
const LONGEST_WAIT_MS = 20_000;

/** Counts changes to files. A page waits for the count to pass the last that it saw, so it misses none. */
export class Watcher {
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #watched = new Set<string>();
  // A file's first event counts too, as it may have changed between being read and being watched.
  readonly #files = watch([], { awaitWriteFinish: { stabilityThreshold: 50, pollInterval: 25 } })
    .on('all', () => this.#events.emit('change', ++this.#count))
    .on('error', (error) => console.error(`Files are not watched for changes: ${(error as Error).message}`));
  #count = 0;

  add(paths: readonly string[]): void {
    this.#files.add(paths.filter((path) => !this.#watched.has(path)));
    for (const path of paths) this.#watched.add(path);
  }

  async nextCount(seen: number): Promise<number> {
    const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
    if (this.#count === seen) await once(this.#events, 'change', { signal }).catch(() => {});
    return this.#count;
  }
}
