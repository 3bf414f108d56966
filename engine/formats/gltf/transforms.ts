import { mat4d, quatd } from 'wgpu-matrix';
import type { Vec3, Vec4 } from '../../scene/scene.ts';
import type { ModelNode } from '../model.ts';

export type Transform = Pick<ModelNode, 'translation' | 'rotation' | 'scale' | 'matrix'>;

/** Files hold matrices rounded to single precision, which is not shear. */
const SHEAR_TOLERANCE = 1e-6;

/** Rounded and quantised quaternions are not quite unit length, which would scale the node. */
export function unitQuaternion([x, y, z, w]: Iterable<number>): Vec4 {
  const length = Math.hypot(x, y, z, w);
  return length > 0 ? [x / length, y / length, z / length, w / length] : [0, 0, 0, 1];
}

function composed({ translation, rotation, scale }: Transform): Float64Array {
  const matrix = mat4d.scale(mat4d.fromQuat([...rotation]), [...scale]);
  matrix.set(translation, 12);
  return matrix;
}

function decomposed(m: readonly number[]): Transform {
  const length = (column: number) => Math.hypot(m[column], m[column + 1], m[column + 2]);
  const scale: Vec3 = [mat4d.determinant([...m]) < 0 ? -length(0) : length(0), length(4), length(8)];
  const scaleAt = (i: number) => scale[i >> 2] || 1;
  const rotation = unitQuaternion(
    quatd.fromMat(
      m.map((value, i) => value / scaleAt(i)),
      quatd.create(),
    ),
  );
  const parts: Transform = { translation: [m[12], m[13], m[14]], rotation, scale };
  const exact = composed(parts).every((value, i) => Math.abs((value - m[i]) / scaleAt(i)) <= SHEAR_TOLERANCE);
  return exact ? parts : { ...parts, matrix: m };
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

export function worldMatrices(nodes: readonly ModelNode[]): Float64Array[] {
  const world: Float64Array[] = [];
  for (const node of nodes) {
    const local = node.matrix ? Float64Array.from(node.matrix) : composed(node);
    world.push(node.parent === undefined ? local : mat4d.multiply(world[node.parent], local));
  }
  return world;
}
