/** Turns the pointer's travel into a move, a turn or a scaling. */
import { MathUtils, Matrix4, Quaternion, Vector2, Vector3 } from 'three';
import { rough } from '../../controls/format.ts';
import type { Sight } from '../sight.ts';

export type Operation = 'move' | 'rotate' | 'scale';
export type Axis = 0 | 1 | 2;

export const AXES: readonly Axis[] = [0, 1, 2];
export const AXIS_NAMES = ['X', 'Y', 'Z'];
/** In pixels. */
export const GIZMO_RADIUS = 76;

/** What of a gizmo is held: one axis, the plane of two, or with none the plane of the screen. */
export interface Grip {
  operation: Operation;
  axes: readonly Axis[];
}

/** A gizmo's place. `axes` is a rotation. */
export interface Frame {
  origin: Vector3;
  axes: Quaternion;
}

export interface Change {
  operation: Operation;
  /** In world space. */
  matrix: Matrix4;
  /** How far it has gone, for the user. */
  text: string;
}

/** Metres and degrees. With no `distance`, the step suits the view. */
export interface Snap {
  distance?: number;
  angle: number;
}

const SCALE_STEP = 0.1;
/** A scale of zero could not be dragged back. */
const LEAST_FACTOR = 0.001;
/** The cosine below which a ring is seen too nearly from its edge to be followed round. */
const EDGE_ON = 0.2;
const LEAST_SNAP_PIXELS = 6;

export const axisOf = ({ axes }: Frame, axis: number): Vector3 =>
  new Vector3().setComponent(axis, 1).applyQuaternion(axes);

const roundTo = (value: number, step: number): number => Math.round(value / step) * step;
const powerOfTenAbove = (value: number): number => 10 ** Math.ceil(Math.log10(value));

export class Pull {
  readonly #sight: Sight;
  readonly #frame: Frame;
  readonly #grip: Grip;
  readonly #start: Vector2;
  /** Radians so far, which may pass a whole turn. */
  #angle = 0;
  /** Stands while the pointer is past the horizon of what it drags along. */
  #offset = new Vector3();

  constructor(sight: Sight, frame: Frame, grip: Grip, start: Vector2) {
    this.#sight = sight;
    this.#frame = frame;
    this.#grip = grip;
    this.#start = start;
  }

  to(pointer: Vector2, snap?: Snap): Change {
    const { operation } = this.#grip;
    if (operation === 'move') return this.#move(pointer, snap);
    if (operation === 'rotate') return this.by(roundTo(MathUtils.radToDeg(this.#turn(pointer)), snap?.angle ?? 0.1));
    const step = snap ? SCALE_STEP : LEAST_FACTOR;
    return this.by(Math.max(roundTo(this.#factor(pointer), step), step));
  }

  /** By metres, degrees or a factor. A move goes along the first of the grip's axes. */
  by(amount: number): Change {
    const { operation, axes } = this.#grip;
    const where = axes.map((axis) => `${AXIS_NAMES[axis]} `).join('');
    if (operation === 'move') return this.#moveBy(new Vector3().setComponent(axes[0] ?? 0, amount));
    if (operation === 'rotate') {
      const turn = new Matrix4().makeRotationAxis(this.#normal(), MathUtils.degToRad(amount));
      return { operation, matrix: this.#aboutOrigin(turn), text: `Rotate ${where}${Number(amount.toFixed(2))}°` };
    }
    const [x, y, z] = AXES.map((axis) => (axes.length === 0 || axes.includes(axis) ? amount || 1 : 1));
    const basis = new Matrix4().makeRotationFromQuaternion(this.#frame.axes);
    const stretch = basis
      .clone()
      .scale(new Vector3(x, y, z))
      .multiply(basis.transpose());
    return { operation, matrix: this.#aboutOrigin(stretch), text: `Scale ${where}× ${Number(amount.toFixed(3))}` };
  }

  #aboutOrigin(linear: Matrix4): Matrix4 {
    const { origin } = this.#frame;
    return linear.setPosition(origin.clone().sub(origin.clone().applyMatrix4(linear)));
  }

  /** Along the world's axes it snaps to the grid, and along an object's own by whole steps from the start. */
  #move(pointer: Vector2, snap?: Snap): Change {
    const { origin, axes } = this.#frame;
    const [from, to] = [this.#grabbed(this.#start), this.#grabbed(pointer)];
    if (from && to) this.#offset = to.sub(from).applyQuaternion(axes.clone().invert());
    const pixel = Math.abs(this.#sight.pixelAt(origin)) || 1;
    const step = snap ? (snap.distance ?? powerOfTenAbove(LEAST_SNAP_PIXELS * pixel)) : powerOfTenAbove(pixel / 20);
    const base = axes.w === 1 ? origin : new Vector3();
    const offset = new Vector3();
    for (const axis of this.#grip.axes.length > 0 ? this.#grip.axes : AXES) {
      const [start, travel] = [base.getComponent(axis), this.#offset.getComponent(axis)];
      if (Math.abs(travel) > 1e-6 * pixel) offset.setComponent(axis, roundTo(start + travel, step) - start);
    }
    const change = this.#moveBy(offset);
    return snap ? { ...change, text: `${change.text}, in steps of ${rough(step)} m` } : change;
  }

  #moveBy(offset: Vector3): Change {
    const parts = (this.#grip.axes.length > 0 ? this.#grip.axes : AXES).map(
      (axis) => `${AXIS_NAMES[axis]} ${rough(offset.getComponent(axis))} m`,
    );
    const matrix = new Matrix4().setPosition(offset.applyQuaternion(this.#frame.axes));
    return { operation: 'move', matrix, text: `Move ${parts.join(', ')}` };
  }

  /** The point under the pointer in the grip's plane, or for one axis in the plane through it that most faces the eye. */
  #grabbed(pointer: Vector2): Vector3 | undefined {
    const [sight, { origin }] = [this.#sight, this.#frame];
    const [first, second] = this.#grip.axes.map((axis) => axisOf(this.#frame, axis));
    if (!first) return sight.onPlane(pointer, origin);
    if (second) return sight.onPlane(pointer, origin, first.cross(second));
    const along = sight.slope(origin, first).normalize();
    const onLine = along.multiplyScalar(along.dot(pointer.clone().sub(this.#centre()))).add(this.#centre());
    return sight.onPlane(onLine, origin, sight.towardsEye(origin).projectOnPlane(first).normalize());
  }

  #centre(): Vector2 {
    const { width, height } = this.#sight.size;
    return this.#sight.project(this.#frame.origin) ?? new Vector2(width / 2, height / 2);
  }

  /** What a turn is about. */
  #normal(): Vector3 {
    const [axis] = this.#grip.axes;
    return axis === undefined ? this.#sight.forward.clone().negate() : axisOf(this.#frame, axis);
  }

  #turn(pointer: Vector2): number {
    const [sight, { origin }, normal] = [this.#sight, this.#frame, this.#normal()];
    const toEye = sight.towardsEye(origin);
    if (Math.abs(normal.dot(toEye)) < EDGE_ON) {
      const along = sight.slope(origin, normal.clone().cross(toEye)).normalize();
      return pointer.clone().sub(this.#start).dot(along) / GIZMO_RADIUS;
    }
    // The ring is an ellipse on screen, in whose own axes the pointer's angle is the turn's.
    const [u, v] = planeAxes(normal).map((axis) => sight.slope(origin, axis));
    const angleOf = (point: Vector2): number => {
      const arm = point.clone().sub(this.#centre());
      return Math.atan2(u.cross(arm) / u.cross(v), arm.cross(v) / u.cross(v));
    };
    const turned = angleOf(pointer) - angleOf(this.#start);
    this.#angle = turned + roundTo(this.#angle - turned, 2 * Math.PI);
    return this.#angle;
  }

  #factor(pointer: Vector2): number {
    const arm = this.#start.clone().sub(this.#centre());
    const travel = pointer.clone().sub(this.#start);
    // From the very centre there is no length to stretch, so right and up mean larger.
    if (arm.length() < GIZMO_RADIUS / 5) return 2 ** ((travel.x - travel.y) / GIZMO_RADIUS);
    return 1 + travel.dot(arm) / arm.lengthSq();
  }
}

/** Two unit vectors at right angles, whose cross product is `normal`. */
export function planeAxes(normal: Vector3): [Vector3, Vector3] {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), normal);
  return [new Vector3(1, 0, 0).applyQuaternion(turn), new Vector3(0, 1, 0).applyQuaternion(turn)];
}
