import type { Size } from '../../engine/tracer/film.ts';
import { FITTED, type Framing, useRender } from './state.ts';

const [MIN_ZOOM, MAX_ZOOM] = [1 / 8, 512];
const ZOOM_PER_WHEEL_PIXEL = 0.002;
/** A pinch comes as a wheel with Ctrl held, in much smaller steps. */
const PINCH_GAIN = 5;

/** The page's pixels to each of a picture's, when it just fits the stage. */
export const fitScale = (picture: Size, stage: Size): number =>
  Math.min(stage.width / picture.width, stage.height / picture.height);

const reframe = (change: (framing: Framing) => Framing): void =>
  useRender.setState(({ framing }) => ({ framing: change(framing) }));

export const fit = (): void => reframe(() => FITTED);

export const pan = (right: number, down: number): void =>
  reframe(({ zoom, x, y }) => ({ zoom, x: x + right, y: y + down }));

/** Keeps still the point that is this far from the stage's centre. */
export function zoomBy(factor: number, [aboutX, aboutY] = [0, 0]): void {
  reframe(({ zoom, x, y }) => {
    const allowed = Math.min(Math.max(zoom * factor, MIN_ZOOM), MAX_ZOOM) / zoom;
    return { zoom: zoom * allowed, x: aboutX + (x - aboutX) * allowed, y: aboutY + (y - aboutY) * allowed };
  });
}

/** One of the picture's pixels to each of the screen's. */
export function showActualSize(picture: Size, stage: Size): void {
  reframe(() => ({ ...FITTED, zoom: 1 / (fitScale(picture, stage) * devicePixelRatio) }));
}

/** Dragging pans, and the wheel zooms. */
export function listenForFraming(stage: HTMLElement): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  let last: PointerEvent | undefined;
  stage.addEventListener(
    'pointerdown',
    (event) => {
      last = event;
      stage.setPointerCapture(event.pointerId);
    },
    options,
  );
  stage.addEventListener(
    'pointermove',
    (event) => {
      if (!last || !stage.hasPointerCapture(event.pointerId)) return;
      pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
    options,
  );
  stage.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const { left, top, width, height } = stage.getBoundingClientRect();
      const factor = Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL * (event.ctrlKey ? PINCH_GAIN : 1));
      zoomBy(factor, [event.clientX - left - width / 2, event.clientY - top - height / 2]);
    },
    options,
  );
  stage.addEventListener('dblclick', fit, options);
  return () => listening.abort();
}
