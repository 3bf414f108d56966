import { type Box3, MathUtils, Ray, Vector3 } from 'three';
import { InputError } from '../../errors.ts';
import type { Sections } from '../document/schema/document.ts';
import { lookUp } from '../records.ts';
import type { Bounds, Camera, Vec3 } from '../scene.ts';
import type { Graph } from './graph.ts';
import { type Pose, toBox } from './pose.ts';
import { axisOf, originOf } from './transform.ts';

const DEFAULT_FOV = 40;
const UP: Vec3 = [0, 1, 0];
/** From the front, 35° to the right and 20° above. */
const THREE_QUARTER_VIEW: Vec3 = new Vector3()
  .setFromSphericalCoords(1, MathUtils.degToRad(70), MathUtils.degToRad(35))
  .toArray();
/** How much of the picture's width or height a framed box takes. */
const FILL = 0.92;

/** The nearest camera that shows all of `bounds`, seen from the direction `from`. */
export function frameBounds(bounds: Bounds, aspect: number, fov = DEFAULT_FOV, from = THREE_QUARTER_VIEW): Camera {
  const center = toBox(bounds).getCenter(new Vector3());
  const back = new Vector3(...from).normalize();
  const right = new Vector3(...usableUp(UP, back)).cross(back).normalize();
  const up = back.clone().cross(right);
  const slope = FILL * Math.tan(MathUtils.degToRad(fov / 2));
  let distance = 0;
  for (let corner = 0; corner < 8; corner++) {
    const offset = new Vector3(...[0, 1, 2].map((axis) => ((corner >> axis) & 1 ? bounds.max : bounds.min)[axis])).sub(
      center,
    );
    const extent = Math.max(Math.abs(offset.dot(right)) / aspect, Math.abs(offset.dot(up)));
    distance = Math.max(distance, offset.dot(back) + extent / slope);
  }
  const eye = center.clone().addScaledVector(back, distance || 1);
  return { eye: eye.toArray(), target: center.toArray(), up: usableUp(UP, back), fov };
}

/** Looking along `up` leaves the roll open. Then -Z is up, as on a map, or else +Y. */
function usableUp(up: Vec3, sight: Vector3): Vec3 {
  const isAcross = (vector: Vec3) => new Vector3(...vector).normalize().cross(sight).length() > 1e-6 * sight.length();
  return [up, [0, 0, -1] as const].find(isAcross) ?? UP;
}

/** Halfway through the scene along the line of sight, or as far away as its centre if that line misses. */
function pivotDistance(eye: Vector3, forward: Vector3, box: Box3): number {
  const toCenter = box.getCenter(new Vector3()).distanceTo(eye);
  const beyond = toCenter + box.min.distanceTo(box.max);
  const entry = box.containsPoint(eye) ? eye : new Ray(eye, forward).intersectBox(box, new Vector3());
  const exit = new Ray(eye.clone().addScaledVector(forward, beyond), forward.clone().negate()).intersectBox(
    box,
    new Vector3(),
  );
  const distance = entry && exit ? (entry.distanceTo(eye) + exit.distanceTo(eye)) / 2 : toCenter;
  return Math.max(distance, beyond / 100) || 1;
}

function modelCamera({ node, lens }: NonNullable<Graph['camera']>, pose: Pose): Camera {
  const matrix = pose.matrices[node];
  const [eye, forward, up] = [originOf(matrix), axisOf(matrix, 2).negate(), axisOf(matrix, 1)];
  const target = eye.clone().addScaledVector(forward, pivotDistance(eye, forward, toBox(pose.firstBounds)));
  // Without roll, +Y gives the same picture and keeps the horizon level while orbiting.
  const isLevel = up.y > 1e-3 && Math.abs(forward.clone().cross(up).y) < 1e-6;
  return { eye: eye.toArray(), target: target.toArray(), up: isLevel ? UP : up.toArray(), ...lens };
}

/** The document's camera, or else the first that a model brings, or else one that frames everything; then `change`. */
export function chooseCamera(scene: Sections, pose: Pose, aspect: number, change: Partial<Camera> = {}): Camera {
  const entry = lookUp(scene.cameras, scene.camera ?? Object.keys(scene.cameras ?? {})[0]);
  let base: Camera;
  if (entry) base = { target: [0, 0, 0], up: UP, fov: DEFAULT_FOV, ...entry };
  else if (pose.graph.camera) base = modelCamera(pose.graph.camera, pose);
  else base = frameBounds(pose.firstBounds, aspect, change.fov);
  // A model camera's roll belongs to its own line of sight, and a field of view asks for perspective.
  const ownUp = !entry && (change.eye || change.target) ? UP : base.up;
  const ownHeight = change.fov === undefined ? base.orthographicHeight : undefined;
  const { eye = base.eye, target = base.target, up = ownUp, fov = base.fov, orthographicHeight = ownHeight } = change;
  const sight = new Vector3(...target).sub(new Vector3(...eye));
  if (!(sight.length() > 0)) throw new InputError("The camera's eye is at its target, so it looks nowhere.");
  return { eye, target, up: usableUp(up, sight), fov, ...(orthographicHeight !== undefined && { orthographicHeight }) };
}
