import type { Sections } from '../../engine/scene/document/schema/document.ts';
import type { MaterialEntry } from '../../engine/scene/document/schema/objects.ts';
import { UNDER_MAPS } from '../../engine/scene/evaluation/materials.ts';
import type { MapName } from '../../engine/scene/material.ts';
import type { ItemMaterial } from '../../engine/scene/outline.ts';
import { setMaterialFields } from './materials.ts';

/** The words that texture libraries and painting tools put in a file's name. */
const MAP_WORDS: Record<string, MapName> = Object.fromEntries(
  Object.entries({
    baseColorTexture: 'albedo basecolor basecolour color colour col diffuse diff',
    normalTexture: 'normal normals normalgl nor nrm norm',
    roughnessTexture: 'roughness rough',
    metallicTexture: 'metallic metalness metal',
    emissionTexture: 'emission emissive emit',
  }).flatMap(([map, words]) => words.split(' ').map((word) => [word, map as MapName])),
);

/** By the last such word, as in "metal_plate_rough_2k". Without one it is the base colour. */
export function mapNamedBy(name: string): MapName {
  const words = name
    .replace(/([a-z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  // A first word names the stuff, as in "metal_plate".
  const word = words.slice(words.length > 1 ? 1 : 0).findLast((each) => Object.hasOwn(MAP_WORDS, each));
  return word ? MAP_WORDS[word] : 'baseColorTexture';
}

/** A map multiplies its field, so a first map sets the field to where the map shows as it is. */
export function setMap(scene: Sections, material: ItemMaterial, map: MapName, file: string): Sections {
  const { baseColor, ...others } = material.maps[map] ? {} : (UNDER_MAPS[map] ?? {});
  const fields = { ...others, ...(baseColor && { baseColor: [1, 1, 1, material.values.baseColor[3]] }), [map]: file };
  return setMaterialFields(scene, material, fields as MaterialEntry);
}
