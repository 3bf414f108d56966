import { InputError } from '../../../engine/errors.ts';
import { decodeImage } from '../../../engine/formats/decode-image.ts';
import { decodeLinearImage } from '../../../engine/formats/decode-linear-image.ts';
import type { Picture } from '../../../engine/profile/image-difference.ts';
import type { Bitmap, LinearImage } from '../../../engine/scene/scene.ts';
import { linearToByte } from '../../controls/color.ts';

/** Twice an 8K picture in 32-bit floats. */
const MAX_FILE_BYTES = 2 ** 30;

/** An 8-bit file has no linear values. */
export type SidePicture = Pick<Picture, 'display'> & Partial<Picture>;

export async function readPicture(file: File): Promise<SidePicture> {
  if (file.size > MAX_FILE_BYTES) throw new InputError(`${file.name}: it is past the limit of 1 GiB for an image`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name}: it has changed or gone since it was chosen, so choose it again`);
  });
  const bytes = new Uint8Array(buffer);
  const linear = await decodeLinearImage(bytes, file.name);
  if (!linear) return { display: await decodeImage(bytes, file.name) };
  if (!linear.pixels.every(Number.isFinite)) throw new InputError(`${file.name}: it holds NaN or infinite values`);
  const pixels = new Uint8Array(linear.pixels.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = i % 4 === 3 ? 255 : linearToByte(linear.pixels[i]);
  return { linear, display: { ...linear, pixels } };
}

/** From 0 to 1. */
export function displayedValues({ width, height, pixels }: Bitmap): LinearImage {
  return { width, height, pixels: new Float32Array(pixels).map((level) => level / 255) };
}
