import { InputError } from '../../errors.ts';
import type { AnimationChannel, ModelAnimation } from '../model.ts';
import { isAllFinite } from '../repair.ts';
import type { Accessors } from './accessors.ts';
import type { Asset } from './asset.ts';
import type { Hierarchy } from './hierarchy.ts';
import { lookUp } from './schema.ts';

const INTERPOLATIONS = { STEP: 'step', LINEAR: 'linear', CUBICSPLINE: 'cubic' } as const;
const SIZES = { translation: 3, rotation: 4, scale: 3, weights: 1 };

const isPath = (path: string): path is AnimationChannel['path'] => Object.hasOwn(SIZES, path);

/** The channels that move the scene's nodes. `instancesOf` has the nodes that took over a node's mesh. */
export function readAnimations(
  asset: Asset,
  accessors: Accessors,
  { nodes, placed }: Hierarchy,
  instancesOf: ReadonlyMap<number, readonly number[]>,
): ModelAnimation[] {
  const animations = asset.gltf.animations.map(({ name, channels, samplers }, a) => ({
    name: name || `Animation ${a}`,
    channels: channels.flatMap(({ sampler, target: { node: target, path } }, c): AnimationChannel[] => {
      const place = `animations[${a}].channels[${c}]`;
      if (target === undefined || !isPath(path)) return [];
      lookUp(asset.gltf.nodes, target, 'nodes', place);
      const node = placed.get(target);
      if (node === undefined) return [];
      const moved = (path === 'weights' && instancesOf.get(node)) || [node];
      const width = path === 'weights' ? nodes[moved[0]].weights?.length : SIZES[path];
      if (!width) return [];

      const { input, output, interpolation } = lookUp(samplers, sampler, 'samplers', place);
      const times = accessors.floats(input, [1], `${place}'s input`).values;
      const { values } = accessors.floats(output, [SIZES[path]], `${place}'s output`);
      if (values.length !== times.length * width * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
        throw new InputError(`${place} has ${times.length} times, but ${values.length / width} values`);
      }
      if (times.length === 0) return [];
      if (!isAllFinite(values) || !isAllFinite(times) || times.some((time, i) => time < times[i - 1])) {
        asset.warnings.add(`${place} is left out: its keyframes are out of order or not finite.`);
        return [];
      }
      // Channels replace parts of the transform, which a matrix would override.
      if (path !== 'weights') nodes[node].matrix = undefined;
      asset.budget.claim(moved.length * 64, place);
      return moved.map((node) => ({ node, path, interpolation: INTERPOLATIONS[interpolation], times, values }));
    }),
  }));
  return animations.filter(({ channels }) => channels.length > 0);
}
