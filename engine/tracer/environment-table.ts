/** Prepares an environment's image for `shaders/library/environment.wgsl`. */
import { DataUtils } from 'three';
import { InputError } from '../errors.ts';
import type { LinearImage } from '../scene/scene.ts';

const MAX_COLUMNS = 512;
/** Just under the largest 16-bit float. */
const BRIGHTEST = 60_000;
/** Every cell gets this share of the mean, so that 32-bit sums never round one away. */
const FLOOR = 0.01;

export interface EnvironmentTable {
  width: number;
  height: number;
  /** RGBA in 16-bit floats, to be multiplied by `scale`: a real sun is brighter than they can hold. */
  texels: Uint16Array;
  scale: number;
  /** Columns and rows, both powers of two. */
  cells: readonly [number, number];
  /** Running sums from 0 to 1: over the rows of cells, then along each row. */
  sums: Float32Array;
  /** Radiance, over all directions. */
  mean: number;
}

export function tabulateEnvironment(image: LinearImage, limits: GPUSupportedLimits): EnvironmentTable {
  const { width, height, pixels } = image;
  if (Math.max(width, height) > limits.maxTextureDimension2D) {
    throw new InputError(
      `the environment is ${width}x${height}, but this adapter allows ${limits.maxTextureDimension2D} pixels across: make it smaller`,
    );
  }
  let peak = 0;
  for (let i = 0; i < pixels.length; i++) if (pixels[i] > peak) peak = pixels[i];
  const scale = Math.max(peak / BRIGHTEST, 1);
  const texels = new Uint16Array(pixels.length);
  for (let i = 0; i < pixels.length; i++) texels[i] = DataUtils.toHalfFloat(pixels[i] / scale);

  const columns = Math.min(MAX_COLUMNS, 2 ** Math.ceil(Math.log2(Math.max(width, 32))));
  const rows = columns / 2;
  const weights = Array.from({ length: rows }, (_, y) =>
    Float64Array.from({ length: columns }, (_, x) => cellRadiance(image, x / columns, y / rows, 1 / columns, 1 / rows)),
  );
  const sines = weights.map((_, y) => Math.sin((Math.PI * (y + 0.5)) / rows));
  const total = (values: ArrayLike<number> & Iterable<number>) => Float64Array.from(values).reduce((a, b) => a + b);
  const mean = total(weights.map((row, y) => sines[y] * total(row))) / (columns * total(sines));

  const sums = new Float32Array(4 * Math.ceil((rows + 1 + rows * (columns + 1)) / 4));
  const accumulate = (values: Float64Array, start: number): number => {
    const whole = total(values);
    let sum = 0;
    for (let i = 0; i < values.length; i++) {
      sum += values[i];
      sums[start + i + 1] = sum / whole;
    }
    return whole;
  };
  const floor = FLOOR * mean || 1;
  const ofRow = (row: Float64Array, y: number): number =>
    sines[y] *
    accumulate(
      row.map((each) => each + floor),
      rows + 1 + y * (columns + 1),
    );
  accumulate(Float64Array.from(weights, ofRow), 0);
  return { width, height, texels, scale, cells: [columns, rows], sums, mean };
}

/** The mean of all the texels that filtering blends into a cell. Without its neighbours, the sun's rim makes fireflies. */
function cellRadiance({ width, height, pixels }: LinearImage, u: number, v: number, du: number, dv: number): number {
  const [left, right] = [Math.floor(u * width - 0.5), Math.ceil((u + du) * width - 0.5)];
  const top = Math.max(Math.floor(v * height - 0.5), 0);
  const bottom = Math.min(Math.ceil((v + dv) * height - 0.5), height - 1);
  let sum = 0;
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const at = 4 * (y * width + ((x + width) % width));
      sum += pixels[at] + pixels[at + 1] + pixels[at + 2];
    }
  }
  return sum / (3 * (right - left + 1) * (bottom - top + 1));
}
