import { imageMeta } from 'image-meta';
import { InputError } from '../errors.ts';
import type { Bitmap } from '../scene/scene.ts';
import { checkImageSize } from './limits.ts';

const CODECS = {
  png: () => import('./codecs/png.ts'),
  jpg: () => import('./codecs/jpeg.ts'),
  webp: () => import('./codecs/webp.ts'),
  ktx: () => import('./codecs/ktx2.ts'),
  tga: () => import('./codecs/tga.ts'),
};

const FORMATS = 'PNG, JPEG, WebP, KTX2 or TGA';

/** The most pixels that a byte can stand for, where the format has a bound. */
const PIXELS_A_BYTE: Record<string, number> = { png: 1032 * 8, jpg: 1024 };

export interface ImageHeader {
  type: keyof typeof CODECS;
  width: number;
  height: number;
}

/** Goes by the content, as names and MIME types often lie. */
export function readImageHeader(bytes: Uint8Array, name: string, expected = FORMATS): ImageHeader {
  let meta: ReturnType<typeof imageMeta>;
  try {
    meta = imageMeta(bytes);
  } catch {
    throw new InputError(`${name}: not a ${expected} image, or a damaged one`);
  }
  const { type = '', width, height } = meta;
  if (!(type in CODECS))
    throw new InputError(`${name}: ${type.toUpperCase()} images are not supported; use ${expected}`);
  checkImageSize(width, height, name);
  if (width * height > bytes.length * PIXELS_A_BYTE[type]) {
    throw new InputError(`${name}: the image is truncated or damaged`);
  }
  return { type: type as ImageHeader['type'], width, height };
}

/** `name` is for messages only. */
export async function decodeImage(bytes: Uint8Array, name: string, expected = FORMATS): Promise<Bitmap> {
  const { type } = readImageHeader(bytes, name, expected);
  const codec = await CODECS[type]();
  try {
    const { width, height, data } = await codec.decode(new Uint8Array(bytes).buffer);
    return { width, height, pixels: new Uint8Array(data.buffer, data.byteOffset, data.length) };
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${name}: ${error.message}`);
    throw new InputError(`${name}: the image is truncated or damaged${type === 'jpg' ? ', or is CMYK' : ''}`, {
      cause: error,
    });
  }
}
