import { DEFAULT_MATERIAL } from '../material.ts';
import { GeometryFlag, InstanceFlag, type Material, type Mesh } from '../scene.ts';
import type { Binding } from './instances.ts';
import { getOrMake } from './memo.ts';

export const CLAY_MATERIALS: readonly Material[] = [
  {
    ...DEFAULT_MATERIAL,
    name: 'clay',
    baseColor: [0.7, 0.7, 0.7, 1],
    roughness: 1,
    ior: 1,
    specular: 0,
    doubleSided: true,
  },
];

const bareMeshes = new WeakMap<Mesh, Mesh>();

function bareMesh(mesh: Mesh): Mesh {
  return getOrMake(bareMeshes, mesh, () => ({
    geometries: mesh.geometries.map((geometry) => {
      if (geometry.kind === 'boxes') return geometry;
      const { kind, positions, indices, skin, morphTargets } = geometry;
      return {
        kind,
        positions,
        indices,
        ...(skin && { skin }),
        ...(morphTargets && { morphTargets: morphTargets.map((target) => ({ positions: target.positions })) }),
      };
    }),
  }));
}

/** Opaque, two-sided and flat-shaded, in the one clay material. What culling dropped stays dropped. */
export function inClay(binding: Binding): Binding {
  return {
    ...binding,
    mesh: bareMesh(binding.mesh),
    subMeshes: binding.subMeshes.map((subMesh) => ({ ...subMesh, material: 0, flags: GeometryFlag.opaque })),
    flags: (binding.flags | InstanceFlag.triangleCullDisable) & ~InstanceFlag.forceNonOpaque,
  };
}
