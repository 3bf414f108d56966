import type { Camera } from '../../engine/scene/scene.ts';
import { changeView, useStore } from '../app/store.ts';
import { orbit, pan, zoom } from './camera-moves.ts';
import { canvas } from './canvas.ts';

/** A drag over the view's whole height turns it by half a circle. */
const ORBIT_PER_HEIGHT = Math.PI;
/** In view heights: a key press orbits by 15 degrees. */
const KEY_STEP = 1 / 12;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Moves the working view, which starts as the scene's camera and never changes it. */
export function moveCamera(move: (camera: Camera, aspect: number) => Camera): void {
  const { view, ownCamera } = useStore.getState();
  const camera = view.camera ?? ownCamera;
  if (camera && !view.pin) changeView({ camera: move(camera, canvas.clientWidth / canvas.clientHeight || 1) });
}

/** `dx` and `dy` are in view heights, y downwards. */
function drag(mode: 'orbit' | 'pan' | 'zoom', dx: number, dy: number): void {
  moveCamera((camera) => {
    if (mode === 'orbit') return orbit(camera, -dx * ORBIT_PER_HEIGHT, dy * ORBIT_PER_HEIGHT);
    return mode === 'pan' ? pan(camera, dx, -dy) : zoom(camera, Math.exp(-2 * (dx + dy)));
  });
}

let held: { pointer: number; button: number; x: number; y: number } | undefined;

function onPointerDown({ pointerId, button, clientX, clientY }: PointerEvent): void {
  canvas.setPointerCapture(pointerId);
  held = { pointer: pointerId, button, x: clientX, y: clientY };
}

function onPointerMove({ pointerId, clientX, clientY, offsetX, offsetY, shiftKey }: PointerEvent): void {
  const { clientWidth, clientHeight } = canvas;
  if (!held) {
    useStore.setState({ pointer: { u: Math.max(offsetX, 0) / clientWidth, v: Math.max(offsetY, 0) / clientHeight } });
  } else if (held.pointer === pointerId && (clientX !== held.x || clientY !== held.y)) {
    const mode = held.button === 2 ? 'zoom' : held.button === 1 || shiftKey ? 'pan' : 'orbit';
    drag(mode, (clientX - held.x) / clientHeight, (clientY - held.y) / clientHeight);
    held = { ...held, x: clientX, y: clientY };
  }
}

/** No event says what sent it. Only a trackpad scrolls sideways in small steps, and a wheel's notch counts 120. */
let hasTrackpad = false;
function isTrackpad(event: WheelEvent & { wheelDeltaX?: number; wheelDeltaY?: number }): boolean {
  const { wheelDeltaX = 0, wheelDeltaY = 0, shiftKey } = event;
  hasTrackpad ||= !shiftKey && wheelDeltaX % 120 !== 0;
  return hasTrackpad && (wheelDeltaX % 120 !== 0 || wheelDeltaY % 120 !== 0);
}

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const { clientWidth, clientHeight } = canvas;
  // A pinch arrives as a wheel with Ctrl held, in much smaller steps.
  if (!event.ctrlKey && isTrackpad(event)) {
    drag(event.shiftKey ? 'pan' : 'orbit', -event.deltaX / clientHeight, -event.deltaY / clientHeight);
    return;
  }
  const exponent = Math.max(-0.3, Math.min(0.3, event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)));
  const [x, y] = [event.offsetX - clientWidth / 2, clientHeight / 2 - event.offsetY];
  moveCamera((camera) => zoom(camera, Math.exp(exponent), x / clientHeight, y / clientHeight));
}

/** Returns whether the key moved the camera. */
export function navigateByKey({ key, shiftKey }: { key: string; shiftKey: boolean }): boolean {
  const arrow = ARROWS[key];
  if (arrow) drag(shiftKey ? 'pan' : 'orbit', arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
  else if (key === '+' || key === '=') drag('zoom', KEY_STEP, 0);
  else if (key === '-') drag('zoom', -KEY_STEP, 0);
  else return false;
  return true;
}

canvas.addEventListener('pointerdown', onPointerDown);
canvas.addEventListener('pointermove', onPointerMove);
canvas.addEventListener('lostpointercapture', () => {
  held = undefined;
});
canvas.addEventListener('wheel', onWheel, { passive: false });
canvas.addEventListener('contextmenu', (event) => event.preventDefault());
