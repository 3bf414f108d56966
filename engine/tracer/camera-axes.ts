import { vec3d } from 'wgpu-matrix';
import type { Camera } from '../scene/scene.ts';

/** The camera's right, up and forward. The first two reach the edges of the film. */
export function cameraAxes({ eye, target, up, fov, orthographicHeight }: Camera, aspect: number): number[][] {
  const forward = vec3d.normalize(scaledToUnit(vec3d.subtract([...target], [...eye])));
  // Looking straight up or down leaves the roll open; -Z then takes the top of the picture.
  const right = [up, [0, 0, -1], [0, 1, 0]]
    .map((each) => vec3d.cross(forward, [...each]))
    .find((each) => vec3d.length(each) > 1e-4);
  const across = vec3d.normalize(right ?? [1, 0, 0]);
  const half = orthographicHeight === undefined ? Math.tan((fov * Math.PI) / 360) : orthographicHeight / 2;
  return [vec3d.scale(across, half * aspect), vec3d.scale(vec3d.cross(across, forward), half), forward].map((axis) => [
    ...axis,
  ]);
}

// The library's `normalize` gives zero for a vector shorter than 1e-5.
const scaledToUnit = (vector: Float64Array): Float64Array => vec3d.divScalar(vector, vec3d.length(vector));
