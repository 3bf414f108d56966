import type { Geometry, Matrix, Vec3 } from '../scene/scene.ts';
import { BOX_SIZE } from './boxes.ts';
import { Chunk, ChunkKind, type Primitives, Run } from './build-job.ts';
import { allocateForest, depthLimit } from './build-tree.ts';
import { canDeform, countOf } from './geometries.ts';
import { LEAF_ROWS, LEAF_WORDS, Link, linkAt, NODE_ROWS, NODE_WORDS, ROW_WORDS } from './node-format.ts';
import type { Allocate } from './teamwork.ts';
import { type BuildThreads, runJob } from './threads.ts';

/** What one bottom-level tree is built from. Each geometry of each user is a surface, and they are numbered in order. */
export interface Contents {
  /** Only triangles take a transform. */
  users: readonly { mesh: { geometries: readonly Geometry[] }; transform?: Matrix }[];
  firstSurface: number;
  primitives: number;
  /** Taken from each transform's translation. */
  origin: Vec3;
}

/** A tree with as many nodes as leaves, whose links expect it at the same `slot` of both buffers. */
export interface BottomLevel {
  slot: number;
  nodes: Uint32Array;
  leaves: Uint32Array;
  root: number;
  bounds: Float32Array;
  depth: number;
}

/** Few enough to stay in a core's cache, and enough that hardly a pair is lost at the ends. */
const CHUNK_PRIMITIVES = 2 ** 15;
const SPARE_LEVELS = 10;
const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const bottomDepthLimit = (primitives: number): number => depthLimit(primitives, SPARE_LEVELS);

export const slotCount = ({ leaves }: BottomLevel): number => leaves.length / LEAF_WORDS;

/** Builds the trees as one job, so that threads share many small ones as well as they do one large one. */
export async function buildBottomLevels(trees: readonly Contents[], threads?: BuildThreads): Promise<BottomLevel[]> {
  if (trees.length === 0) return [];
  const capacity = trees.reduce((sum, { primitives }) => sum + primitives, 0);
  const maxDepths = trees.map(({ primitives }) => bottomDepthLimit(primitives));
  const { forest, primitives } = await runJob(threads, capacity, (allocate) => ({
    forest: allocateForest(allocate, capacity, maxDepths, 0),
    primitives: gatherPrimitives(allocate, trees, capacity),
  }));
  return trees.map((_, tree) => {
    const [start, end] = [forest.starts[tree], forest.starts[tree + 1]];
    return {
      slot: start,
      nodes: forest.nodes.subarray(start * NODE_WORDS, end * NODE_WORDS),
      leaves: primitives.leaves.subarray(start * LEAF_WORDS, end * LEAF_WORDS),
      root: forest.roots[tree],
      bounds: forest.bounds.slice(tree * BOX_SIZE, (tree + 1) * BOX_SIZE),
      depth: forest.depths[tree],
    };
  });
}

/** The same tree at another slot. */
export function relocate(level: BottomLevel, slot: number): BottomLevel {
  const shift = slot - level.slot;
  if (shift === 0) return level;
  const move = (link: number): number => link + shift * (link < Link.box ? NODE_ROWS : LEAF_ROWS);
  const nodes = level.nodes.slice();
  for (let at = 0; at < nodes.length - NODE_WORDS; at += NODE_WORDS) {
    nodes[linkAt(at, 0)] = move(nodes[linkAt(at, 0)]);
    nodes[linkAt(at, 1)] = move(nodes[linkAt(at, 1)]);
  }
  return { ...level, slot, nodes, root: level.root === Link.end ? Link.end : move(level.root) };
}

const chunkCount = (geometry: Geometry): number => Math.ceil(countOf(geometry) / CHUNK_PRIMITIVES);
const positionsOf = (geometry: Geometry): Float32Array =>
  geometry.kind === 'boxes' ? geometry.boxes : geometry.positions;

function gatherPrimitives(allocate: Allocate, trees: readonly Contents[], capacity: number): Primitives {
  const firstChunks = new Map<Geometry, number>();
  // The geometries of one glTF mesh may all index the same vertices.
  const addresses = new Map<Float32Array, number>();
  let [runCount, chunkWords, primitiveCount, positionCount, largestChunk] = [0, 0, 0, 0, 0];
  for (const { users } of trees) {
    for (const { mesh } of users) {
      for (const geometry of mesh.geometries) {
        runCount += chunkCount(geometry);
        if (firstChunks.has(geometry)) continue;
        firstChunks.set(geometry, chunkWords);
        chunkWords += chunkCount(geometry) * Chunk.size;
        primitiveCount += countOf(geometry);
        largestChunk = Math.max(largestChunk, Math.min(countOf(geometry), CHUNK_PRIMITIVES));
        if (addresses.has(positionsOf(geometry))) continue;
        addresses.set(positionsOf(geometry), positionCount);
        positionCount += positionsOf(geometry).length;
      }
    }
  }

  const primitives = {
    positions: allocate(Float32Array, positionCount),
    indices: allocate(Uint32Array, 3 * primitiveCount),
    pairs: allocate(Int32Array, 2 * primitiveCount),
    chunks: allocate(Int32Array, chunkWords),
    largestChunk,
    runs: allocate(Int32Array, runCount * Run.size),
    transforms: allocate(Float64Array, 12 * runCount),
    runOfItem: allocate(Int32Array, capacity),
    leaves: allocate(Uint32Array, capacity * LEAF_WORDS),
  };
  for (const [array, address] of addresses) primitives.positions.set(array, address);
  writeChunks(primitives, firstChunks, addresses);
  writeRuns(primitives, trees, firstChunks);
  return primitives;
}

function writeChunks(
  { chunks, indices }: Primitives,
  firstChunks: ReadonlyMap<Geometry, number>,
  addresses: ReadonlyMap<Float32Array, number>,
): void {
  let start = 0;
  for (const [geometry, firstChunk] of firstChunks) {
    if (geometry.kind === 'triangles') indices.set(geometry.indices, 3 * start);
    const count = countOf(geometry);
    for (let first = 0, at = firstChunk; first < count; first += CHUNK_PRIMITIVES, at += Chunk.size) {
      chunks[at + Chunk.kind] = canDeform(geometry) ? ChunkKind.deformingTriangles : ChunkKind[geometry.kind];
      chunks[at + Chunk.positions] = addresses.get(positionsOf(geometry)) as number;
      chunks[at + Chunk.first] = first;
      chunks[at + Chunk.count] = Math.min(count - first, CHUNK_PRIMITIVES);
      chunks[at + Chunk.start] = start + first;
    }
    start += count;
  }
}

function writeRuns(
  { runs, transforms }: Primitives,
  trees: readonly Contents[],
  firstChunks: ReadonlyMap<Geometry, number>,
): void {
  let run = 0;
  trees.forEach(({ users, firstSurface, origin }, tree) => {
    let surface = firstSurface;
    for (const { mesh, transform = IDENTITY } of users) {
      for (const geometry of mesh.geometries) {
        for (let chunk = 0; chunk < chunkCount(geometry); chunk++, run++) {
          runs[run * Run.size + Run.chunk] = (firstChunks.get(geometry) as number) + chunk * Chunk.size;
          runs[run * Run.size + Run.surface] = surface;
          runs[run * Run.size + Run.tree] = tree;
          writeRows(transforms, 12 * run, transform, origin);
        }
        surface++;
      }
    }
  });
}

/** Writes the three rows of a transform whose results are measured from `origin`. */
export function writeRows(
  to: Float32Array | Float64Array,
  at: number,
  transform: ArrayLike<number>,
  origin: Vec3,
): void {
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) to[at + row * ROW_WORDS + column] = transform[4 * column + row];
    to[at + row * ROW_WORDS + 3] = transform[12 + row] - origin[row];
  }
}
