import type { Size } from '../worker/frame-loop.ts';

/** In shares of the picture's sides, so that it outlasts a change of size. */
export type Region = readonly [left: number, top: number, right: number, bottom: number];

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

/** The region with these two pixels at opposite corners, kept inside the picture. */
export function regionBetween(a: { x: number; y: number }, b: typeof a, { width, height }: Size): Region {
  const [left, right] = [Math.min, Math.max].map((pick) => clamp(pick(a.x, b.x), 0, width - 1));
  const [top, bottom] = [Math.min, Math.max].map((pick) => clamp(pick(a.y, b.y), 0, height - 1));
  return [left / width, top / height, (right + 1) / width, (bottom + 1) / height];
}

/** Right and bottom are outside it. It holds at least one pixel. */
export function inPixels(region: Region, { width, height }: Size): Region {
  const [left, top, right, bottom] = region.map((share, i) => Math.round(share * (i % 2 ? height : width)));
  const [x, y] = [Math.min(left, width - 1), Math.min(top, height - 1)];
  return [x, y, Math.max(right, x + 1), Math.max(bottom, y + 1)];
}

export function formatRegion(region: Region, size: Size): string {
  const [left, top, right, bottom] = inPixels(region, size);
  return `${left}, ${top}, ${right - left} × ${bottom - top}`;
}

/** Reads four whole numbers: x, y, width and height. Undefined if they are not that, or start outside the picture. */
export function parseRegion(text: string, size: Size): Region | undefined {
  if (!/^\d+([\s,x×]+\d+){3}$/i.test(text)) return undefined;
  const [x, y, width, height] = text.split(/\D+/).map(Number);
  if (x >= size.width || y >= size.height || width * height === 0) return undefined;
  return regionBetween({ x, y }, { x: x + width - 1, y: y + height - 1 }, size);
}
