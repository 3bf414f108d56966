import { useStore } from '../app/store.ts';
import { pickedPoint, pickNear } from '../debug/pick.ts';
import { ARROWS } from './gestures.ts';
import { pictureBox } from './picture-box.ts';

const LONG_NUDGE = 10;

/** From CSS pixels of the canvas to 0 to 1 in the picture. Undefined in the margins of a pinned one. */
function inPicture(x: number, y: number): { u: number; v: number } | undefined {
  const { left, top, width, height } = pictureBox();
  const [u, v] = [(x - left) / width, (y - top) / height];
  return u >= 0 && u <= 1 && v >= 0 && v <= 1 ? { u, v } : undefined;
}

export function pointAt(x: number, y: number): void {
  // The middle of the screen's pixel, as its corner could round into the neighbour.
  const pointer = inPicture(Math.floor(x) + 0.5, Math.floor(y) + 0.5);
  if (pointer) useStore.setState({ pointer });
}

function pickPointed(): void {
  const { pointer, picture } = useStore.getState();
  if (picture) pickNear(pointer.u * picture.film.width, pointer.v * picture.film.height);
}

export function pickAt(x: number, y: number): void {
  if (useStore.getState().workspace !== 'debug' || !inPicture(x, y)) return;
  pointAt(x, y);
  pickPointed();
}

/** Enter picks under the pointer, and Alt with an arrow moves the pick. Returns whether the key was one of them. */
export function pickByKey({ key, altKey, shiftKey }: KeyboardEvent): boolean {
  if (useStore.getState().workspace !== 'debug') return false;
  const [nudge, point] = [altKey && ARROWS[key], pickedPoint()];
  const length = shiftKey ? LONG_NUDGE : 1;
  if (nudge && point) pickNear(point.x + length * nudge[0], point.y + length * nudge[1]);
  else if (key === 'Enter') pickPointed();
  else return false;
  return true;
}
