import type { MeshoptDecoder } from 'meshoptimizer/decoder';
import { InputError } from '../../errors.ts';
import type { ReadFile } from '../../files.ts';
import type { Decoders } from '../decoders.ts';
import { MemoryBudget } from '../limits.ts';
import { type Gltf, lookUp } from './schema.ts';

type BufferView = Gltf['bufferViews'][number];

const compressionOf = ({ extensions }: BufferView) =>
  extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;

/** Says where in the file a failure happened. */
export const failAt =
  (place: string) =>
  (error: unknown): never => {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  };

/** A glTF file being loaded: its JSON, the bytes of its buffer views, and what we have to say about it. */
export class Asset {
  readonly warnings = new Set<string>();
  readonly budget = new MemoryBudget();
  private readonly buffers = new Map<number, Uint8Array | undefined>();
  private readonly decompressed = new Map<number, Uint8Array>();
  private meshopt?: typeof MeshoptDecoder;

  constructor(
    readonly gltf: Gltf,
    readonly readUri: ReadFile,
    readonly decoders: Decoders,
  ) {}

  /** Reads the buffers that views use, which leaves out meshopt's uncompressed fallbacks. */
  async loadBuffers(binaryChunk?: Uint8Array): Promise<void> {
    const { bufferViews, buffers } = this.gltf;
    for (const [i, view] of bufferViews.entries()) {
      const index = (compressionOf(view) ?? view).buffer;
      if (this.buffers.has(index)) continue;
      const { uri } = lookUp(buffers, index, 'buffers', `bufferViews[${i}]`);
      const bytes = uri
        ? await this.readUri(uri).catch(failAt(`buffers[${index}]`))
        : index === 0
          ? binaryChunk
          : undefined;
      this.budget.noteInput(bytes?.length ?? 0, `buffers[${index}]`);
      this.buffers.set(index, bytes);
    }
    if (bufferViews.some(compressionOf)) {
      this.meshopt = (await import('meshoptimizer/decoder')).MeshoptDecoder;
      await this.meshopt.ready;
    }
  }

  view(index: number, from: string): Uint8Array {
    const view = lookUp(this.gltf.bufferViews, index, 'bufferViews', from);
    const place = `bufferViews[${index}]`;
    const compression = compressionOf(view);
    const { buffer, byteOffset, byteLength } = compression ?? view;
    const whole = this.buffers.get(buffer);
    if (!whole) throw new InputError(`buffers[${buffer}] has no uri, and the file has no binary chunk`);
    const end = byteOffset + byteLength;
    if (end > whole.length) {
      const { uri = 'data:' } = this.gltf.buffers[buffer];
      const name = uri.startsWith('data:') ? `buffers[${buffer}]` : uri;
      throw new InputError(`${name} is truncated: it has ${whole.length} bytes, and ${place} needs ${end}`);
    }
    const bytes = whole.subarray(byteOffset, end);
    if (!compression) return bytes;

    let target = this.decompressed.get(index);
    if (!target) {
      const { count, byteStride, mode, filter } = compression;
      this.budget.claim(count * byteStride, place);
      target = new Uint8Array(count * byteStride);
      try {
        this.meshopt?.decodeGltfBuffer(target, count, byteStride, bytes, mode, filter);
      } catch {
        throw new InputError(`${place}: its meshopt data is damaged`);
      }
      this.decompressed.set(index, target);
    }
    return target;
  }
}
