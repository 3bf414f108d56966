import { InputError } from '../../errors.ts';
import type { AnimationChannel, ModelAnimation } from '../model.ts';
import type { Accessors } from './accessors.ts';
import type { Asset } from './asset.ts';
import type { Hierarchy } from './hierarchy.ts';
import { lookUp } from './schema.ts';

const INTERPOLATIONS = { STEP: 'step', LINEAR: 'linear', CUBICSPLINE: 'cubic' } as const;

/** The channels that move the scene's nodes. */
export function readAnimations(asset: Asset, accessors: Accessors, { nodes, placed }: Hierarchy): ModelAnimation[] {
  const animations = asset.gltf.animations.map(({ name, channels, samplers }, a) => ({
    name: name || `Animation ${a}`,
    channels: channels.flatMap(({ sampler, target: { node: target, path } }, c): AnimationChannel[] => {
      const place = `animations[${a}].channels[${c}]`;
      if (path === 'weights')
        asset.warnings.add('Morph target animation is not supported: meshes keep their default weights.');
      if (target === undefined || (path !== 'translation' && path !== 'rotation' && path !== 'scale')) return [];
      lookUp(asset.gltf.nodes, target, 'nodes', place);
      const node = placed.get(target);
      if (node === undefined) return [];

      const { input, output, interpolation } = lookUp(samplers, sampler, 'samplers', place);
      const times = accessors.floats(input, [1], `${place}'s input`).values;
      const { values, size } = accessors.floats(output, [path === 'rotation' ? 4 : 3], `${place}'s output`);
      if (values.length !== times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
        throw new InputError(`${place} has ${times.length} times, but ${values.length / size} values`);
      }
      if (times.length === 0) return [];
      if (
        !values.every(Number.isFinite) ||
        !times.every((time, i) => Number.isFinite(time) && !(time < times[i - 1]))
      ) {
        asset.warnings.add(`${place} is left out: its keyframes are out of order or not finite.`);
        return [];
      }
      // Channels replace parts of the transform, which a matrix would override.
      nodes[node].matrix = undefined;
      return [{ node, path, interpolation: INTERPOLATIONS[interpolation], times, values }];
    }),
  }));
  return animations.filter(({ channels }) => channels.length > 0);
}
