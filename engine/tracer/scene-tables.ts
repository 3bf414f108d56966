/** Packs a scene's geometry and instances into the rows that `shaders/runtime` and `shaders/library` read. A row is four words. */
import { mat4d } from 'wgpu-matrix';
import type { DeformedCopy } from '../accel/arrangement.ts';
import { writeRows } from '../accel/bottom-level.ts';
import { canDeform, countOf, determinant, isInvertible } from '../accel/geometries.ts';
import { PagedWords } from '../accel/paged-words.ts';
import { rootOf, type TreeLayout } from '../accel/scene-trees.ts';
import {
  type Geometry,
  GeometryFlag,
  type Instance,
  InstanceFlag,
  type SubMesh,
  type TriangleGeometry,
} from '../scene/scene.ts';
import { Addresses, type Region } from './buffers.ts';

const SurfaceBit = { opaque: 0x100, cullDisabled: 0x200, flipped: 0x400 } as const;
const HIDDEN_FROM_SHIFT = 16;
export const SURFACE_WORDS = 8;
export const INSTANCE_WORDS = 24;

/** The words of a geometry's record. All but the count are addresses in the vertex data. */
export const RECORD = ['indices', 'positions', 'normals', 'uvs', 'colors', 'count', 'uvs1', 'tangents'] as const;
export const DEFORMED_ARRAYS = ['positions', 'normals', 'tangents'] as const;

export interface GeometryTable {
  rows: Uint32Array;
  vertexData: readonly Region[];
  /** Each geometry's record, and those of each deformed copy's geometries. */
  indices: ReadonlyMap<Geometry, number>;
  copies: ReadonlyMap<DeformedCopy, readonly number[]>;
}

export function packGeometries(geometries: readonly Geometry[], deformed: readonly DeformedCopy[]): GeometryTable {
  const addresses = new Addresses();
  const rows: number[] = [];
  const addRecord = (geometry: Geometry, isCopy: boolean): number => {
    const arrays: Partial<Record<(typeof RECORD)[number], Region>> =
      geometry.kind === 'boxes' ? { positions: geometry.boxes } : { ...geometry };
    for (const name of isCopy ? DEFORMED_ARRAYS : []) {
      const rest = (geometry as TriangleGeometry)[name];
      arrays[name] = rest && { length: rest.length, byteLength: rest.byteLength };
    }
    for (const name of RECORD) rows.push(name === 'count' ? countOf(geometry) : addresses.of(arrays[name]));
    return rows.length / RECORD.length - 1;
  };
  const indices = new Map(geometries.map((geometry) => [geometry, addRecord(geometry, false)]));
  const recordsOf = ({ mesh }: DeformedCopy): number[] =>
    mesh.geometries.map((each) => (canDeform(each) ? addRecord(each, true) : (indices.get(each) as number)));
  const copies = new Map(deformed.map((copy) => [copy, recordsOf(copy)]));
  return { rows: Uint32Array.from(rows), vertexData: addresses.regions, indices, copies };
}

/** An instance's flags beat its geometry's. */
export function isOpaque({ flags }: Instance, subMesh: SubMesh): boolean {
  return (
    !(flags & InstanceFlag.forceNonOpaque) &&
    Boolean(flags & InstanceFlag.forceOpaque || subMesh.flags & GeometryFlag.opaque)
  );
}

export const maskOf = ({ mask }: Instance, { dropped }: SubMesh): number => (dropped ? 0 : mask & 0xff);

export interface InstanceTables {
  /** Two rows a surface. Those of merged instances that have moved or gone stay zero, and so have an empty mask. */
  surfaces: PagedWords;
  /** Six rows an instance: its transform's, then those of the inverse, whose last column holds ids in place of a translation. */
  instances: PagedWords;
}

export function packInstances(
  instances: readonly Instance[],
  layout: TreeLayout,
  table: GeometryTable,
): InstanceTables {
  const words = {
    surfaces: new Uint32Array(SURFACE_WORDS * layout.surfaceCount),
    instances: new Uint32Array(INSTANCE_WORDS * instances.length),
  };
  const put: Put = (name, at, record) => words[name].set(record, at);
  for (let index = 0; index < instances.length; index++) packInstance(instances[index], index, layout, table, put);
  return { surfaces: PagedWords.of(words.surfaces), instances: PagedWords.of(words.instances) };
}

/** The `last` tables of the same arrangement, with new rows for the instances that have `changed`. */
export function patchInstances(
  instances: readonly Instance[],
  layout: TreeLayout,
  table: GeometryTable,
  last: InstanceTables,
  changed: readonly number[],
): InstanceTables {
  const tables = { surfaces: last.surfaces.copy(), instances: last.instances.copy() };
  const put: Put = (name, at, record) => tables[name].writable(at).set(record);
  for (const index of changed) packInstance(instances[index], index, layout, table, put);
  return tables;
}

type Put = (table: keyof InstanceTables, at: number, record: Uint32Array) => void;

function packInstance(
  instance: Instance,
  index: number,
  layout: TreeLayout,
  geometries: GeometryTable,
  put: Put,
): void {
  const { firstSurface, batch, own } = layout.placements[index];
  const records = geometries.copies.get(own as DeformedCopy);
  let firstPrimitive = 0;
  instance.mesh.geometries.forEach((geometry, i) => {
    surface[0] = index;
    surface[1] = i;
    surface[2] = surfaceBits(instance, instance.subMeshes[i], batch !== undefined);
    surface[3] = instance.tableOffset;
    surface[4] = instance.subMeshes[i].material;
    surface[5] = records?.[i] ?? (geometries.indices.get(geometry) as number);
    surface[6] = firstPrimitive;
    surface[7] = instance.id;
    put('surfaces', SURFACE_WORDS * (firstSurface + i), surface);
    firstPrimitive += countOf(geometry);
  });
  put('instances', INSTANCE_WORDS * index, instanceRecord(instance, index, layout));
}

const surface = new Uint32Array(SURFACE_WORDS);
const words = new Uint32Array(INSTANCE_WORDS);
const floats = new Float32Array(words.buffer);
const inverse = mat4d.create();

function surfaceBits(instance: Instance, subMesh: SubMesh, isMerged: boolean): number {
  // Facing is judged in object space, so a mirroring that merging has baked in must be undone.
  const flipped =
    Boolean(instance.flags & InstanceFlag.triangleFrontCounterclockwise) !==
    (isMerged && determinant(instance.transform) < 0);
  return (
    maskOf(instance, subMesh) |
    (isOpaque(instance, subMesh) ? SurfaceBit.opaque : 0) |
    (flipped ? SurfaceBit.flipped : 0) |
    (instance.flags & InstanceFlag.triangleCullDisable ? SurfaceBit.cullDisabled : 0) |
    ((instance.hiddenFrom ?? 0) << HIDDEN_FROM_SHIFT)
  );
}

function instanceRecord({ transform, mask, mesh }: Instance, index: number, layout: TreeLayout): Uint32Array {
  if (isInvertible(transform)) mat4d.inverse(transform as number[], inverse);
  else inverse.fill(0);
  writeRows(floats, 0, transform, layout.origin);
  writeRows(floats, 12, inverse, layout.origin);
  words[15] = rootOf(layout, index);
  words[19] = layout.placements[index].firstSurface;
  words[23] = (mask & 0xff) | (mesh.geometries.length << 8);
  return words;
}
