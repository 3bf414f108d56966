import { interpolateInferno } from 'd3-scale-chromatic';
import type { PixelMap } from '../../engine/inspect/survey.ts';

/** Inferno without its darkest end, so that the least count still stands out from none. */
export const colourAt = (share: number): string => interpolateInferno(0.15 + 0.85 * share);

const COLOURS = Array.from({ length: 256 }, (_, i) =>
  [1, 3, 5].map((at) => Number.parseInt(colourAt(i / 255).slice(at, at + 2), 16)),
);
const VALUES_RANKED = 2 ** 16;
/** A few costly pixels would otherwise squeeze all the rest into one colour. */
const SHARE_ON_SCALE = 0.998;

export interface Scale {
  /** In the map's own units. */
  top: number;
  /** Whether some pixels lie above it. */
  isExceeded: boolean;
}

export function scaleOf({ values }: PixelMap): Scale {
  const positive = values.filter((value) => value > 0);
  const stride = Math.ceil(positive.length / VALUES_RANKED);
  const ranked = positive.filter((_, i) => i % stride === 0).sort();
  const top = ranked[Math.floor(SHARE_ON_SCALE * ranked.length)] ?? 0;
  return { top, isExceeded: positive.some((value) => value > top) };
}

/** RGBA bytes. Pixels at zero are left clear. */
export function paint({ values }: PixelMap, top: number): Uint8ClampedArray<ArrayBuffer> {
  const bytes = new Uint8ClampedArray(4 * values.length);
  for (let i = 0; i < values.length; i++) {
    if (!(values[i] > 0)) continue;
    const colour = COLOURS[values[i] < top ? Math.round((255 * values[i]) / top) : 255];
    for (let channel = 0; channel < 3; channel++) bytes[4 * i + channel] = colour[channel];
    bytes[4 * i + 3] = 255;
  }
  return bytes;
}
