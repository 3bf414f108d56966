/** Packs materials into the rows that `shaders/library/material.wgsl` and `layers.wgsl` read. */
import { MathUtils } from 'three';
import { MAP_NAMES } from '../scene/material.ts';
import type { Material, Scene, Texture } from '../scene/scene.ts';

const WORDS = 4 * 13;
const FLAGS_WORD = 4 * 3;
const FIRST_MAP_WORD = 4 * 9;
/** `MIN_ROUGHNESS` in `shaders/library/bsdf.wgsl`. */
const MIRROR_ROUGHNESS = 0.02;
/** A colour of zero would absorb infinitely fast. */
const DARKEST = 1e-8;

export const mapsOf = (material: Material): Texture[] => MAP_NAMES.flatMap((name) => material[name] ?? []);

/** A texture's handle is its place in this list, from 1. */
export function texturesOf(materials: Scene['materials'], data: Scene['data']): Texture[] {
  const handles = Object.values(data).flatMap((each) => ('texture' in each ? each.texture : []));
  return [...new Set([...materials.flatMap(mapsOf), ...handles])];
}

/** Glass that light crosses in a straight line, and so simple that a shadow ray can work out how much does. */
export function isPane(material: Material): boolean {
  const { transmission, thinWalled, roughness, clearcoat, iridescence, anisotropy, sheenColor } = material;
  const isPlain = !(clearcoat || iridescence || anisotropy || sheenColor.some(Boolean) || material.unlit);
  return transmission > 0 && thinWalled && roughness < MIRROR_ROUGHNESS && isPlain;
}

function flagsOf(material: Material): number {
  const { alphaMode, doubleSided, thinWalled, unlit, shadowCatcher } = material;
  const bits = [alphaMode === 'mask', alphaMode === 'blend', doubleSided, thinWalled, unlit, shadowCatcher];
  return [...bits, isPane(material), mapsOf(material).length > 0].reduce((sum, bit, i) => sum | (Number(bit) << i), 0);
}

function rowsOf(material: Material): number[][] {
  const isSolid = material.transmission > 0 && !material.thinWalled;
  const absorption = material.attenuationColor.map((each) =>
    isSolid ? -Math.log(MathUtils.clamp(each, DARKEST, 1)) / material.attenuationDistance : 0,
  );
  const turn = MathUtils.euclideanModulo(material.anisotropyRotation + 180, 360) - 180;
  return [
    [...material.baseColor],
    [...material.emission, material.alphaCutoff],
    [material.metallic, material.roughness, material.transmission, material.ior],
    [0, material.normalScale, material.specular, isSolid ? material.dispersion : 0],
    [...material.specularColor, material.anisotropy],
    [...absorption, MathUtils.degToRad(turn)],
    [...material.sheenColor, material.sheenRoughness],
    [material.clearcoat, material.clearcoatRoughness, material.clearcoatNormalScale, 0],
    [material.iridescence, material.iridescenceIor, ...material.iridescenceThickness],
  ];
}

export function packMaterials(materials: readonly Material[], textures: readonly Texture[]): Uint32Array {
  const handles = new Map<Texture | undefined, number>(textures.map((texture, i) => [texture, i + 1]));
  const words = new Uint32Array(WORDS * materials.length);
  const floats = new Float32Array(words.buffer);
  materials.forEach((material, i) => {
    floats.set(rowsOf(material).flat(), WORDS * i);
    words[WORDS * i + FLAGS_WORD] = flagsOf(material);
    words.set(
      MAP_NAMES.map((name) => handles.get(material[name]) ?? 0),
      WORDS * i + FIRST_MAP_WORD,
    );
  });
  return words;
}
