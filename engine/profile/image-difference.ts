import { ssim } from 'ssim.js';
import { InputError } from '../errors.ts';
import type { Bitmap, LinearImage } from '../scene/scene.ts';

/** The side of SSIM's window. */
const SSIM_WINDOW = 11;

/** A picture's linear values, and what a screen shows of them. */
export interface Picture {
  linear: LinearImage;
  display: Bitmap;
}

export interface ImageDifference {
  /** In linear light, over red, green and blue. */
  maxDifference: number;
  rmse: number;
  /** Of the displayed pictures: 1 for the same. Absent for pictures under 11 pixels a side. */
  ssim?: number;
  /** The first pixel with the largest difference. */
  worst: { x: number; y: number };
}

export function compareImages(a: Picture, b: Picture): ImageDifference {
  const { width, height, pixels } = a.linear;
  if (width !== b.linear.width || height !== b.linear.height) {
    throw new InputError(
      `The pictures are ${width}x${height} and ${b.linear.width}x${b.linear.height}, so they cannot be compared.`,
    );
  }
  let [maxDifference, squares, worst] = [0, 0, 0];
  for (let i = 0; i < pixels.length; i++) {
    const difference = i % 4 === 3 ? 0 : Math.abs(pixels[i] - b.linear.pixels[i]);
    squares += difference * difference;
    if (difference > maxDifference) [maxDifference, worst] = [difference, i >> 2];
  }
  const [first, second] = [a, b].map(({ display }) => ({ width, height, data: new Uint8ClampedArray(display.pixels) }));
  return {
    maxDifference,
    rmse: Math.sqrt(squares / (3 * width * height)),
    ssim: Math.min(width, height) < SSIM_WINDOW ? undefined : ssim(first, second, { downsample: false }).mssim,
    worst: { x: worst % width, y: Math.floor(worst / width) },
  };
}
