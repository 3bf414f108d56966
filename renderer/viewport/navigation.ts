import type { Camera } from '../../engine/scene/scene.ts';
import { changeView, useStore } from '../app/store.ts';
import { canvas } from './canvas.ts';
import { listenForGestures, moveByKey } from './gestures.ts';
import { pickAt, pointAt } from './picking.ts';

/** Moves the working view, which starts as the scene's camera and never changes it. */
export function moveCamera(move: (camera: Camera, aspect: number) => Camera): void {
  const { view, ownCamera } = useStore.getState();
  const camera = view.camera ?? ownCamera;
  if (camera && !view.pin) changeView({ camera: move(camera, canvas.clientWidth / canvas.clientHeight || 1) });
}

/** Returns whether the key moved the camera. */
export const navigateByKey = (event: { key: string; shiftKey: boolean }): boolean => moveByKey(event, moveCamera);

listenForGestures(canvas, moveCamera, {
  onHover: ({ offsetX, offsetY }) => pointAt(offsetX, offsetY),
  onClick: ({ offsetX, offsetY }) => pickAt(offsetX, offsetY),
});
