/** Enough for what is ready at once, such as an error scope, to be answered without a rest. */
const POLLS_BETWEEN_RESTS = 8;

const { setImmediate: immediately } = globalThis;
let polls = 0;

const isNative = (callback: () => void): boolean => callback.name === '' && String(callback).includes('[native code]');

function schedule(callback: () => void, ...rest: []): unknown {
  if (isNative(callback) && ++polls % POLLS_BETWEEN_RESTS === 0) return setTimeout(callback, 1);
  return immediately(callback, ...rest);
}

/**
 * While it waits for the GPU, Dawn polls through the global `setImmediate` without a pause. That takes a core from a
 * software driver, and makes garbage whose collection leaves a GPU idle for a tenth of the time. This adds the pause.
 */
export function calmDawnPolling(): void {
  globalThis.setImmediate = Object.assign(schedule, immediately) as typeof immediately;
}
