import { ShapeUtils, Vector2 } from 'three';
import { InputError } from '../../errors.ts';

/** Ear clipping can take the square of this. */
const MAX_CONCAVE_CORNERS = 20_000;

/**
 * Splits the polygon whose corners are the `vertices` of `positions`. Returns places in `vertices`, three a triangle,
 * wound as the polygon is. There are always two triangles fewer than corners.
 */
export function triangulate(positions: ArrayLike<number>, vertices: readonly number[]): number[] {
  const count = vertices.length;
  const at = (corner: number, axis: number) =>
    positions[3 * vertices[corner % count] + (axis % 3)] - positions[3 * vertices[0] + (axis % 3)];
  /** Twice a triangle's signed area, seen along an axis. */
  const area = (a: number, b: number, c: number, axis: number) =>
    (at(b, axis + 1) - at(a, axis + 1)) * (at(c, axis + 2) - at(a, axis + 2)) -
    (at(b, axis + 2) - at(a, axis + 2)) * (at(c, axis + 1) - at(a, axis + 1));

  const fan: number[] = [];
  const normal = [0, 0, 0];
  for (let i = 1; i < count - 1; i++) {
    fan.push(0, i, i + 1);
    for (let axis = 0; axis < 3; axis++) normal[axis] += area(0, i, i + 1, axis);
  }
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  if (axis < 0 || !Number.isFinite(normal[axis])) return fan;
  const isBackwards = (a: number, b: number, c: number) => area(a, b, c, axis) * normal[axis] < 0;
  if (!vertices.some((_, i) => i > 0 && i < count - 1 && isBackwards(0, i, i + 1))) return fan;

  if (count > MAX_CONCAVE_CORNERS) {
    throw new InputError(`a concave face has ${count} corners; the limit is ${MAX_CONCAVE_CORNERS}`);
  }
  const outline = vertices.map((_, i) => new Vector2(at(i, axis + 1), at(i, axis + 2)));
  const ears = ShapeUtils.triangulateShape(outline, []).flatMap(([a, b, c]) =>
    isBackwards(a, b, c) ? [a, c, b] : [a, b, c],
  );
  // Corners in a line make no triangle, so points stand in.
  return fan.map((_, i) => ears[i] ?? 0);
}
