import type { Instance, Vec3 } from '../scene/scene.ts';
import { countOf } from './geometries.ts';

export const WORLD_ORIGIN: Vec3 = [0, 0, 0];

const SAMPLED_INSTANCES = 48;
const SAMPLED_VERTICES = 7;

interface Sample {
  point: number[];
  /** How many primitives it stands for. */
  weight: number;
}

/**
 * The point that positions on the GPU are measured from. It is the world's own, unless most of the scene's primitives
 * lie so far from there that 32 bits would not resolve them. A stray object elsewhere does not count. The `current`
 * origin stays while it will do, as another means building again.
 */
export function chooseOrigin(instances: readonly Instance[], current = WORLD_ORIGIN): Vec3 {
  const samples = sampleVertices(instances);
  if (samples.length === 0) return current;
  const centre = [0, 1, 2].map((axis) => quantile(samples, 0.5, (point) => point[axis]));
  const distance = (point: readonly number[]): number =>
    Math.hypot(point[0] - centre[0], point[1] - centre[1], point[2] - centre[2]);
  const spread = quantile(samples, 0.75, distance);
  // Stages see the shift, so within half a kilometre, where floats resolve 0.03 mm, only the tiniest scenes get one.
  const willDo = (origin: Vec3): boolean => distance(origin) <= spread * (distance(origin) > 500 ? 2 ** 8 : 2 ** 14);
  return [WORLD_ORIGIN, current].find(willDo) ?? [centre[0], centre[1], centre[2]];
}

function sampleVertices(instances: readonly Instance[]): Sample[] {
  const samples: Sample[] = [];
  const stride = Math.ceil(instances.length / SAMPLED_INSTANCES);
  for (let index = 0; index < instances.length; index += stride) {
    const { mesh, transform: m } = instances[index];
    if (mesh.geometries.length === 0) continue;
    for (let i = 0; i < SAMPLED_VERTICES; i++) {
      const share = (i + 0.5) / SAMPLED_VERTICES;
      const geometry = mesh.geometries[Math.floor(share * mesh.geometries.length)];
      const [values, vertex] =
        geometry.kind === 'boxes'
          ? [geometry.boxes, Math.floor((share * geometry.boxes.length) / 3)]
          : [geometry.positions, geometry.indices[Math.floor(share * geometry.indices.length)]];
      const [x, y, z] = [values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]];
      const point = [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
      if (point.every(Number.isFinite)) samples.push({ point, weight: countOf(geometry) * mesh.geometries.length });
    }
  }
  return samples;
}

function quantile(samples: readonly Sample[], share: number, measure: (point: number[]) => number): number {
  const sorted = samples
    .map(({ point, weight }) => ({ value: measure(point), weight }))
    .sort((a, b) => a.value - b.value);
  let left = share * sorted.reduce((sum, { weight }) => sum + weight, 0);
  for (const { value, weight } of sorted) {
    left -= weight;
    if (left < 0) return value;
  }
  return 0;
}
