import type { Graph } from '../evaluation/graph.ts';
import { getOrMake } from '../evaluation/memo.ts';

/** The parent of the objects that have none. */
export const ROOT = -1;

/** The ways down through a graph, by node. -1 is none. */
interface Links {
  /** Shifted by one, so that `ROOT` has a place. */
  firstChildren: Int32Array;
  nextSiblings: Int32Array;
  childCounts: Int32Array;
  depths: Int32Array;
  placements: Int32Array;
}

const links = new WeakMap<Graph['placements'], Links>();

function link(graph: Graph): Links {
  const { nodes, objects, objectNodes, models } = graph;
  const filled = (value: number) => new Int32Array(nodes.length + 1).fill(value);
  const [firstChildren, nextSiblings, placements] = [filled(-1), filled(-1), filled(-1)];
  const [childCounts, depths] = [filled(0), filled(0)];
  const prepend = (node: number) => {
    const { parent } = nodes[node];
    nextSiblings[node] = firstChildren[parent + 1];
    firstChildren[parent + 1] = node;
    if (parent !== ROOT) childCounts[parent]++;
  };
  for (const name of Object.keys(objects).reverse()) prepend(objectNodes.get(name) as number);
  for (const { model, first } of models.values()) {
    for (let index = model.nodes.length - 1; index >= 0; index--) prepend(first + index);
  }
  for (const [node, { parent }] of nodes.entries()) if (parent !== ROOT) depths[node] = depths[parent] + 1;
  for (const [index, { node }] of graph.placements.entries()) placements[node] = index;
  return { firstChildren, nextSiblings, childCounts, depths, placements };
}

/** Graphs that share their placements have the same structure. */
export const linksOf = (graph: Graph): Links => getOrMake(links, graph.placements, () => link(graph));

/** A model's nodes in its own order, then objects in the document's. */
export function childrenOf(graph: Graph, node: number): number[] {
  const { firstChildren, nextSiblings } = linksOf(graph);
  const children: number[] = [];
  for (let child = firstChildren[node + 1]; child >= 0; child = nextSiblings[child]) children.push(child);
  return children;
}

/** A node and all under it, depth first. */
export function nodesUnder(graph: Graph, top: number): number[] {
  const { firstChildren, nextSiblings } = linksOf(graph);
  const found = top === ROOT ? [] : [top];
  const pending = [firstChildren[top + 1]];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node < 0) continue;
    found.push(node);
    pending.push(nextSiblings[node], firstChildren[node + 1]);
  }
  return found;
}
