import { InputError } from '../errors.ts';
import type { Region } from '../tracer/film.ts';

export const DEFAULT_SIZE = [1280, 720] as const;
export const DEFAULT_SAMPLES = 64;
/** Past this, adding one more sample to a single-precision count changes nothing. */
export const MAX_SAMPLES = 2 ** 24;
/** 16,384 squared, which takes 4 GiB a layer. */
const MAX_PIXELS = 2 ** 28;

/** The first that is reached stops a render. With none, it takes `DEFAULT_SAMPLES`. */
export interface Limits {
  samples?: number;
  seconds?: number;
  /** The root mean square of the pixels' relative errors. */
  noise?: number;
}

export interface RenderSettings extends Limits {
  width: number;
  height: number;
  seed?: number;
  region?: Region;
  firstSample?: number;
  guides?: boolean;
  /** `later` takes the guides that denoising needs, and leaves the rest to whoever merges the picture. */
  denoise?: boolean | 'later';
}

export const sampleLimitOf = ({ samples, seconds, noise }: Limits): number =>
  samples ?? (seconds || noise ? MAX_SAMPLES : DEFAULT_SAMPLES);

/** Refuses one that leaves the picture, or that is too large to hold. */
export function regionOf({ width, height, region = [0, 0, width, height] }: RenderSettings): Region {
  const [left, top, across, down] = region;
  if (left + across > width || top + down > height) {
    throw new InputError(
      `the region of ${across}x${down} pixels at ${left},${top} leaves the ${width}x${height} picture`,
    );
  }
  if (across * down > MAX_PIXELS) {
    throw new InputError(
      `a ${across}x${down} picture has more pixels than the limit of 16384x16384: use a smaller size, or render it in regions`,
    );
  }
  return region;
}
