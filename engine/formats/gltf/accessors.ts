import { InputError } from '../../errors.ts';
import type { Asset } from './asset.ts';
import { type GltfAccessor, lookUp } from './schema.ts';

const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};
const NORMALIZED_ONE = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535, 5125: 2 ** 32 - 1, 5126: 1 };
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

type Format = Pick<GltfAccessor, 'componentType' | 'normalized'>;

/** `size` numbers an element. */
export interface Elements {
  values: Float32Array;
  size: number;
}

/** Fills `target` with elements of `size` components that start every `stride` bytes, or are tightly packed. */
export function unpack<T extends Float32Array | Uint32Array>(
  target: T,
  bytes: Uint8Array,
  { componentType, normalized }: Format,
  size: number,
  place: string,
  stride = 0,
): T {
  const Source = ARRAYS[componentType];
  const width = Source.BYTES_PER_ELEMENT;
  const step = stride / width || size;
  if (!Number.isInteger(step) || step < size) throw new InputError(`${place} does not fit its byteStride of ${stride}`);
  if (target.length === 0) return target;
  const length = (target.length / size - 1) * step + size;
  if (length * width > bytes.length) {
    throw new InputError(`${place} needs ${length * width} bytes, but its buffer view has ${bytes.length} left`);
  }
  const aligned = bytes.byteOffset % width ? new Uint8Array(bytes.subarray(0, length * width)) : bytes;
  const source = new Source(aligned.buffer as ArrayBuffer, aligned.byteOffset, length);
  if (step === size) target.set(source);
  else {
    for (let from = 0, to = 0; to < target.length; from += step) {
      for (let i = 0; i < size; i++) target[to++] = source[from + i];
    }
  }
  const one = NORMALIZED_ONE[componentType];
  if (normalized && one !== 1) for (let i = 0; i < target.length; i++) target[i] = Math.max(target[i] / one, -1);
  return target;
}

/** Reads each accessor once, so the arrays that it returns are shared and must not be changed. */
export class Accessors {
  private readonly floatCache = new Map<number, Float32Array>();
  private readonly indexCache = new Map<number, Uint32Array>();

  constructor(private readonly asset: Asset) {}

  /** `sizes` are the numbers of components that make sense for the use. */
  floats(index: number, sizes: readonly number[], from: string): Elements {
    const size = this.sizeOf(index, sizes, from);
    const values = this.floatCache.get(index) ?? this.read(index, (length) => new Float32Array(length));
    this.floatCache.set(index, values);
    return { values, size };
  }

  indices(index: number, from: string): Uint32Array {
    this.sizeOf(index, [1], from);
    const values = this.indexCache.get(index) ?? this.read(index, (length) => new Uint32Array(length));
    this.indexCache.set(index, values);
    return values;
  }

  private sizeOf(index: number, sizes: readonly number[], from: string): number {
    const { type } = lookUp(this.asset.gltf.accessors, index, 'accessors', from);
    if (!sizes.includes(SIZES[type])) {
      throw new InputError(`${from} takes elements of size ${sizes.join(' or ')}, but accessors[${index}] is ${type}`);
    }
    return SIZES[type];
  }

  private read<T extends Float32Array | Uint32Array>(index: number, allocate: (length: number) => T): T {
    const { asset } = this;
    const accessor = asset.gltf.accessors[index];
    const { bufferView, byteOffset, count, sparse } = accessor;
    const [place, size] = [`accessors[${index}]`, SIZES[accessor.type]];
    asset.budget.claim(count * size * 4, place);
    const values = allocate(count * size);
    if (bufferView !== undefined) {
      const bytes = asset.view(bufferView, place).subarray(byteOffset);
      unpack(values, bytes, accessor, size, place, asset.gltf.bufferViews[bufferView].byteStride);
    }
    if (sparse) {
      const from = `${place}.sparse`;
      if (sparse.count > count) throw new InputError(`${from} replaces ${sparse.count} elements of ${count}`);
      const bytesOf = (part: typeof sparse.values) => asset.view(part.bufferView, from).subarray(part.byteOffset);
      const format = { ...sparse.indices, normalized: false };
      const targets = unpack(new Uint32Array(sparse.count), bytesOf(sparse.indices), format, 1, from);
      const patches = unpack(allocate(sparse.count * size), bytesOf(sparse.values), accessor, size, from);
      for (let i = 0; i < targets.length; i++) {
        if (targets[i] >= count) throw new InputError(`${from} replaces element ${targets[i]}, but there are ${count}`);
        for (let c = 0; c < size; c++) values[targets[i] * size + c] = patches[i * size + c];
      }
    }
    return values;
  }
}
