import { BOX_SIZE } from './boxes.ts';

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
 * lose digits harmlessly, which saves a load in four. A node's children come after it.
 */
export const NODE_ROWS = 3;
export const NODE_WORDS = NODE_ROWS * ROW_WORDS;

/**
 * A leaf is four rows. A pair's first three hold the x, y and z of the corners a, b, c and d, so that a ray can load
 * them in its own axis order; its triangles are (a, b, c) and (d, c, b), and a lone one has d = b. A box holds its
 * minimum and maximum in the first two columns. The last row is the surface, each triangle's primitive index, and
 * which of each triangle's own corners a and d are, two bits each.
 */
export const LEAF_ROWS = 4;
export const LEAF_WORDS = LEAF_ROWS * ROW_WORDS;
export const LEAF_BYTES = 4 * LEAF_WORDS;

/** Covers the rounding of the box test and the triangle test, as a share of a coordinate's magnitude. */
const BOX_PADDING = 2 ** -21;

const floats = new Float32Array(2);
const bits = new Uint32Array(floats.buffer);

/** Where a node that starts at word `at` keeps the link to its left (0) or right (1) child. */
export const linkAt = (at: number, side: number): number => at + side * ROW_WORDS + 3;

/** Writes a centre, and returns the bits of the half size that covers the interval from it. */
function packAxis(nodes: Uint32Array, at: number, low: number, high: number): number {
  floats[0] = (low + high) / 2;
  floats[1] = Math.max(high - floats[0], floats[0] - low) + BOX_PADDING * Math.max(high, -low);
  nodes[at] = bits[0];
  return bits[1];
}

/** Writes the two boxes of the node at word `at`. */
export function packBoxes(nodes: Uint32Array, at: number, boxes: Float32Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const left = packAxis(nodes, at + axis, boxes[axis], boxes[3 + axis]);
    const right = packAxis(nodes, at + ROW_WORDS + axis, boxes[BOX_SIZE + axis], boxes[BOX_SIZE + 3 + axis]);
    const rightBits = (right + 0xffff) >>> 16;
    // The whole word is read as the left size, so the right one's bits count towards it.
    nodes[at + 2 * ROW_WORDS + axis] = (((left - rightBits + 0xffff) >>> 16) << 16) | rightBits;
  }
}

/** Reads back the two boxes of the node at word `at`, as rays meet them. */
export function unpackBoxes(nodes: Uint32Array, at: number, boxes: Float32Array): void {
  for (let side = 0; side < 2; side++) {
    for (let axis = 0; axis < 3; axis++) {
      bits[0] = nodes[at + side * ROW_WORDS + axis];
      bits[1] = nodes[at + 2 * ROW_WORDS + axis] << (16 * side);
      boxes[side * BOX_SIZE + axis] = floats[0] - floats[1];
      boxes[side * BOX_SIZE + 3 + axis] = floats[0] + floats[1];
    }
  }
}
