import { mat4d, quatd } from 'wgpu-matrix';
import type { Vec3, Vec4 } from '../../scene/scene.ts';
import type { ModelNode } from '../model.ts';

export type Transform = Pick<ModelNode, 'translation' | 'rotation' | 'scale' | 'matrix'>;

/** Files hold matrices rounded to single precision, which is not shear. */
const SHEAR_TOLERANCE = 1e-6;

/** Rounded and quantised quaternions are not quite unit length, which would scale the node. */
export function unitQuaternion(q: ArrayLike<number>): Vec4 {
  const length = Math.sqrt(q[0] ** 2 + q[1] ** 2 + q[2] ** 2 + q[3] ** 2);
  return length > 0 ? [q[0] / length, q[1] / length, q[2] / length, q[3] / length] : [0, 0, 0, 1];
}

function decomposed(matrix: readonly number[]): Transform {
  const m = matrix as number[];
  const dot = (a: number, b: number) => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
  const length = (column: number) => Math.sqrt(dot(column, column));
  const scale: Vec3 = [mat4d.determinant(m) < 0 ? -length(0) : length(0), length(4), length(8)];
  const axes = m.map((value, i) => value / (scale[i >> 2] || 1));
  const rotation = unitQuaternion(quatd.fromMat(axes, [0, 0, 0, 0]));
  // An axis of no length fails too, as it leaves the rotation open.
  const square = (a: number, b: number) => Math.abs(dot(a, b)) < SHEAR_TOLERANCE * length(a) * length(b);
  const exact = square(0, 4) && square(0, 8) && square(4, 8);
  return { translation: [m[12], m[13], m[14]], rotation, scale, matrix: exact ? undefined : matrix };
}

export function transformOf({ matrix, translation, rotation, scale }: Partial<Transform>): Transform {
  // Some exporters write an identity matrix beside the parts.
  if (matrix?.some((value, i) => value !== Number(i % 5 === 0))) return decomposed(matrix);
  return {
    translation: translation ?? [0, 0, 0],
    rotation: unitQuaternion(rotation ?? [0, 0, 0, 1]),
    scale: scale ?? [1, 1, 1],
  };
}
