type Numbers = Float32Array | Float64Array | Uint32Array;

const allocateLike = <T extends Numbers>(model: T, length: number): T =>
  new (model.constructor as new (length: number) => T)(length);

/** The elements of `size` numbers at `indices`. */
export function gather<T extends Numbers>(values: T, size: number, indices: ArrayLike<number>): T {
  const result = allocateLike(values, indices.length * size);
  for (let i = 0, to = 0; i < indices.length; i++) {
    for (let c = 0; c < size; c++) result[to++] = values[indices[i] * size + c];
  }
  return result;
}

export function sequence(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let i = 0; i < length; i++) numbers[i] = i;
  return numbers;
}

/** From RGB or RGBA, clamped to between 0 and 1. */
export function toRgba(values: Float32Array, size: number): Float32Array {
  const colors = new Float32Array((values.length / size) * 4).fill(1);
  for (let from = 0, to = 0; from < values.length; from += size, to += 4) {
    for (let c = 0; c < size; c++) colors[to + c] = Math.min(Math.max(values[from + c], 0), 1);
  }
  return colors;
}

/** For formats whose V runs up the image. */
export function flipV(uvs: Float32Array): Float32Array {
  for (let i = 1; i < uvs.length; i += 2) uvs[i] = 1 - uvs[i];
  return uvs;
}

export class GrowingArray<T extends Numbers> {
  length = 0;

  /** `room` starts as a guess at what will be needed, and holds the values so far. */
  constructor(public room: T) {}

  push(value: number): void {
    if (this.length === this.room.length) {
      const larger = allocateLike(this.room, 2 * this.length + 1);
      larger.set(this.room);
      this.room = larger;
    }
    this.room[this.length++] = value;
  }

  values(): T {
    return this.length === this.room.length ? this.room : (this.room.slice(0, this.length) as T);
  }
}
