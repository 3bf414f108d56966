import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Transform } from '../document/schema/objects.ts';
import type { Matrix, Vec3, Vec4 } from '../scene.ts';

/** A local transform in parts, as animation needs it. */
export interface Placing {
  translation: Vec3;
  rotation: Vec4;
  scale: Vec3;
  /** Stands in for the three parts where they cannot express the transform. */
  matrix?: Matrix;
}

export const IDENTITY: Matrix = new Matrix4().elements;

export const toVec3 = (value: number | Vec3): Vec3 => (typeof value === 'number' ? [value, value, value] : value);

/** Turns about the parent's X, then Y, then Z, as Blender's XYZ mode does. three names the axes in reverse. */
function fromDegrees([x, y, z]: Vec3): Vec4 {
  const { degToRad } = MathUtils;
  return new Quaternion().setFromEuler(new Euler(degToRad(x), degToRad(y), degToRad(z), 'ZYX')).toArray();
}

export function placingOf({ position = [0, 0, 0], rotation, scale = 1 }: Transform): Placing {
  return { translation: position, rotation: rotation ? fromDegrees(rotation) : [0, 0, 0, 1], scale: toVec3(scale) };
}

export function worldMatrix(parent: Matrix | undefined, { translation, rotation, scale, matrix }: Placing): Matrix {
  const local = new Matrix4();
  if (matrix) local.fromArray(matrix);
  else
    local.compose(
      new Vector3().fromArray(translation),
      new Quaternion().fromArray(rotation),
      new Vector3().fromArray(scale),
    );
  return (parent ? local.premultiply({ elements: parent } as Matrix4) : local).elements;
}

export const matrixOf = (transform: Transform): Matrix => worldMatrix(undefined, placingOf(transform));

/** A transform in a document's terms, with nothing left out. */
export interface FullTransform {
  position: [number, number, number];
  rotation: [number, number, number];
  scale: [number, number, number];
}

/** Rounds away the noise of a decomposition, which would otherwise end up in the scene file. */
const tidy = (value: number): number => Number(value.toPrecision(13)) + 0;
const tidyAngle = (degrees: number): number => Number(degrees.toFixed(9)) + 0;

/** Of all the angles that give one rotation, those nearest to `near`, so that a drag or a keyframe never flips. */
function toDegrees(rotation: Vec4, near: Vec3): FullTransform['rotation'] {
  const euler = new Euler().setFromQuaternion(new Quaternion(...rotation).normalize(), 'ZYX');
  const [x, y, z] = [euler.x, euler.y, euler.z].map(MathUtils.radToDeg);
  const unwind = (angles: number[]) =>
    new Vector3(...angles.map((angle, axis) => tidyAngle(angle + 360 * Math.round((near[axis] - angle) / 360))));
  const [first, second, wanted] = [unwind([x, y, z]), unwind([x + 180, 180 - y, z + 180]), new Vector3(...near)];
  return (second.distanceTo(wanted) < first.distanceTo(wanted) ? second : first).toArray();
}

export function transformOf({ translation, rotation, scale }: Placing, near: Vec3 = [0, 0, 0]): FullTransform {
  return { position: [...translation], rotation: toDegrees(rotation, near), scale: [...scale] };
}

/** What places a thing at `world` under `parent`. Shear, which no transform can express, is lost. */
export function localTransform(parent: Matrix, world: Matrix, nearRotation?: Vec3): FullTransform {
  const local = new Matrix4().fromArray(parent).invert().multiply(new Matrix4().fromArray(world));
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  local.decompose(position, rotation, scale);
  const [translation, sizes] = [position, scale].map(({ x, y, z }): Vec3 => [tidy(x), tidy(y), tidy(z)]);
  return transformOf({ translation, rotation: rotation.toArray(), scale: sizes }, nearRotation);
}

export const UP: Vec3 = [0, 1, 0];

/** Looking along `up` leaves the roll open. Then -Z is up, as on a map, or else +Y. */
export function usableUp(up: Vec3, sight: Vector3): Vec3 {
  const isAcross = (vector: Vec3) => new Vector3(...vector).normalize().cross(sight).length() > 1e-6 * sight.length();
  return [up, [0, 0, -1] as const].find(isAcross) ?? UP;
}

/** A light's or a camera's own space, in which it faces -Z. */
export function frameOf(position: Vec3, direction: Vec3, up = UP): Matrix {
  const sight = new Vector3(...direction).normalize();
  return new Matrix4().lookAt(new Vector3(), sight, new Vector3(...usableUp(up, sight))).setPosition(...position)
    .elements;
}

export const originOf = (matrix: Matrix): Vector3 => new Vector3().fromArray(matrix, 12);

/** A unit axis of a transform, or the world's if the transform flattens it. */
export function axisOf(matrix: Matrix, axis: 0 | 1 | 2): Vector3 {
  const vector = new Vector3().fromArray(matrix, 4 * axis);
  return vector.lengthSq() > 0 ? vector.normalize() : vector.fromArray(IDENTITY, 4 * axis);
}
