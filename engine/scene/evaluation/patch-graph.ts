import { changedNames } from '../document/entries.ts';
import type { NodeOverride, SceneObject } from '../document/schema/objects.ts';
import { lookUp } from '../records.ts';
import { objectMotion } from './animation.ts';
import type { Graph } from './graph.ts';
import { sameItems, sameJson } from './memo.ts';
import { overriddenPlacing, overrideKeysOf } from './model-nodes.ts';
import { stateOf } from './node-state.ts';
import { placingOf } from './transform.ts';

const PATCHABLE = new Set(['position', 'rotation', 'scale', 'hidden', 'locked', 'visibility', 'nodes', 'materials']);

const namesIn = (before: object = {}, after: object = {}): string[] => [
  ...new Set([...Object.keys(before), ...Object.keys(after)]),
];

function differsOnlyInPatchable<T extends object>(before: T, after: T): boolean {
  return (namesIn(before, after) as (keyof T & string)[]).every(
    (field) => PATCHABLE.has(field) || before[field] === after[field] || sameJson(before[field], after[field]),
  );
}

/**
 * The graph after an edit that keeps its structure: one that moves, hides or locks objects and model nodes, or tunes a
 * material that is already overridden. Undefined after any other.
 */
export function patchGraph(last: Graph, objects: Graph['objects']): Graph | undefined {
  const names = changedNames(last.objects, objects);
  if (!names) return undefined;
  const graph = { ...last, objects, nodes: last.nodes.slice(), slots: last.slots.slice() };
  for (const name of names) {
    const [old, object] = [last.objects[name], objects[name]];
    if (!differsOnlyInPatchable(old, object)) return undefined;
    if (!patchNodes(graph, name, old.nodes, object.nodes)) return undefined;
    if (!patchSlots(graph, name, old.materials, object.materials)) return undefined;
    const index = graph.objectNodes.get(name) as number;
    const changes = { rest: placingOf(object), motion: objectMotion(object), state: stateOf(object) };
    graph.nodes[index] = { ...graph.nodes[index], ...changes };
  }
  return sameItems(graph.slots, last.slots) ? { ...graph, slots: last.slots } : graph;
}

function patchNodes(graph: Graph, name: string, before: SceneObject['nodes'], after: SceneObject['nodes']): boolean {
  const placed = graph.models.get(name);
  if (!placed || before === after) return true;
  return namesIn(before, after).every((key) => {
    const [old, override] = [lookUp(before, key), lookUp(after, key)];
    if (old === override) return true;
    const index = overrideKeysOf(placed.model).indices.get(key);
    if (index === undefined || !differsOnlyInPatchable<NodeOverride>(old ?? {}, override ?? {})) return false;
    const changes = { rest: overriddenPlacing(placed.model.nodes[index], override), state: stateOf(override) };
    graph.nodes[placed.first + index] = { ...graph.nodes[placed.first + index], ...changes };
    return true;
  });
}

/** Objects with equal overrides share a slot, so an edit that parts or joins them changes the structure. */
function patchSlots(
  { slots, slotOwners }: Graph,
  name: string,
  before: SceneObject['materials'],
  after: SceneObject['materials'],
): boolean {
  return namesIn(before, after).every((material) => {
    const [old, override] = [lookUp(before, material), lookUp(after, material)];
    if (old === override) return true;
    if (typeof old !== 'object' || typeof override !== 'object') return false;
    const namesakes = [...slots.keys()].filter((index) => slots[index].imported?.name === material);
    const own = namesakes.filter((index) => slotOwners[index] === name);
    if (!own.length || namesakes.some((index) => sameJson(slots[index].override, override))) return false;
    for (const index of own) slots[index] = { ...slots[index], override };
    return true;
  });
}
