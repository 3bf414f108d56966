import { Vector2 } from 'three';
import { canvas, focusCanvas } from './canvas.ts';
import { CLICK_SLACK } from './gestures.ts';
import { pictureBox } from './picture-box.ts';
import { useViewport } from './state.ts';

export type Modifiers = Pick<KeyboardEvent, 'ctrlKey' | 'metaKey' | 'shiftKey'>;

/** Something that follows the pointer until it is ended or cancelled. Places are the page's pixels, from the picture's corner. */
export interface Drag {
  /** Also called when a key goes down or up, as that may be a modifier. */
  move(pointer: Vector2, modifiers: Modifiers): void;
  /** Gets keys going down and up. No shortcut runs during a drag. */
  key?(event: KeyboardEvent): void;
  /** Left out, the wheel does nothing meanwhile. */
  wheel?(event: WheelEvent): void;
  /** `hasMoved` is false for a click. */
  end(hasMoved: boolean, modifiers: Modifiers): void;
  cancel(): void;
}

export function pointerOf({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Vector2 {
  const [{ left, top }, box] = [canvas.getBoundingClientRect(), pictureBox()];
  return new Vector2(clientX - left - box.left, clientY - top - box.top);
}

let lastPlace = { clientX: 0, clientY: 0 };
function remember(event: PointerEvent): void {
  lastPlace = event;
}
window.addEventListener('pointermove', remember, { capture: true });

/** For drags that a key starts. */
export const lastPointer = (): Vector2 => pointerOf(lastPlace);

/**
 * Runs a drag until the button of `press` is let go. With no press, it runs until a click or Enter. Esc cancels either,
 * as do the right button and leaving the window.
 */
export function runDrag(drag: Drag, press?: PointerEvent): void {
  const start = press ? pointerOf(press) : lastPointer();
  let [pointer, hasMoved] = [start, !press];
  const listening = new AbortController();

  function on<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void {
    const take = (event: WindowEventMap[Type]): void => {
      event.preventDefault();
      event.stopPropagation();
      listener(event);
    };
    window.addEventListener(type, take, { capture: true, passive: false, signal: listening.signal });
  }

  function finish(modifiers?: Modifiers): void {
    listening.abort();
    useViewport.setState({ isDragging: false, readout: undefined });
    if (modifiers) drag.end(hasMoved, modifiers);
    else drag.cancel();
  }

  function onKey(event: KeyboardEvent): void {
    const pressed = event.type === 'keydown' && event.key;
    if (pressed === 'Escape') finish();
    else if (pressed === 'Enter' && !press) finish(event);
    else {
      drag.key?.(event);
      if (hasMoved) drag.move(pointer, event);
    }
  }

  on('pointermove', (event) => {
    // A second button arrives as a move.
    if (press?.button === 0 && event.buttons & 2) return finish();
    pointer = pointerOf(event);
    hasMoved ||= pointer.distanceTo(start) > CLICK_SLACK;
    if (hasMoved) drag.move(pointer, event);
  });
  if (press) on('pointerup', finish);
  else on('pointerdown', (event) => finish(event.button === 0 ? event : undefined));
  on('pointercancel', () => finish());
  on('keydown', onKey);
  on('keyup', onKey);
  on('wheel', (event) => drag.wheel?.(event));
  window.addEventListener('blur', () => finish(), listening);

  focusCanvas();
  if (press) canvas.setPointerCapture(press.pointerId);
  useViewport.setState({ isDragging: true });
}

/** Stands in for a drag that is not ready yet, and passes on all that happened once it is. */
export function deferred(making: Promise<Drag | undefined>): Drag {
  const later = (act: (drag: Drag) => void): void => void making.then((drag) => drag && act(drag));
  return {
    move: (...args) => later((drag) => drag.move(...args)),
    key: (event) => later((drag) => drag.key?.(event)),
    end: (...args) => later((drag) => drag.end(...args)),
    cancel: () => later((drag) => drag.cancel()),
  };
}
