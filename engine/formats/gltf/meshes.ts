import type { TriangleGeometry } from '../../scene/scene.ts';
import { toRgba } from '../arrays.ts';
import type { ModelNode } from '../model.ts';
import { withoutNonFinite } from '../repair.ts';
import { withTangents } from '../tangents.ts';
import type { Accessors } from './accessors.ts';
import type { Asset } from './asset.ts';
import { INFLUENCE, readInfluences, readMorphTargets, targetCount } from './deformation.ts';
import type { MaterialPlan } from './material-plan.ts';
import { hasTriangles, readPrimitive } from './primitives.ts';
import { type GltfPrimitive, lookUp } from './schema.ts';

export interface MeshSource {
  asset: Asset;
  accessors: Accessors;
  /** One for each of the file's materials. */
  plans: readonly MaterialPlan[];
}

export interface MeshUse {
  mesh: number;
  /** The fewest joints of the skins that nodes give it, if any does. */
  joints?: number;
}

/** With no triangles there is no mesh. */
export type LoadedMesh = Pick<ModelNode, 'mesh' | 'materials' | 'variantMaterials'> | undefined;

const mappingsOf = (primitive: GltfPrimitive) => primitive.extensions?.KHR_materials_variants?.mappings ?? [];

/** A primitive with no material gets the index after the file's last one. */
export async function loadMesh(source: MeshSource, use: MeshUse): Promise<LoadedMesh> {
  const { gltf, warnings, budget } = source.asset;
  const { primitives } = gltf.meshes[use.mesh];
  const kept = [...primitives.entries()].filter(([, primitive]) => hasTriangles(primitive));
  if (kept.length < primitives.length) warnings.add('Points and lines have no surface, and are left out.');
  if (kept.length === 0) return undefined;
  const geometries = await Promise.all(
    kept.map(([i, primitive]) => loadGeometry(source, primitive, use, `meshes[${use.mesh}].primitives[${i}]`)),
  );
  const materials = kept.map(([, { material }]) => material ?? gltf.materials.length);
  if (!kept.some(([, primitive]) => mappingsOf(primitive).length)) return { mesh: { geometries }, materials };

  const names = gltf.extensions?.KHR_materials_variants?.variants ?? [];
  budget.claim(names.length * kept.length * 8, `meshes[${use.mesh}]`);
  const variantMaterials = names.map(() => [...materials]);
  for (const [geometry, [i, primitive]] of kept.entries()) {
    for (const { material, variants } of mappingsOf(primitive)) {
      for (const variant of variants) {
        lookUp(variantMaterials, variant, 'variants', `meshes[${use.mesh}].primitives[${i}]`)[geometry] = material;
      }
    }
  }
  return { mesh: { geometries }, materials, variantMaterials };
}

async function loadGeometry(
  { asset, accessors, plans }: MeshSource,
  source: GltfPrimitive,
  { mesh, joints }: MeshUse,
  place: string,
): Promise<TriangleGeometry> {
  const warn = (problem: string) => asset.warnings.add(`${place} ${problem}`);
  const materials = [source, ...mappingsOf(source)].flatMap(({ material }) =>
    material === undefined ? [] : lookUp(plans, material, 'materials', place),
  );
  const uvNames = [0, 1].map((slot) => {
    const [set = slot, ...others] = new Set(materials.flatMap(({ uvSets }) => uvSets[slot] ?? []));
    for (const other of others) warn(`has variants that use over two sets of UVs, so TEXCOORD_${other} is left out.`);
    return `TEXCOORD_${set}`;
  });
  const tangentUvs = materials.find((plan) => plan.tangentUvs !== undefined)?.tangentUvs;
  const wanted = ['NORMAL', 'COLOR_0', ...uvNames];
  // Without normals, glTF has a file's tangents ignored.
  if (tangentUvs !== undefined && 'NORMAL' in source.attributes) wanted.push('TANGENT');
  if (joints !== undefined) wanted.push(...Object.keys(source.attributes).filter((name) => INFLUENCE.test(name)));

  const primitive = await readPrimitive(asset, accessors, source, wanted, place);
  const { POSITION, NORMAL, TANGENT, COLOR_0 } = primitive.attributes;
  const [uvs, uvs1] = uvNames.map((name) => primitive.attributes[name]?.values);
  // Primitives may share their accessors, but not the copies made from them.
  if (COLOR_0) asset.budget.claim((COLOR_0.values.byteLength / COLOR_0.size) * 4, place);
  const geometry = withoutNonFinite(
    {
      kind: 'triangles',
      indices: primitive.indices,
      positions: POSITION.values,
      normals: NORMAL?.values,
      uvs,
      uvs1,
      colors: COLOR_0 && toRgba(COLOR_0.values, COLOR_0.size),
      tangents: TANGENT?.values,
      skin: joints === undefined ? undefined : readInfluences(asset, primitive, joints, place),
      morphTargets: readMorphTargets(asset, accessors, source, primitive, targetCount(asset, mesh), place),
    },
    warn,
  );
  return tangentUvs === undefined || TANGENT ? geometry : withTangents(geometry, tangentUvs, asset, place);
}
