/** Lays images out in the pages of one array texture, for `shaders/runtime/texture.wgsl`. */
import { InputError } from '../errors.ts';
import type { Bitmap, Texture } from '../scene/scene.ts';

const WRAP_CODES = { repeat: 0, clamp: 1, mirror: 2 } as const;
const SRGB_BIT = 0x10;
const NEAREST_BIT = 0x20;
const SECOND_UVS_BIT = 0x40;
const TEXTURE_WORDS = 12;
/** Pages grow to this before there are more of them; only a larger image makes them larger. */
const USUAL_PAGE_SIZE = 4096;
/** An image with n mip levels below it starts on a multiple of 2^n, so that none of them overlaps its neighbour's. */
const LAST_LEVEL = 6;

export interface AtlasPlace {
  x: number;
  y: number;
  page: number;
  lastLevel: number;
  /** Whether its mips are averaged as colours. */
  isSrgb: boolean;
}

export interface AtlasPlan {
  width: number;
  height: number;
  pages: number;
  lastLevel: number;
  places: Map<Bitmap, AtlasPlace>;
}

const roundUp = (value: number, level: number): number => Math.ceil(value / 2 ** level) * 2 ** level;

/** Places images in shelves, the tallest first, which wastes nothing on sizes that are powers of two. */
export function planAtlas(
  images: readonly Bitmap[],
  limits: GPUSupportedLimits,
  colorImages: readonly Bitmap[] = [],
): AtlasPlan {
  const sorted = images.toSorted((a, b) => b.height - a.height || b.width - a.width);
  const area = sorted.reduce((sum, { width, height }) => sum + width * height, 1);
  const usual = Math.min(USUAL_PAGE_SIZE, 2 ** Math.ceil(Math.log2(area) / 2));
  const width = sorted.reduce((widest, image) => Math.max(widest, image.width), usual);
  const pageHeight = Math.max(USUAL_PAGE_SIZE, sorted[0]?.height ?? 0);
  if (Math.max(width, pageHeight) > limits.maxTextureDimension2D) {
    throw new InputError(
      `a texture is ${Math.max(width, pageHeight)} pixels across, but this adapter allows ${limits.maxTextureDimension2D}: make it smaller`,
    );
  }

  const [places, colors] = [new Map<Bitmap, AtlasPlace>(), new Set(colorImages)];
  let [x, shelfTop, shelfBottom, page, height, deepest] = [0, 0, 0, 0, 1, 0];
  for (const image of sorted) {
    const lastLevel = Math.min(Math.floor(Math.log2(Math.min(image.width, image.height))), LAST_LEVEL);
    x = roundUp(x, lastLevel);
    if (x + image.width > width) [x, shelfTop] = [0, shelfBottom];
    if (roundUp(shelfTop, lastLevel) + image.height > pageHeight)
      [x, shelfTop, shelfBottom, page] = [0, 0, 0, page + 1];
    const y = roundUp(shelfTop, lastLevel);
    places.set(image, { x, y, page, lastLevel, isSrgb: colors.has(image) });
    x += image.width;
    shelfBottom = Math.max(shelfBottom, y + image.height);
    height = Math.max(height, shelfBottom);
    deepest = Math.max(deepest, lastLevel);
  }
  if (page >= limits.maxTextureArrayLayers)
    throw new InputError('the textures are too many for this adapter: use fewer or smaller ones');
  return {
    width: roundUp(width, deepest),
    height: roundUp(height, deepest),
    pages: page + 1,
    lastLevel: deepest,
    places,
  };
}

/** KHR_texture_transform as three columns: it scales, turns counter-clockwise in the image, then shifts. */
export function uvMatrix({ transform }: Texture): number[] {
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = transform ?? {};
  const [cosine, sine] = [Math.cos(rotation), Math.sin(rotation)];
  return [cosine * scale[0], -sine * scale[0], sine * scale[1], cosine * scale[1], ...offset];
}

export function packTextures(textures: readonly Texture[], { places }: AtlasPlan): Uint32Array {
  const words = new Uint32Array(TEXTURE_WORDS * textures.length);
  const floats = new Float32Array(words.buffer);
  textures.forEach((texture, i) => {
    const { image, wrap, colorSpace, filter, uvSet, transform } = texture;
    const { x, y, page, lastLevel } = places.get(image) as AtlasPlace;
    const modes =
      WRAP_CODES[wrap[0]] |
      (WRAP_CODES[wrap[1]] << 2) |
      (colorSpace === 'srgb' ? SRGB_BIT : 0) |
      (filter === 'nearest' ? NEAREST_BIT : 0) |
      (uvSet ? SECOND_UVS_BIT : 0);
    // Footprints are known only in the first set of UVs.
    const levels = filter === 'nearest' || uvSet ? 0 : lastLevel;
    words.set([x | (y << 16), image.width | (image.height << 16), page | (levels << 16), modes], TEXTURE_WORDS * i);
    floats.set([...uvMatrix(texture), Math.min(...(transform?.scale ?? [1]).map(Math.abs))], TEXTURE_WORDS * i + 4);
  });
  return words;
}
