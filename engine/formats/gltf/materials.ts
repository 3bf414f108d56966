import { DEFAULT_MATERIAL } from '../../scene/material.ts';
import type { Material } from '../../scene/scene.ts';
import type { Asset } from './asset.ts';
import type { GltfMaterial, TextureInfo } from './schema.ts';
import type { Textures } from './textures.ts';

const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

/** Which of a primitive's texture coordinates a texture reads, and how it moves them. */
export interface UvMapping {
  set: number;
  transform?: { offset: readonly number[]; rotation: number; scale: readonly number[] };
}

function mappingOf(texture?: TextureInfo): UvMapping {
  const extension = texture?.extensions?.KHR_texture_transform;
  const set = extension?.texCoord ?? texture?.texCoord ?? 0;
  if (!extension) return { set };
  const { offset, rotation, scale } = extension;
  const moves = rotation !== 0 || offset.some((x) => x !== 0) || scale.some((x) => x !== 1);
  return moves ? { set, transform: { offset, rotation, scale } } : { set };
}

function colorTextures({ extensions, pbrMetallicRoughness, emissiveTexture, emissiveFactor }: GltfMaterial) {
  const glossy = extensions?.KHR_materials_pbrSpecularGlossiness;
  return {
    base: glossy ? glossy.diffuseTexture : pbrMetallicRoughness.baseColorTexture,
    emission: emissiveFactor.some(Boolean) ? emissiveTexture : undefined,
  };
}

/** A geometry has one set of UVs: the base colour texture's, or else the emission texture's. */
export function uvMappingOf(material?: GltfMaterial): UvMapping {
  const textures = material && colorTextures(material);
  return mappingOf(textures?.base ?? textures?.emission);
}

const unit = (value: number): number => Math.min(Math.max(value, 0), 1);

/** With no `textures`, the material has none. */
export async function loadMaterial(
  asset: Asset,
  source: GltfMaterial,
  index: number,
  textures?: Textures,
): Promise<Material> {
  const { pbrMetallicRoughness: pbr, extensions = {} } = source;
  const glossy = extensions.KHR_materials_pbrSpecularGlossiness;
  const name = source.name || `Material ${index}`;
  const { base, emission } = colorTextures(source);

  const unsupported = {
    normalTexture: source.normalTexture,
    metallicRoughnessTexture: pbr.metallicRoughnessTexture,
    transmissionTexture: extensions.KHR_materials_transmission?.transmissionTexture,
  };
  for (const [key, used] of Object.entries(unsupported))
    if (used) asset.warnings.add(`${key} is not supported, and is ignored.`);
  if (glossy)
    asset.warnings.add('KHR_materials_pbrSpecularGlossiness is read without its specular colour and texture.');
  if (base && emission && JSON.stringify(mappingOf(base)) !== JSON.stringify(mappingOf(emission))) {
    asset.warnings.add(`Material "${name}": emissiveTexture is drawn with the base colour's UVs, not its own.`);
  }

  const [baseColorTexture, emissionTexture] = await Promise.all(
    [base, emission].map((info) => info && textures?.get(info.index, `materials[${index}]`)),
  );
  // An emission texture is mostly black: without it, the factor alone would set the whole surface alight.
  const lostEmission = textures && emission && !emissionTexture;
  const strength = lostEmission ? 0 : (extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1);
  const emitted = (channel: number) => Math.max(source.emissiveFactor[channel] * strength, 0);
  const [r, g, b, a] = (glossy?.diffuseFactor ?? pbr.baseColorFactor).map(unit);
  return {
    ...DEFAULT_MATERIAL,
    name,
    baseColor: [r, g, b, a],
    baseColorTexture,
    emission: [emitted(0), emitted(1), emitted(2)],
    emissionTexture,
    metallic: glossy ? 0 : unit(pbr.metallicFactor),
    roughness: unit(glossy ? 1 - glossy.glossinessFactor : pbr.roughnessFactor),
    transmission: unit(extensions.KHR_materials_transmission?.transmissionFactor ?? 0),
    ior: extensions.KHR_materials_ior?.ior ?? 1.5,
    alphaMode: ALPHA_MODES[source.alphaMode],
    alphaCutoff: source.alphaCutoff,
    doubleSided: source.doubleSided,
  };
}
