import type { BoxGeometry, Geometry, Matrix, TriangleGeometry } from '../scene/scene.ts';
import { BOX_SIZE } from './boxes.ts';
import { buildTree } from './build-tree.ts';
import { Link, type PackedTree, packTree, ROW_WORDS } from './node-format.ts';
import { NO_CORNER, nextCorner, pairTriangles, previousCorner, triangleOf } from './pair-triangles.ts';

/** One geometry's place in a bottom-level tree. Only triangles take a transform. */
export interface Part {
  geometry: Geometry;
  transform?: Matrix;
}

export interface BottomLevel extends PackedTree {
  leaves: Uint32Array;
  bounds: Float32Array;
  depth: number;
}

/**
 * A leaf is four rows. A pair's first three hold the x, y and z of the corners a, b, c and d, so that a ray can load
 * them in its own axis order; its triangles are (a, b, c) and (d, c, b), and a lone one has d = b. A box holds its
 * minimum and maximum in the first two columns. The last row is the part's index, each triangle's primitive index, and
 * which of each triangle's own corners a and d are, two bits each.
 */
const LEAF_ROWS = 4;
const LEAF_WORDS = LEAF_ROWS * ROW_WORDS;
const IDS = 3 * ROW_WORDS;
export const LEAF_BYTES = 4 * LEAF_WORDS;

/** Past this, products in the triangle test overflow. */
const MAX_COORDINATE = 2 ** 60;
const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Builds one tree over all the parts, to lie at the given rows of the node and triangle buffers. */
export function buildBottomLevel(parts: readonly Part[], firstNodeRow: number, firstLeafRow: number): BottomLevel {
  const pairs = new Map<Geometry, Int32Array>();
  let capacity = 0;
  for (const { geometry } of parts) {
    if (geometry.kind === 'triangles' && !pairs.has(geometry)) pairs.set(geometry, pairTriangles(geometry));
    capacity += geometry.kind === 'boxes' ? geometry.boxes.length / BOX_SIZE : (pairs.get(geometry)?.length ?? 0) / 2;
  }

  const list = new LeafList(capacity);
  parts.forEach(({ geometry, transform }, part) => {
    if (geometry.kind === 'boxes') list.addBoxes(geometry, part);
    else list.addPairs(geometry, pairs.get(geometry) as Int32Array, transform ?? IDENTITY, part);
  });

  const tree = buildTree(list.boxes.subarray(0, list.count * BOX_SIZE));
  const leaves = new Uint32Array(list.count * LEAF_WORDS);
  for (let leaf = 0; leaf < list.count; leaf++) {
    const from = tree.order[leaf] * LEAF_WORDS;
    for (let word = 0; word < LEAF_WORDS; word++) leaves[leaf * LEAF_WORDS + word] = list.words[from + word];
  }
  const kinds = parts.map(({ geometry }) => (geometry.kind === 'boxes' ? Link.box : Link.pair));
  const link = (leaf: number): number => kinds[leaves[leaf * LEAF_WORDS + IDS]] + firstLeafRow + leaf * LEAF_ROWS;
  return { ...packTree(tree, firstNodeRow, link), leaves, bounds: tree.bounds, depth: tree.depth };
}

class LeafList {
  count = 0;
  readonly words: Uint32Array;
  readonly boxes: Float32Array;
  private readonly floats: Float32Array;

  constructor(capacity: number) {
    this.words = new Uint32Array(capacity * LEAF_WORDS);
    this.floats = new Float32Array(this.words.buffer);
    this.boxes = new Float32Array(capacity * BOX_SIZE);
  }

  addPairs({ positions, indices }: TriangleGeometry, pairs: Int32Array, m: Matrix, part: number): void {
    const place = (column: number, corner: number): void => {
      const from = 3 * indices[corner];
      const [x, y, z] = [positions[from], positions[from + 1], positions[from + 2]];
      for (let axis = 0; axis < 3; axis++) {
        const value = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
        this.floats[this.count * LEAF_WORDS + axis * ROW_WORDS + column] = value;
      }
    };
    for (let i = 0; i < pairs.length; i += 2) {
      const a = pairs[i];
      const d = pairs[i + 1] === NO_CORNER ? nextCorner(a) : pairs[i + 1];
      place(0, a);
      place(1, nextCorner(a));
      place(2, previousCorner(a));
      place(3, d);
      this.finish(part, triangleOf(a), triangleOf(d), (a % 3) | ((d % 3) << 2));
    }
  }

  addBoxes({ boxes }: BoxGeometry, part: number): void {
    for (let box = 0; box < boxes.length / BOX_SIZE; box++) {
      for (let axis = 0; axis < 3; axis++) {
        const [low, high] = [boxes[box * BOX_SIZE + axis], boxes[box * BOX_SIZE + 3 + axis]];
        const at = this.count * LEAF_WORDS + axis * ROW_WORDS;
        // An inverted box collapses to its centre.
        this.floats[at] = this.floats[at + 2] = Math.min(low, (low + high) / 2);
        this.floats[at + 1] = this.floats[at + 3] = Math.max(high, (low + high) / 2);
      }
      this.finish(part, box, box, 0);
    }
  }

  /** Keeps the leaf whose corners were just written, unless one is not a usable number. */
  private finish(part: number, first: number, second: number, corners: number): void {
    const { floats, words, boxes, count } = this;
    for (let axis = 0; axis < 3; axis++) {
      const at = count * LEAF_WORDS + axis * ROW_WORDS;
      const low = Math.min(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
      const high = Math.max(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
      if (!(low > -MAX_COORDINATE && high < MAX_COORDINATE)) return;
      boxes[count * BOX_SIZE + axis] = low;
      boxes[count * BOX_SIZE + 3 + axis] = high;
    }
    const ids = count * LEAF_WORDS + IDS;
    words[ids] = part;
    words[ids + 1] = first;
    words[ids + 2] = second;
    words[ids + 3] = corners;
    this.count++;
  }
}
