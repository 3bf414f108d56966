import type { Bitmap, LinearImage } from '../scene/scene.ts';

export async function encodePng(image: Bitmap): Promise<Uint8Array> {
  return (await import('./codecs/png.ts')).encode(image);
}

/** RGB, little-endian, bottom row first. */
export function encodePfm({ width, height, pixels }: LinearImage): Uint8Array {
  const rgb = new Float32Array(width * height * 3);
  for (let y = height - 1, to = 0; y >= 0; y--) {
    for (let from = y * width * 4; from < (y + 1) * width * 4; from += 4) {
      for (let c = 0; c < 3; c++) rgb[to++] = pixels[from + c];
    }
  }
  const header = new TextEncoder().encode(`PF\n${width} ${height}\n-1.0\n`);
  const bytes = new Uint8Array(header.length + rgb.byteLength);
  bytes.set(header);
  bytes.set(new Uint8Array(rgb.buffer), header.length);
  return bytes;
}

/** RGBA in 32-bit floats, with lossless ZIP compression. */
export async function encodeExr(image: LinearImage): Promise<Uint8Array> {
  return (await import('./codecs/exr.ts')).encode(image);
}
