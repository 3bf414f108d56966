/** Decides what each press and key on the canvas means. */
import { Vector2 } from 'three';
import { showError, useStore } from '../app/store.ts';
import { canvas } from './canvas.ts';
import { pointerOf } from './drag.ts';
import { startTurningEnvironment } from './environment-drag.ts';
import { startFlight } from './flight.ts';
import { listenForGestures, moveByKey } from './gestures.ts';
import { runKey } from './keys.ts';
import { moveCamera, setPivot, turn } from './navigation.ts';
import { pictureBox } from './picture-box.ts';
import { pickAt, pickByKey, pointAt } from './pixel-picking.ts';
import { selectAt, startSelecting, surfaceAt } from './selecting.ts';
import { focusAt } from './shot.ts';
import { note, useViewport } from './state.ts';

const isInScene = (): boolean => useStore.getState().workspace === 'scene';

/** What a press starts, if not a move of the camera. With the tools that only click, a left drag orbits. */
function dragFor({ button, altKey, shiftKey, pointerType }: PointerEvent): ((press: PointerEvent) => void) | undefined {
  if (altKey || pointerType === 'touch') return undefined;
  if (button === 2) return shiftKey && isInScene() ? startTurningEnvironment : startFlight;
  const { tool } = useViewport.getState();
  if (button !== 0 || !isInScene() || tool === 'orbit' || tool === 'focus' || tool === 'explain') return undefined;
  return tool === 'environment' ? startTurningEnvironment : startSelecting;
}

function claims(press: PointerEvent): boolean {
  const start = dragFor(press);
  start?.(press);
  return start !== undefined;
}

async function applyToolAt(pointer: Vector2, event: PointerEvent | KeyboardEvent): Promise<void> {
  const { tool } = useViewport.getState();
  if (tool === 'focus') await focusAt(pointer);
  else if (tool === 'explain') useViewport.setState({ explained: useStore.getState().pointer });
  else if (!event.altKey) await selectAt(pointer, event);
}

function onClick(event: PointerEvent): void {
  pointAt(event.offsetX, event.offsetY);
  if (isInScene()) applyToolAt(pointerOf(event), event).catch(showError);
  else pickAt(event.offsetX, event.offsetY);
}

/** Enter clicks where the pointer last was, which at first is the middle. */
function clickByKey(event: KeyboardEvent): boolean {
  if (event.key !== 'Enter' || !isInScene()) return false;
  const [{ u, v }, { width, height }] = [useStore.getState().pointer, pictureBox()];
  applyToolAt(new Vector2(u * width, v * height), event).catch(showError);
  return true;
}

async function pivotAt(event: MouseEvent): Promise<void> {
  const pointer = pointerOf(event);
  const hit = await surfaceAt(pointer);
  if (!hit) return;
  setPivot(hit.point);
  note('The view now orbits about this point.', pointer);
}

listenForGestures(canvas, moveCamera, {
  claims,
  turn,
  onClick,
  onHover: ({ offsetX, offsetY }) => pointAt(offsetX, offsetY),
});

canvas.addEventListener('dblclick', (event) => {
  const { tool } = useViewport.getState();
  const isPicking =
    useStore.getState().workspace === 'debug' || (isInScene() && (tool === 'focus' || tool === 'explain'));
  if (!isPicking) pivotAt(event).catch(showError);
});

canvas.addEventListener('keydown', (event) => {
  const isPlain = !event.ctrlKey && !event.metaKey;
  const isTaken =
    runKey(event) || (isPlain && (pickByKey(event) || clickByKey(event) || moveByKey(event, moveCamera, turn)));
  if (!isTaken) return;
  event.preventDefault();
  event.stopPropagation();
});
