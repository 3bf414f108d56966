import type { Instance, Vec3 } from '../scene/scene.ts';
import { countOf, primitiveCount } from './geometries.ts';

export const WORLD_ORIGIN: Vec3 = [0, 0, 0];

const SAMPLED_INSTANCES = 256;
const SAMPLED_VERTICES = 128;

/**
 * The point that positions on the GPU are measured from. It is the world's own, unless most of the scene's primitives
 * lie so far from there that 32 bits would not resolve them. A stray object elsewhere does not count. The `current`
 * origin stays while it will do, as another means building again.
 */
export function chooseOrigin(instances: readonly Instance[], current = WORLD_ORIGIN): Vec3 {
  const points = sampleVertices(instances);
  if (points.length === 0) return current;
  const quantile = (share: number, measure: (point: Vec3) => number): number =>
    Float64Array.from(points, measure).sort()[Math.floor(share * points.length)];
  const [x, y, z] = [0, 1, 2].map((axis) => quantile(0.5, (point) => point[axis]));
  const distance = (point: Vec3): number => Math.hypot(point[0] - x, point[1] - y, point[2] - z);
  const spread = quantile(0.75, distance);
  // Stages see the shift, so within half a kilometre, where floats resolve 0.03 mm, only the tiniest scenes get one.
  const willDo = (origin: Vec3): boolean => distance(origin) <= spread * (distance(origin) > 500 ? 2 ** 8 : 2 ** 14);
  return [WORLD_ORIGIN, current].find(willDo) ?? [x, y, z];
}

/** Vertices in world space, spread evenly over the primitives. */
function sampleVertices(instances: readonly Instance[]): Vec3[] {
  const count = Math.min(instances.length, SAMPLED_INSTANCES);
  const sampled = Array.from({ length: count }, (_, i) => instances[Math.floor((i * instances.length) / count)]);
  const step = sampled.reduce((sum, { mesh }) => sum + primitiveCount(mesh), 0) / SAMPLED_VERTICES;
  const points: Vec3[] = [];
  let primitive = step / 2;
  for (const { mesh, transform: m } of sampled) {
    for (const geometry of mesh.geometries) {
      for (; primitive < countOf(geometry); primitive += step) {
        const [values, vertex] =
          geometry.kind === 'boxes'
            ? [geometry.boxes, Math.floor(2 * primitive)]
            : [geometry.positions, geometry.indices[Math.floor(3 * primitive)]];
        const [x, y, z] = values.subarray(3 * vertex, 3 * vertex + 3);
        const along = (row: number): number => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
        points.push([along(0), along(1), along(2)]);
      }
      primitive -= countOf(geometry);
    }
  }
  return points.filter((point) => point.every(Number.isFinite));
}
