import type { Camera, Vec3 } from '../../engine/scene/scene.ts';
import { cameraAxes } from '../../engine/tracer/camera-axes.ts';
import type { Size } from '../worker/frame-loop.ts';
import type { Backdrop } from '../worker/surveys.ts';

export type Point = readonly [x: number, y: number];

export const dot = (a: ArrayLike<number>, b: ArrayLike<number>): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const distance = (a: Vec3, b: Vec3): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
export const between = (a: Vec3, b: Vec3, share: number): Vec3 => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
  a[2] + share * (b[2] - a[2]),
];

/** The frustum's sides, as weights of a point in view space. They lie a little outside the picture. */
const SIDES: readonly Vec3[] = [
  [1, 0, 1.05],
  [-1, 0, 1.05],
  [0, 1, 1.05],
  [0, -1, 1.05],
];

/** Projects as the tracer's perspective camera does, to pixels from the top left. */
export class Lens {
  readonly #eye: Vec3;
  readonly #axes: number[][];
  readonly #size: Size;

  constructor(camera: Camera, size: Size) {
    this.#eye = camera.eye;
    this.#size = size;
    this.#axes = cameraAxes(camera, size.width / size.height).map((axis) => axis.map((part) => part / dot(axis, axis)));
  }

  /** Undefined behind the eye. */
  project(point: Vec3): Point | undefined {
    const view = this.#toView(point);
    return view[2] > 0 ? this.#toPixels(view) : undefined;
  }

  /** The part of a line that is in the picture: its ends there, and their shares of the way from `a` to `b`. */
  clip(a: Vec3, b: Vec3): { from: Point; to: Point; start: number; end: number } | undefined {
    const [first, last] = [this.#toView(a), this.#toView(b)];
    let [start, end] = [0, 1];
    for (const side of SIDES) {
      const [atFirst, atLast] = [dot(side, first), dot(side, last)];
      if (atFirst < 0 && atLast < 0) return undefined;
      if (atFirst < 0) start = Math.max(start, atFirst / (atFirst - atLast));
      if (atLast < 0) end = Math.min(end, atFirst / (atFirst - atLast));
    }
    const [from, to] = [between(first, last, start), between(first, last, end)];
    if (!(start <= end && from[2] > 0 && to[2] > 0)) return undefined;
    return { from: this.#toPixels(from), to: this.#toPixels(to), start, end };
  }

  #toView(point: Vec3): Vec3 {
    const offset = [point[0] - this.#eye[0], point[1] - this.#eye[1], point[2] - this.#eye[2]];
    return [dot(this.#axes[0], offset), dot(this.#axes[1], offset), dot(this.#axes[2], offset)];
  }

  #toPixels([x, y, depth]: Vec3): Point {
    return [(this.#size.width * (1 + x / depth)) / 2, (this.#size.height * (1 - y / depth)) / 2];
  }
}

/** A pixel's distance is that of its centre, so a point on a surface may lie this share beyond it. */
const DEPTH_SLACK = 0.015;

/** Tells whether the scene hides a point from the backdrop's camera. It must be hidden in all four nearest pixels. */
export function hiddenIn(backdrop: Backdrop | undefined): (point: Vec3) => boolean {
  if (!backdrop) return () => false;
  const { camera, width, height, distances } = backdrop;
  const lens = new Lens(camera, backdrop);
  return (point) => {
    const at = lens.project(point);
    if (!at || at[0] < 0 || at[1] < 0 || at[0] >= width || at[1] >= height) return false;
    const limit = distance(camera.eye, point) * (1 - DEPTH_SLACK);
    const left = Math.max(0, Math.min(Math.floor(at[0] - 0.5), width - 2));
    const top = Math.max(0, Math.min(Math.floor(at[1] - 0.5), height - 2));
    return [0, 1, width, width + 1].every((offset) => {
      const surface = distances[top * width + left + offset];
      return surface > 0 && surface < limit;
    });
  };
}
