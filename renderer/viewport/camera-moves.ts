import { utils, vec3d } from 'wgpu-matrix';
import { frameBounds } from '../../engine/scene/evaluation/camera.ts';
import type { Bounds, Camera, Vec3 } from '../../engine/scene/scene.ts';

const UP: Vec3 = [0, 1, 0];
/** Short of the poles, where a level horizon has no meaning. */
const MAX_PITCH = utils.degToRad(89.9);

/** `a + scale * b`. */
export function step(a: Vec3, b: Vec3, scale: number): Vec3 {
  return [a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]];
}

const offsetOf = ({ eye, target }: Camera): Vec3 => step(eye, target, -1);
const halfFov = ({ fov }: Camera): number => utils.degToRad(fov) / 2;

/** The world-space vector for a move on screen, in the target's plane. `x` and `y` are in view heights, y upwards. */
function onTargetPlane(camera: Camera, x: number, y: number): Vec3 {
  const back = [...offsetOf(camera)];
  const height = camera.orthographicHeight ?? 2 * Math.hypot(...back) * Math.tan(halfFov(camera));
  const right = vec3d.normalize(vec3d.cross([...camera.up], back));
  const up = vec3d.normalize(vec3d.cross(back, right));
  const [dx, dy, dz] = vec3d.addScaled(vec3d.scale(right, x * height), up, y * height);
  return [dx, dy, dz];
}

/** Turns the eye about the target, in radians, and levels the horizon. */
export function orbit(camera: Camera, yaw: number, pitch: number): Camera {
  const [x, y, z] = offsetOf(camera);
  const azimuth = Math.atan2(x, z) + yaw;
  const elevation = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, Math.atan2(y, Math.hypot(x, z)) + pitch));
  const level = Math.cos(elevation);
  const direction: Vec3 = [level * Math.sin(azimuth), Math.sin(elevation), level * Math.cos(azimuth)];
  return { ...camera, eye: step(camera.target, direction, Math.hypot(x, y, z)), up: UP };
}

/** Slides the picture by `x` and `y` view heights, so that what lies at the target's depth follows the pointer. */
export function pan(camera: Camera, x: number, y: number): Camera {
  const shift = onTargetPlane(camera, x, y);
  return { ...camera, eye: step(camera.eye, shift, -1), target: step(camera.target, shift, -1) };
}

/** Scales the view by `factor` about the point `x`, `y` view heights from the centre, which stays where it is. */
export function zoom(camera: Camera, factor: number, x = 0, y = 0): Camera {
  const target = step(camera.target, onTargetPlane(camera, x, y), 1 - factor);
  const { orthographicHeight } = camera;
  if (orthographicHeight === undefined) return { ...camera, target, eye: step(target, offsetOf(camera), factor) };
  return { ...camera, target, eye: step(target, offsetOf(camera), 1), orthographicHeight: orthographicHeight * factor };
}

/** Keeps the direction of view, and moves so that the bounds fit. */
export function frame(camera: Camera, bounds: Bounds, aspect: number): Camera {
  const framed = frameBounds(bounds, aspect, camera.fov, offsetOf(camera));
  if (camera.orthographicHeight === undefined) return framed;
  const diagonal = Math.hypot(...step(bounds.max, bounds.min, -1));
  return { ...framed, orthographicHeight: diagonal / Math.min(aspect, 1) || camera.orthographicHeight };
}

/** Shows `factor` times as much, from the same place. */
export function widen(camera: Camera, factor: number): Camera {
  if (camera.orthographicHeight !== undefined) return zoom(camera, factor);
  return { ...camera, fov: utils.radToDeg(2 * Math.atan(factor * Math.tan(halfFov(camera)))) };
}

/** The factor by which a shot that was composed at one size is widened, to show whole in a narrower picture. */
export const wideningFor = (shot: readonly number[] | undefined, aspect: number): number =>
  shot ? Math.max(1, shot[0] / shot[1] / aspect) : 1;
