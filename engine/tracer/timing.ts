import { checked, readBuffer } from './buffers.ts';

/** Passes go to the GPU in runs of about this long: it slows its clock when it waits on us between them. */
const RUN_MS = 200;
const MAX_RUN_PASSES = 1024;

/**
 * Runs a pass, which `encode` fills and ends, `count` times. Gives the milliseconds of each: by the GPU's clock if it
 * has one, else by ours.
 */
export async function timeDispatches(
  device: GPUDevice,
  count: number,
  encode: (pass: GPUComputePassEncoder) => void,
): Promise<number[]> {
  const times: number[] = [];
  for (let passes = 1; times.length < count; ) {
    const started = performance.now();
    const run = await checked(device, () => timeRun(device, Math.min(passes, count - times.length), encode));
    const wallMs = (performance.now() - started) / run.length;
    times.push(...run.map((ms) => ms ?? wallMs));
    passes = Math.max(1, Math.min(Math.floor(RUN_MS / wallMs), MAX_RUN_PASSES));
  }
  return times;
}

async function timeRun(
  device: GPUDevice,
  passes: number,
  encode: (pass: GPUComputePassEncoder) => void,
): Promise<(number | undefined)[]> {
  const querySet = device.features.has('timestamp-query')
    ? device.createQuerySet({ type: 'timestamp', count: 2 * passes })
    : undefined;
  const encoder = device.createCommandEncoder();
  for (let i = 0; i < passes; i++) {
    const timestampWrites = querySet && { querySet, beginningOfPassWriteIndex: 2 * i, endOfPassWriteIndex: 2 * i + 1 };
    encode(encoder.beginComputePass(timestampWrites ? { timestampWrites } : {}));
  }
  const resolved = device.createBuffer({
    size: 16 * passes,
    usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
  });
  if (querySet) encoder.resolveQuerySet(querySet, 0, 2 * passes, resolved, 0);
  const stamps = new BigInt64Array(await readBuffer(device, resolved, 0, resolved.size, encoder));
  querySet?.destroy();
  resolved.destroy();
  // A pass shorter than the clock's step, or one across a reset of it, has no usable time.
  return Array.from({ length: passes }, (_, i) => Number(stamps[2 * i + 1] - stamps[2 * i]) / 1e6).map((ms) =>
    ms > 0 ? ms : undefined,
  );
}
