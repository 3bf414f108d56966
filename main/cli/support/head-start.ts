import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { DraftKernel } from '../../../engine/tracer/draft.ts';
import { mayHaveGpu } from '../../services/software-drivers.ts';
import type { SharedOptions } from './options.ts';

export type Role = 'compiler' | 'driver';

/** With fewer, these threads would only take turns with those that decode. */
const MIN_CORES = 6;

/**
 * Takes work off the main thread, which is busy from the start of a command to its first picture. Nothing depends on
 * these threads: if one fails, the main thread does its work as usual.
 */
export async function withHeadStart<T>(
  { adapter }: SharedOptions,
  work: (draftKernel?: DraftKernel) => Promise<T>,
): Promise<T> {
  if (!mayHaveGpu() || availableParallelism() < MIN_CORES) return work();
  // Vulkan's drivers load much sooner a second time. Outside a session, Mesa's complain unless `openDevice` goes first.
  const loadsDrivers = process.platform === 'linux' && process.env.XDG_RUNTIME_DIR && !adapter;
  const roles: Role[] = loadsDrivers ? ['compiler', 'driver'] : ['compiler'];
  const workers = roles.map((workerData) =>
    new Worker(join(import.meta.dirname, 'head-start-worker.js'), { workerData }).on('error', () => {}),
  );
  const draftKernel = wrap<DraftKernel>(nodeEndpoint(workers[0]));
  const gone = once(workers[0], 'exit').then(
    () => undefined,
    () => undefined,
  );
  try {
    return await work((inputs) => Promise.race([draftKernel(inputs), gone]));
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
