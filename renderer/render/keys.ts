import type { KeyboardEvent } from 'react';
import { fit, pan, zoomBy } from './framing.ts';
import { deleteShot } from './shots.ts';
import { LIVE, useRender } from './state.ts';

const { getState, setState } = useRender;
const PAN_PIXELS = 40;
const BOOST_STOPS = 0.5;

/** As in the tev image viewer. */
export const KEY_HELP = [
  ['1 to 9', 'Show that picture'],
  ['Shift + 1 to 9', 'Wipe against that picture'],
  ['Hold Shift', 'Show the reference alone'],
  ['E, Shift + E', 'Half a stop brighter, darker'],
  ['R', 'Reset that'],
  ['F', 'Fit'],
  ['Ctrl + 0', 'Actual size'],
  ['+, −, wheel', 'Zoom'],
  ['Arrows, drag', 'Pan'],
  ['Delete', 'Delete the picture'],
  ['?', 'List these keys'],
] as const;

export const toggleReference = (id: number): void =>
  setState(({ reference }) => ({ reference: reference === id ? undefined : id }));

const boostBy = (stops: number): void => setState(({ boost }) => ({ boost: boost + stops }));

function deleteShown(): void {
  const { shots, shown } = getState();
  const shot = shots.find(({ id }) => id === shown);
  if (shot) void deleteShot(shot);
}

/** What a key does, if anything. */
export function actionOf(
  { key, code, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent,
  own: { showActualSize(): void; listKeys(): void },
): (() => void) | undefined {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  if (ctrlKey || metaKey || altKey) return digit === '0' ? own.showActualSize : undefined;
  const actions: Record<string, () => void> = {
    e: () => boostBy(shiftKey ? -BOOST_STOPS : BOOST_STOPS),
    r: () => setState({ boost: 0 }),
    f: fit,
    '+': () => zoomBy(Math.SQRT2),
    '=': () => zoomBy(Math.SQRT2),
    '-': () => zoomBy(Math.SQRT1_2),
    arrowleft: () => pan(PAN_PIXELS, 0),
    arrowright: () => pan(-PAN_PIXELS, 0),
    arrowup: () => pan(0, PAN_PIXELS),
    arrowdown: () => pan(0, -PAN_PIXELS),
    delete: deleteShown,
    '?': own.listKeys,
  };
  const id = [LIVE, ...getState().shots.map((shot) => shot.id)][Number(digit) - 1];
  if (id === undefined) return actions[key.toLowerCase()];
  return shiftKey ? () => toggleReference(id) : () => setState({ shown: id });
}
