import { InputError } from '../errors.ts';
import type { LinearImage } from '../scene/scene.ts';
import { readExrSize } from './exr-header.ts';
import { checkLinearSize } from './limits.ts';

const EXR_MAGIC = 'v/1\u0001';
const PFM_HEADER = /^P([Ff])\s+(\d+)\s+(\d+)\s+(\S+?)[ \t\r]*\n/;
const HDR_SIZE = /^([-+][XY]) +(\d+) +([-+][XY]) +(\d+)[ \r]*\n/m;
/** The most pixels that a byte can stand for. Run lengths reach 16; a flat image in DWAB stays below the other. */
const PIXELS_A_BYTE = { hdr: 16, exr: 16_384 };

const latin1 = new TextDecoder('latin1');

/** An EXR, a Radiance HDR or a PFM, told by its content. Undefined for any other file. `name` is for messages only. */
export async function decodeLinearImage(bytes: Uint8Array, name: string): Promise<LinearImage | undefined> {
  const start = latin1.decode(bytes.subarray(0, 2 ** 16));
  const pfm = PFM_HEADER.exec(start);
  try {
    if (pfm) return decodePfm(bytes, pfm);
    if (start.startsWith(EXR_MAGIC)) return await decodeExr(bytes, name);
    return start.startsWith('#?') ? await decodeHdr(bytes, start, name) : undefined;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const unsupported = /EXRLoader: (.*unsupported.*?)\.?$/.exec((error as Error).message)?.[1];
    throw new InputError(`${name}: ${unsupported ?? 'the image is truncated or damaged'}`, { cause: error });
  }
}

function checkSize(width: number, height: number, credible: number, name: string): void {
  checkLinearSize(width, height, name);
  if (!(width > 0 && height > 0 && width * height <= credible)) throw new RangeError('Too short');
}

async function decodeHdr(bytes: Uint8Array, start: string, name: string): Promise<LinearImage> {
  const size = HDR_SIZE.exec(start);
  if (!size) throw new RangeError('No size');
  const [line, rows, height, columns, width] = size;
  if (/^FORMAT=.*xyze/m.test(start.slice(0, size.index)))
    throw new InputError(`${name}: XYZ is not supported; save it as RGB`);
  if (rows !== '-Y' || columns !== '+X') {
    throw new InputError(`${name}: the pixel order ${rows} ${columns} is not supported; save it as -Y +X`);
  }
  const body = bytes.subarray(size.index + line.length);
  checkSize(Number(width), Number(height), body.length * PIXELS_A_BYTE.hdr, name);
  return (await import('./codecs/hdr.ts')).decode(body, Number(width), Number(height));
}

async function decodeExr(bytes: Uint8Array, name: string): Promise<LinearImage> {
  const { width, height } = readExrSize(bytes, name);
  checkSize(width, height, bytes.length * PIXELS_A_BYTE.exr, name);
  return (await import('./codecs/exr.ts')).decode(bytes);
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
