import type { Mesh, TriangleGeometry } from '../../scene/scene.ts';
import { withoutNonFinite } from '../repair.ts';
import type { Accessors, Elements } from './accessors.ts';
import type { Asset } from './asset.ts';
import { type UvMapping, uvMappingOf } from './materials.ts';
import { morph, skin } from './pose.ts';
import { hasTriangles, readPrimitive } from './primitives.ts';
import { type GltfPrimitive, lookUp } from './schema.ts';

export interface MeshUse {
  mesh: number;
  /** Of the morph targets, where the node overrides the mesh's. */
  weights?: readonly number[];
  joints?: readonly Float64Array[];
}

/** With no triangles there is no mesh. */
export type LoadedMesh = { mesh: Mesh; materials: number[] } | undefined;

/** A primitive with no material gets the index after the file's last one. */
export async function loadMesh(asset: Asset, accessors: Accessors, use: MeshUse): Promise<LoadedMesh> {
  const { primitives } = asset.gltf.meshes[use.mesh];
  const kept = [...primitives.entries()].filter(([, primitive]) => hasTriangles(primitive));
  if (kept.length < primitives.length) asset.warnings.add('Points and lines have no surface, and are left out.');
  if (kept.length === 0) return undefined;
  const geometries = await Promise.all(
    kept.map(([i, primitive]) =>
      loadGeometry(asset, accessors, primitive, use, `meshes[${use.mesh}].primitives[${i}]`),
    ),
  );
  return { mesh: { geometries }, materials: kept.map(([, { material }]) => material ?? asset.gltf.materials.length) };
}

async function loadGeometry(
  asset: Asset,
  accessors: Accessors,
  source: GltfPrimitive,
  { mesh, weights = asset.gltf.meshes[mesh].weights, joints }: MeshUse,
  place: string,
): Promise<TriangleGeometry> {
  const material =
    source.material === undefined ? undefined : lookUp(asset.gltf.materials, source.material, 'materials', place);
  const mapping = uvMappingOf(material);
  const uvName = `TEXCOORD_${mapping.set}`;
  const influences = joints ? Object.keys(source.attributes).filter((name) => /^(JOINTS|WEIGHTS)_/.test(name)) : [];
  const primitive = await readPrimitive(asset, accessors, source, ['NORMAL', uvName, 'COLOR_0', ...influences], place);
  const { POSITION, NORMAL, COLOR_0, [uvName]: uvs } = primitive.attributes;

  let shape: Pick<TriangleGeometry, 'positions' | 'normals'> = { positions: POSITION.values, normals: NORMAL?.values };
  const morphed = weights.some(Boolean);
  // Primitives may share their accessors, but not the copies made below: at most twelve floats a vertex.
  if (morphed || joints || mapping.transform || COLOR_0?.size === 3)
    asset.budget.spendTotal(POSITION.values.byteLength * 4, place);
  if (morphed) shape = morph(shape, source, weights, accessors, place);
  if (joints) shape = skin(shape, primitive, joints, place);
  return withoutNonFinite(
    {
      kind: 'triangles',
      indices: primitive.indices,
      ...shape,
      uvs: uvs && transformUvs(uvs.values, mapping),
      colors: COLOR_0 && withAlpha(COLOR_0),
    },
    (problem) => asset.warnings.add(`${place} ${problem}`),
  );
}

function transformUvs(uvs: Float32Array, { transform }: UvMapping): Float32Array {
  if (!transform) return uvs;
  const { offset, rotation, scale } = transform;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const result = new Float32Array(uvs.length);
  for (let i = 0; i < uvs.length; i += 2) {
    const u = uvs[i] * scale[0];
    const v = uvs[i + 1] * scale[1];
    result[i] = offset[0] + cos * u + sin * v;
    result[i + 1] = offset[1] - sin * u + cos * v;
  }
  return result;
}

function withAlpha({ values, size }: Elements): Float32Array {
  if (size === 4) return values;
  const colors = new Float32Array((values.length / 3) * 4).fill(1);
  for (let from = 0, to = 0; from < values.length; from += 3, to += 4) {
    for (let c = 0; c < 3; c++) colors[to + c] = values[from + c];
  }
  return colors;
}
