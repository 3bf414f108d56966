import type { TriangleGeometry } from '../scene/scene.ts';
import { BOX_SIZE, halfArea, unionHalfArea } from './boxes.ts';

/** A corner is an index into `indices`. It also names the edge that it faces. */
export const NO_CORNER = -1;

/** A pair's box may have at most this share of its two triangles' box areas. The best pairs are made first. */
const AREA_LIMITS = [0.55, 0.7, 1];
/** Bounds the search round a vertex that thousands of triangles share. */
const MAX_EDGES_SEARCHED = 24;

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);
export const triangleOf = (corner: number): number => (corner / 3) | 0;

/**
 * Groups triangles that share an edge in twos, which halves the tree and the loads at its leaves. Gives two corners a
 * pair, those facing the shared edge; a lone triangle's second is NO_CORNER. Triangles that no ray can hit (no area,
 * or not finite) are left out.
 */
export function pairTriangles(geometry: TriangleGeometry): Int32Array {
  const count = geometry.indices.length / 3;
  const boxes = new Float32Array(count * BOX_SIZE);
  const free = new Uint8Array(count).map((_, triangle) => Number(boundTriangle(geometry, triangle, boxes)));
  const opposites = findOpposites(geometry);
  const pairs = new Int32Array(2 * count);
  let length = 0;

  for (const limit of AREA_LIMITS) {
    for (let triangle = 0; triangle < count; triangle++) {
      if (!free[triangle]) continue;
      const at = triangle * BOX_SIZE;
      let best = NO_CORNER;
      let bestShare = limit;
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        if (opposites[corner] === NO_CORNER) continue;
        const other = triangleOf(opposites[corner]);
        if (!free[other]) continue;
        const otherAt = other * BOX_SIZE;
        const share = unionHalfArea(boxes, at, otherAt) / (halfArea(boxes, at) + halfArea(boxes, otherAt));
        if (share < bestShare) {
          best = corner;
          bestShare = share;
        }
      }
      if (best === NO_CORNER) continue;
      free[triangle] = free[triangleOf(opposites[best])] = 0;
      pairs[length++] = best;
      pairs[length++] = opposites[best];
    }
  }
  for (let triangle = 0; triangle < count; triangle++) {
    if (!free[triangle]) continue;
    pairs[length++] = 3 * triangle;
    pairs[length++] = NO_CORNER;
  }
  return pairs.slice(0, length);
}

/** Writes the triangle's box, and tells whether it can be hit. */
function boundTriangle({ positions, indices }: TriangleGeometry, triangle: number, boxes: Float32Array): boolean {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  let area = 0;
  for (let x = 0; x < 3; x++) {
    boxes[triangle * BOX_SIZE + x] = Math.min(positions[a + x], positions[b + x], positions[c + x]);
    boxes[triangle * BOX_SIZE + 3 + x] = Math.max(positions[a + x], positions[b + x], positions[c + x]);
    const y = (x + 1) % 3;
    area += Math.abs(
      (positions[b + x] - positions[a + x]) * (positions[c + y] - positions[a + y]) -
        (positions[b + y] - positions[a + y]) * (positions[c + x] - positions[a + x]),
    );
  }
  return area > 0 && Number.isFinite(area);
}

/** For each corner, the corner across its edge in a neighbour of the same winding. */
function findOpposites({ positions, indices }: TriangleGeometry): Int32Array {
  const welded = weld(positions);
  const vertices = indices.map((index) => welded[index]);
  // The edges seen so far that have no neighbour yet, as a list for each starting vertex.
  const firstEdge = new Int32Array(welded.length).fill(NO_CORNER);
  const nextEdge = new Int32Array(indices.length);
  const opposites = new Int32Array(indices.length).fill(NO_CORNER);
  for (let corner = 0; corner < indices.length; corner++) {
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
  return opposites;
}

/** Maps each vertex to the first with the same position: flat shading and UV seams split vertices, not surfaces. */
function weld(positions: Float32Array): Uint32Array {
  const count = positions.length / 3;
  const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  const shift = Math.clz32(2 * count + 1);
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  return new Uint32Array(count).map((_, vertex) => {
    const [x, y, z] = [bits[3 * vertex], bits[3 * vertex + 1], bits[3 * vertex + 2]];
    for (let slot = mix(mix(mix(x) ^ y) ^ z) >>> shift; ; slot = (slot + 1) & (slots.length - 1)) {
      const other = slots[slot];
      if (other < 0) {
        slots[slot] = vertex;
        return vertex;
      }
      if (bits[3 * other] === x && bits[3 * other + 1] === y && bits[3 * other + 2] === z) return other;
    }
  });
}

const mix = (word: number): number => Math.imul(word ^ (word >>> 15), 0x9e3779b1);
