import { InputError } from '../errors.ts';
import type { LinearImage } from '../scene/scene.ts';

const EXR_MAGIC = 'v/1\u0001';
const PFM_HEADER = /^P([Ff])\s+(\d+)\s+(\d+)\s+(\S+?)[ \t\r]*\n/;

/** An EXR or a PFM, told by its content. Undefined for any other file. `name` is for messages only. */
export async function decodeLinearImage(bytes: Uint8Array, name: string): Promise<LinearImage | undefined> {
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, 128));
  const pfm = PFM_HEADER.exec(start);
  if (!pfm && !start.startsWith(EXR_MAGIC)) return undefined;
  const decode = pfm ? () => decodePfm(bytes, pfm) : (await import('./codecs/exr.ts')).decode;
  try {
    return decode(bytes);
  } catch (error) {
    throw new InputError(`${name}: the image is truncated or damaged`, { cause: error });
  }
}

/** The bottom row comes first, and the scale's sign gives the byte order. */
function decodePfm(bytes: Uint8Array, [header, kind, ...numbers]: string[]): LinearImage {
  const [width, height, scale] = numbers.map(Number);
  const channels = kind === 'F' ? 3 : 1;
  const floats = new DataView(bytes.buffer, bytes.byteOffset + header.length, bytes.length - header.length);
  if (width * height === 0 || floats.byteLength < 4 * channels * width * height) throw new RangeError('Too short');
  const pixels = new Float32Array(4 * width * height).fill(1);
  for (let y = height - 1, from = 0; y >= 0; y--) {
    for (let to = 4 * y * width; to < 4 * (y + 1) * width; to += 4, from += channels) {
      for (let c = 0; c < 3; c++) pixels[to + c] = floats.getFloat32(4 * (from + (c % channels)), scale < 0);
    }
  }
  return { width, height, pixels };
}
