import type { BuildThreads } from '../../engine/accel/threads.ts';

/** Builds trees on web workers, so that the tracer's own worker stays free. One core is left to it and the page. */
export const buildThreads: BuildThreads = {
  limit: crossOriginIsolated ? Math.max(navigator.hardwareConcurrency - 1, 1) : 0,
  start(job) {
    const worker = new Worker(new URL('./build-worker.ts', import.meta.url), { type: 'module' });
    worker.postMessage(job);
    const done = new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = ({ message }) => reject(new Error(`a thread that builds trees failed: ${message}`));
    });
    return { done, stop: () => worker.terminate() };
  },
};
