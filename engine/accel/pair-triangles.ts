import { BOX_SIZE, halfArea, unionHalfArea } from './boxes.ts';

/** A corner is an index into a geometry's indices. It also names the edge that it faces. */
const NO_CORNER = -1;

/** A pair's box may have at most this share of its two triangles' box areas. The best pairs are made first. */
const AREA_LIMITS = [0.55, 0.7, 1];
/** Bounds the search round a vertex that thousands of triangles share. */
const MAX_EDGES_SEARCHED = 24;

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);
export const triangleOf = (corner: number): number => (corner / 3) | 0;

/** Groups triangles that share an edge in twos, which halves the tree and the loads at its leaves. */
export class Pairer {
  private readonly boxes: Float32Array;
  private readonly free: Uint8Array;
  /** For each corner, the first that is at the same vertex, and the one across its edge. */
  private readonly vertices: Int32Array;
  private readonly opposites: Int32Array;
  /** The edges seen so far that have no neighbour yet, as a list for each starting vertex. */
  private readonly firstEdge: Int32Array;
  private readonly nextEdge: Int32Array;
  private readonly slots: Int32Array;

  constructor(maxTriangles: number) {
    this.boxes = new Float32Array(maxTriangles * BOX_SIZE);
    this.free = new Uint8Array(maxTriangles);
    [this.vertices, this.opposites, this.firstEdge, this.nextEdge] = [0, 1, 2, 3].map(
      () => new Int32Array(3 * maxTriangles),
    );
    this.slots = new Int32Array(2 ** slotBits(3 * maxTriangles));
  }

  /**
   * Writes two corners a pair, those facing the shared edge, and returns how many pairs there are. A lone triangle has
   * its first two. Triangles that no ray can hit are left out. If they deform, those with no area may yet open, and
   * vertices at one place may part.
   */
  pair(positions: Float32Array, indices: Uint32Array, deforms: boolean, pairs: Int32Array): number {
    const { boxes, free, opposites } = this;
    const count = indices.length / 3;
    for (let triangle = 0; triangle < count; triangle++) {
      const area = boundTriangle(positions, indices, triangle, boxes);
      free[triangle] = Number((area > 0 || deforms) && Number.isFinite(area));
    }
    this.weld(positions, indices, deforms);
    this.findOpposites(indices.length);

    let length = 0;
    for (const limit of AREA_LIMITS) {
      for (let triangle = 0; triangle < count; triangle++) {
        const best = free[triangle] ? this.bestCorner(triangle, limit) : NO_CORNER;
        if (best === NO_CORNER) continue;
        free[triangle] = free[triangleOf(opposites[best])] = 0;
        pairs[length++] = best;
        pairs[length++] = opposites[best];
      }
    }
    for (let triangle = 0; triangle < count; triangle++) {
      if (!free[triangle]) continue;
      pairs[length++] = 3 * triangle;
      pairs[length++] = 3 * triangle + 1;
    }
    return length / 2;
  }

  private bestCorner(triangle: number, limit: number): number {
    const { boxes, free, opposites } = this;
    const at = triangle * BOX_SIZE;
    let best = NO_CORNER;
    let bestShare = limit;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const other = triangleOf(opposites[corner]);
      if (opposites[corner] === NO_CORNER || other === triangle || !free[other]) continue;
      const otherAt = other * BOX_SIZE;
      const share = unionHalfArea(boxes, at, otherAt) / (halfArea(boxes, at) + halfArea(boxes, otherAt));
      if (share < bestShare) {
        best = corner;
        bestShare = share;
      }
    }
    return best;
  }

  /** Flat shading and UV seams split vertices, not surfaces, so vertices are told apart by position. */
  private weld(positions: Float32Array, indices: Uint32Array, byIndex: boolean): void {
    const { slots, vertices } = this;
    const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
    const shift = 32 - slotBits(indices.length);
    const lastSlot = -1 >>> shift;
    slots.fill(NO_CORNER, 0, lastSlot + 1);
    for (let corner = 0; corner < indices.length; corner++) {
      const at = 3 * indices[corner];
      let slot = mix(byIndex ? at : mix(mix(bits[at]) ^ bits[at + 1]) ^ bits[at + 2]) >>> shift;
      for (; slots[slot] !== NO_CORNER; slot = (slot + 1) & lastSlot) {
        const other = 3 * indices[slots[slot]];
        if (other === at) break;
        if (
          !byIndex &&
          bits[other] === bits[at] &&
          bits[other + 1] === bits[at + 1] &&
          bits[other + 2] === bits[at + 2]
        )
          break;
      }
      if (slots[slot] === NO_CORNER) slots[slot] = corner;
      vertices[corner] = slots[slot];
    }
  }

  /** Only neighbours of the same winding count. */
  private findOpposites(corners: number): void {
    const { vertices, opposites, firstEdge, nextEdge } = this;
    firstEdge.fill(NO_CORNER, 0, corners);
    opposites.fill(NO_CORNER, 0, corners);
    for (let corner = 0; corner < corners; corner++) {
      const from = vertices[nextCorner(corner)];
      const to = vertices[previousCorner(corner)];
      for (let edge = firstEdge[to], n = 0; edge !== NO_CORNER && n < MAX_EDGES_SEARCHED; edge = nextEdge[edge], n++) {
        if (opposites[edge] !== NO_CORNER || vertices[previousCorner(edge)] !== from) continue;
        opposites[edge] = corner;
        opposites[corner] = edge;
        break;
      }
      if (opposites[corner] !== NO_CORNER) continue;
      nextEdge[corner] = firstEdge[from];
      firstEdge[from] = corner;
    }
  }
}

/** Writes the triangle's box, and returns a measure of its area. */
function boundTriangle(positions: Float32Array, indices: Uint32Array, triangle: number, boxes: Float32Array): number {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  let area = 0;
  for (let x = 0; x < 3; x++) {
    boxes[triangle * BOX_SIZE + x] = Math.min(positions[a + x], positions[b + x], positions[c + x]);
    boxes[triangle * BOX_SIZE + 3 + x] = Math.max(positions[a + x], positions[b + x], positions[c + x]);
    const y = x === 2 ? 0 : x + 1;
    area += Math.abs(
      (positions[b + x] - positions[a + x]) * (positions[c + y] - positions[a + y]) -
        (positions[b + y] - positions[a + y]) * (positions[c + x] - positions[a + x]),
    );
  }
  return area;
}

/** The hash table is at most two thirds full. */
const slotBits = (corners: number): number => 32 - Math.clz32(1.5 * corners + 1);

const mix = (word: number): number => Math.imul(word ^ (word >>> 15), 0x9e3779b1);
