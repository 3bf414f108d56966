import type { Bitmap } from '../../scene/scene.ts';

/** How far white stands above black in a bump map, as a share of the image's width. MTL does not say. */
const BUMP_HEIGHT = 1 / 200;

/** `color`, or white, with the alpha of `mask`, or its grey if it is opaque. It has the size of the larger. */
export function withOpacity(color: Bitmap | undefined, mask: Bitmap): Bitmap {
  // Exporters name the diffuse map here whether it has alpha or not.
  if (color === mask) return color;
  const hasAlpha = mask.pixels.some((value, i) => i % 4 === 3 && value < 255);
  const { width, height } = color && color.pixels.length > mask.pixels.length ? color : mask;
  const nearest = (image: Bitmap, x: number, y: number) =>
    4 * (Math.floor(((y + 0.5) * image.height) / height) * image.width + Math.floor(((x + 0.5) * image.width) / width));
  const pixels = new Uint8Array(width * height * 4).fill(255);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      if (color) for (let c = 0, from = nearest(color, x, y); c < 3; c++) pixels[to + c] = color.pixels[from + c];
      pixels[to + 3] = mask.pixels[nearest(mask, x, y) + (hasAlpha ? 3 : 1)];
    }
  }
  return { width, height, pixels };
}

/** Heights are grey, and normals are on average the blue of straight up. */
export function isNormalMap({ pixels }: Bitmap): boolean {
  const step = 4 * (Math.floor(pixels.length / 4 / 4096) | 1);
  let [excess, count] = [0, 0];
  for (let i = 0; i < pixels.length; i += step, count++) excess += pixels[i + 2] - (pixels[i] + pixels[i + 1]) / 2;
  return excess / count > 48;
}

/** By central differences that wrap around. Green points up the image. */
export function normalsFromHeights({ width, height, pixels: heights }: Bitmap): Bitmap {
  const at = (x: number, y: number) => heights[4 * (((y + height) % height) * width + ((x + width) % width)) + 1];
  const slope = (BUMP_HEIGHT * width) / (2 * 255);
  const pixels = new Uint8Array(heights.length).fill(255);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const right = slope * (at(x - 1, y) - at(x + 1, y));
      const up = slope * (at(x, y + 1) - at(x, y - 1));
      const half = 127.5 / Math.sqrt(right * right + up * up + 1);
      pixels[to] = 128 + right * half;
      pixels[to + 1] = 128 + up * half;
      pixels[to + 2] = 128 + half;
    }
  }
  return { width, height, pixels };
}
