import { useStore } from '../app/store.ts';

/** The one canvas, which the worker draws on. It outlives the panels that hold it, so workspaces share a picture. */
export const canvas = document.createElement('canvas');
canvas.tabIndex = 0;
canvas.setAttribute('role', 'application');
canvas.setAttribute('aria-label', 'Viewport');

/** After the pointer has used something that lies over the canvas, so that its keys go on working. */
export const focusCanvas = (): void => canvas.focus({ focusVisible: false } as FocusOptions);

/** A software adapter has no pixels to spare for a dense display. */
export const pixelDensity = (): number => (useStore.getState().adapter?.isSoftware ? 1 : devicePixelRatio);
