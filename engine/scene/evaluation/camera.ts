import { type Box3, MathUtils, Ray, Vector3 } from 'three';
import { InputError } from '../../errors.ts';
import { CAMERA_DEFAULTS } from '../document/defaults.ts';
import type { CameraEntry, Sections } from '../document/schema/document.ts';
import { lookUp } from '../records.ts';
import type { Bounds, Camera, Vec3 } from '../scene.ts';
import type { Graph } from './graph.ts';
import { trackOf } from './keyframes.ts';
import { type Pose, toBox } from './pose.ts';
import { axisOf, originOf, UP, usableUp } from './transform.ts';

const DEFAULT_FOV: number = CAMERA_DEFAULTS.fov;
/** Metres: that of 35 mm film, so that f-stops mean what photographers expect. */
const SENSOR_HEIGHT = 0.024;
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

export function modelCamera({ node, lens }: NonNullable<Graph['camera']>, pose: Pose): Camera {
  const matrix = pose.matrices[node];
  const [eye, forward, up] = [originOf(matrix), axisOf(matrix, 2).negate(), axisOf(matrix, 1)];
  const target = eye.clone().addScaledVector(forward, pivotDistance(eye, forward, toBox(pose.firstBounds)));
  // Without roll, +Y gives the same picture and keeps the horizon level while orbiting.
  const isLevel = up.y > 1e-3 && Math.abs(forward.clone().cross(up).y) < 1e-6;
  return { eye: eye.toArray(), target: target.toArray(), up: isLevel ? UP : up.toArray(), ...lens };
}

/** A camera's entry with its keyframes and its turntable applied. */
function posedCamera(
  { animation = {}, ...entry }: CameraEntry,
  time: number,
): Camera & Omit<CameraEntry, keyof Camera> {
  const eye = trackOf(animation, (key) => key.eye)?.(time) ?? entry.eye;
  const target = trackOf(animation, (key) => key.target)?.(time) ?? entry.target ?? CAMERA_DEFAULTS.target;
  const fov = trackOf(animation, (key) => key.fov)?.(time) ?? entry.fov ?? DEFAULT_FOV;
  const focusDistance = trackOf(animation, (key) => key.focusDistance)?.(time) ?? entry.focusDistance;
  const posed = { up: UP, ...entry, eye, target, fov, focusDistance };
  const angle = MathUtils.degToRad(((animation.orbit ?? 0) * time) % 360);
  if (!angle) return posed;
  const turned = (vector: Vector3) => vector.applyAxisAngle(new Vector3(...UP), angle);
  const pivot = new Vector3(...target);
  const offset = new Vector3(...eye).sub(pivot);
  const up = turned(new Vector3(...usableUp(posed.up, offset))).toArray();
  return { ...posed, eye: turned(offset).add(pivot).toArray(), up };
}

function withChange(base: ReturnType<typeof posedCamera>, change: Partial<Camera>): Camera {
  // A field of view asks for perspective.
  const ownHeight = change.fov === undefined ? base.orthographicHeight : undefined;
  const { eye = base.eye, target = base.target, up = base.up, fov = base.fov, orthographicHeight = ownHeight } = change;
  const sight = new Vector3(...target).sub(new Vector3(...eye));
  if (!(sight.length() > 0)) throw new InputError("The camera's eye is at its target, so it looks nowhere.");
  // A focus distance holds only for the place that it was set from.
  const focusDistance = (change.eye || change.target ? undefined : base.focusDistance) ?? sight.length();
  const { fStop } = base;
  const focalLength = SENSOR_HEIGHT / 2 / Math.tan(MathUtils.degToRad(fov / 2));
  const isReplaced = change.eye && change.target && change.up;
  const { lens = fStop && !isReplaced ? { radius: focalLength / fStop / 2, focusDistance } : undefined } = change;
  return {
    eye,
    target,
    up: usableUp(up, sight),
    fov,
    ...(orthographicHeight !== undefined && { orthographicHeight }),
    ...(lens?.radius ? { lens } : {}),
  };
}

export const documentCamera = (entry: CameraEntry, time: number, change: Partial<Camera> = {}): Camera =>
  withChange(posedCamera(entry, time), change);

export const cameraInUse = ({ cameras, camera }: Sections): CameraEntry | undefined =>
  lookUp(cameras, camera ?? Object.keys(cameras ?? {})[0]);

/** The document's camera, or else the first that a model brings, or else one that frames everything; then `change`. */
export function chooseCamera(
  scene: Sections,
  pose: Pose,
  aspect: number,
  change: Partial<Camera> = {},
  time = 0,
): Camera {
  const entry = cameraInUse(scene);
  if (entry) return documentCamera(entry, time, change);
  const { camera } = pose.graph;
  const base = camera ? modelCamera(camera, pose) : frameBounds(pose.firstBounds, aspect, change.fov);
  // A model camera's roll belongs to its own line of sight.
  return withChange(change.eye || change.target ? { ...base, up: UP } : base, change);
}
