import type { LinearImage } from '../scene/scene.ts';
import type { SamplePlace } from './capture.ts';
import type { Counts, Measure } from './counts.ts';

/** Results within this share of each other agree. Instrumenting a kernel, or reordering its sums, moves last bits. */
const TOLERANCE = 1e-4;
const SMALLEST_DIFFERENCE = 1e-6;

export const agree = (a: number, b: number): boolean =>
  Math.abs(a - b) <= Math.max(TOLERANCE * Math.max(Math.abs(a), Math.abs(b)), SMALLEST_DIFFERENCE);

/** One number for each pixel, top row first. */
export interface PixelMap {
  width: number;
  height: number;
  values: Float32Array;
}

export interface HeatMaps {
  samples: number;
  /** Each pixel's sum over its samples, or for depth its greatest. Depth counts a path's rays, shadow rays aside. */
  maps: Record<Measure, PixelMap>;
  counts: Counts;
}

export interface SearchResult {
  /** How many samples of each pixel were tried. The search stops soon after it finds one. */
  samples: number;
  /** The lowest sample that meets it, and of those the first pixel in reading order. For `brightest`, the brightest. */
  found?: SamplePlace;
  /** 1 where a pixel has a sample that meets it. For `brightest`, each pixel's greatest luminance. */
  map: PixelMap;
  pixels: number;
}

export interface OrderCheck {
  samples: number;
  /** The largest change in any channel, or 0 where the two orders agree. */
  map: PixelMap;
  pixels: number;
  /** The pixel that changes most. */
  worst?: { x: number; y: number; difference: number };
}

type Size = Pick<PixelMap, 'width' | 'height'>;

export const channelOf = ({ width, height }: Size, rgba: Float32Array, channel: number): PixelMap => ({
  width,
  height,
  values: new Float32Array(width * height).map((_, i) => rgba[4 * i + channel]),
});

const pixelAt = ({ width }: Size, index: number): { x: number; y: number } => ({
  x: index % width,
  y: Math.floor(index / width),
});

/** The first of the largest. */
const indexOfLargest = (values: Float32Array): number =>
  values.reduce((best, value, i) => (value > values[best] ? i : best), 0);

const countPositive = ({ values }: PixelMap): number => values.reduce((sum, value) => sum + Number(value > 0), 0);

/** `extremes` is the survey's second layer, of `shaders/runtime/probe/events.wgsl`. */
export function searchResult(size: Size, extremes: Float32Array, samples: number, isBrightest: boolean): SearchResult {
  const scores = isBrightest ? channelOf(size, extremes, 1) : channelOf(size, extremes, 3);
  if (!isBrightest) scores.values = scores.values.map((firstSample) => firstSample && samples + 1 - firstSample);
  const best = indexOfLargest(scores.values);
  const sample = isBrightest ? extremes[4 * best + 2] : extremes[4 * best + 3] - 1;
  const map = isBrightest ? scores : { ...scores, values: scores.values.map(Math.sign) };
  return {
    samples,
    found: scores.values[best] > 0 ? { ...pixelAt(size, best), sample } : undefined,
    map,
    pixels: countPositive(map),
  };
}

export function compareOrders(usual: LinearImage, reversed: LinearImage, samples: number): OrderCheck {
  const { width, height } = usual;
  const values = new Float32Array(width * height);
  usual.pixels.forEach((value, i) => {
    if (!agree(value, reversed.pixels[i]))
      values[i >> 2] = Math.max(values[i >> 2], Math.abs(value - reversed.pixels[i]));
  });
  const [map, best] = [{ width, height, values }, indexOfLargest(values)];
  return {
    samples,
    map,
    pixels: countPositive(map),
    worst: values[best] > 0 ? { ...pixelAt(map, best), difference: values[best] } : undefined,
  };
}

/** The sum, or for depth the greatest, of a rectangle of pixels. `right` and `bottom` are outside it. */
export function regionTotal(
  { maps }: HeatMaps,
  measure: Measure,
  left: number,
  top: number,
  right: number,
  bottom: number,
): number {
  const { width, values } = maps[measure];
  let total = 0;
  for (let y = top; y < bottom; y++) {
    for (const value of values.subarray(y * width + left, y * width + right))
      total = measure === 'depth' ? Math.max(total, value) : total + value;
  }
  return total;
}
