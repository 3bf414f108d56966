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

export const originOf = (matrix: Matrix): Vector3 => new Vector3().fromArray(matrix, 12);

/** A unit axis of a transform, or the world's if the transform flattens it. */
export function axisOf(matrix: Matrix, axis: 0 | 1 | 2): Vector3 {
  const vector = new Vector3().fromArray(matrix, 4 * axis);
  return vector.lengthSq() > 0 ? vector.normalize() : vector.fromArray(IDENTITY, 4 * axis);
}
