import { MathUtils, Vector2, Vector3 } from 'three';
import type { Sight } from './sight.ts';

/** As a share of the picture's shorter side. */
const RADIUS = 0.36;

/** The sky as a ball in the middle of the picture, on which a sun can be shown and dragged wherever it stands. */
export class Dome {
  readonly centre: Vector2;
  readonly radius: number;
  readonly #sight: Sight;

  constructor(sight: Sight) {
    const { width, height } = sight.size;
    this.centre = new Vector2(width / 2, height / 2);
    this.radius = RADIUS * Math.min(width, height);
    this.#sight = sight;
  }

  place(direction: Vector3): Vector2 {
    const { right, up } = this.#sight;
    return new Vector2(direction.dot(right), -direction.dot(up)).multiplyScalar(this.radius).add(this.centre);
  }

  /** Follows a pointer that took hold of a direction at `start`. Going out past the rim and back changes sides. */
  follower(direction: Vector3, start: Vector2): (pointer: Vector2) => Vector3 {
    const { right, up, forward } = this.#sight;
    const slip = this.place(direction).sub(start);
    let side = Math.sign(direction.dot(forward)) || 1;
    let wasOutside = false;
    return (pointer) => {
      const flat = pointer.clone().add(slip).sub(this.centre).divideScalar(this.radius);
      const isOutside = flat.length() > 1;
      if (wasOutside && !isOutside) side = -side;
      wasOutside = isOutside;
      const ahead = side * Math.sqrt(Math.max(0, 1 - flat.lengthSq()));
      return right
        .clone()
        .multiplyScalar(flat.x)
        .addScaledVector(up, -flat.y)
        .addScaledVector(forward, ahead)
        .normalize();
    };
  }
}

/** In degrees: above the horizon, and from +Z towards +X. */
export interface Bearing {
  elevation: number;
  azimuth: number;
}

export function bearingOf({ x, y, z }: Vector3, step: number): Bearing {
  const rounded = (radians: number): number =>
    Number((Math.round(MathUtils.radToDeg(radians) / step) * step).toFixed(3));
  return { elevation: rounded(Math.atan2(y, Math.hypot(x, z))), azimuth: rounded(Math.atan2(x, z)) };
}

export const towards = ({ elevation, azimuth }: Bearing): Vector3 =>
  new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(azimuth));
