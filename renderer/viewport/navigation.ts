import type { Camera } from '../../engine/scene/scene.ts';
import { changeView, useStore } from '../app/store.ts';
import { canvas } from './canvas.ts';
import { listenForGestures, moveByKey } from './gestures.ts';

/** Moves the working view, which starts as the scene's camera and never changes it. */
export function moveCamera(move: (camera: Camera, aspect: number) => Camera): void {
  const { view, ownCamera } = useStore.getState();
  const camera = view.camera ?? ownCamera;
  if (camera && !view.pin) changeView({ camera: move(camera, canvas.clientWidth / canvas.clientHeight || 1) });
}

/** Returns whether the key moved the camera. */
export const navigateByKey = (event: { key: string; shiftKey: boolean }): boolean => moveByKey(event, moveCamera);

function onHover({ offsetX, offsetY }: PointerEvent): void {
  const { clientWidth, clientHeight } = canvas;
  useStore.setState({ pointer: { u: Math.max(offsetX, 0) / clientWidth, v: Math.max(offsetY, 0) / clientHeight } });
}

listenForGestures(canvas, moveCamera, { onHover });
