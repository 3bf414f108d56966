import type { Model, ModelNode } from '../../formats/model.ts';
import { getOrMake } from './memo.ts';
import { overrideKeysOf } from './model-nodes.ts';
import { placingOf } from './transform.ts';

const branches = new WeakMap<Model, Map<string, Model>>();

function cut(model: Model, top: number | undefined): Model {
  const places = new Map<number | undefined, number>();
  model.nodes.forEach(({ parent }, index) => {
    if (index === top || places.has(parent)) places.set(index, places.size);
  });
  const nodes = [...places.keys()].map((index): ModelNode => {
    const { skin, ...node } = model.nodes[index as number];
    const joints = skin?.joints.flatMap((joint) => places.get(joint) ?? []) ?? [];
    return {
      ...node,
      ...(index === top && { ...placingOf({}), matrix: undefined }),
      parent: places.get(node.parent),
      // Without all its joints, a mesh keeps its rest pose.
      skin: skin?.joints.length === joints.length ? { ...skin, joints } : undefined,
    };
  });
  const animations = model.animations.map(({ name, channels }) => ({
    name,
    channels: channels.flatMap((channel) => {
      const node = places.get(channel.node);
      return node === undefined || (node === 0 && channel.path !== 'weights') ? [] : { ...channel, node };
    }),
  }));
  return { ...model, nodes, animations };
}

/** One node of a model with all under it, without that node's own transform. Empty if there is no such node. */
export function branchOf(model: Model, key: string): Model {
  const known = getOrMake(branches, model, () => new Map<string, Model>());
  return getOrMake(known, key, () => cut(model, overrideKeysOf(model).indices.get(key)));
}
