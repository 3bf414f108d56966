import { BOX_SIZE, clearBox, growBox } from './boxes.ts';
import { Link, linkAt, NODE_ROWS, NODE_WORDS, packBoxes } from './node-format.ts';
import { type Allocate, type Phases, queueWords, raiseTo, TaskQueue } from './teamwork.ts';

/**
 * Binary trees with one item a leaf, each over a range of one list of items. A tree's nodes take the same range of
 * `nodes`, depth first, which leaves one spare. So where a node lies does not depend on which thread gets there first.
 */
export interface Forest {
  /** One for each item, and finite. They move with the items, so that every pass reads memory in order. */
  boxes: Float32Array;
  /** Left in the order of the leaves. */
  items: Uint32Array;
  /** Where each tree's items start, and the last one's end. */
  starts: Int32Array;
  /** The most nodes that each tree may have above a leaf, and the most that it has. */
  maxDepths: Int32Array;
  depths: Int32Array;
  bounds: Float32Array;
  roots: Uint32Array;
  nodes: Uint32Array;
  /** The row of the node buffer that `nodes` is for. */
  firstRow: number;
  queue: Int32Array;
}

const MAX_BINS = 32;
/** The fewest items that are worth handing to another thread. */
const MIN_TASK_ITEMS = 1024;

/**
 * How deep a tree may grow, given the levels that it may have beyond a balanced one's. The traversal stack has to hold
 * the deepest path, and the kernel is compiled before the tree is built.
 */
export function depthLimit(items: number, spareLevels: number): number {
  const balanced = Math.ceil(Math.log2(Math.max(items, 1)));
  return balanced + Math.max(0, Math.min(balanced - 1, spareLevels));
}

export function allocateForest(allocate: Allocate, capacity: number, maxDepths: number[], firstRow: number): Forest {
  const trees = maxDepths.length;
  const forest = {
    boxes: allocate(Float32Array, capacity * BOX_SIZE),
    items: allocate(Uint32Array, capacity),
    starts: allocate(Int32Array, trees + 1),
    maxDepths: allocate(Int32Array, trees),
    depths: allocate(Int32Array, trees),
    bounds: allocate(Float32Array, trees * BOX_SIZE),
    roots: allocate(Uint32Array, trees),
    nodes: allocate(Uint32Array, capacity * NODE_WORDS),
    firstRow,
    queue: allocate(Int32Array, queueWords(trees + Math.floor(capacity / MIN_TASK_ITEMS))),
  };
  forest.maxDepths.set(maxDepths);
  return forest;
}

/**
 * Builds top-down with the binned surface area heuristic (Wald 2007). It knows only boxes, so it serves triangles,
 * procedural shapes and instances. `leafLink` takes an index into `items`.
 */
export function growForest(forest: Forest, phases: Phases, leafLink: (leaf: number) => number): void {
  const { starts, roots, bounds, boxes } = forest;
  const queue = new TaskQueue(forest.queue);
  phases.share(roots.length, (tree) => {
    const [start, end] = [starts[tree], starts[tree + 1]];
    bound(bounds, tree * BOX_SIZE, boxes, start, end);
    if (end - start > 1) {
      roots[tree] = forest.firstRow + start * NODE_ROWS;
      queue.add(tree, start, end, start, 0);
    } else roots[tree] = end > start ? leafLink(start) : Link.end;
  });
  const builder = new TreeBuilder(forest, queue, leafLink);
  queue.drain(([tree, start, end, node, depth]) =>
    raiseTo(forest.depths, tree, builder.subtree(tree, start, end, node, depth)),
  );
}

function bound(to: Float32Array, at: number, boxes: Float32Array, start: number, end: number): void {
  clearBox(to, at);
  for (let i = start; i < end; i++) growBox(to, at, boxes, i * BOX_SIZE);
}

const binBoxes = new Float32Array(3 * MAX_BINS * BOX_SIZE);
const binCounts = new Int32Array(3 * MAX_BINS);
/** The cost of all that lies above each bin, and of all up to and including it. */
const costsAbove = new Float64Array(MAX_BINS);
const costsBelow = new Float64Array(MAX_BINS);
/** By axis, what maps the sum of a box's minimum and maximum to its bin. */
const binStart = new Float64Array(3);
const binScale = new Float64Array(3);
const childBoxes = new Float32Array(2 * BOX_SIZE);

class TreeBuilder {
  constructor(
    private readonly forest: Forest,
    private readonly queue: TaskQueue,
    private readonly leafLink: (leaf: number) => number,
  ) {}

  /** Builds over two items or more, and returns the depth of the deepest leaf that it did not hand on. */
  subtree(tree: number, start: number, end: number, node: number, depth: number): number {
    const { boxes, items, nodes, firstRow, maxDepths } = this.forest;
    const largestChild = 1 << Math.min(maxDepths[tree] - depth - 1, 30);
    let middle = end - start > 2 ? splitByArea(boxes, items, start, end, largestChild) : -1;
    if (middle < 0) {
      middle = (start + end) >>> 1;
      bound(childBoxes, 0, boxes, start, middle);
      bound(childBoxes, BOX_SIZE, boxes, middle, end);
    }
    const at = node * NODE_WORDS;
    const left = middle - start;
    const right = end - middle;
    packBoxes(nodes, at, childBoxes);
    nodes[linkAt(at, 0)] = left > 1 ? firstRow + (node + 1) * NODE_ROWS : this.leafLink(start);
    nodes[linkAt(at, 1)] = right > 1 ? firstRow + (node + left) * NODE_ROWS : this.leafLink(middle);

    const isShared = Math.min(left, right) >= MIN_TASK_ITEMS;
    if (isShared) this.queue.add(tree, middle, end, node + left, depth + 1);
    return Math.max(
      left > 1 ? this.subtree(tree, start, middle, node + 1, depth + 1) : depth + 1,
      right > 1 && !isShared ? this.subtree(tree, middle, end, node + left, depth + 1) : 0,
    );
  }
}

/** Partitions the range at its cheapest plane and writes `childBoxes`. Returns -1 if no plane will do. */
function splitByArea(boxes: Float32Array, items: Uint32Array, start: number, end: number, largest: number): number {
  const count = end - start;
  const bins = Math.min(MAX_BINS, 3 + (count >> 1));
  spreadBins(boxes, start, end, bins);
  fillBins(boxes, start, end, bins);

  let bestCost = Number.POSITIVE_INFINITY;
  let bestAxis = -1;
  let bestBin = 0;
  for (let axis = 0; axis < 3; axis++) {
    if (binScale[axis] === 0) continue;
    const first = axis * bins;
    sweep(costsAbove, first, bins - 1, 0, -1);
    sweep(costsBelow, first, 0, bins - 1, 1);
    for (let bin = 0, below = 0; bin < bins - 1; bin++) {
      below += binCounts[first + bin];
      const cost = costsBelow[bin] + costsAbove[bin + 1];
      if (cost < bestCost && below <= largest && count - below <= largest) {
        bestCost = cost;
        bestAxis = axis;
        bestBin = bin;
      }
    }
  }
  if (bestAxis < 0) return -1;

  const first = bestAxis * bins;
  bound(childBoxes, 0, binBoxes, first, first + bestBin + 1);
  bound(childBoxes, BOX_SIZE, binBoxes, first + bestBin + 1, first + bins);
  return partition(boxes, items, start, end, bestAxis, bestBin);
}

// Nearly all of a build is spent in the four functions below, so they keep boxes in locals.

/** Lays each axis's bins over the range of the boxes' centres, so that the first and the last are never empty. */
function spreadBins(boxes: Float32Array, start: number, end: number, bins: number): void {
  let lowX = Number.POSITIVE_INFINITY;
  let lowY = lowX;
  let lowZ = lowX;
  let highX = Number.NEGATIVE_INFINITY;
  let highY = highX;
  let highZ = highX;
  for (let at = start * BOX_SIZE; at < end * BOX_SIZE; at += BOX_SIZE) {
    const x = boxes[at] + boxes[at + 3];
    const y = boxes[at + 1] + boxes[at + 4];
    const z = boxes[at + 2] + boxes[at + 5];
    if (x < lowX) lowX = x;
    if (y < lowY) lowY = y;
    if (z < lowZ) lowZ = z;
    if (x > highX) highX = x;
    if (y > highY) highY = y;
    if (z > highZ) highZ = z;
  }
  const span = bins * 0.9999;
  binStart[0] = lowX;
  binStart[1] = lowY;
  binStart[2] = lowZ;
  binScale[0] = highX > lowX ? span / (highX - lowX) : 0;
  binScale[1] = highY > lowY ? span / (highY - lowY) : 0;
  binScale[2] = highZ > lowZ ? span / (highZ - lowZ) : 0;
}

function fillBins(boxes: Float32Array, start: number, end: number, bins: number): void {
  for (let bin = 0; bin < 3 * bins; bin++) {
    binCounts[bin] = 0;
    clearBox(binBoxes, bin * BOX_SIZE);
  }
  for (let from = start * BOX_SIZE; from < end * BOX_SIZE; from += BOX_SIZE) {
    const lowX = boxes[from];
    const lowY = boxes[from + 1];
    const lowZ = boxes[from + 2];
    const highX = boxes[from + 3];
    const highY = boxes[from + 4];
    const highZ = boxes[from + 5];
    for (let axis = 0; axis < 3; axis++) {
      const centre = axis === 0 ? lowX + highX : axis === 1 ? lowY + highY : lowZ + highZ;
      const bin = axis * bins + (((centre - binStart[axis]) * binScale[axis]) | 0);
      const at = bin * BOX_SIZE;
      binCounts[bin]++;
      if (lowX < binBoxes[at]) binBoxes[at] = lowX;
      if (lowY < binBoxes[at + 1]) binBoxes[at + 1] = lowY;
      if (lowZ < binBoxes[at + 2]) binBoxes[at + 2] = lowZ;
      if (highX > binBoxes[at + 3]) binBoxes[at + 3] = highX;
      if (highY > binBoxes[at + 4]) binBoxes[at + 4] = highY;
      if (highZ > binBoxes[at + 5]) binBoxes[at + 5] = highZ;
    }
  }
}

/** Writes, for each of an axis's bins, the count times the area of all the bins from `from` to it. */
function sweep(costs: Float64Array, first: number, from: number, to: number, step: number): void {
  let lowX = Number.POSITIVE_INFINITY;
  let lowY = lowX;
  let lowZ = lowX;
  let highX = Number.NEGATIVE_INFINITY;
  let highY = highX;
  let highZ = highX;
  for (let bin = from, count = 0; bin !== to; bin += step) {
    const at = (first + bin) * BOX_SIZE;
    count += binCounts[first + bin];
    if (binBoxes[at] < lowX) lowX = binBoxes[at];
    if (binBoxes[at + 1] < lowY) lowY = binBoxes[at + 1];
    if (binBoxes[at + 2] < lowZ) lowZ = binBoxes[at + 2];
    if (binBoxes[at + 3] > highX) highX = binBoxes[at + 3];
    if (binBoxes[at + 4] > highY) highY = binBoxes[at + 4];
    if (binBoxes[at + 5] > highZ) highZ = binBoxes[at + 5];
    costs[bin] = count * ((highX - lowX) * (highY - lowY + highZ - lowZ) + (highY - lowY) * (highZ - lowZ));
  }
}

function partition(
  boxes: Float32Array,
  items: Uint32Array,
  start: number,
  end: number,
  axis: number,
  lastLeftBin: number,
): number {
  const from = binStart[axis];
  const scale = binScale[axis];
  const isLeft = (item: number): boolean =>
    (boxes[item * BOX_SIZE + axis] + boxes[item * BOX_SIZE + axis + 3] - from) * scale < lastLeftBin + 1;
  for (let left = start, right = end - 1; ; left++, right--) {
    while (isLeft(left)) left++;
    while (!isLeft(right)) right--;
    if (left > right) return left;
    for (let i = 0; i < BOX_SIZE; i++) {
      const value = boxes[left * BOX_SIZE + i];
      boxes[left * BOX_SIZE + i] = boxes[right * BOX_SIZE + i];
      boxes[right * BOX_SIZE + i] = value;
    }
    const item = items[left];
    items[left] = items[right];
    items[right] = item;
  }
}
