import type { Model, ModelNode } from '../../formats/model.ts';
import type { NodeOverride } from '../document/schema/objects.ts';
import { getOrMake } from './memo.ts';
import { type Placing, placingOf } from './transform.ts';

export const nodeName = (model: Model, index: number): string => model.nodes[index].name || `node ${index}`;

const overrideKeys = new WeakMap<Model, { keys: string[]; indices: Map<string, number> }>();

/**
 * What `nodes` in a document calls each node: its name, and `name#2` for the second of that name. Unlike an index, that
 * still holds when the model is exported again with more in it.
 */
export function overrideKeysOf(model: Model): { keys: readonly string[]; indices: ReadonlyMap<string, number> } {
  return getOrMake(overrideKeys, model, () => {
    const indices = new Map<string, number>();
    const seen = new Map<string, number>();
    const keys = model.nodes.map((_, index) => {
      const name = nodeName(model, index);
      let [key, number] = [name, seen.get(name) ?? 1];
      while (indices.has(key)) key = `${name}#${++number}`;
      seen.set(name, number);
      indices.set(key, index);
      return key;
    });
    return { keys, indices };
  });
}

export function overriddenPlacing(node: ModelNode, override: NodeOverride | undefined): Placing {
  if (!override || (override.position ?? override.rotation ?? override.scale) === undefined) return node;
  const own = placingOf(override);
  return {
    translation: override.position ? own.translation : node.translation,
    rotation: override.rotation ? own.rotation : node.rotation,
    scale: override.scale === undefined ? node.scale : own.scale,
  };
}
