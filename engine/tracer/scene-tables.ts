/** Packs a scene into the rows that `shaders/runtime` and `shaders/library` read. A row is four words. */
import { mat4d, vec3d } from 'wgpu-matrix';
import { determinant, isInvertible } from '../accel/merging.ts';
import type { TreeLayout } from '../accel/scene-trees.ts';
import {
  type Camera,
  type Geometry,
  GeometryFlag,
  type Instance,
  InstanceFlag,
  type Light,
  type Material,
  type SubMesh,
  type Texture,
} from '../scene/scene.ts';
import type { Words } from './buffers.ts';

const ABSENT = 0xffff_ffff;
const SurfaceBit = { opaque: 0x100, cullDisabled: 0x200, flipped: 0x400 } as const;
const ALPHA_MODES = { opaque: 0, mask: 1, blend: 2 } as const;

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
    const { indices, positions, normals, uvs, colors }: Partial<Record<string, Words>> =
      geometry.kind === 'boxes' ? { positions: geometry.boxes } : { ...geometry, kind: undefined };
    return [...[indices, positions, normals, uvs, colors].map(addressOf), countOf(geometry), 0, 0];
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
      const bits = maskOf(instance, subMesh) | (isOpaque(instance, subMesh) ? SurfaceBit.opaque : 0) | facing;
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

/** Four rows a material. A texture's handle is its place in `textures`, from 1. */
export function packMaterials(materials: readonly Material[], textures: readonly Texture[]): Uint32Array {
  const handles = new Map<Texture | undefined, number>(textures.map((texture, i) => [texture, i + 1]));
  const words = new Uint32Array(16 * materials.length);
  const floats = new Float32Array(words.buffer);
  materials.forEach((material, i) => {
    const { baseColor, emission, alphaCutoff, metallic, roughness, transmission, ior } = material;
    floats.set([...baseColor, ...emission, alphaCutoff, metallic, roughness, transmission, ior], 16 * i);
    const maps = [material.baseColorTexture, material.emissionTexture].map((texture) => handles.get(texture) ?? 0);
    words.set([...maps, ALPHA_MODES[material.alphaMode], Number(material.doubleSided)], 16 * i + 12);
  });
  return words;
}

/** Three rows a light. A spot's falloff is glTF's: the square of a ramp in the cosine. */
export function packLights(lights: readonly Light[]): Float32Array {
  return Float32Array.from(
    lights.flatMap(({ type, position, direction, color, intensity, innerCone, outerCone, angle }) => {
      const scale = type === 'spot' ? 1 / Math.max(Math.cos(innerCone) - Math.cos(outerCone), 1e-3) : 0;
      const offset = type === 'spot' ? -Math.cos(outerCone) * scale : 1;
      return [
        ...position,
        type === 'directional' ? angle / 2 : -1,
        ...direction,
        scale,
        ...color.map((each) => each * intensity),
        offset,
      ];
    }),
  );
}

/** The camera's right, up and forward. The first two reach the edges of the film. */
export function cameraAxes({ eye, target, up, fov, orthographicHeight }: Camera, aspect: number): number[][] {
  const forward = vec3d.normalize(scaledToUnit(vec3d.subtract([...target], [...eye])));
  // Looking straight up or down leaves the roll open; -Z then takes the top of the picture.
  const right = [up, [0, 0, -1], [0, 1, 0]]
    .map((each) => vec3d.cross(forward, [...each]))
    .find((each) => vec3d.length(each) > 1e-4);
  const across = vec3d.normalize(right ?? [1, 0, 0]);
  const half = orthographicHeight === undefined ? Math.tan((fov * Math.PI) / 360) : orthographicHeight / 2;
  return [vec3d.scale(across, half * aspect), vec3d.scale(vec3d.cross(across, forward), half), forward].map((axis) => [
    ...axis,
  ]);
}

// The library's `normalize` gives zero for a vector shorter than 1e-5.
const scaledToUnit = (vector: Float64Array): Float64Array => vec3d.divScalar(vector, vec3d.length(vector));
