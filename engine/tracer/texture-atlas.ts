import { InputError } from '../errors.ts';
import type { Bitmap, Texture } from '../scene/scene.ts';

const WRAP_CODES = { repeat: 0, clamp: 1, mirror: 2 } as const;
const SRGB_BIT = 0x10;
const NEAREST_BIT = 0x20;
/** Pages grow to this before there are more of them; only a larger image makes them larger. */
const USUAL_PAGE_SIZE = 4096;

export interface AtlasPlan {
  width: number;
  height: number;
  pages: number;
  places: Map<Bitmap, { x: number; y: number; page: number }>;
}

/** Places images in shelves, the tallest first, which wastes nothing on sizes that are powers of two. */
export function planAtlas(images: readonly Bitmap[], limits: GPUSupportedLimits): AtlasPlan {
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

  const places: AtlasPlan['places'] = new Map();
  let [x, y, shelfHeight, page, height] = [0, 0, 0, 0, 1];
  for (const image of sorted) {
    if (x + image.width > width) [x, y, shelfHeight] = [0, y + shelfHeight, 0];
    if (y + image.height > pageHeight) [x, y, shelfHeight, page] = [0, 0, 0, page + 1];
    places.set(image, { x, y, page });
    x += image.width;
    shelfHeight = Math.max(shelfHeight, image.height);
    height = Math.max(height, y + image.height);
  }
  if (page >= limits.maxTextureArrayLayers)
    throw new InputError('the textures are too many for this adapter: use fewer or smaller ones');
  return { width, height, pages: page + 1, places };
}

/** The rows that `sampleTexture` reads, one for each texture. */
export function packTextures(textures: readonly Texture[], { places }: AtlasPlan): Uint32Array {
  return Uint32Array.from(
    textures.flatMap(({ image, wrap, colorSpace, filter }) => {
      const { x, y, page } = places.get(image) as { x: number; y: number; page: number };
      const modes = (colorSpace === 'srgb' ? SRGB_BIT : 0) | (filter === 'nearest' ? NEAREST_BIT : 0);
      return [
        x | (y << 16),
        image.width | (image.height << 16),
        page,
        WRAP_CODES[wrap[0]] | (WRAP_CODES[wrap[1]] << 2) | modes,
      ];
    }),
  );
}

export function createAtlas(device: GPUDevice, { width, height, pages, places }: AtlasPlan): GPUTexture {
  const texture = device.createTexture({
    label: 'atlas',
    size: [width, height, pages],
    format: 'rgba8unorm',
    viewFormats: ['rgba8unorm-srgb'],
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  for (const [image, { x, y, page }] of places) {
    const pixels = image.pixels as Uint8Array<ArrayBuffer>;
    device.queue.writeTexture({ texture, origin: [x, y, page] }, pixels, { bytesPerRow: 4 * image.width }, [
      image.width,
      image.height,
    ]);
  }
  return texture;
}
