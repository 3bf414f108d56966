import type { AnimationChannel, Model, ModelNode } from '../../formats/model.ts';
import { groupBy } from '../records.ts';
import { getOrMake } from './memo.ts';
import { overrideKeysOf } from './model-nodes.ts';
import { placingOf } from './transform.ts';

/** What lets a branch be cut in time that goes with its own size. */
function indexOf({ nodes, animations }: Model) {
  const channels = animations.flatMap((animation, clip) => animation.channels.map((channel) => ({ clip, channel })));
  return {
    children: groupBy(nodes.keys(), (index) => nodes[index].parent),
    channels: groupBy(channels, ({ channel }) => channel.node),
    branches: new Map<string, Model>(),
  };
}

type Index = ReturnType<typeof indexOf>;
const indices = new WeakMap<Model, Index>();

function cut(model: Model, { children, channels }: Index, top: number | undefined): Model {
  const members = new Set(top === undefined ? [] : [top]);
  for (const member of members) for (const child of children.get(member) ?? []) members.add(child);
  const order = [...members].sort((a, b) => a - b);
  const places = new Map<number | undefined, number>(order.map((index, place) => [index, place]));
  const nodes = order.map((index): ModelNode => {
    const { skin, ...node } = model.nodes[index];
    const joints = skin?.joints.flatMap((joint) => places.get(joint) ?? []) ?? [];
    return {
      ...node,
      ...(index === top && { ...placingOf({}), matrix: undefined }),
      parent: places.get(node.parent),
      // Without all its joints, a mesh keeps its rest pose.
      skin: skin?.joints.length === joints.length ? { ...skin, joints } : undefined,
    };
  });
  const animations = model.animations.map(({ name }) => ({ name, channels: [] as AnimationChannel[] }));
  order.forEach((index, node) => {
    for (const { clip, channel } of channels.get(index) ?? []) {
      if (index !== top || channel.path === 'weights') animations[clip].channels.push({ ...channel, node });
    }
  });
  return { ...model, nodes, animations };
}

/** One node of a model with all under it, without that node's own transform. Empty if there is no such node. */
export function branchOf(model: Model, key: string): Model {
  const index = getOrMake(indices, model, () => indexOf(model));
  return getOrMake(index.branches, key, () => cut(model, index, overrideKeysOf(model).indices.get(key)));
}
