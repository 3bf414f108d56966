import { LOUPE_SIDE, type PixelFacts } from '../worker/report.ts';

/** Of 255, over the median of the pixels around. */
const STANDS_OUT = 60;
/** More bright pixels than this are a highlight or an edge. */
const MOST_STRAYS = 3;

/** No hand hits one pixel, so a click means a lone bright one within `reach` of it, if there is one. */
export function pixelMeant(
  { x, y, loupe }: Pick<PixelFacts, 'x' | 'y' | 'loupe'>,
  reach: number,
): { x: number; y: number } {
  const half = (LOUPE_SIDE - 1) / 2;
  const around = loupe.flatMap((color, i) => {
    const [dx, dy] = [(i % LOUPE_SIDE) - half, Math.floor(i / LOUPE_SIDE) - half];
    return color ? [{ dx, dy, level: Math.max(color[0], color[1], color[2]) }] : [];
  });
  const median = around.map(({ level }) => level).sort((a, b) => a - b)[around.length >> 1];
  const strays = around.filter(({ level }) => level > median + STANDS_OUT);
  const [nearest] = strays.sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));
  const isMeant = nearest && strays.length <= MOST_STRAYS && Math.hypot(nearest.dx, nearest.dy) <= reach;
  return isMeant ? { x: x + nearest.dx, y: y + nearest.dy } : { x, y };
}
