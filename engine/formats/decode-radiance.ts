import type { LinearImage } from '../scene/scene.ts';
import { decodeImage } from './decode-image.ts';
import { decodeLinearImage } from './decode-linear-image.ts';
import { checkLinearSize } from './limits.ts';
import { LINEAR_FROM_SRGB } from './srgb.ts';

/** An HDR, EXR or PFM, or an sRGB image, as light: finite, not negative and opaque. */
export async function decodeRadiance(bytes: Uint8Array, name: string): Promise<LinearImage> {
  const image = (await decodeLinearImage(bytes, name)) ?? (await decodeSrgb(bytes, name));
  const { pixels } = image;
  let brightest = 0;
  for (let i = 0; i < pixels.length; i++) {
    if (i % 4 === 3) pixels[i] = 1;
    else if (!(pixels[i] > 0)) pixels[i] = 0;
    else if (pixels[i] > brightest && pixels[i] < Infinity) brightest = pixels[i];
  }
  // An infinity is a sun that overflowed a half float.
  for (let at = pixels.indexOf(Infinity); at >= 0; at = pixels.indexOf(Infinity, at)) pixels[at] = brightest;
  return image;
}

async function decodeSrgb(bytes: Uint8Array, name: string): Promise<LinearImage> {
  const { width, height, pixels: encoded } = await decodeImage(bytes, name, 'HDR, EXR, PFM, PNG, JPEG or WebP');
  checkLinearSize(width, height, name);
  const pixels = new Float32Array(encoded.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = LINEAR_FROM_SRGB[encoded[i]];
  return { width, height, pixels };
}
