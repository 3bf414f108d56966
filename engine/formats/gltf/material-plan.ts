import { DEFAULT_MATERIAL, MAP_NAMES, type MapName } from '../../scene/material.ts';
import type { Material, Vec3 } from '../../scene/scene.ts';
import type { GltfMaterial, TextureInfo } from './schema.ts';

const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;
/** What a dielectric of the default index reflects head on, which `specularColor` multiplies. */
const DEFAULT_REFLECTANCE = 0.04;

type Maps = Partial<Record<MapName, TextureInfo>>;

/** All that the JSON says of a material, so that its meshes need not wait for its images. */
export interface MaterialPlan {
  factors: Material;
  /** Those that can change the picture. */
  maps: Maps;
  /** The glossiness factor, when the roughness map holds glossiness in its alpha. */
  glossiness?: number;
  /** The file's sets that a geometry's `uvs` and `uvs1` must hold. */
  uvSets: (number | undefined)[];
  /** Which of those two its tangents follow, if it needs any. */
  tangentUvs?: 0 | 1;
}

export const setOf = (map: TextureInfo): number => map.extensions?.KHR_texture_transform?.texCoord ?? map.texCoord;

export const slotOf = (map: TextureInfo, { uvSets }: Pick<MaterialPlan, 'uvSets'>): 0 | 1 =>
  setOf(map) === uvSets[1] ? 1 : 0;

const scaled = ([r, g, b]: Vec3, by: number): Vec3 => [r * by, g * by, b * by];

export function planMaterial(source: GltfMaterial, index: number, warn: (problem: string) => void): MaterialPlan {
  const factors = readFactors(source, index);
  const named = namedMaps(source);
  const glossy = source.extensions.KHR_materials_pbrSpecularGlossiness;
  if (glossy) {
    // Both models weigh their diffuse colour by what the surface does not reflect, so nothing is lost.
    factors.baseColor = glossy.diffuseFactor;
    factors.metallic = 0;
    factors.roughness = 1 - glossy.glossinessFactor;
    factors.ior = DEFAULT_MATERIAL.ior;
    factors.specularColor = scaled(glossy.specularFactor, 1 / DEFAULT_REFLECTANCE);
    named.baseColorTexture = glossy.diffuseTexture;
    named.metallicTexture = undefined;
    named.roughnessTexture = named.specularColorTexture = glossy.specularGlossinessTexture;
  }
  const matters = mapsThatMatter(factors);
  if (glossy) matters.roughnessTexture = glossy.glossinessFactor;
  const maps: Maps = {};
  for (const name of factors.unlit ? (['baseColorTexture'] as const) : MAP_NAMES) {
    const map = named[name];
    if (map && map.index >= 0 && matters[name]) maps[name] = map;
  }

  // Sets 0 and 1 keep their places, and others take those that are free.
  const used = [...new Set(Object.values(maps).map(setOf))];
  const others = used.filter((set) => set > 1);
  const uvSets = [0, 1].map((set) => (used.includes(set) ? set : others.shift()));
  for (const set of others)
    warn(`Material "${factors.name}" uses over two sets of UVs, so TEXCOORD_${set} is left out.`);

  const leading = maps.normalTexture ?? maps.clearcoatNormalTexture ?? maps.anisotropyTexture;
  const tangentUvs = leading ? slotOf(leading, { uvSets }) : factors.anisotropy > 0 ? 0 : undefined;
  return { factors, maps, glossiness: glossy?.glossinessFactor, uvSets, tangentUvs };
}

function readFactors(source: GltfMaterial, index: number): Material {
  const { pbrMetallicRoughness: pbr, extensions } = source;
  const plain = {
    ...DEFAULT_MATERIAL,
    name: source.name || `Material ${index}`,
    baseColor: pbr.baseColorFactor,
    alphaMode: ALPHA_MODES[source.alphaMode],
    alphaCutoff: source.alphaCutoff,
    doubleSided: source.doubleSided,
  };
  if (extensions.KHR_materials_unlit) return { ...plain, unlit: true };

  const {
    KHR_materials_anisotropy: anisotropy,
    KHR_materials_clearcoat: clearcoat,
    KHR_materials_ior: { ior },
    KHR_materials_iridescence: film,
    KHR_materials_sheen: sheen,
    KHR_materials_specular: specular,
    KHR_materials_volume: { thicknessFactor, attenuationColor, attenuationDistance },
  } = extensions;
  const thinWalled = thicknessFactor <= 0;
  return {
    ...plain,
    emission: scaled(source.emissiveFactor, extensions.KHR_materials_emissive_strength.emissiveStrength),
    metallic: pbr.metallicFactor,
    roughness: pbr.roughnessFactor,
    normalScale: source.normalTexture?.scale ?? 1,
    transmission: extensions.KHR_materials_transmission.transmissionFactor,
    // An index of 0 makes the specular colour the reflectance itself.
    ior: ior === 0 ? DEFAULT_MATERIAL.ior : Math.max(ior, 1),
    specular: specular.specularFactor,
    specularColor: scaled(specular.specularColorFactor, ior === 0 ? 1 / DEFAULT_REFLECTANCE : 1),
    thinWalled,
    ...(!thinWalled && attenuationDistance && { attenuationColor, attenuationDistance }),
    dispersion: extensions.KHR_materials_dispersion.dispersion,
    clearcoat: clearcoat.clearcoatFactor,
    clearcoatRoughness: clearcoat.clearcoatRoughnessFactor,
    clearcoatNormalScale: clearcoat.clearcoatNormalTexture?.scale ?? 1,
    sheenColor: sheen.sheenColorFactor,
    sheenRoughness: sheen.sheenRoughnessFactor,
    iridescence: film.iridescenceFactor,
    iridescenceIor: film.iridescenceIor,
    iridescenceThickness: [film.iridescenceThicknessMinimum, film.iridescenceThicknessMaximum],
    anisotropy: anisotropy.anisotropyStrength,
    anisotropyRotation: ((anisotropy.anisotropyRotation % (2 * Math.PI)) * 180) / Math.PI,
  };
}

function namedMaps({ pbrMetallicRoughness: pbr, normalTexture, emissiveTexture, extensions }: GltfMaterial): Maps {
  return {
    baseColorTexture: pbr.baseColorTexture,
    metallicTexture: pbr.metallicRoughnessTexture,
    roughnessTexture: pbr.metallicRoughnessTexture,
    emissionTexture: emissiveTexture,
    normalTexture,
    // The extensions name their maps as we do.
    ...extensions.KHR_materials_transmission,
    ...extensions.KHR_materials_specular,
    ...extensions.KHR_materials_clearcoat,
    ...extensions.KHR_materials_sheen,
    ...extensions.KHR_materials_iridescence,
    ...extensions.KHR_materials_anisotropy,
  };
}

/** A map multiplies a factor, so where that is 0 it need not be decoded. */
function mapsThatMatter(material: Material): Record<MapName, number | boolean> {
  const { metallic, roughness, specular, clearcoat, iridescence } = material;
  const sheen = material.sheenColor.some(Boolean);
  return {
    baseColorTexture: material.alphaMode !== 'opaque' || material.baseColor.slice(0, 3).some(Boolean),
    emissionTexture: material.emission.some(Boolean),
    metallicTexture: metallic || roughness,
    roughnessTexture: metallic || roughness,
    normalTexture: material.normalScale,
    transmissionTexture: material.transmission,
    specularTexture: specular,
    specularColorTexture: specular && material.specularColor.some(Boolean),
    clearcoatTexture: clearcoat,
    clearcoatRoughnessTexture: clearcoat && material.clearcoatRoughness,
    clearcoatNormalTexture: clearcoat && material.clearcoatNormalScale,
    sheenColorTexture: sheen,
    sheenRoughnessTexture: sheen && material.sheenRoughness,
    iridescenceTexture: iridescence,
    iridescenceThicknessTexture: iridescence,
    anisotropyTexture: material.anisotropy,
  };
}
