import { BOX_SIZE, clearBox, copyBox, growBox, halfArea } from './boxes.ts';

/** A binary tree with one item a leaf. Node 0 is the root, unless there is only one item and so no node. */
export interface Tree {
  /** Two a node: a node's index, or the complement (~) of an index into `order`. */
  children: Int32Array;
  /** Two boxes a node: its children's. */
  childBoxes: Float32Array;
  /** The items, from the leftmost leaf to the rightmost. */
  order: Uint32Array;
  bounds: Float32Array;
  /** The most nodes above any leaf. */
  depth: number;
}

const MAX_BINS = 32;
/** How much deeper than a balanced tree ours may grow. The traversal stack has to hold the deepest path. */
const SPARE_LEVELS = 12;

/**
 * Builds top-down with the binned surface area heuristic (Wald 2007). It knows only boxes, so it serves triangles,
 * procedural shapes and instances. `boxes` must be finite, and is left in the order of the leaves.
 */
export function buildTree(boxes: Float32Array): Tree {
  return new TreeBuilder(boxes).build();
}

class TreeBuilder {
  private readonly tree: Tree;
  private readonly maxDepth: number;
  private nodeCount = 0;
  private readonly binBoxes = new Float32Array(3 * MAX_BINS * BOX_SIZE);
  private readonly binCounts = new Int32Array(3 * MAX_BINS);
  private readonly costsAbove = new Float64Array(MAX_BINS);
  private readonly sweptBox = new Float32Array(BOX_SIZE);
  /** By axis, what maps the sum of a box's minimum and maximum to its bin. */
  private readonly binStart = new Float64Array(3);
  private readonly binScale = new Float64Array(3);

  constructor(private readonly boxes: Float32Array) {
    const count = boxes.length / BOX_SIZE;
    const nodes = Math.max(count - 1, 0);
    this.maxDepth = Math.ceil(Math.log2(count)) + SPARE_LEVELS;
    this.tree = {
      children: new Int32Array(2 * nodes),
      childBoxes: new Float32Array(2 * nodes * BOX_SIZE),
      order: new Uint32Array(count).map((_, i) => i),
      bounds: new Float32Array(BOX_SIZE),
      depth: 0,
    };
  }

  build(): Tree {
    const count = this.tree.order.length;
    this.bound(this.tree.bounds, 0, 0, count);
    if (count > 1) this.subtree(0, count, 0);
    return this.tree;
  }

  private subtree(start: number, end: number, depth: number): number {
    if (end - start === 1) {
      this.tree.depth = Math.max(this.tree.depth, depth);
      return ~start;
    }
    const node = this.nodeCount++;
    const { children, childBoxes } = this.tree;
    const at = 2 * node * BOX_SIZE;
    const largestChild = 2 ** Math.min(this.maxDepth - depth - 1, 30);
    let middle = end - start > 2 ? this.splitByArea(start, end, largestChild, at) : -1;
    if (middle < 0) {
      middle = (start + end) >>> 1;
      this.bound(childBoxes, at, start, middle);
      this.bound(childBoxes, at + BOX_SIZE, middle, end);
    }
    children[2 * node] = this.subtree(start, middle, depth + 1);
    children[2 * node + 1] = this.subtree(middle, end, depth + 1);
    return node;
  }

  private bound(to: Float32Array, at: number, start: number, end: number): void {
    clearBox(to, at);
    for (let i = start; i < end; i++) growBox(to, at, this.boxes, i * BOX_SIZE);
  }

  /** Partitions the range at its cheapest plane and writes both child boxes. Returns -1 if no plane will do. */
  private splitByArea(start: number, end: number, largestChild: number, childAt: number): number {
    const { binBoxes, binCounts, costsAbove, sweptBox } = this;
    const count = end - start;
    const bins = Math.min(MAX_BINS, 3 + (count >> 1));
    this.fillBins(start, end, bins);

    let [bestCost, bestAxis, bestBin] = [Number.POSITIVE_INFINITY, -1, 0];
    for (let axis = 0; axis < 3; axis++) {
      const first = axis * bins;
      clearBox(sweptBox, 0);
      for (let bin = bins - 1, above = 0; bin > 0; bin--) {
        above += binCounts[first + bin];
        growBox(sweptBox, 0, binBoxes, (first + bin) * BOX_SIZE);
        costsAbove[bin] = above * halfArea(sweptBox, 0);
      }
      clearBox(sweptBox, 0);
      for (let bin = 0, below = 0; bin < bins - 1; bin++) {
        if (binCounts[first + bin] === 0) continue;
        below += binCounts[first + bin];
        if (below === count || below > largestChild) break;
        growBox(sweptBox, 0, binBoxes, (first + bin) * BOX_SIZE);
        const cost = below * halfArea(sweptBox, 0) + costsAbove[bin + 1];
        if (cost < bestCost && count - below <= largestChild) {
          bestCost = cost;
          bestAxis = axis;
          bestBin = bin;
        }
      }
    }
    if (bestAxis < 0) return -1;

    const { childBoxes } = this.tree;
    clearBox(childBoxes, childAt);
    clearBox(childBoxes, childAt + BOX_SIZE);
    for (let bin = 0; bin < bins; bin++) {
      growBox(childBoxes, bin <= bestBin ? childAt : childAt + BOX_SIZE, binBoxes, (bestAxis * bins + bin) * BOX_SIZE);
    }
    return this.partition(start, end, bestAxis, bestBin);
  }

  // Most of a build is spent here, so each box is read once, into locals.
  private fillBins(start: number, end: number, bins: number): void {
    const { boxes, binBoxes, binCounts, binStart, binScale } = this;
    this.spreadBins(start, end, bins);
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

  /** Lays each axis's bins over the range of the boxes' centres. */
  private spreadBins(start: number, end: number, bins: number): void {
    const { boxes } = this;
    for (let axis = 0; axis < 3; axis++) {
      let low = Number.POSITIVE_INFINITY;
      let high = Number.NEGATIVE_INFINITY;
      for (let at = start * BOX_SIZE + axis; at < end * BOX_SIZE; at += BOX_SIZE) {
        const centre = boxes[at] + boxes[at + 3];
        if (centre < low) low = centre;
        if (centre > high) high = centre;
      }
      this.binStart[axis] = low;
      this.binScale[axis] = high > low ? (bins * 0.9999) / (high - low) : 0;
    }
  }

  private binOf(item: number, axis: number): number {
    const at = item * BOX_SIZE + axis;
    return ((this.boxes[at] + this.boxes[at + 3] - this.binStart[axis]) * this.binScale[axis]) | 0;
  }

  // Boxes move with their items, so that every later pass reads memory in order.
  private partition(start: number, end: number, axis: number, lastLeftBin: number): number {
    const { boxes, sweptBox: spare } = this;
    const { order } = this.tree;
    let left = start;
    let right = end - 1;
    for (;;) {
      while (this.binOf(left, axis) <= lastLeftBin) left++;
      while (this.binOf(right, axis) > lastLeftBin) right--;
      if (left > right) return left;
      copyBox(spare, 0, boxes, left * BOX_SIZE);
      copyBox(boxes, left * BOX_SIZE, boxes, right * BOX_SIZE);
      copyBox(boxes, right * BOX_SIZE, spare, 0);
      const item = order[left];
      order[left] = order[right];
      order[right] = item;
    }
  }
}
