import { InputError } from '../../errors.ts';
import type { TriangleGeometry, Vec3 } from '../../scene/scene.ts';
import { toRgba } from '../arrays.ts';
import { linearFromSrgb } from '../srgb.ts';

/** An OBJ, PLY or STL file's own contents, without the files that it names. */
export interface MeshFile {
  /** A material is an index into `materials`. */
  objects: { name: string; geometries: TriangleGeometry[]; materials: number[] }[];
  /** The name is empty for faces that have none. */
  materials: { name: string; texture?: string }[];
  /** The MTL files that define them. */
  libraries?: string[];
  /** What was taken from every position. */
  origin?: Vec3;
  warnings: string[];
}

const MAX_TRIANGLES = 40_000_000;
const CHUNK_BYTES = 2 ** 20;
const MAX_LINE_LENGTH = 2 ** 24;

/** A chunk at a time, since a file may be longer than a string can be. */
export function* linesOf(bytes: Uint8Array): Generator<string, undefined> {
  if (bytes.subarray(0, 16).includes(0)) throw new InputError('it is not text in UTF-8');
  const decoder = new TextDecoder();
  let rest = '';
  for (let at = 0, end = 0; at < bytes.length; at = end) {
    end = at + CHUNK_BYTES + Number(bytes[at + CHUNK_BYTES] === 10);
    const lines = (rest + decoder.decode(bytes.subarray(at, end), { stream: true })).split(/\r\n?|\n/);
    rest = lines.pop() as string;
    if (rest.length > MAX_LINE_LENGTH) throw new InputError('it has a line past the limit of 16 MiB');
    yield* lines;
  }
  yield rest;
}

/** For the formats that a library takes as one string, which can hold little more. */
export function allLinesOf(bytes: Uint8Array): string[] {
  if (bytes.length > 500 * 2 ** 20) throw new InputError('it is past the limit of 500 MiB of text');
  return [...linesOf(bytes)];
}

/** How C libraries print what is not finite. */
const NOT_FINITE = /^[-+]?(nan|inf|1\.#)/i;

export const quoted = (word: string): string => JSON.stringify(word.slice(0, 40));

/** `place` is asked only on failure. */
export function parseNumber(word: string, place: () => string): number {
  const value = Number(word);
  if (!Number.isNaN(value) || NOT_FINITE.test(word)) return value;
  throw new InputError(
    `${place()}: ${quoted(word)} is not a number${/\d,\d/.test(word) ? '; use decimal points' : ''}`,
  );
}

/**
 * Surveys have coordinates in the millions, which 32-bit floats would round to half a metre. So positions that are far
 * out for their size are taken from their centre.
 */
export function recentre(exact: Float64Array): { positions: Float32Array; origin?: Vec3 } {
  const [min, max] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (let i = 0; i < exact.length; i++) {
    if (!Number.isFinite(Math.fround(exact[i]))) continue;
    min[i % 3] = Math.min(min[i % 3], exact[i]);
    max[i % 3] = Math.max(max[i % 3], exact[i]);
  }
  const [x, y, z] = min.map((low, axis) => (low + max[axis]) / 2);
  const size = Math.max(...min.map((low, axis) => max[axis] - low));
  const origin = Math.hypot(x, y, z) > 16 * size ? ([x, y, z] as const) : undefined;
  return { positions: new Float32Array(origin ? exact.map((value, i) => value - origin[i % 3]) : exact), origin };
}

/** RGB in sRGB, from 0 to 1 or to 255 as the values show, unless the file says what `white` is. NaN is white. */
export function linearColors(rgb: Float32Array, white = rgb.some((value) => value > 2) ? 255 : 1): Float32Array {
  return toRgba(
    rgb.map((value) => (Number.isNaN(value) ? 1 : linearFromSrgb(value / white))),
    3,
  );
}

export function checkTriangleCount(count: number): void {
  if (count > MAX_TRIANGLES) throw new InputError(`it is past the limit of ${MAX_TRIANGLES} triangles`);
}
