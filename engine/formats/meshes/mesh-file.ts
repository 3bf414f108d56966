import { InputError } from '../../errors.ts';
import type { TriangleGeometry, Vec3 } from '../../scene/scene.ts';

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

/** A JavaScript string can hold little more. */
const MAX_TEXT_BYTES = 500 * 2 ** 20;

export function linesOf(bytes: Uint8Array): string[] {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new InputError('it is past the limit of 500 MiB of text; save it as GLB or binary PLY');
  }
  if (bytes.subarray(0, 16).includes(0)) throw new InputError('it is not text in UTF-8');
  return new TextDecoder().decode(bytes).split(/\r\n?|\n/);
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

/** Surveys have coordinates in the millions, which 32-bit floats would round to half a metre. */
export class Extent {
  private readonly min = [Infinity, Infinity, Infinity];
  private readonly max = [-Infinity, -Infinity, -Infinity];

  add(axis: number, value: number): void {
    if (!Number.isFinite(Math.fround(value))) return;
    if (value < this.min[axis]) this.min[axis] = value;
    if (value > this.max[axis]) this.max[axis] = value;
  }

  /** Its centre, if that is far from the origin for its size. */
  farCentre(): Vec3 | undefined {
    const [x, y, z] = this.min.map((min, axis) => (min + this.max[axis]) / 2);
    const size = Math.max(...this.min.map((min, axis) => this.max[axis] - min));
    return Math.hypot(x, y, z) > 16 * size ? [x, y, z] : undefined;
  }
}
