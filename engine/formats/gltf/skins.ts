import { InputError } from '../../errors.ts';
import type { ModelNode } from '../model.ts';
import { isAllFinite } from '../repair.ts';
import type { Accessors } from './accessors.ts';
import type { Asset } from './asset.ts';
import type { Hierarchy } from './hierarchy.ts';
import { lookUp } from './schema.ts';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function readSkin(
  asset: Asset,
  accessors: Accessors,
  { placed }: Hierarchy,
  index: number,
  from: string,
): ModelNode['skin'] {
  const place = `skins[${index}]`;
  const { joints, inverseBindMatrices } = lookUp(asset.gltf.skins, index, 'skins', from);
  if (joints.length === 0 || !joints.every((joint) => placed.has(joint))) {
    asset.warnings.add(`${place} is ignored: its joints are not in the scene.`);
    return undefined;
  }
  const binds =
    inverseBindMatrices === undefined ? undefined : accessors.floats(inverseBindMatrices, [16], place).values;
  if (binds && binds.length < 16 * joints.length) {
    throw new InputError(`${place} has fewer inverse bind matrices than joints`);
  }
  if (binds && !isAllFinite(binds)) {
    asset.warnings.add(`${place} is ignored: its inverse bind matrices are not finite.`);
    return undefined;
  }
  return {
    joints: joints.map((joint) => placed.get(joint) as number),
    inverseBindMatrices: joints.map((_, i) => (binds ? [...binds.subarray(16 * i, 16 * i + 16)] : IDENTITY)),
  };
}
