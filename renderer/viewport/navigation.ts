import { Vector3 } from 'three';
import type { Bounds, Camera, Vec3 } from '../../engine/scene/scene.ts';
import { changeView, type State, useStore } from '../app/store.ts';
import {
  axisInSight,
  frame,
  orbit,
  orbitAbout,
  step,
  targetDistance,
  toOrthographic,
  toPerspective,
  viewFrom,
  withTargetAt,
} from './camera-moves.ts';
import { pictureBox } from './picture-box.ts';
import { Sight } from './sight.ts';
import { useViewport } from './state.ts';

/** As a share of the scene's size. Nearer than this the target is pushed ahead, or zooming would come to a stop. */
const LEAST_REACH = 1e-4;

/** The working view, or else the shot. Also a selector. */
export const cameraInView = ({ view, ownCamera }: State = useStore.getState()): Camera | undefined =>
  view.camera ?? ownCamera;

export function currentSight(): Sight | undefined {
  const camera = cameraInView();
  return camera && new Sight(camera, pictureBox());
}

export function sceneSize(): number {
  const bounds = useStore.getState().scene?.bounds;
  return (bounds && Math.hypot(...step(bounds.max, bounds.min, -1))) || 1;
}

/** Moves the working view, which starts as the shot without its depth of field, and never changes the shot. */
export function moveCamera(move: (camera: Camera, aspect: number) => Camera): void {
  const inView = cameraInView();
  if (!inView || useStore.getState().view.pin) return;
  const { lens: _, ...camera } = inView;
  const { width, height } = pictureBox();
  const moved = move(camera, width / height);
  const least = Math.min(LEAST_REACH * sceneSize(), targetDistance(camera));
  changeView({ camera: targetDistance(moved) < least ? withTargetAt(moved, least) : moved });
}

/** Orbits about the pivot while that is in the picture. */
export function turn(inView: Camera, yaw: number, pitch: number): Camera {
  const { pivot, isAxisView } = useViewport.getState();
  if (isAxisView) useViewport.setState({ isAxisView: false });
  const camera = isAxisView ? toPerspective(inView) : inView;
  const isSeen = pivot && new Sight(camera, pictureBox()).shows(new Vector3(...pivot));
  return isSeen ? orbitAbout(camera, pivot, yaw, pitch) : orbit(camera, yaw, pitch);
}

/** The picture stays as it is, and pans and zooms take the pivot's depth for theirs. */
export function setPivot(pivot: Vec3): void {
  const depth = currentSight()?.depthOf(new Vector3(...pivot));
  if (depth && depth > 0) moveCamera((camera) => withTargetAt(camera, depth));
  useViewport.setState({ pivot });
}

/** Shows a camera, or with none the shot. */
export function showView(camera?: Camera): void {
  if (useStore.getState().view.pin) return;
  useViewport.setState({ pivot: undefined, isAxisView: false });
  changeView({ camera });
}

function flatten(camera: Camera): Camera {
  const bounds = useStore.getState().scene?.bounds;
  return bounds ? toOrthographic(camera, bounds) : camera;
}

export function frameBox(bounds: Bounds): void {
  useViewport.setState({ pivot: undefined });
  moveCamera((camera, aspect) => {
    const framed = frame(camera, bounds, aspect);
    return framed.orthographicHeight ? flatten(framed) : framed;
  });
}

/** Asked for the view that it already has, it gives the opposite one. */
export function viewAlong(axis: number, sign: number): void {
  moveCamera((camera) => {
    const now = camera.orthographicHeight ? axisInSight(camera) : undefined;
    const side = now?.axis === axis && now.sign === sign ? -sign : sign;
    if (!camera.orthographicHeight) useViewport.setState({ isAxisView: true });
    return flatten(viewFrom(camera, new Vector3().setComponent(axis, side).toArray()));
  });
}

export function toggleOrthographic(): void {
  useViewport.setState({ isAxisView: false });
  moveCamera((camera) => (camera.orthographicHeight ? toPerspective(camera) : flatten(camera)));
}
