/** What the 3D view draws of a capture, in world space. */
import {
  type Capture,
  enclosing,
  isRayEvent,
  isStageEvent,
  pointAt,
  type RayEvent,
  type StageEvent,
} from '../../engine/inspect/capture.ts';
import type { Camera, Vec3 } from '../../engine/scene/scene.ts';
import { cameraAxes } from '../../engine/tracer/camera-axes.ts';
import { isShadowRay } from '../debug/timeline.ts';
import { step } from '../viewport/camera-moves.ts';
import type { Size } from '../worker/frame-loop.ts';
import { distance } from './lens.ts';

export type Tone = StageEvent['kind'] | 'plain' | 'error';

export interface RayLine {
  event: number;
  from: Vec3;
  /** Where its arrowhead is. */
  to: Vec3;
  /** Far along a miss, which runs on past its arrowhead. */
  beyond?: Vec3;
  /** The stage that it ran at its end. A query runs none, and takes that of the stage that holds it. */
  tone: Tone;
  isShadow: boolean;
}

export interface Mark {
  event: number;
  kind: 'hit' | 'ignored' | 'passed' | 'invalid';
  position: Vec3;
  tone: Tone;
  normal?: Vec3;
}

export interface RayModel {
  rays: RayLine[];
  marks: Mark[];
  /** The image plane's corners, clockwise from the top left, and where the rays through them start. */
  plane: { corner: Vec3; origin: Vec3 }[];
  pixel: Vec3;
  eye?: Vec3;
  forward: Vec3;
  /** The length of the first ray, which sets the size of all that has none of its own. */
  reach: number;
}

/** In units of the reach. */
const PLANE_DISTANCE = 0.15;
const MISS_ARROW = 0.3;
const MISS_LENGTH = 200;

const isFinitePoint = (point: Vec3): boolean => point.every(Number.isFinite);

export function modelOf({ events, x, y }: Capture, camera: Camera, film: Size): RayModel {
  const first = events.find(isRayEvent);
  const firstHit = first?.outcome?.hit;
  const reach =
    (first && firstHit && distance(first.ray.origin, firstHit.position)) || distance(camera.eye, camera.target);
  const endings = new Map<number | null, Tone>();
  for (const { kind, parent } of events) if (kind === 'closest-hit' || kind === 'miss') endings.set(parent, kind);

  const rays: RayLine[] = [];
  const marks: Mark[] = [];
  events.forEach((event, index) => {
    if (isRayEvent(event)) {
      const holder = event.kind === 'query' ? enclosing(events, index, isStageEvent)?.event.kind : undefined;
      const tone = endings.get(index) ?? holder ?? 'plain';
      const ends = endsOf(event, reach * (event === first ? 1 : MISS_ARROW), reach * MISS_LENGTH);
      const hit = event.outcome?.hit;
      if (ends) rays.push({ event: index, ...ends, tone, isShadow: isShadowRay(event) });
      else marks.push({ event: index, kind: 'invalid', position: event.ray.origin, tone: 'error' });
      if (hit) marks.push({ event: index, kind: 'hit', position: hit.position, tone, normal: hit.triangle?.normal });
    } else if (event.kind === 'candidate' && event.hit.triangle) {
      const kind = event.accepted ? 'passed' : 'ignored';
      marks.push({ event: index, kind, position: event.hit.position, tone: 'any-hit' });
    } else if (event.kind === 'report' && event.outcome !== 'outside') {
      const isIgnored = event.outcome === 'ignored';
      const [kind, tone] = isIgnored ? (['ignored', 'any-hit'] as const) : (['passed', 'intersection'] as const);
      marks.push({ event: index, kind, position: event.position, tone });
    }
  });

  const [right, up, forward] = cameraAxes(camera, film.width / film.height) as unknown as Vec3[];
  const isParallel = camera.orthographicHeight !== undefined;
  const depth = PLANE_DISTANCE * reach;
  const through = (u: number, v: number): RayModel['plane'][number] => {
    const across = (from: Vec3): Vec3 => step(step(from, right, u), up, v);
    const origin = isParallel ? across(camera.eye) : camera.eye;
    return { origin, corner: step(origin, isParallel ? forward : across(forward), depth) };
  };
  return {
    rays,
    marks: marks.filter(({ position }) => isFinitePoint(position)),
    plane: [through(-1, 1), through(1, 1), through(1, -1), through(-1, -1)],
    pixel: through((2 * x + 1) / film.width - 1, 1 - (2 * y + 1) / film.height).corner,
    eye: isParallel ? undefined : camera.eye,
    forward,
    reach,
  };
}

/** Undefined for a ray that is not one. */
function endsOf(
  { ray, outcome }: RayEvent,
  arrow: number,
  far: number,
): Pick<RayLine, 'from' | 'to' | 'beyond'> | undefined {
  const speed = Math.hypot(...ray.direction);
  if (!(isFinitePoint(ray.origin) && speed > 0 && Number.isFinite(speed) && ray.tMax >= ray.tMin)) return undefined;
  const from = ray.origin;
  if (outcome?.hit) return { from, to: outcome.hit.position };
  // A ray to a lamp ends there.
  if (ray.tMax * speed < far) return { from, to: pointAt(ray, ray.tMax) };
  return { from, to: pointAt(ray, arrow / speed), beyond: pointAt(ray, far / speed) };
}
