import { MathUtils, Vector3 } from 'three';
import type { CameraEntry } from '../../engine/scene/document/schema/document.ts';
import type { Camera } from '../../engine/scene/scene.ts';
import { cleanVector } from './gizmo/apply-change.ts';

/** The fields that give a camera this pose at a time, once its turntable has turned it. None if it has not turned. */
export function beforeTurntable({ eye, target, up }: Camera, entry: CameraEntry | undefined, time: number): object {
  const angle = MathUtils.degToRad((entry?.animation?.orbit ?? 0) * time);
  const back = (vector: Vector3): Vector3 => vector.applyAxisAngle(new Vector3(0, 1, 0), -angle);
  const pivot = new Vector3(...target);
  if (angle === 0) return {};
  return {
    eye: cleanVector(back(new Vector3(...eye).sub(pivot)).add(pivot)),
    up: cleanVector(back(new Vector3(...up))),
  };
}
