import { mat4d } from 'wgpu-matrix';
import { InputError } from '../../errors.ts';
import type { Accessors } from './accessors.ts';
import type { Asset } from './asset.ts';
import type { Hierarchy } from './hierarchy.ts';
import { lookUp } from './schema.ts';
import { worldMatrices } from './transforms.ts';

/**
 * For each skinned node of the file, its joints' matrices in the rest pose. Joints alone place a skinned mesh, so the
 * matrices undo the node's own transform.
 */
export function restJoints(
  asset: Asset,
  accessors: Accessors,
  { nodes, placed }: Hierarchy,
): Map<number, Float64Array[]> {
  const { gltf } = asset;
  const joints = new Map<number, Float64Array[]>();
  if (gltf.skins.length === 0) return joints;
  if (gltf.animations.length > 0)
    asset.warnings.add('Skin animation is not supported: skinned meshes keep their rest pose.');
  const world = worldMatrices(nodes);
  for (const [index, node] of placed) {
    const skinIndex = gltf.nodes[index].skin;
    if (skinIndex === undefined) continue;
    const place = `skins[${skinIndex}]`;
    const skin = lookUp(gltf.skins, skinIndex, 'skins', `nodes[${index}]`);
    if (!skin.joints.every((joint) => placed.has(joint))) {
      asset.warnings.add(`${place} has joints outside the scene, and is ignored.`);
      continue;
    }
    const binds =
      skin.inverseBindMatrices === undefined ? undefined : accessors.floats(skin.inverseBindMatrices, [16], place);
    if (binds && binds.values.length < 16 * skin.joints.length) {
      throw new InputError(`${place} has fewer inverse bind matrices than joints`);
    }
    asset.budget.spend(skin.joints.length * 128, place);
    const toNode = mat4d.inverse(world[node]);
    const matrixOf = (joint: number, i: number) => {
      const matrix = mat4d.multiply(toNode, world[placed.get(joint) as number]);
      return binds ? mat4d.multiply(matrix, binds.values.subarray(16 * i, 16 * i + 16)) : matrix;
    };
    joints.set(index, skin.joints.map(matrixOf));
  }
  return joints;
}
