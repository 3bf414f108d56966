import type { Camera } from '../../engine/scene/scene.ts';
import { axisInSight, viewHeight } from './camera-moves.ts';

/** The view is from this many cells high to ten times as many. */
const FEWEST_CELLS = 6;

/** The grid lies on the ground, except in an orthographic view along an axis, which it faces. */
export function gridOf(camera: Camera): { cell: number; fineness: number; facing: number } {
  const level = Math.log10(viewHeight(camera) / FEWEST_CELLS);
  const facing = (camera.orthographicHeight && axisInSight(camera)?.axis) ?? 1;
  return { cell: 10 ** Math.floor(level), fineness: 1 - (level - Math.floor(level)) ** 2, facing };
}
