import { mat4d } from 'wgpu-matrix';
import { InputError } from '../../errors.ts';
import type { TriangleGeometry } from '../../scene/scene.ts';
import type { Accessors } from './accessors.ts';
import type { Primitive } from './primitives.ts';
import type { GltfPrimitive } from './schema.ts';

type Shape = Pick<TriangleGeometry, 'positions' | 'normals'>;

/** Adds the morph targets, each by its weight. */
export function morph(
  shape: Shape,
  { targets }: GltfPrimitive,
  weights: readonly number[],
  accessors: Accessors,
  place: string,
): Shape {
  const displaced = (base: Float32Array, name: string): Float32Array => {
    const result = base.slice();
    for (const [i, target] of targets.entries()) {
      if (!weights[i] || !(name in target)) continue;
      const from = `${place}.targets[${i}].${name}`;
      const { values } = accessors.floats(target[name], [3], from);
      if (values.length !== base.length) throw new InputError(`${from} does not have one element for each vertex`);
      for (let j = 0; j < values.length; j++) result[j] += weights[i] * values[j];
    }
    return result;
  };
  return {
    positions: displaced(shape.positions, 'POSITION'),
    normals: shape.normals && displaced(shape.normals, 'NORMAL'),
  };
}

/** Linear blend skinning. Each of `joints` takes the bind pose to the mesh's own space. */
export function skin(shape: Shape, { attributes }: Primitive, joints: readonly Float64Array[], place: string): Shape {
  const influences: [joints: Float32Array, weights: Float32Array][] = [];
  for (let set = 0; ; set++) {
    const [indices, weights] = [attributes[`JOINTS_${set}`], attributes[`WEIGHTS_${set}`]];
    if (!indices || !weights) break;
    influences.push([indices.values, weights.values]);
  }
  const [positions, normals] = [shape.positions.slice(), shape.normals?.slice()];
  const [blend, inverse] = [mat4d.create(), mat4d.create()];
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    blend.fill(0);
    for (const [indices, weights] of influences) {
      for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
        if (!weights[i]) continue;
        const joint = joints[indices[i]];
        if (!joint) throw new InputError(`${place} uses joint ${indices[i]}, but its skin has ${joints.length}`);
        for (let j = 0; j < 16; j++) blend[j] += weights[i] * joint[j];
      }
    }
    const totalWeight = blend[15];
    if (!totalWeight) continue;
    const at = vertex * 3;
    const [x, y, z] = [positions[at], positions[at + 1], positions[at + 2]];
    for (let a = 0; a < 3; a++) {
      positions[at + a] = (blend[a] * x + blend[4 + a] * y + blend[8 + a] * z + blend[12 + a]) / totalWeight;
    }
    if (!normals) continue;
    mat4d.inverse(blend, inverse);
    const along = (a: number) =>
      inverse[a] * normals[at] + inverse[a + 1] * normals[at + 1] + inverse[a + 2] * normals[at + 2];
    const normal = [along(0), along(4), along(8)];
    const length = Math.hypot(...normal);
    if (length > 0) for (let a = 0; a < 3; a++) normals[at + a] = normal[a] / length;
  }
  return { positions, normals };
}
