import type { Camera } from '../../engine/scene/scene.ts';
import { useSettings } from '../app/store.ts';
import { orbit, pan, zoom } from './camera-moves.ts';

/** A drag over the view's whole height turns it by half a circle. */
const ORBIT_PER_HEIGHT = Math.PI;
/** In view heights: a key press orbits by 15 degrees. */
const KEY_STEP = 1 / 12;
export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** In pixels. A press that moves less is a click. */
export const CLICK_SLACK = 3;

export type MoveCamera = (move: (camera: Camera) => Camera) => void;

type Mode = 'orbit' | 'pan' | 'zoom';

interface GestureOptions {
  /** Says whether it takes a press for something other than moving the camera. */
  claims?(event: PointerEvent): boolean;
  /** Stands in for orbiting about the target. */
  turn?: typeof orbit;
  onHover?(event: PointerEvent): void;
  onClick?(event: PointerEvent): void;
}

/** `dx` and `dy` are in view heights, y downwards. */
function dragged(mode: Mode, dx: number, dy: number, turn = orbit): (camera: Camera) => Camera {
  return (camera) => {
    if (mode === 'orbit') return turn(camera, -dx * ORBIT_PER_HEIGHT, dy * ORBIT_PER_HEIGHT);
    return mode === 'pan' ? pan(camera, dx, -dy) : zoom(camera, Math.exp(-2 * (dx + dy)));
  };
}

function modeOf(button: number, { altKey, ctrlKey, shiftKey }: PointerEvent): Mode {
  if (button === 2 || (ctrlKey && (button === 1 || altKey))) return 'zoom';
  return shiftKey || (button === 1 && useSettings.getState().keymap !== 'blender') ? 'pan' : 'orbit';
}

/** No event says what sent it. Only a trackpad scrolls aslant, or sideways in small steps, and a wheel's notch counts 120. */
let hasTrackpad = false;
function isTrackpad(event: WheelEvent & { wheelDeltaX?: number; wheelDeltaY?: number }): boolean {
  const { wheelDeltaX = 0, wheelDeltaY = 0, shiftKey } = event;
  const isAslant = event.deltaX !== 0 && event.deltaY !== 0;
  hasTrackpad ||= isAslant || (!shiftKey && wheelDeltaX % 120 !== 0);
  return hasTrackpad && (isAslant || wheelDeltaX % 120 !== 0 || wheelDeltaY % 120 !== 0);
}

/** Returns whether the key moved the camera. */
export function moveByKey(
  { key, shiftKey }: { key: string; shiftKey: boolean },
  move: MoveCamera,
  turn = orbit,
): boolean {
  const arrow = ARROWS[key];
  if (arrow) move(dragged(shiftKey ? 'pan' : 'orbit', arrow[0] * KEY_STEP, arrow[1] * KEY_STEP, turn));
  else if (key === '+' || key === '=') move(dragged('zoom', KEY_STEP, 0));
  else if (key === '-') move(dragged('zoom', -KEY_STEP, 0));
  else return false;
  return true;
}

/** Orbits, pans and zooms by mouse, pen and trackpad. Returns what stops it. */
export function listenForGestures(
  element: HTMLElement,
  move: MoveCamera,
  { claims, turn, onHover, onClick }: GestureOptions = {},
): () => void {
  let held: { pointer: number; button: number; x: number; y: number; isDrag: boolean } | undefined;

  function onPointerDown(event: PointerEvent): void {
    if (claims?.(event)) return;
    const { pointerId, button, clientX, clientY } = event;
    element.setPointerCapture(pointerId);
    held = { pointer: pointerId, button, x: clientX, y: clientY, isDrag: false };
  }

  function onPointerMove(event: PointerEvent): void {
    if (!held) return void onHover?.(event);
    const { pointerId, clientX, clientY } = event;
    const [dx, dy] = [clientX - held.x, clientY - held.y];
    if (held.pointer !== pointerId || Math.hypot(dx, dy) <= (held.isDrag ? 0 : CLICK_SLACK)) return;
    move(dragged(modeOf(held.button, event), dx / element.clientHeight, dy / element.clientHeight, turn));
    held = { ...held, x: clientX, y: clientY, isDrag: true };
  }

  function onPointerUp(event: PointerEvent): void {
    if (held?.pointer === event.pointerId && held.button === 0 && !held.isDrag) onClick?.(event);
  }

  function onRelease(): void {
    held = undefined;
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { clientWidth, clientHeight } = element;
    // A pinch arrives as a wheel with Ctrl held, in much smaller steps.
    if (!event.ctrlKey && isTrackpad(event)) {
      move(dragged(event.shiftKey ? 'pan' : 'orbit', -event.deltaX / clientHeight, -event.deltaY / clientHeight, turn));
      return;
    }
    const exponent = Math.max(-0.3, Math.min(0.3, event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)));
    const [x, y] = [event.offsetX - clientWidth / 2, clientHeight / 2 - event.offsetY];
    move((camera) => zoom(camera, Math.exp(exponent), x / clientHeight, y / clientHeight));
  }

  const listening = new AbortController();
  const { signal } = listening;
  element.addEventListener('pointerdown', onPointerDown, { signal });
  element.addEventListener('pointermove', onPointerMove, { signal });
  element.addEventListener('pointerup', onPointerUp, { signal });
  element.addEventListener('lostpointercapture', onRelease, { signal });
  element.addEventListener('wheel', onWheel, { signal, passive: false });
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  return () => listening.abort();
}
