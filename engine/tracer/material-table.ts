import type { Material, Texture } from '../scene/scene.ts';

const ALPHA_MODES = { opaque: 0, mask: 1, blend: 2 } as const;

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
