import { MAP_NAMES, MATERIAL_MAPS } from '../../scene/material.ts';
import type { Material } from '../../scene/scene.ts';
import { type MaterialPlan, slotOf } from './material-plan.ts';
import type { Textures } from './textures.ts';

/** Gives a material its maps. */
export async function loadMaterial(plan: MaterialPlan, textures: Textures, place: string): Promise<Material> {
  const material = { ...plan.factors };
  await Promise.all(
    MAP_NAMES.map(async (name) => {
      const map = plan.maps[name];
      const texture = map && (await textures.get(map, MATERIAL_MAPS[name], slotOf(map, plan), place));
      if (texture) material[name] = texture;
    }),
  );
  // An emission texture is mostly black: without it, the factor alone would set the whole surface alight.
  if (plan.maps.emissionTexture && !material.emissionTexture) material.emission = [0, 0, 0];
  if (plan.glossiness !== undefined && material.roughnessTexture) {
    const image = textures.roughnessOf(material.roughnessTexture.image, plan.glossiness, place);
    material.roughnessTexture = image && { ...material.roughnessTexture, image };
    if (image) material.roughness = 1;
  }
  return material;
}
