/** Finds a place from which a path reads well. */
import { Box3, Vector3 } from 'three';
import type { Cutaway } from '../../engine/inspect/inspector.ts';
import { frameBounds } from '../../engine/scene/evaluation/camera.ts';
import type { Camera, Vec3 } from '../../engine/scene/scene.ts';
import { step } from '../viewport/camera-moves.ts';
import type { Size } from '../worker/frame-loop.ts';
import type { Backdrop, Viewpoint } from '../worker/surveys.ts';
import { between, distance, dot, hiddenIn } from './lens.ts';
import type { RayLine, RayModel } from './ray-model.ts';

const FOV = 36;
/** Degrees round from behind the eye and above the horizon, the best first: from the side, and still facing the subject. */
const DIRECTIONS = [
  [62, 22],
  [-62, 22],
  [85, 32],
  [-85, 32],
  [35, 25],
  [-35, 25],
  [70, 55],
];
/** What each later direction must gain, so that the view holds still from one pixel to the next. */
const PRICE_OF_TURNING = 0.04;
const PRICE_OF_CUTTING = 0.15;
const TRIAL_HEIGHT = 48;
const RAYS_JUDGED = 48;
/** In units of the reach. A bounce to the horizon would shrink the rest of the path to a dot. */
const FRAMED_RADIUS = 1.5;
const MARGIN = 0.04;
const MOST_ALONG_THE_PATH = Math.cos(Math.PI / 6);

/** The start of the path: the rays near the first hit, cut short where they leave that neighbourhood. */
function nearRays({ rays, reach }: RayModel): Pick<RayLine, 'from' | 'to'>[] {
  const radius = FRAMED_RADIUS * reach;
  return rays
    .filter(({ from }) => distance(from, rays[0].to) <= radius)
    .map(({ from, to }) => ({
      from,
      to: distance(to, rays[0].to) <= radius ? to : between(from, to, Math.min(1, (0.3 * reach) / distance(from, to))),
    }));
}

/** What a cutaway must leave in sight. */
export const keyPoints = (model: RayModel): Vec3[] => [
  model.pixel,
  ...nearRays(model).flatMap(({ from, to }) => [from, to]),
];

export function framePoints(points: readonly Vec3[], from: Vec3, aspect: number): Camera {
  const box = new Box3().setFromPoints(points.map((point) => new Vector3(...point)));
  box.expandByScalar(MARGIN * box.min.distanceTo(box.max));
  return frameBounds({ min: box.min.toArray(), max: box.max.toArray() }, aspect, FOV, from);
}

/** Takes away what stands between a camera and the points, but leaves the ground under them. */
export function cutawayFor({ eye, target }: Camera, points: readonly Vec3[], { forward, reach }: RayModel): Cutaway {
  const sight = new Vector3(...step(target, eye, -1)).normalize();
  const along = new Vector3(...forward);
  // A plane that runs beside the path takes a whole wall away, where one square to the view would leave its far end.
  if (Math.abs(sight.dot(along)) < MOST_ALONG_THE_PATH) sight.projectOnPlane(along).normalize();
  const cutNormal = sight.toArray();
  const least = (of: (point: Vec3) => number): number =>
    points.reduce((low, point) => Math.min(low, of(point)), Infinity);
  return {
    cutNormal,
    cutOffset: least((point) => dot(point, cutNormal)) - MARGIN * reach,
    cutHeight: least((point) => point[1]) + (MARGIN * reach) / 4,
  };
}

/** How much of the path a backdrop leaves in sight, from 0 to 1. The first ray counts as much as all the others. */
function shareInSight(model: RayModel, backdrop: Backdrop): number {
  const isHidden = hiddenIn(backdrop);
  const [first = 1, ...rest] = nearRays(model)
    .slice(0, RAYS_JUDGED)
    .map(
      ({ from, to }) => [0.02, 0.25, 0.5, 0.75, 0.98].filter((share) => !isHidden(between(from, to, share))).length / 5,
    );
  return rest.length > 0 ? (first + rest.reduce((sum, each) => sum + each) / rest.length) / 2 : first;
}

/** Tries some directions in tiny pictures, and if the scene hides the path from them all, tries them cut away. */
export async function chooseViewpoint(
  model: RayModel,
  aspect: number,
  render: (viewpoints: Viewpoint[], size: Size) => Promise<Backdrop[]>,
): Promise<Viewpoint> {
  const points = keyPoints(model);
  const behind = Math.atan2(-model.forward[0], -model.forward[2]);
  const cameras = DIRECTIONS.map(([round, above]) => {
    const from = new Vector3().setFromSphericalCoords(
      1,
      ((90 - above) * Math.PI) / 180,
      behind + (round * Math.PI) / 180,
    );
    return framePoints(
      [...points, ...model.plane.flatMap(({ corner, origin }) => [corner, origin])],
      from.toArray(),
      aspect,
    );
  });
  const size = { width: Math.max(2, Math.round(TRIAL_HEIGHT * aspect)), height: TRIAL_HEIGHT };
  const bestOf = async (viewpoints: Viewpoint[]): Promise<{ viewpoint: Viewpoint; score: number }> =>
    (await render(viewpoints, size))
      .map((backdrop, i) => ({ viewpoint: viewpoints[i], score: shareInSight(model, backdrop) - i * PRICE_OF_TURNING }))
      .reduce((best, each) => (each.score > best.score ? each : best));

  const whole = await bestOf(cameras.map((camera) => ({ camera })));
  if (whole.score >= 1 - PRICE_OF_CUTTING) return whole.viewpoint;
  const cut = await bestOf(cameras.map((camera) => ({ camera, cutaway: cutawayFor(camera, points, model) })));
  return cut.score - PRICE_OF_CUTTING > whole.score ? cut.viewpoint : whole.viewpoint;
}
