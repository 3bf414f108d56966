import type { PointerEvent as ReactPointerEvent } from 'react';

const CLICK_PIXELS = 3;

interface Handlers {
  /** `pixels` is how far right of the press the pointer is. Shift makes its moves count a tenth. */
  move(pixels: number): void;
  end(): void;
  /** By Escape, or by losing the pointer. */
  cancel(): void;
  click?(): void;
}

/** Follows a press sideways until it is released. */
export function dragSideways(press: ReactPointerEvent<HTMLElement>, handlers: Handlers): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let [lastX, pixels, isDragging] = [press.clientX, 0, false];
  function finish(handler?: () => void): void {
    listening.abort();
    handler?.();
  }
  function onMove({ clientX, shiftKey }: PointerEvent): void {
    pixels += (clientX - lastX) * (shiftKey ? 0.1 : 1);
    lastX = clientX;
    isDragging ||= Math.abs(clientX - press.clientX) > CLICK_PIXELS;
    if (isDragging) handlers.move(pixels);
  }
  function onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    finish(handlers.cancel);
  }
  press.currentTarget.setPointerCapture(press.pointerId);
  window.addEventListener('pointermove', onMove, options);
  window.addEventListener('pointerup', () => finish(isDragging ? handlers.end : handlers.click), options);
  window.addEventListener('pointercancel', () => finish(handlers.cancel), options);
  window.addEventListener('keydown', onKey, options);
}
