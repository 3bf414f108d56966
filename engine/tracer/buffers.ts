import { PagedWords } from '../accel/paged-words.ts';
import { InputError } from '../errors.ts';

export type Words = Uint32Array | Float32Array;
/** A stretch of a buffer. One that has only a size is left for the GPU to fill. */
export type Region = Words | PagedWords | { length: number; byteLength: number };

/** The address of an array that is not there. */
export const ABSENT = 0xffff_ffff;

/** Enough for any binding's smallest legal size, so that an empty scene binds too. */
const MIN_BYTES = 64;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20).toLocaleString('en')} MiB`;

export const maxBindingBytes = ({ limits }: GPUDevice): number =>
  Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);

export function expectFits(device: GPUDevice, bytes: number, what: string, advice: string): void {
  if (bytes <= maxBindingBytes(device)) return;
  throw new InputError(
    `${what} would take ${megabytes(bytes)}, but this adapter allows ${megabytes(maxBindingBytes(device))}: ${advice}`,
  );
}

export const byteLengthOf = (regions: readonly Region[]): number =>
  regions.reduce((sum, each) => sum + each.byteLength, 0);

export function createStorage(device: GPUDevice, label: string, bytes: number): GPUBuffer {
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC;
  return device.createBuffer({ label, size: Math.max(bytes, MIN_BYTES), usage });
}

export function createUniform(device: GPUDevice, label: string, bytes: number): GPUBuffer {
  return device.createBuffer({ label, size: bytes, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
}

const unshared = new Uint8Array(2 ** 20);

export function write(device: GPUDevice, buffer: GPUBuffer, data: ArrayBufferView, offset = 0): void {
  if (data.byteLength === 0) return;
  if (data.buffer instanceof ArrayBuffer) {
    device.queue.writeBuffer(buffer, offset, data.buffer, data.byteOffset, data.byteLength);
    return;
  }
  // Dawn's binding for Node crashes on shared memory.
  for (let at = 0; at < data.byteLength; at += unshared.length) {
    const length = Math.min(unshared.length, data.byteLength - at);
    unshared.set(new Uint8Array(data.buffer, data.byteOffset + at, length));
    device.queue.writeBuffer(buffer, offset + at, unshared.buffer, 0, length);
  }
}

/** Submits the encoder, and resolves with the bytes that `copy` had it put in the buffer that it is given. */
export async function submitAndRead(
  device: GPUDevice,
  encoder: GPUCommandEncoder,
  bytes: number,
  copy: (to: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const staging = device.createBuffer({ size: bytes, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  copy(staging);
  device.queue.submit([encoder.finish()]);
  try {
    await staging.mapAsync(GPUMapMode.READ);
    return staging.getMappedRange().slice(0);
  } finally {
    staging.destroy();
  }
}

export function readBuffer(
  device: GPUDevice,
  buffer: GPUBuffer,
  offset: number,
  bytes: number,
  encoder = device.createCommandEncoder(),
): Promise<ArrayBuffer> {
  return submitAndRead(device, encoder, bytes, (to) => encoder.copyBufferToBuffer(buffer, offset, to, 0, bytes));
}

/** Runs GPU work and throws what went wrong in it. Left alone, WebGPU only logs that, and draws nothing. */
export async function checked<T>(device: GPUDevice, work: () => T): Promise<Awaited<T>> {
  device.pushErrorScope('out-of-memory');
  device.pushErrorScope('validation');
  const outcome = (async () => work())();
  const [invalid, exhausted] = await Promise.all([
    device.popErrorScope(),
    device.popErrorScope(),
    outcome.catch(() => {}),
  ]);
  if (exhausted) throw new InputError('the GPU has run out of memory: use a smaller scene, textures or picture');
  if (invalid) throw new Error(invalid.message);
  return await outcome;
}

/** Lays regions end to end, each once. */
export class Addresses {
  readonly regions: Region[] = [];
  private readonly known = new Map<Region, number>();
  private length = 0;

  /** In words. */
  of(region: Region | undefined): number {
    if (!region) return ABSENT;
    if (!this.known.has(region)) {
      this.known.set(region, this.length);
      this.regions.push(region);
      this.length += region.length;
    }
    return this.known.get(region) as number;
  }
}

/** A storage buffer that holds arrays end to end, and uploads only those that have changed or moved. */
export class RegionBuffer {
  buffer: GPUBuffer;
  private uploaded = new Map<number, Region>();

  constructor(
    private readonly device: GPUDevice,
    private readonly label: string,
  ) {
    this.buffer = createStorage(device, label, 0);
  }

  set(regions: readonly Region[]): void {
    const { device } = this;
    const bytes = byteLengthOf(regions);
    if (bytes > this.buffer.size || 4 * Math.max(bytes, MIN_BYTES) < this.buffer.size) {
      this.buffer.destroy();
      // A little room, so that a top level that grows does not send every triangle again.
      const roomy = Math.min(16 * Math.ceil((bytes * 1.03) / 16), maxBindingBytes(device));
      this.buffer = createStorage(device, this.label, roomy);
      this.uploaded.clear();
    }
    const uploaded = new Map<number, Region>();
    let offset = 0;
    for (const region of regions.flatMap((each): Region[] => (each instanceof PagedWords ? each.pages : [each]))) {
      if (region.length === 0) continue;
      if (this.uploaded.get(offset) !== region && ArrayBuffer.isView(region))
        write(device, this.buffer, region, offset);
      uploaded.set(offset, region);
      offset += region.byteLength;
    }
    this.uploaded = uploaded;
  }
}
