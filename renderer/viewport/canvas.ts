import { useStore } from '../app/store.ts';

/** Holds the canvas that the worker draws on. It outlives the panels, so workspaces share a picture. */
export const pictureHolder = document.createElement('div');

/** A canvas shows nothing more once the GPU's process has ended, so each device gets a new one. */
export function newPictureCanvas(): OffscreenCanvas {
  const picture = document.createElement('canvas');
  pictureHolder.replaceChildren(picture);
  return picture.transferControlToOffscreen();
}

/** Lies over the picture, clear, and takes the pointer and the keys. */
export const canvas = document.createElement('canvas');
canvas.tabIndex = 0;
canvas.setAttribute('role', 'application');
canvas.setAttribute('aria-label', 'Viewport');

/** After the pointer has used something that lies over the canvas, so that its keys go on working. */
export const focusCanvas = (): void => canvas.focus({ focusVisible: false } as FocusOptions);

/** A software adapter has no pixels to spare for a dense display. */
export const pixelDensity = (): number =>
  Math.min(devicePixelRatio, useStore.getState().adapter?.isSoftware ? 1 : Number.POSITIVE_INFINITY);
