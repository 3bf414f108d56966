import { InputError } from '../../engine/errors.ts';
import { DecodePool, type DecodeThread } from '../../engine/formats/decode-pool.ts';

function startThread(): DecodeThread {
  const worker = new Worker(new URL('./decode-worker.ts', import.meta.url), { type: 'module' });
  return {
    endpoint: worker,
    crashed: new Promise((_, reject) => {
      worker.onerror = ({ message }) =>
        reject(new InputError(`decoding stopped: ${message ?? 'its thread did not start'}`));
    }),
    stop: () => worker.terminate(),
  };
}

/** Other threads decode, so this one goes on drawing while a file loads. */
export const decoders = new DecodePool(startThread, navigator.hardwareConcurrency);

export const LOADING = { allowMissing: true, decoders };
