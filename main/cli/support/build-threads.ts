import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { BuildThreads } from '../../../engine/accel/threads.ts';

/** Builds trees on Node's worker threads. */
export const buildThreads: BuildThreads = {
  limit: availableParallelism(),
  start(job) {
    const worker = new Worker(join(import.meta.dirname, 'build-worker.js'), { workerData: job });
    return { done: once(worker, 'message'), stop: () => void worker.terminate() };
  },
};
