/** The part of a build that threads share. It is all that they import. */
import { BOX_SIZE } from './boxes.ts';
import { type Forest, growForest } from './build-tree.ts';
import { LEAF_ROWS, LEAF_WORDS, Link, ROW_WORDS } from './node-format.ts';
import { nextCorner, Pairer, previousCorner, triangleOf } from './pair-triangles.ts';
import { Phases } from './teamwork.ts';

export const ChunkKind = { triangles: 0, deformingTriangles: 1, boxes: 2 } as const;

/** The columns of `chunks`. A chunk is a stretch of one geometry's primitives, which is paired on its own. */
export const Chunk = { kind: 0, positions: 1, first: 2, count: 3, start: 4, pairs: 5, size: 6 } as const;
/** The columns of `runs`. A run is one use of a chunk; they are in the order of their trees. */
export const Run = { chunk: 0, surface: 1, tree: 2, firstItem: 3, size: 4 } as const;

export interface Primitives {
  /** Of every geometry, end to end. `Chunk.start` counts the primitives before a chunk in `indices` and `pairs`. */
  positions: Float32Array;
  indices: Uint32Array;
  pairs: Int32Array;
  chunks: Int32Array;
  largestChunk: number;
  runs: Int32Array;
  /** Three rows of four for each run. */
  transforms: Float64Array;
  runOfItem: Int32Array;
  leaves: Uint32Array;
}

/** Without primitives, the forest's items are ready, and are the links that its leaves get. */
export interface BuildJob {
  phases: Int32Array;
  forest: Forest;
  primitives?: Primitives;
}

/** Past this, products in the triangle test overflow. */
const MAX_COORDINATE = 2 ** 60;

/** Any number of threads may call this on the same job, with the same result. It is complete when one returns. */
export function workOn({ phases: counters, forest, primitives }: BuildJob): void {
  const phases = new Phases(counters);
  if (!primitives) {
    growForest(forest, phases, (leaf) => forest.items[leaf]);
    return;
  }
  const maker = new LeafMaker(primitives, forest);
  phases.share(primitives.chunks.length / Chunk.size, (chunk) => maker.pair(chunk * Chunk.size));
  phases.share(1, () => maker.numberItems());
  phases.share(primitives.runs.length / Run.size, (run) => maker.boundItems(run));
  growForest(forest, phases, (leaf) => maker.link(leaf));
  phases.share(forest.starts[forest.roots.length], (leaf) => maker.write(leaf));
}

const corners = new Float32Array(3 * ROW_WORDS);
const cornerBits = new Uint32Array(corners.buffer);

class LeafMaker {
  private readonly pairer: Pairer;

  constructor(
    private readonly primitives: Primitives,
    private readonly forest: Forest,
  ) {
    this.pairer = new Pairer(primitives.largestChunk);
  }

  pair(chunk: number): void {
    const { chunks } = this.primitives;
    const [kind, start, count] = [Chunk.kind, Chunk.start, Chunk.count].map((column) => chunks[chunk + column]);
    const positions = this.primitives.positions.subarray(chunks[chunk + Chunk.positions]);
    const pairs = this.primitives.pairs.subarray(2 * start);
    if (kind !== ChunkKind.boxes) {
      const indices = this.primitives.indices.subarray(3 * start, 3 * (start + count));
      chunks[chunk + Chunk.pairs] = this.pairer.pair(positions, indices, kind === ChunkKind.deformingTriangles, pairs);
      return;
    }
    let kept = 0;
    for (let box = 0; box < count; box++) {
      pairs[2 * kept] = pairs[2 * kept + 1] = 3 * box;
      if (this.placeBox(chunk, box)) kept++;
    }
    chunks[chunk + Chunk.pairs] = kept;
  }

  numberItems(): void {
    const { chunks, runs } = this.primitives;
    const { starts } = this.forest;
    let items = 0;
    for (let run = 0; run < runs.length; run += Run.size) {
      runs[run + Run.firstItem] = items;
      items += chunks[runs[run + Run.chunk] + Chunk.pairs];
      starts[runs[run + Run.tree] + 1] = items;
    }
    for (let tree = 1; tree < starts.length; tree++) starts[tree] = Math.max(starts[tree], starts[tree - 1]);
  }

  boundItems(run: number): void {
    const { chunks, runs, runOfItem } = this.primitives;
    const { boxes, items } = this.forest;
    const first = runs[run * Run.size + Run.firstItem];
    const end = first + chunks[runs[run * Run.size + Run.chunk] + Chunk.pairs];
    for (let item = first; item < end; item++) {
      items[item] = item;
      runOfItem[item] = run;
      this.place(item);
      for (let axis = 0, at = 0; axis < 3; axis++, at += ROW_WORDS) {
        boxes[item * BOX_SIZE + axis] = Math.min(corners[at], corners[at + 1], corners[at + 2], corners[at + 3]);
        boxes[item * BOX_SIZE + 3 + axis] = Math.max(corners[at], corners[at + 1], corners[at + 2], corners[at + 3]);
      }
    }
  }

  link(leaf: number): number {
    const { chunks, runs, runOfItem } = this.primitives;
    const chunk = runs[runOfItem[this.forest.items[leaf]] * Run.size + Run.chunk];
    return (chunks[chunk + Chunk.kind] === ChunkKind.boxes ? Link.box : Link.pair) + leaf * LEAF_ROWS;
  }

  write(leaf: number): void {
    const { chunks, runs, runOfItem, pairs, leaves } = this.primitives;
    const item = this.forest.items[leaf];
    const run = runOfItem[item] * Run.size;
    const first = chunks[runs[run + Run.chunk] + Chunk.first];
    const pair = this.place(item);
    let at = leaf * LEAF_WORDS;
    for (let word = 0; word < cornerBits.length; word++) leaves[at++] = cornerBits[word];
    leaves[at] = runs[run + Run.surface];
    leaves[at + 1] = first + triangleOf(pairs[pair]);
    leaves[at + 2] = first + triangleOf(pairs[pair + 1]);
    leaves[at + 3] = (pairs[pair] % 3) | ((pairs[pair + 1] % 3) << 2);
  }

  /** Writes an item's `corners`, and returns where it is in `pairs`. */
  private place(item: number): number {
    const { chunks, runs, runOfItem, pairs, indices, positions, transforms: m } = this.primitives;
    const run = runOfItem[item];
    const chunk = runs[run * Run.size + Run.chunk];
    const start = chunks[chunk + Chunk.start];
    const pair = 2 * (start + item - runs[run * Run.size + Run.firstItem]);
    const a = pairs[pair];
    if (chunks[chunk + Chunk.kind] === ChunkKind.boxes) {
      this.placeBox(chunk, triangleOf(a));
      return pair;
    }
    for (let column = 0; column < 4; column++) {
      const corner =
        column === 0 ? a : column === 1 ? nextCorner(a) : column === 2 ? previousCorner(a) : pairs[pair + 1];
      const from = chunks[chunk + Chunk.positions] + 3 * indices[3 * start + corner];
      const x = positions[from];
      const y = positions[from + 1];
      const z = positions[from + 2];
      for (let row = 0, at = 12 * run; row < 3 * ROW_WORDS; row += ROW_WORDS, at += 4)
        corners[row + column] = m[at] * x + m[at + 1] * y + m[at + 2] * z + m[at + 3];
    }
    // No ray hits a point.
    if (!areCornersUsable()) corners.fill(0);
    return pair;
  }

  private placeBox(chunk: number, box: number): boolean {
    const { chunks, positions } = this.primitives;
    const from = chunks[chunk + Chunk.positions] + (chunks[chunk + Chunk.first] + box) * BOX_SIZE;
    for (let axis = 0, at = 0; axis < 3; axis++, at += ROW_WORDS) {
      const [low, high] = [positions[from + axis], positions[from + 3 + axis]];
      // An inverted box collapses to its centre.
      corners[at] = corners[at + 2] = Math.min(low, (low + high) / 2);
      corners[at + 1] = corners[at + 3] = Math.max(high, (low + high) / 2);
    }
    return areCornersUsable();
  }
}

function areCornersUsable(): boolean {
  for (let i = 0; i < corners.length; i++) if (!(Math.abs(corners[i]) < MAX_COORDINATE)) return false;
  return true;
}
