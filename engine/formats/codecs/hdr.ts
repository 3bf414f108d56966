import { FloatType } from 'three';
import { HDRLoader } from 'three/examples/jsm/loaders/HDRLoader.js';
import type { LinearImage } from '../../scene/scene.ts';

/** The loader divides by 255 where the format has 256. */
const CORRECTION = 255 / 256;
/** The loader stops quietly at the end of a truncated file, but refuses the zeros that it then meets here. */
const PADDING = 256;

/** `body` is what follows the header. */
export function decode(body: Uint8Array, width: number, height: number): LinearImage {
  const header = new TextEncoder().encode(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`);
  const file = new Uint8Array(header.length + body.length + PADDING);
  file.set(header);
  file.set(body, header.length);
  const data = new HDRLoader().setDataType(FloatType).parse(file.buffer).data as Float32Array;
  const length = width * height * 4;
  // Without run lengths, it makes pixels of all that it is given.
  const isRunLength = body[0] === 2 && body[1] === 2 && body[2] < 128 && width >= 8;
  if (!isRunLength && body.length < length) throw new RangeError('Too short');
  const pixels = data.subarray(0, length);
  for (let i = 0; i < length; i++) if (i % 4 !== 3) pixels[i] *= CORRECTION;
  return { width, height, pixels };
}
