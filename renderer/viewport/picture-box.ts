import { useStore } from '../app/store.ts';
import type { Size } from '../worker/frame-loop.ts';
import { useViewport } from './state.ts';

export interface Box extends Size {
  left: number;
  top: number;
}

/** The largest box of a shape that fits in the middle of another. */
export function fitted(shape: Size, within: Size): Box {
  const scale = Math.min(within.width / shape.width, within.height / shape.height);
  const [width, height] = [scale * shape.width, scale * shape.height];
  return { left: (within.width - width) / 2, top: (within.height - height) / 2, width, height };
}

/** Where the picture lies in the canvas, in the page's pixels. Only a pinned one has margins. */
export function pictureBox(): Box {
  const { size } = useViewport.getState();
  return fitted(useStore.getState().view.pin ?? size, size);
}
