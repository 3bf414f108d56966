import { Circle, Lightbulb, type LucideIcon, Spotlight, Square, Sun as SunIcon, Video } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { type Vector2, Vector3 } from 'three';
import { cameraKey } from '../../engine/scene/keys.ts';
import type { Camera, Light } from '../../engine/scene/scene.ts';
import { cameraAxes } from '../../engine/tracer/camera-axes.ts';
import { useStore } from '../app/store.ts';
import { select } from '../authoring/selection.ts';
import { resolvedDocument } from '../project/index.ts';
import type { Piece } from '../worker/scene-queries.ts';
import { pointerOf, runDrag } from './drag.ts';
import { cleanVector } from './gizmo/apply-change.ts';
import { planeAxes } from './gizmo/pull.ts';
import { beginChanging, startTransform } from './gizmo/transforming.ts';
import { Grabbable } from './grabbable.tsx';
import { Marker, Wire } from './marker.tsx';
import { circle, type Line, loopThrough, pathOfLines, translation } from './shapes.ts';
import { shotName } from './shot.ts';
import type { Sight } from './sight.ts';
import { useViewport } from './state.ts';
import { SkySun, Sun } from './suns.tsx';

const ICONS: Record<Light['type'], LucideIcon> = {
  point: Lightbulb,
  spot: Spotlight,
  directional: SunIcon,
  sphere: Circle,
  rectangle: Square,
};
/** In pixels: how far a light's aim is drawn, which is past its gizmo, and a camera's pyramid. */
const AIM_LENGTH = 130;
const PYRAMID_LENGTH = 56;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

const rectangle = (centre: Vector3, u: Vector3, v: Vector3): Vector3[] =>
  CORNERS.map(([a, b]) => centre.clone().addScaledVector(u, a).addScaledVector(v, b));

const fan = (apex: Vector3, points: readonly Vector3[]): Line[] => points.map((point) => [apex, point]);

function cameraWire(camera: Camera, aspect: number, pixel: number): Line[] {
  const eye = new Vector3(...camera.eye);
  const length = PYRAMID_LENGTH * pixel;
  const [right, up, forward] = cameraAxes(camera, aspect).map((axis) => new Vector3().fromArray(axis));
  if (camera.orthographicHeight) return loopThrough(rectangle(eye, right, up));
  const corners = rectangle(
    eye.clone().addScaledVector(forward, length),
    right.multiplyScalar(length),
    up.multiplyScalar(length),
  );
  return [...loopThrough(corners), ...fan(eye, corners)];
}

function lightWire({ type, position, direction, sides, radius = 0, outerCone }: Light, sight: Sight): Line[] {
  const [centre, ahead] = [new Vector3(...position), new Vector3(...direction)];
  const ring = (at: Vector3, size: number, [u, v]: Vector3[], steps?: number): Vector3[] =>
    circle(at, u.clone().multiplyScalar(size), v.clone().multiplyScalar(size), steps);
  if (sides) {
    const [u, v] = sides.map((side) => new Vector3(...side).divideScalar(2));
    return loopThrough(rectangle(centre, u, v));
  }
  if (type === 'sphere') return loopThrough(ring(centre, radius, planeAxes(sight.towardsEye(centre))));
  if (type !== 'spot') return [];
  const slant = AIM_LENGTH * sight.pixelAt(centre);
  const [mouth, size] = [
    centre.clone().addScaledVector(ahead, slant * Math.cos(outerCone)),
    slant * Math.sin(outerCone),
  ];
  return [...loopThrough(ring(mouth, size, planeAxes(ahead))), ...fan(centre, ring(mouth, size, planeAxes(ahead), 4))];
}

/** Where one of the document's lights or cameras looks. Dragging this point aims it. */
function aimOf({ path, light, camera }: Piece, origin: Vector3, sight: Sight): Vector3 | undefined {
  if (path[0] === 'cameras' && camera) return new Vector3(...camera.target);
  if (path[0] !== 'lights' || (light?.type !== 'spot' && light?.type !== 'rectangle')) return undefined;
  return origin.clone().addScaledVector(new Vector3(...light.direction), AIM_LENGTH * sight.pixelAt(origin));
}

function startAiming(press: PointerEvent, piece: Piece, origin: Vector3, aim: Vector3, sight: Sight): void {
  const { name, light, camera } = piece;
  const changing = beginChanging(`Aim ${name}`);
  const slip = aim.clone().sub(sight.onPlane(pointerOf(press), aim) ?? aim);
  function move(pointer: Vector2): void {
    const point = sight.onPlane(pointer, aim)?.add(slip);
    if (!point || point.equals(origin)) return;
    const [target, direction] = [cleanVector(point), cleanVector(point.sub(origin).normalize())];
    const aimed = { ...piece, camera: camera && { ...camera, target }, light: light && { ...light, direction } };
    changing.update([{ piece: aimed, fields: camera ? { target } : { direction } }], `Aim ${name}`);
  }
  runDrag({ ...changing, move }, press);
}

function Handle({ piece, sight, isSelected }: { piece: Piece; sight: Sight; isSelected: boolean }): ReactNode {
  const aspect = useStore((state) => {
    const [width, height] = resolvedDocument(state).render?.size ?? [16, 9];
    return width / height;
  });
  const { key, name, light, camera, anchor } = piece;
  if (!anchor) return <Sun {...{ piece, sight }} />;
  const origin = new Vector3(...anchor);
  const at = sight.project(origin);
  // A camera that the view has barely left would fill the picture with its pyramid.
  const isAtEye = origin.distanceTo(sight.eye) < 0.05 * sight.eye.distanceTo(new Vector3(...sight.camera.target));
  if (!at || isAtEye) return null;
  const aim = isSelected ? aimOf(piece, origin, sight) : undefined;
  const aimAt = aim && sight.project(aim);
  const wire = camera
    ? cameraWire(camera, aspect, sight.pixelAt(origin))
    : light && isSelected
      ? lightWire(light, sight)
      : [];

  function onGrab(press: PointerEvent): void {
    if (press.shiftKey || !isSelected) select([key], press.shiftKey ? 'toggle' : 'replace');
    if (!press.shiftKey) startTransform({ operation: 'move', axes: [] }, press, isSelected ? undefined : key);
  }
  return (
    <>
      <Wire d={pathOfLines(sight, aim ? [...wire, [origin, aim]] : wire)} isQuiet={!isSelected} />
      <Marker label={name} icon={light ? ICONS[light.type] : Video} {...{ at, isSelected, onGrab }} />
      {aim && aimAt && (
        <Grabbable
          label={`Aim ${name}`}
          transform={translation(aimAt)}
          onGrab={(press) => startAiming(press, piece, origin, aim, sight)}
        >
          <circle className="reach" r={11} />
          <circle className="dot" r={4.5} />
        </Grabbable>
      )}
    </>
  );
}

/** Lights and cameras, which no ray meets. */
export function Handles({ sight }: { sight: Sight }): ReactNode {
  const handles = useViewport((state) => state.pieces.handles);
  const selection = useStore((state) => state.selection);
  const shot = useStore((state) => (state.view.camera ? undefined : shotName(resolvedDocument(state))));
  const selected = useMemo(() => new Set(selection), [selection]);
  return (
    <>
      <SkySun sight={sight} />
      {handles
        .filter(({ key }) => shot === undefined || key !== cameraKey(shot))
        .map((piece) => (
          <Handle key={piece.key} {...{ piece, sight }} isSelected={selected.has(piece.key)} />
        ))}
    </>
  );
}
