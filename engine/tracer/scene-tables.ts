/** Packs a scene's geometry and instances into the rows that `shaders/runtime` and `shaders/library` read. A row is four words. */
import { mat4d } from 'wgpu-matrix';
import { determinant, isInvertible } from '../accel/merging.ts';
import type { TreeLayout } from '../accel/scene-trees.ts';
import {
  type Geometry,
  GeometryFlag,
  type Instance,
  InstanceFlag,
  type SubMesh,
  type TriangleGeometry,
} from '../scene/scene.ts';
import type { Words } from './buffers.ts';

const ABSENT = 0xffff_ffff;
const SurfaceBit = { opaque: 0x100, cullDisabled: 0x200, flipped: 0x400 } as const;
const HIDDEN_FROM_SHIFT = 16;

export interface GeometryTable {
  rows: Uint32Array;
  vertexData: Words[];
  indices: Map<Geometry, number>;
}

const countOf = (geometry: Geometry): number =>
  geometry.kind === 'boxes' ? geometry.boxes.length / 6 : geometry.indices.length / 3;

export function packGeometries(geometries: readonly Geometry[]): GeometryTable {
  const addresses = new Map<Words, number>();
  let length = 0;
  const addressOf = (array: Words | undefined): number => {
    if (array && !addresses.has(array)) {
      addresses.set(array, length);
      length += array.length;
    }
    return (array && addresses.get(array)) ?? ABSENT;
  };
  const rows = geometries.flatMap((geometry) => {
    const { indices, positions, normals, uvs, colors, uvs1, tangents }: Partial<TriangleGeometry> =
      geometry.kind === 'boxes' ? { positions: geometry.boxes } : geometry;
    return [
      ...[indices, positions, normals, uvs, colors].map(addressOf),
      countOf(geometry),
      addressOf(uvs1),
      addressOf(tangents),
    ];
  });
  return {
    rows: Uint32Array.from(rows),
    vertexData: [...addresses.keys()],
    indices: new Map(geometries.map((geometry, i) => [geometry, i])),
  };
}

/** An instance's flags beat its geometry's. */
export function isOpaque({ flags }: Instance, subMesh: SubMesh): boolean {
  return (
    !(flags & InstanceFlag.forceNonOpaque) &&
    Boolean(flags & InstanceFlag.forceOpaque || subMesh.flags & GeometryFlag.opaque)
  );
}

export const maskOf = ({ mask }: Instance, { dropped }: SubMesh): number => (dropped ? 0 : mask & 0xff);

/** Two rows a surface. Those of merged instances that have moved or gone stay zero, and so have an empty mask. */
export function packSurfaces(
  instances: readonly Instance[],
  layout: TreeLayout,
  geometries: GeometryTable,
): Uint32Array {
  const rows = new Uint32Array(8 * layout.surfaceCount);
  instances.forEach((instance, index) => {
    const { firstSurface, merged } = layout.placements[index];
    // Facing is judged in object space, so a mirroring that merging has baked in must be undone.
    const flipped =
      Boolean(instance.flags & InstanceFlag.triangleFrontCounterclockwise) !==
      (merged && determinant(instance.transform) < 0);
    const facing =
      (flipped ? SurfaceBit.flipped : 0) |
      (instance.flags & InstanceFlag.triangleCullDisable ? SurfaceBit.cullDisabled : 0);
    let firstPrimitive = 0;
    instance.mesh.geometries.forEach((geometry, i) => {
      const subMesh = instance.subMeshes[i];
      const bits =
        maskOf(instance, subMesh) |
        (isOpaque(instance, subMesh) ? SurfaceBit.opaque : 0) |
        facing |
        ((instance.hiddenFrom ?? 0) << HIDDEN_FROM_SHIFT);
      const geometryIndex = geometries.indices.get(geometry) as number;
      rows.set(
        [index, i, bits, instance.tableOffset, subMesh.material, geometryIndex, firstPrimitive, instance.id],
        8 * (firstSurface + i),
      );
      firstPrimitive += countOf(geometry);
    });
  });
  return rows;
}

/** Six rows an instance: its transform's, then those of the inverse, whose last column holds ids in place of a translation. */
export function packInstances(instances: readonly Instance[], layout: TreeLayout): Uint32Array {
  const words = new Uint32Array(24 * instances.length);
  const floats = new Float32Array(words.buffer);
  const inverse = mat4d.create();
  instances.forEach(({ transform, mask, mesh }, index) => {
    const { root, firstSurface } = layout.placements[index];
    const at = 24 * index;
    if (isInvertible(transform)) mat4d.inverse(transform as number[], inverse);
    else inverse.fill(0);
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 4; column++) {
        floats[at + 4 * row + column] = transform[4 * column + row];
        floats[at + 12 + 4 * row + column] = inverse[4 * column + row];
      }
    }
    words[at + 15] = root;
    words[at + 19] = firstSurface;
    words[at + 23] = (mask & 0xff) | (mesh.geometries.length << 8);
  });
  return words;
}
