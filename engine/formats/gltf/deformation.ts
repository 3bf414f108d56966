import { InputError } from '../../errors.ts';
import type { MorphTarget, TriangleGeometry } from '../../scene/scene.ts';
import { isAllFinite } from '../repair.ts';
import type { Accessors } from './accessors.ts';
import type { Asset } from './asset.ts';
import type { Primitive } from './primitives.ts';
import type { GltfPrimitive } from './schema.ts';

export const INFLUENCE = /^(JOINTS|WEIGHTS)_\d+$/;

export const targetCount = ({ gltf }: Asset, mesh: number): number =>
  gltf.meshes[mesh].primitives.reduce((most, { targets }) => Math.max(most, targets.length), 0);

/** `count` of them, so that one list of weights suits all the primitives of a mesh. */
export function readMorphTargets(
  asset: Asset,
  accessors: Accessors,
  { targets }: GltfPrimitive,
  { attributes }: Primitive,
  count: number,
  place: string,
): MorphTarget[] | undefined {
  if (targets.length === 0) return undefined;
  asset.budget.claim(count * 64, place);
  return Array.from({ length: count }, (_, i) => {
    const target = targets[i] ?? {};
    for (const name of Object.keys(target)) {
      if (/^(TEXCOORD|COLOR)_/.test(name)) asset.warnings.add(`Morphing ${name} is not supported, and is ignored.`);
    }
    const [positions, normals] = ['POSITION', 'NORMAL'].map((name) => {
      if (!(name in target && attributes[name])) return undefined;
      const from = `${place}.targets[${i}].${name}`;
      const { values } = accessors.floats(target[name], [3], from);
      if (values.length !== attributes.POSITION.values.length) {
        throw new InputError(`${from} does not have one element for each vertex`);
      }
      if (isAllFinite(values)) return values;
      asset.warnings.add(`${from} is left out: it holds numbers that are not finite.`);
      return undefined;
    });
    return { positions, normals };
  });
}

/** Joins the sets of four influences. Weights are made to sum to 1, and a vertex with none follows the first joint. */
export function readInfluences(
  asset: Asset,
  { attributes }: Primitive,
  jointCount: number,
  place: string,
): TriangleGeometry['skin'] {
  const sets: { joints: Float32Array; weights: Float32Array }[] = [];
  for (let set = 0; ; set++) {
    const [joints, weights] = [attributes[`JOINTS_${set}`], attributes[`WEIGHTS_${set}`]];
    if (!joints || !weights) break;
    sets.push({ joints: joints.values, weights: weights.values });
  }
  if (sets.length === 0) return undefined;
  const [vertexCount, each] = [sets[0].joints.length / 4, sets.length * 4];
  asset.budget.claim(vertexCount * each * 8, place);
  const [joints, weights] = [new Uint32Array(vertexCount * each), new Float32Array(vertexCount * each)];
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const first = vertex * each;
    let total = 0;
    for (let i = 0; i < each; i++) {
      const set = sets[i >> 2];
      const from = vertex * 4 + (i & 3);
      const weight = set.weights[from];
      if (!(weight > 0 && Number.isFinite(weight))) continue;
      const joint = set.joints[from];
      if (!(joint >= 0 && joint < jointCount)) {
        throw new InputError(`${place} uses joint ${joint}, but its skin has ${jointCount}`);
      }
      joints[first + i] = joint;
      weights[first + i] = weight;
      total += weight;
    }
    if (total === 0) weights[first] = 1;
    else for (let i = first; i < first + each; i++) weights[i] /= total;
  }
  return { joints, weights };
}
