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
  const [encoder, timer] = [device.createCommandEncoder(), new PassTimer(device, passes)];
  for (let i = 0; i < passes; i++) encode(timer.beginPass(encoder));
  device.queue.submit([encoder.finish()]);
  await device.queue.onSubmittedWorkDone();
  return timer.read();
}

/** Times a known number of passes by the GPU's clock, if it has one. */
export class PassTimer {
  private readonly querySet?: GPUQuerySet;
  private begun = 0;

  constructor(
    private readonly device: GPUDevice,
    passes: number,
  ) {
    if (passes > 0 && device.features.has('timestamp-query'))
      this.querySet = device.createQuerySet({ type: 'timestamp', count: 2 * passes });
  }

  beginPass(encoder: GPUCommandEncoder): GPUComputePassEncoder {
    const { querySet } = this;
    const first = 2 * this.begun++;
    return encoder.beginComputePass(
      querySet
        ? { timestampWrites: { querySet, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 } }
        : {},
    );
  }

  /** Once the passes are submitted. One shorter than the clock's step, or across a reset of it, has no milliseconds. */
  async read(): Promise<(number | undefined)[]> {
    const { device, querySet, begun } = this;
    if (!querySet) return new Array(begun).fill(undefined);
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
    const [resolved, encoder] = [device.createBuffer({ size: 16 * begun, usage }), device.createCommandEncoder()];
    encoder.resolveQuerySet(querySet, 0, 2 * begun, resolved, 0);
    const stamps = new BigInt64Array(await readBuffer(device, resolved, 0, resolved.size, encoder));
    querySet.destroy();
    resolved.destroy();
    return Array.from({ length: begun }, (_, i) => Number(stamps[2 * i + 1] - stamps[2 * i]) / 1e6).map((ms) =>
      ms > 0 ? ms : undefined,
    );
  }
}
