import { Matrix4, Vector3 } from 'three';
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

export const targetDistance = (camera: Camera): number => Math.hypot(...offsetOf(camera));

/** In metres, at the target. */
export const viewHeight = (camera: Camera): number =>
  camera.orthographicHeight ?? 2 * targetDistance(camera) * Math.tan(halfFov(camera));

/** The world's axis that a camera looks straight along, if any, and which end it looks from. */
export function axisInSight(camera: Camera): { axis: number; sign: number } | undefined {
  const offset = offsetOf(camera);
  const axis = offset.findIndex((part) => Math.abs(part) > (1 - 1e-9) * targetDistance(camera));
  return axis < 0 ? undefined : { axis, sign: Math.sign(offset[axis]) };
}

/** The world-space vector for a move on screen, in the target's plane. `x` and `y` are in view heights, y upwards. */
function onTargetPlane(camera: Camera, x: number, y: number): Vec3 {
  const back = [...offsetOf(camera)];
  const height = viewHeight(camera);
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

const basisOf = ({ eye, target, up }: Camera): Matrix4 =>
  new Matrix4().lookAt(new Vector3(...eye), new Vector3(...target), new Vector3(...up));

const shifted = (camera: Camera, shift: Vec3, scale = 1): Camera => ({
  ...camera,
  eye: step(camera.eye, shift, scale),
  target: step(camera.target, shift, scale),
});

/** Turns as `orbit` does, but about any point, which keeps its place in the picture. About the eye, it looks around. */
export function orbitAbout(camera: Camera, pivot: Vec3, yaw: number, pitch: number): Camera {
  const turned = orbit(camera, yaw, pitch);
  const arm = new Vector3(...step(camera.eye, pivot, -1));
  arm.applyMatrix4(basisOf(camera).transpose()).applyMatrix4(basisOf(turned));
  return shifted(turned, step(step(pivot, arm.toArray(), 1), turned.eye, -1));
}

/** Moves by metres to the right, up the world's Y and ahead. */
export function fly(camera: Camera, [right, up, ahead]: Vec3): Camera {
  return shifted(camera, step(new Vector3(right, 0, -ahead).applyMatrix4(basisOf(camera)).toArray(), UP, up));
}

/** The same picture, with the target at another depth. That sets how fast it pans and zooms. */
export function withTargetAt(camera: Camera, depth: number): Camera {
  return { ...camera, target: step(camera.eye, offsetOf(camera), -depth / targetDistance(camera)) };
}

const withEyeAt = (camera: Camera, distance: number): Camera => ({
  ...camera,
  eye: step(camera.target, offsetOf(camera), distance / targetDistance(camera)),
});

/** Looks at the target from a direction. From above -Z is up, as on a map. */
export function viewFrom(camera: Camera, from: Vec3): Camera {
  const up: Vec3 = from[0] === 0 && from[2] === 0 ? [0, 0, -Math.sign(from[1])] : UP;
  return { ...camera, eye: step(camera.target, from, targetDistance(camera)), up };
}

/** Keeps the size of what is at the target. Rays start in the eye's plane, so that backs out of the scene's bounds. */
export function toOrthographic(camera: Camera, { min, max }: Bounds): Camera {
  const orthographicHeight = viewHeight(camera);
  const farthest = camera.target.map((part, axis) => Math.max(part - min[axis], max[axis] - part));
  return { ...withEyeAt(camera, Math.max(targetDistance(camera), 1.01 * Math.hypot(...farthest))), orthographicHeight };
}

export function toPerspective({ orthographicHeight, ...camera }: Camera): Camera {
  return orthographicHeight ? withEyeAt(camera, orthographicHeight / 2 / Math.tan(halfFov(camera))) : camera;
}

/** Slides the picture by `x` and `y` view heights, so that what lies at the target's depth follows the pointer. */
export function pan(camera: Camera, x: number, y: number): Camera {
  return shifted(camera, onTargetPlane(camera, x, y), -1);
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
