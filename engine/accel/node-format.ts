import { BOX_SIZE } from './boxes.ts';
import type { Tree } from './build-tree.ts';

/** Buffers are read in rows of four words. */
export const ROW_WORDS = 4;

/**
 * A link says what traversal visits next: its kind in the top bits, and below them a row of `nodes` or `triangles`, or
 * an instance's index. A node's kind is zero. `shaders/runtime/traversal.wgsl` reads all of this.
 */
export const Link = { box: 0x1000_0000, instance: 0x2000_0000, end: 0x4000_0000, pair: 0x8000_0000 } as const;

/**
 * A node is three rows: the left child's centre and link, the right child's, and their half sizes as 16-bit floats,
 * left above right. A centre and a size need half as many min and max operations as two corners do, and a size can
 * lose digits harmlessly, which saves a load in four.
 */
const NODE_ROWS = 3;

/** Covers the rounding of the box test and the triangle test, as a share of a coordinate's magnitude. */
const BOX_PADDING = 2 ** -21;

export interface PackedTree {
  nodes: Uint32Array;
  root: number;
}

/** Packs a tree to lie at `firstRow` of the node buffer. `leafLink` takes an index into the tree's `order`. */
export function packTree(tree: Tree, firstRow: number, leafLink: (leaf: number) => number): PackedTree {
  const { children, childBoxes, order } = tree;
  const nodes = new Uint32Array((children.length / 2) * NODE_ROWS * ROW_WORDS);
  const floats = new Float32Array(nodes.buffer);
  const link = (child: number): number => (child < 0 ? leafLink(~child) : firstRow + child * NODE_ROWS);

  /** Writes a centre, and returns the bits of the half size that covers the box from it. */
  const packAxis = (box: number, centreAt: number, spareAt: number): number => {
    const [low, high] = [childBoxes[box], childBoxes[box + 3]];
    floats[centreAt] = (low + high) / 2;
    floats[spareAt] = Math.max(high - floats[centreAt], floats[centreAt] - low) + BOX_PADDING * Math.max(high, -low);
    return nodes[spareAt];
  };

  for (let node = 0; node < children.length / 2; node++) {
    const at = node * NODE_ROWS * ROW_WORDS;
    const sizesAt = at + 2 * ROW_WORDS;
    for (let axis = 0; axis < 3; axis++) {
      const left = packAxis(2 * node * BOX_SIZE + axis, at + axis, sizesAt + axis);
      const right = packAxis((2 * node + 1) * BOX_SIZE + axis, at + ROW_WORDS + axis, sizesAt + axis);
      const rightBits = (right + 0xffff) >>> 16;
      // The whole word is read as the left size, so the right one's bits count towards it.
      nodes[sizesAt + axis] = (((left - rightBits + 0xffff) >>> 16) << 16) | rightBits;
    }
    nodes[at + 3] = link(children[2 * node]);
    nodes[at + ROW_WORDS + 3] = link(children[2 * node + 1]);
  }
  return { nodes, root: order.length === 0 ? Link.end : link(order.length === 1 ? ~0 : 0) };
}

/** Reads back the node at a row of a buffer that is held in pieces. */
export function unpackNode(
  pieces: readonly Uint32Array[],
  row: number,
): { centre: number[]; halfSize: number[]; link: number }[] {
  let [at, piece] = [row * ROW_WORDS, 0];
  while (at >= pieces[piece].length) at -= pieces[piece++].length;
  const words = pieces[piece].slice(at, at + NODE_ROWS * ROW_WORDS);
  const floats = (bits: Uint32Array): number[] => [...new Float32Array(bits.buffer)];
  const sizes = words.slice(2 * ROW_WORDS, 2 * ROW_WORDS + 3);
  return [sizes, sizes.map((word) => word << 16)].map((halfSize, side) => ({
    centre: floats(words.slice(side * ROW_WORDS, side * ROW_WORDS + 3)),
    halfSize: floats(halfSize),
    link: words[side * ROW_WORDS + 3],
  }));
}
