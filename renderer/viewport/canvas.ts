/** The one canvas, which the worker draws on. It outlives the panels that hold it, so workspaces share a picture. */
export const canvas = document.createElement('canvas');
canvas.tabIndex = 0;
canvas.setAttribute('role', 'application');
canvas.setAttribute('aria-label', 'Viewport');
