import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { InputError } from '../../../engine/errors.ts';
import { type DecodeThread, DecodePool as Pool } from '../../../engine/formats/decode-pool.ts';

const BYTES_WORTH_A_THREAD = 400_000;

function startThread(): DecodeThread {
  const worker = new Worker(join(import.meta.dirname, 'decode-worker.js'));
  return {
    endpoint: nodeEndpoint(worker),
    crashed: new Promise((_, reject) =>
      worker.once('error', (error: NodeJS.ErrnoException) =>
        reject(
          error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new InputError('there is not enough memory to decode it') : error,
        ),
      ),
    ),
    stop: () => void worker.terminate(),
  };
}

/** Decodes on Node's worker threads. */
export class DecodePool extends Pool {
  constructor() {
    super(startThread, availableParallelism());
  }

  /** Threads take about as long to start as the loaders do to import, so those that a large GLB will need start now. */
  expect(path: string): void {
    try {
      if (/\.glb$/i.test(path)) this.warm(Math.floor(statSync(path).size / BYTES_WORTH_A_THREAD));
    } catch {
      // Reading it will say what is wrong.
    }
  }
}
