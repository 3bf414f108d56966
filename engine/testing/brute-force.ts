/** Tests a ray against every triangle in double precision, sharing no code with the tracer. */
import { mat4d } from 'wgpu-matrix';

export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** Nearer than this to an edge, to an end of the interval or to another hit, 32 bits may decide either way. */
export const MARGIN = 1e-4;

export function objectRay({ transform }, ray) {
  const m = mat4d.inverse(transform);
  const apply = ([x, y, z], w) => [0, 1, 2].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w);
  return { ...ray, origin: apply(ray.origin, 1), direction: apply(ray.direction, 0) };
}

/** Möller and Trumbore's test. Near misses are listed too, as `doubtful`. */
export function triangleHits({ positions, indices }, { origin, direction, tMin, tMax }) {
  const corner = (i) => [positions[3 * indices[i]], positions[3 * indices[i] + 1], positions[3 * indices[i] + 2]];
  const hits = [];
  for (let primitive = 0; 3 * primitive < indices.length; primitive++) {
    const a = corner(3 * primitive);
    const [ab, ac] = [subtract(corner(3 * primitive + 1), a), subtract(corner(3 * primitive + 2), a)];
    const normal = cross(ab, ac);
    const facing = dot(normal, direction);
    const offset = subtract(origin, a);
    const across = cross(direction, offset);
    const [t, u, v] = [-dot(normal, offset) / facing, dot(across, ac) / facing, -dot(across, ab) / facing];
    const clearance = Math.min(u, v, 1 - u - v, t - tMin, tMax - t);
    if (clearance > -MARGIN) hits.push({ t, primitive, u, v, front: facing < 0, doubtful: clearance < MARGIN });
  }
  return hits;
}

/** Every triangle hit, nearest first. As in a hit file, primitives are counted through the whole mesh. */
export function allHits(instances, ray) {
  const hits = instances.flatMap((each, instance) => {
    const local = objectRay(each, ray);
    let count = 0;
    return each.mesh.geometries.flatMap((geometry, i) => {
      const first = count;
      count += geometry.indices.length / 3;
      if (each.subMeshes[i].dropped) return [];
      return triangleHits(geometry, local).map((hit) => ({ ...hit, instance, primitive: first + hit.primitive }));
    });
  });
  return hits.sort((a, b) => a.t - b.t);
}

/** Whether rounding cannot change which of these sorted hits there are, or their order. */
export const isClearCut = (hits) => hits.every(({ t, doubtful }, i) => !doubtful && !(t - hits[i - 1]?.t < MARGIN));
