import type { Features } from '../compiler/compile.ts';
import { MAP_NAMES, type MapName } from '../scene/material.ts';
import type { Light, Material, Scene } from '../scene/scene.ts';
import { glows } from './emitters.ts';
import { isPane, mapsOf } from './material-table.ts';

const CORE_MAPS: readonly MapName[] = [
  'baseColorTexture',
  'emissionTexture',
  'metallicTexture',
  'roughnessTexture',
  'normalTexture',
];
const LAYER_MAPS = MAP_NAMES.filter((name) => !CORE_MAPS.includes(name));

const OF_MATERIALS = {
  MAP_PLACEMENT: (material) => mapsOf(material).some(({ uvSet, transform }) => uvSet || transform),
  NORMAL_MAPS: ({ normalTexture }) => normalTexture,
  EMISSION_MAPS: ({ emissionTexture }) => emissionTexture,
  ROUGHNESS_MAPS: ({ roughnessTexture, metallicTexture }) => roughnessTexture ?? metallicTexture,
  METALLIC_MAPS: ({ roughnessTexture, metallicTexture }) => metallicTexture && metallicTexture !== roughnessTexture,
  LAYER_MAPS: (material) => LAYER_MAPS.some((name) => material[name]),
  SPECULAR: ({ metallic, transmission, iridescence, specular, ior }) =>
    metallic || transmission || iridescence || (specular && ior !== 1),
  TRANSMISSION: ({ transmission }) => transmission,
  PANES: isPane,
  VOLUMES: ({ transmission, thinWalled, dispersion, attenuationColor }) =>
    transmission && !thinWalled && (dispersion || attenuationColor.some((each) => each < 1)),
  CLEARCOAT: ({ clearcoat }) => clearcoat,
  SHEEN: ({ sheenColor }) => sheenColor.some(Boolean),
  IRIDESCENCE: ({ iridescence }) => iridescence,
  ANISOTROPY: ({ anisotropy }) => anisotropy,
  UNLIT_MATERIALS: ({ unlit }) => unlit,
  CATCHERS: ({ shadowCatcher }) => shadowCatcher,
  EMITTERS: glows,
} satisfies { [Name in keyof Features]?: (material: Material) => unknown };

export const hasArea = ({ type }: Light): boolean => type === 'sphere' || type === 'rectangle';

/** What shading needs, which is all that can be known without building trees. */
export function shadingFeatures({ materials, lights, environment, data, instances }: Scene): Features {
  return {
    ...Object.fromEntries(Object.entries(OF_MATERIALS).map(([name, test]) => [name, materials.some(test)])),
    TEXTURES:
      materials.some((each) => mapsOf(each).length > 0) || Object.values(data).some((each) => 'texture' in each),
    HIDDEN: instances.some(({ hiddenFrom }) => hiddenFrom),
    BACKDROP: environment.background !== undefined,
    LIGHTS: lights.length > 0,
    SUNS: lights.some(({ type }) => type === 'directional'),
    LAMPS: lights.some(({ type }) => type !== 'directional'),
    AREA_LIGHTS: lights.some(hasArea),
    ENVIRONMENT_MAP: environment.map !== undefined,
  };
}
