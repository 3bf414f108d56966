import { identityOf } from '../../scene/evaluation/memo.ts';
import { MATERIAL_MAPS, type MapName } from '../../scene/material.ts';
import type { Material } from '../../scene/scene.ts';
import { isNormalMap, normalsFromHeights, withOpacity } from './derived-images.ts';
import type { MtlEntry } from './mtl-factors.ts';
import type { MapStatement, NamedImages } from './named-images.ts';

const WHITE = [1, 1, 1] as const;
const OPTION =
  /^-(?:(o|s|t|mm|bm|boost|texres)((?:\s+[-+]?[\d.]+(?:e[-+]?\d+)?(?=\s)){1,3})|(blendu|blendv|cc|clamp|imfchan|type|colorspace)\s+(\S+))\s+/i;

function parseMap(statement: string): MapStatement & { strength: number } {
  const options = new Map<string, string[]>();
  let rest = statement;
  for (let match = OPTION.exec(rest); match; match = OPTION.exec(rest)) {
    options.set((match[1] ?? match[3]).toLowerCase(), (match[2] ?? match[4]).trim().split(/\s+/));
    rest = rest.slice(match[0].length);
  }
  // Some exporters put the strength after the name.
  const [, file = rest, trailing] = /^(.*\S)\s+-bm\s+(\S+)$/.exec(rest.slice(0, 4096)) ?? [];
  if (trailing) options.set('bm', [trailing]);
  const number = (option: string, at: number, otherwise: number) => {
    const value = Number(options.get(option)?.[at]);
    return Math.abs(value) < 1e18 ? value : otherwise;
  };
  const [u, v, scaleU, scaleV] = [number('o', 0, 0), number('o', 1, 0), number('s', 0, 1), number('s', 1, 1)];
  const moves = u !== 0 || v !== 0 || scaleU !== 1 || scaleV !== 1;
  return {
    file: file.replace(/^"(.*)"$/, '$1'),
    clamp: options.get('clamp')?.[0].toLowerCase() === 'on',
    // Our V runs the other way.
    transform: moves ? { offset: [u, 1 - scaleV - v], rotation: 0, scale: [scaleU, scaleV] } : undefined,
    strength: number('bm', 0, 1),
  };
}

/** A map takes the place of its factor, as in Blender: exporters leave any value beside it, black included. */
export async function withMaps(
  factors: Material,
  { statements, folder, isFromBlender }: MtlEntry,
  images: NamedImages,
  warnings: Set<string>,
): Promise<Material> {
  const material = { ...factors };
  // Rays find the ambient light, and it is usually the diffuse map again.
  const unread = new Set([...statements.keys()].filter((key) => /^(map_(?!ka$|ao$)|disp$|decal$|refl$)/.test(key)));
  async function load(colorSpace: 'srgb' | 'linear', ...keys: string[]) {
    for (const key of keys) unread.delete(key);
    const statement = keys.map((key) => statements.get(key)).find(Boolean);
    if (!statement) return undefined;
    const map = parseMap(statement);
    const texture = await images.texture(map, folder, colorSpace);
    return texture && { texture, strength: map.strength };
  }
  async function fill(name: MapName, keys: string[], factor: Partial<Material>): Promise<void> {
    const map = await load(MATERIAL_MAPS[name], ...keys);
    if (map) Object.assign(material, factor, { [name]: map.texture });
  }

  const [opacity, normals, bumps] = await Promise.all([
    load('srgb', 'map_d'),
    load('linear', 'norm', 'map_kn', 'map_norm'),
    load('linear', 'map_bump', 'bump'),
    fill('baseColorTexture', ['map_kd'], { baseColor: [...WHITE, factors.baseColor[3]] }),
    fill('emissionTexture', ['map_ke'], factors.emission.some(Boolean) ? {} : { emission: WHITE }),
    fill('roughnessTexture', isFromBlender ? ['map_pr', 'map_ns'] : ['map_pr'], { roughness: 1 }),
    fill('metallicTexture', isFromBlender ? ['map_pm', 'map_refl', 'refl'] : ['map_pm'], { metallic: 1 }),
    fill('specularColorTexture', ['map_ks'], { specular: 1 }),
    fill('sheenColorTexture', ['map_ps'], { sheenColor: WHITE, sheenRoughness: 0.5 }),
  ]);
  for (const key of unread) warnings.add(`MTL's ${key} is not supported, and is ignored.`);
  if (statements.get('map_ke') && !material.emissionTexture) material.emission = [0, 0, 0];

  if (opacity) {
    const [color, mask] = [material.baseColorTexture?.image, opacity.texture.image];
    const image = images.derive(`${identityOf(color)} ${identityOf(mask)}`, () => withOpacity(color, mask));
    const [r, g, b] = material.baseColor;
    material.baseColorTexture = { ...(material.baseColorTexture ?? opacity.texture), image };
    material.baseColor = [r, g, b, factors.baseColor[3] || 1];
    material.alphaMode = 'blend';
  }
  const relief = normals ?? bumps;
  if (relief) {
    // Exporters write normal maps as bump maps too.
    const source = relief.texture.image;
    const isHeights = !normals && !isNormalMap(source);
    const image = isHeights ? images.derive(`${identityOf(source)}`, () => normalsFromHeights(source)) : source;
    material.normalTexture = { ...relief.texture, image };
    material.normalScale = relief.strength;
  }
  return material;
}
