import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { type DecodeThread, DecodePool as Pool } from '../../../engine/formats/decode-pool.ts';

function startThread(): DecodeThread {
  const worker = new Worker(join(import.meta.dirname, 'decode-worker.js'));
  return {
    endpoint: nodeEndpoint(worker),
    crashed: new Promise((_, reject) => worker.once('error', reject)),
    stop: () => void worker.terminate(),
  };
}

/** Decodes on Node's worker threads. */
export class DecodePool extends Pool {
  constructor() {
    super(startThread, availableParallelism());
  }
}
