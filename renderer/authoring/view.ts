import type { Camera } from '../../engine/scene/scene.ts';
import { cameraInView } from '../viewport/navigation.ts';

/** What new things are placed by. */
export function viewNow(): Camera {
  const camera = cameraInView();
  if (!camera) throw new Error('No scene is open.');
  return camera;
}
