import { getOrMake } from '../../scene/evaluation/memo.ts';
import type { TriangleGeometry } from '../../scene/scene.ts';
import { gather } from '../arrays.ts';

const SIZES = { positions: 3, normals: 3, uvs: 2, colors: 4 } as const;
const NAMES = Object.keys(SIZES) as (keyof Vertices)[];

export type Vertices = Pick<TriangleGeometry, keyof typeof SIZES>;
type Column = readonly [values: Float32Array, size: number];

/** Numbers the distinct vertices among `corners`, in the order that they first come. */
export function numberDistinct(columns: Column[], corners: Uint32Array): { ids: Uint32Array; firsts: Uint32Array } {
  const bits = columns.map(([values]) => new Int32Array(values.buffer, values.byteOffset, values.length));
  const sizes = columns.map(([, size]) => size);
  const same = (a: number, b: number) => {
    for (let k = 0; k < bits.length; k++) {
      for (let c = 0; c < sizes[k]; c++) if (bits[k][a * sizes[k] + c] !== bits[k][b * sizes[k] + c]) return false;
    }
    return true;
  };
  const table = new Int32Array(2 ** Math.ceil(Math.log2(corners.length * 1.5 + 1))).fill(-1);
  const [ids, firsts] = [new Uint32Array(corners.length), new Uint32Array(corners.length)];
  let count = 0;
  for (let i = 0; i < corners.length; i++) {
    const vertex = corners[i];
    let hash = 0;
    for (let k = 0; k < bits.length; k++) {
      for (let c = 0; c < sizes[k]; c++) {
        const word = bits[k][vertex * sizes[k] + c];
        hash = Math.imul(hash ^ word ^ (word >>> 16), 0x9e3779b1);
        hash ^= hash >>> 15;
      }
    }
    let slot = hash & (table.length - 1);
    while (table[slot] >= 0 && !same(firsts[table[slot]], vertex)) slot = (slot + 1) & (table.length - 1);
    if (table[slot] < 0) {
      table[slot] = count;
      firsts[count++] = vertex;
    }
    ids[i] = table[slot];
  }
  return { ids, firsts: firsts.subarray(0, count) };
}

/** The triangles whose corners are `corners`, with each distinct vertex once. */
export function weld(vertices: Vertices, corners: Uint32Array): TriangleGeometry {
  const names = NAMES.filter((name) => vertices[name]);
  const columns = names.map((name): Column => [vertices[name] as Float32Array, SIZES[name]]);
  const { ids, firsts } = numberDistinct(columns, corners);
  const kept = Object.fromEntries(columns.map(([values, size], k) => [names[k], gather(values, size, firsts)]));
  return { kind: 'triangles', indices: ids, ...(kept as Vertices) };
}

/** One geometry for each material, with its triangles in their order. */
export function weldByMaterial(
  vertices: Vertices,
  corners: Uint32Array,
  materialOfTriangle: ArrayLike<number>,
): { geometries: TriangleGeometry[]; materials: number[] } {
  const lists = new Map<number, number[]>();
  for (let triangle = 0; triangle < materialOfTriangle.length; triangle++) {
    getOrMake(lists, materialOfTriangle[triangle], () => []).push(triangle);
  }
  const geometries = [...lists.values()].map((triangles) => weld(vertices, gather(corners, 3, triangles)));
  return { geometries, materials: [...lists.keys()] };
}
