import { InputError } from '../../errors.ts';
import { MAX_NODES } from '../limits.ts';
import type { ModelNode } from '../model.ts';
import type { Accessors } from './accessors.ts';
import { unitQuaternion } from './transforms.ts';

const SIZES = { TRANSLATION: 3, ROTATION: 4, SCALE: 3 };

/** EXT_mesh_gpu_instancing: moves the mesh of `nodes[parent]` to one new child for each instance, at the end. */
export function expandInstances(
  nodes: ModelNode[],
  parent: number,
  attributes: Record<string, number>,
  accessors: Accessors,
  place: string,
): void {
  const counts = new Set<number>();
  const [t, r, s] = Object.entries(SIZES).map(([name, size]) => {
    if (!(name in attributes)) return undefined;
    const { values } = accessors.floats(attributes[name], [size], `${place}.${name}`);
    counts.add(values.length / size);
    if (nodes.length + values.length / size > MAX_NODES) {
      throw new InputError(`${place} takes the model past the limit of ${MAX_NODES} nodes and instances`);
    }
    if (!values.every(Number.isFinite)) throw new InputError(`${place}.${name} holds numbers that are not finite`);
    return values;
  });
  if (counts.size > 1) throw new InputError(`${place} has attributes of different lengths`);
  if (counts.size === 0) return;

  const [count] = counts;
  const { mesh, materials, variantMaterials, weights, skin, ...holder } = nodes[parent];
  nodes[parent] = holder;
  for (let i = 0; i < count; i++) {
    nodes.push({
      name: `${holder.name} ${i}`,
      parent,
      translation: t ? [t[3 * i], t[3 * i + 1], t[3 * i + 2]] : [0, 0, 0],
      rotation: r ? unitQuaternion(r.subarray(4 * i, 4 * i + 4)) : [0, 0, 0, 1],
      scale: s ? [s[3 * i], s[3 * i + 1], s[3 * i + 2]] : [1, 1, 1],
      mesh,
      materials,
      variantMaterials,
      weights,
      skin,
    });
  }
}
