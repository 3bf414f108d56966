import { Ray, Vector2, Vector3 } from 'three';
import type { Camera } from '../../engine/scene/scene.ts';
import { cameraAxes } from '../../engine/tracer/camera-axes.ts';
import type { Size } from '../worker/frame-loop.ts';

/** A line is cut where it comes this near the eye's plane, as a share of its farther end's depth. */
const NEAR = 1e-3;

/** Goes between the world and pixels from a picture's top left, as the tracer's camera does. */
export class Sight {
  readonly eye: Vector3;
  readonly right: Vector3;
  readonly up: Vector3;
  readonly forward: Vector3;
  readonly isOrthographic: boolean;
  /** Metres a pixel, at a depth of one metre if the view has perspective. */
  readonly #pitch: number;

  constructor(
    readonly camera: Camera,
    readonly size: Size,
  ) {
    const [right, up, forward] = cameraAxes(camera, 1).map((axis) => new Vector3().fromArray(axis));
    this.#pitch = (2 * up.length()) / size.height;
    this.eye = new Vector3(...camera.eye);
    this.right = right.normalize();
    this.up = up.normalize();
    this.forward = forward;
    this.isOrthographic = camera.orthographicHeight !== undefined;
  }

  depthOf(point: Vector3): number {
    return point.clone().sub(this.eye).dot(this.forward);
  }

  /** The metres that one pixel covers at a point. Not positive behind the eye. */
  pixelAt(point: Vector3): number {
    return this.isOrthographic ? this.#pitch : this.#pitch * this.depthOf(point);
  }

  /** The unit vector from a point back along its line of sight. */
  towardsEye(point: Vector3): Vector3 {
    return this.isOrthographic ? this.forward.clone().negate() : this.eye.clone().sub(point).normalize();
  }

  /** Undefined behind the eye. */
  project(point: Vector3): Vector2 | undefined {
    const [offset, pixel] = [point.clone().sub(this.eye), this.pixelAt(point)];
    if (!(pixel > 0)) return undefined;
    const { width, height } = this.size;
    return new Vector2(width / 2 + offset.dot(this.right) / pixel, height / 2 - offset.dot(this.up) / pixel);
  }

  shows(point: Vector3): boolean {
    const at = this.project(point);
    return at !== undefined && at.x >= 0 && at.y >= 0 && at.x <= this.size.width && at.y <= this.size.height;
  }

  /** Where a small step from a point leads on screen, in pixels for each pixel of the step's length. */
  slope(point: Vector3, direction: Vector3): Vector2 {
    const sight = this.towardsEye(point);
    const flat = direction.clone().addScaledVector(sight, -direction.dot(this.forward) / sight.dot(this.forward));
    return new Vector2(flat.dot(this.right), -flat.dot(this.up));
  }

  /** The ends of the part of a line that lies ahead. */
  projectLine(a: Vector3, b: Vector3): [Vector2, Vector2] | undefined {
    const [near, far] = this.pixelAt(a) < this.pixelAt(b) ? [a, b] : [b, a];
    const [low, high] = [this.pixelAt(near), this.pixelAt(far)];
    const start = low < NEAR * high ? near.clone().lerp(far, (NEAR * high - low) / (high - low)) : near;
    const [from, to] = [this.project(start), this.project(far)];
    return from && to && [from, to];
  }

  ray({ x, y }: Vector2): Ray {
    const across = this.right
      .clone()
      .multiplyScalar((x - this.size.width / 2) * this.#pitch)
      .addScaledVector(this.up, (this.size.height / 2 - y) * this.#pitch);
    if (this.isOrthographic) return new Ray(across.add(this.eye), this.forward.clone());
    return new Ray(this.eye.clone(), across.add(this.forward).normalize());
  }

  /** Where a pixel's line of sight meets the plane through `point`. Undefined past that plane's horizon. */
  onPlane(pixel: Vector2, point: Vector3, normal = this.forward): Vector3 | undefined {
    const ray = this.ray(pixel);
    const approach = ray.direction.dot(normal);
    const distance = point.clone().sub(ray.origin).dot(normal) / approach;
    const isMet = Math.abs(approach) > 1e-3 && (distance > 0 || this.isOrthographic);
    return isMet ? ray.at(distance, new Vector3()) : undefined;
  }
}
