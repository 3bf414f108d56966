import { readBuffer } from '../tracer/buffers.ts';

export interface TimerFacts {
  /** The GPU's own timestamps where the device has them, and otherwise the clock around a submission. */
  source: 'gpu' | 'wall';
  /** The step that its readings move in. */
  resolutionNs: number;
}

const PASSES = 16;
const CLOCK_TICKS = 8;

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b));

/** Measured, since browsers coarsen both timers by amounts that they do not tell. */
export async function describeTimer(device: GPUDevice): Promise<TimerFacts> {
  const step = device.features.has('timestamp-query') ? (await readTimestamps(device)).reduce(gcd) : 0n;
  return step > 0n ? { source: 'gpu', resolutionNs: Number(step) } : { source: 'wall', resolutionNs: clockStepNs() };
}

async function readTimestamps(device: GPUDevice): Promise<BigUint64Array> {
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 * PASSES });
  const buffer = device.createBuffer({
    size: 8 * querySet.count,
    usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
  });
  const encoder = device.createCommandEncoder();
  for (let pass = 0; pass < PASSES; pass++) {
    const timestampWrites = { querySet, beginningOfPassWriteIndex: 2 * pass, endOfPassWriteIndex: 2 * pass + 1 };
    encoder.beginComputePass({ timestampWrites }).end();
  }
  encoder.resolveQuerySet(querySet, 0, querySet.count, buffer, 0);
  const timestamps = new BigUint64Array(await readBuffer(device, buffer, 0, buffer.size, encoder));
  querySet.destroy();
  buffer.destroy();
  return timestamps;
}

function clockStepNs(): number {
  const steps: number[] = [];
  for (let last = performance.now(); steps.length < CLOCK_TICKS; ) {
    const now = performance.now();
    if (now > last) steps.push(now - last);
    last = now;
  }
  return Math.round(1e6 * Math.min(...steps));
}
