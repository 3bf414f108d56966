import type { Material } from './scene.ts';

/** Each map's usual colour space. A map multiplies the field that it is named after, by glTF's channels. */
export const MATERIAL_MAPS = {
  baseColorTexture: 'srgb',
  emissionTexture: 'srgb',
  /** Blue. */
  metallicTexture: 'linear',
  /** Green. */
  roughnessTexture: 'linear',
  normalTexture: 'linear',
  /** Red. */
  transmissionTexture: 'linear',
  /** Alpha. */
  specularTexture: 'linear',
  specularColorTexture: 'srgb',
  /** Red. */
  clearcoatTexture: 'linear',
  /** Green. */
  clearcoatRoughnessTexture: 'linear',
  clearcoatNormalTexture: 'linear',
  sheenColorTexture: 'srgb',
  /** Alpha. */
  sheenRoughnessTexture: 'linear',
  /** Red. */
  iridescenceTexture: 'linear',
  /** Green. */
  iridescenceThicknessTexture: 'linear',
  /** A direction in red and green, and the strength in blue. */
  anisotropyTexture: 'linear',
} as const;

export type MapName = keyof typeof MATERIAL_MAPS;
export const MAP_NAMES = Object.keys(MATERIAL_MAPS) as MapName[];

export const DEFAULT_MATERIAL: Material = {
  name: 'default',
  baseColor: [0.8, 0.8, 0.8, 1],
  emission: [0, 0, 0],
  metallic: 0,
  roughness: 0.5,
  normalScale: 1,
  transmission: 0,
  ior: 1.5,
  thinWalled: false,
  attenuationColor: [1, 1, 1],
  attenuationDistance: 1,
  dispersion: 0,
  specular: 1,
  specularColor: [1, 1, 1],
  clearcoat: 0,
  clearcoatRoughness: 0,
  clearcoatNormalScale: 1,
  sheenColor: [0, 0, 0],
  sheenRoughness: 0,
  iridescence: 0,
  iridescenceIor: 1.3,
  iridescenceThickness: [100, 400],
  anisotropy: 0,
  anisotropyRotation: 0,
  unlit: false,
  shadowCatcher: false,
  alphaMode: 'opaque',
  alphaCutoff: 0.5,
  doubleSided: false,
};
