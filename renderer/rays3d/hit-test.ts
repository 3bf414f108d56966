import type { Lens, Point } from './lens.ts';
import type { RayModel } from './ray-model.ts';

/** In pixels. A mark wins over the ray that it lies on. */
const RAY_REACH = 8;
const MARK_REACH = 5;

function distanceToLine([x, y]: Point, { from, to }: { from: Point; to: Point }): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = Math.max(0, Math.min(1, ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(from[0] + share * dx - x, from[1] + share * dy - y);
}

function nearest<T extends { event: number }>(
  things: readonly T[],
  reach: number,
  lineOf: (thing: T) => { from: Point; to: Point } | undefined,
  point: Point,
): number | undefined {
  let [event, least] = [undefined as number | undefined, reach];
  for (const thing of things) {
    const line = lineOf(thing);
    const gap = line ? distanceToLine(point, line) : reach;
    if (gap < least) [event, least] = [thing.event, gap];
  }
  return event;
}

/** The event of what is drawn at a point of the picture. */
export function eventAt({ rays, marks }: RayModel, lens: Lens, point: Point): number | undefined {
  return (
    nearest(marks, MARK_REACH, ({ position }) => lens.clip(position, position), point) ??
    nearest(rays, RAY_REACH, ({ from, to, beyond }) => lens.clip(from, beyond ?? to), point)
  );
}
