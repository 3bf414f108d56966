import type { Assets } from '../assets.ts';
import type { TextureEntry } from '../document/schema/fields.ts';
import type { MaterialEntry } from '../document/schema/objects.ts';
import { DEFAULT_MATERIAL } from '../material.ts';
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

/** Undefined if the scene was opened without textures. */
export function textureOf(entry: TextureEntry | false | undefined, assets: Assets): Texture | undefined {
  if (!entry) return undefined;
  const {
    file,
    colorSpace = 'srgb',
    wrap = 'repeat',
    filter = 'linear',
  } = typeof entry === 'string' ? { file: entry } : entry;
  const image = assets.images.get(file);
  if (!image) return undefined;
  const sampling = { colorSpace, wrap: typeof wrap === 'string' ? ([wrap, wrap] as const) : wrap, filter };
  return textures.get(JSON.stringify([identityOf(image), sampling]), () => ({ image, ...sampling }));
}

/** What a new material's fields imply for those that it leaves out. */
function impliedBy({ baseColor, baseColorTexture, emissionTexture }: MaterialEntry): Partial<Material> {
  return {
    ...(baseColorTexture && { baseColor: [1, 1, 1, 1] }),
    ...(emissionTexture && { emission: [1, 1, 1] }),
    ...((baseColor?.[3] ?? 1) < 1 && { alphaMode: 'blend' }),
  };
}

export function surfaceOf(
  slot: MaterialSlot,
  entries: Record<string, MaterialEntry> | undefined,
  assets: Assets,
): Surface {
  const entry = slot.name === undefined ? slot.override : lookUp(entries, slot.name);
  const { shader, record, ...fields } = entry ?? {};
  if (slot.imported && !Object.keys(fields).length) return { material: slot.imported, shader, record };
  const { baseColor, baseColorTexture, emissionTexture, ...plain } = fields;
  const [colorMap, emissionMap] = [textureOf(baseColorTexture, assets), textureOf(emissionTexture, assets)];
  const key = JSON.stringify([slot.name, fields, [slot.imported, colorMap, emissionMap].map(identityOf)]);
  const material = materials.get(key, () => {
    const base = slot.imported ?? {
      ...DEFAULT_MATERIAL,
      name: slot.name ?? DEFAULT_MATERIAL.name,
      ...impliedBy(fields),
    };
    return {
      ...base,
      ...(plain as Partial<Material>),
      ...(baseColor && {
        baseColor: [baseColor[0], baseColor[1], baseColor[2], baseColor[3] ?? base.baseColor[3]] as const,
      }),
      ...(colorMap && { baseColorTexture: colorMap }),
      ...(emissionMap && { emissionTexture: emissionMap }),
    };
  });
  return { material, shader, record };
}
