import { MathUtils } from 'three';
import type { Assets } from '../assets.ts';
import type { TextureEntry } from '../document/schema/fields.ts';
import type { MaterialEntry } from '../document/schema/objects.ts';
import { DEFAULT_MATERIAL, MAP_NAMES, MATERIAL_MAPS, type MapName } from '../material.ts';
import { lookUp } from '../records.ts';
import type { Material, Texture, Value } from '../scene.ts';
import type { MaterialSlot } from './graph.ts';
import { Interner, identityOf } from './memo.ts';

/** A material with the fields that choose its hit records. */
export interface Surface {
  material: Material;
  shader?: string;
  record?: Value;
}

const textures = new Interner<Texture>();
const materials = new Interner<Material>();

/** Undefined if the file is missing, or the scene was opened without textures. */
export function textureOf(
  entry: TextureEntry,
  assets: Assets,
  usualColorSpace: Texture['colorSpace'] = 'srgb',
): Texture | undefined {
  const fields = typeof entry === 'string' ? { file: entry } : entry;
  const { file, colorSpace = usualColorSpace, wrap = 'repeat', filter = 'linear', uvSet } = fields;
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = fields;
  const image = assets.images.get(file);
  if (!image) return undefined;
  const isMoved = fields.offset || rotation || fields.scale;
  const sampling: Omit<Texture, 'image'> = {
    colorSpace,
    wrap: typeof wrap === 'string' ? [wrap, wrap] : wrap,
    filter,
    ...(uvSet ? { uvSet } : {}),
    ...(isMoved ? { transform: { offset, rotation: MathUtils.degToRad(rotation), scale } } : {}),
  };
  return textures.get(JSON.stringify([identityOf(image), sampling]), () => ({ image, ...sampling }));
}

/** A map multiplies its field, so in a new material the field starts where the map shows as it is. */
export const UNDER_MAPS: Partial<Record<MapName, Partial<Material>>> = {
  baseColorTexture: { baseColor: [1, 1, 1, 1] },
  emissionTexture: { emission: [1, 1, 1] },
  metallicTexture: { metallic: 1 },
  roughnessTexture: { roughness: 1 },
  transmissionTexture: { transmission: 1 },
  clearcoatTexture: { clearcoat: 1 },
  clearcoatRoughnessTexture: { clearcoatRoughness: 1 },
  sheenColorTexture: { sheenColor: [1, 1, 1] },
  sheenRoughnessTexture: { sheenRoughness: 1 },
  iridescenceTexture: { iridescence: 1 },
  anisotropyTexture: { anisotropy: 1 },
};

function newMaterial(name: string | undefined, fields: MaterialEntry): Material {
  return Object.assign(
    { ...DEFAULT_MATERIAL, name: name ?? DEFAULT_MATERIAL.name },
    ...MAP_NAMES.map((map) => fields[map] && UNDER_MAPS[map]),
    (fields.baseColor?.[3] ?? 1) < 1 && { alphaMode: 'blend' },
  );
}

export function surfaceOf(
  slot: MaterialSlot,
  entries: Record<string, MaterialEntry> | undefined,
  assets: Assets,
): Surface {
  const entry = slot.name === undefined ? slot.override : lookUp(entries, slot.name);
  const { shader, record, ...fields } = entry ?? {};
  if (slot.imported && !Object.keys(fields).length) return { material: slot.imported, shader, record };
  const maps = MAP_NAMES.flatMap((map) => {
    const entry = fields[map];
    return entry === undefined
      ? []
      : { map, texture: entry ? textureOf(entry, assets, MATERIAL_MAPS[map]) : undefined };
  });
  const key = JSON.stringify([
    slot.name,
    fields,
    identityOf(slot.imported),
    maps.map((each) => identityOf(each.texture)),
  ]);
  const material = materials.get(key, () => {
    const base = slot.imported ?? newMaterial(slot.name, fields);
    const [red, green, blue, alpha = base.baseColor[3]] = fields.baseColor ?? base.baseColor;
    const made: Material = { ...base, ...(fields as Partial<Material>), baseColor: [red, green, blue, alpha] };
    for (const { map, texture } of maps) {
      if (texture) made[map] = texture;
      else delete made[map];
    }
    return made;
  });
  return { material, shader, record };
}

/** All that culling and the shader table ask of a surface. An edit that leaves it alone leaves the instances alone. */
export const traitsOf = ({ material, shader, record }: Surface): unknown[] => [
  material.alphaMode,
  material.doubleSided,
  shader,
  record,
];
