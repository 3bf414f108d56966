import type { LinearImage } from '../scene/scene.ts';
import type { Region, Size } from '../tracer/film.ts';

export interface Features {
  albedo: LinearImage;
  normal: LinearImage;
}

export interface PictureGuides extends Features {
  /** Depth in the first channel and the object's id in the second, from each pixel's centre. */
  place: LinearImage;
}

/** A finished render. Every image is of the region's size. */
export interface Picture {
  size: Size;
  region: Region;
  /** That every pixel has. */
  samples: number;
  /** The mean of the samples, premultiplied by alpha. */
  color: LinearImage;
  /** What stages wrote with `writeAov`. */
  layers: Record<string, LinearImage>;
  guides?: PictureGuides;
  /** Followed through mirrors and clear glass, for a picture that is to be denoised later. */
  denoiserGuides?: Features;
  denoised?: LinearImage;
  /** With a shadow catcher, alpha is as noisy as a shadow. */
  alpha: 'opaque' | 'coverage' | 'shadows';
}

export const blankImage = (width: number, height: number): LinearImage => ({
  width,
  height,
  pixels: new Float32Array(4 * width * height),
});

/** Cuts a region into rectangles of at most this size, in reading order. */
export function cutRegion([left, top, width, height]: Region, most: Size): Region[] {
  const pieces: Region[] = [];
  for (let y = 0; y < height; y += most.height) {
    for (let x = 0; x < width; x += most.width) {
      pieces.push([left + x, top + y, Math.min(most.width, width - x), Math.min(most.height, height - y)]);
    }
  }
  return pieces;
}

/** Strips of whole rows, each of at most this many pixels. */
export const stripsOf = (region: Region, pixels: number): Region[] =>
  cutRegion(region, { width: region[2], height: Math.max(1, Math.floor(pixels / region[2])) });

/** Puts a strip in its place in an image of the region, which is made when the first strip comes. */
export function withStrip(
  image: LinearImage | undefined,
  region: Region,
  strip: Region,
  rows: LinearImage,
): LinearImage {
  if (rows.height === region[3]) return rows;
  const whole = image ?? blankImage(region[2], region[3]);
  whole.pixels.set(rows.pixels, 4 * whole.width * (strip[1] - region[1]));
  return whole;
}

export const luminanceAt = (pixels: Float32Array, at: number): number =>
  0.2126 * pixels[at] + 0.7152 * pixels[at + 1] + 0.0722 * pixels[at + 2];
