import { generateTangents } from 'three/examples/jsm/libs/mikktspace.module.js';
import { gather, sequence } from '../arrays.ts';

export interface TangentRequest {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
}

export interface Tangents {
  tangents: Float32Array;
  indices: Uint32Array;
  /** A vertex whose corners disagree, as on a mirror seam, is split. For each new vertex, the old one. */
  sources: Uint32Array;
}

/** MikkTSpace's time grows with the square of the corners that meet at a point. */
const MAX_CORNERS_AT_A_POINT = 4096;

/** Nothing, for a mesh that would take too long. */
export function computeTangents({ positions, normals, uvs, indices }: TangentRequest): Tangents | undefined {
  const cornerPositions = gather(positions, 3, indices);
  if (isCrowded(cornerPositions)) return undefined;
  const cornerNormals = gather(normals, 3, indices);
  for (let i = 0; i < cornerNormals.length; i += 3) {
    const length = Math.sqrt(cornerNormals[i] ** 2 + cornerNormals[i + 1] ** 2 + cornerNormals[i + 2] ** 2) || 1;
    for (let c = i; c < i + 3; c++) cornerNormals[c] /= length;
  }
  const corners = generateTangents(cornerPositions, cornerNormals, gather(uvs, 2, indices));
  for (let i = 0; i < corners.length; i++) {
    // glTF's V runs down the image, and its bitangent up.
    if (i % 4 === 3) corners[i] *= -1;
    else if (!Number.isFinite(corners[i])) corners[i] = 0;
  }
  return weld(corners, indices, positions.length / 3);
}

/** Counts by hash, with so many buckets that only equal points can fill one. */
function isCrowded(points: Float32Array): boolean {
  const bits = new Int32Array(points.buffer);
  const counts = new Uint16Array(Math.ceil(points.length / 3) | 1);
  for (let i = 0; i < bits.length; i += 3) {
    let hash = 0;
    for (let c = i; c < i + 3; c++) hash = Math.imul(hash ^ (hash >>> 15) ^ bits[c] ^ (bits[c] >>> 16), 0x9e3779b1);
    if (++counts[(hash >>> 1) % counts.length] > MAX_CORNERS_AT_A_POINT) return true;
  }
  return false;
}

function weld(corners: Float32Array, original: Uint32Array, vertexCount: number): Tangents {
  const tangents = new Float32Array((vertexCount + original.length) * 4);
  const nextCopy = new Uint32Array(vertexCount + original.length);
  const indices = new Uint32Array(original.length);
  const sources = sequence(nextCopy.length);
  let count = vertexCount;
  const suits = (at: number, from: number) =>
    // The sign is 0 until a corner has taken the vertex.
    tangents[at + 3] === 0 ||
    (tangents[at] === corners[from] &&
      tangents[at + 1] === corners[from + 1] &&
      tangents[at + 2] === corners[from + 2] &&
      tangents[at + 3] === corners[from + 3]);
  for (let corner = 0; corner < original.length; corner++) {
    let vertex = original[corner];
    while (!suits(vertex * 4, corner * 4)) {
      nextCopy[vertex] ||= count++;
      vertex = nextCopy[vertex];
      sources[vertex] = original[corner];
    }
    for (let c = 0; c < 4; c++) tangents[vertex * 4 + c] = corners[corner * 4 + c];
    indices[corner] = vertex;
  }
  return { tangents: tangents.slice(0, count * 4), indices, sources: sources.slice(0, count) };
}
