import { MathUtils, Vector3 } from 'three';

// The Earth's air and its two tables, by the method of Sébastien Hillaire, "A Scalable and Production Ready Sky and
// Atmosphere Rendering Technique" (EGSR 2020). Lengths are kilometres, vectors are colours, and the sun gives 1 lux.
export const GROUND_ALBEDO = 0.3;
const GROUND_RADIUS = 6360;
const TOP = 100;
const RAYLEIGH = { scattering: new Vector3(5.802e-3, 13.558e-3, 33.1e-3), scaleHeight: 8 };
/** Red is taken near the peak of ozone's band, where Rec. 709's red lies. The usual 680 nm turns twilight purple. */
const OZONE = { absorption: new Vector3(2e-3, 1.881e-3, 0.085e-3), height: 25, halfWidth: 15 };
/** A haze of 1 is a clear day, with an optical depth of 0.06 in green. Fine dust dims blue a little more. */
const HAZE = { extinction: new Vector3(0.042, 0.05, 0.06), albedo: 0.92, scaleHeight: 1.2 };

/** One stretch of a line of sight. Its colours are the shares of the light there that each kind scatters to the eye. */
interface Stretch {
  distance: number;
  height: number;
  air: Vector3;
  haze: Vector3;
}

export interface Sightline {
  /** Where it starts. */
  height: number;
  stretches: Stretch[];
  transmittance: Vector3;
  /** How far away it meets the ground. */
  ground?: number;
}

/** The cosine from straight up of the horizon. */
const horizonAt = (height: number): number => -Math.sqrt(1 - (GROUND_RADIUS / (GROUND_RADIUS + height)) ** 2);

/** The cosine of the sun's zenith angle at a point of a sightline, whose own cosine with the sun is `toSun`. */
export const sunCosineAt = (line: Sightline, distance: number, height: number, sunCosine: number, toSun: number) =>
  ((GROUND_RADIUS + line.height) * sunCosine + distance * toSun) / (GROUND_RADIUS + height);

/** Colours by height and by a second number from 0 to 1. Its rows crowd near the ground, where the air is. */
class Table {
  private readonly cells: Vector3[][];
  private readonly above = new Vector3();

  constructor(rows: number, columns: number, at: (height: number, across: number) => Vector3) {
    this.cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => at(TOP * (row / (rows - 1)) ** 2, column / (columns - 1))),
    );
  }

  read(height: number, across: number, into: Vector3): Vector3 {
    const { cells, above } = this;
    const y = Math.sqrt(MathUtils.clamp(height / TOP, 0, 0.9999)) * (cells.length - 1);
    const x = MathUtils.clamp(across, 0, 0.9999) * (cells[0].length - 1);
    const row = Math.floor(y);
    const column = Math.floor(x);
    into.lerpVectors(cells[row][column], cells[row][column + 1], x - column);
    above.lerpVectors(cells[row + 1][column], cells[row + 1][column + 1], x - column);
    return into.lerp(above, y - row);
  }
}

export class Atmosphere {
  private readonly haze: number;
  private readonly direct: Table;
  private readonly diffuse: Table;

  constructor(haze: number) {
    this.haze = haze;
    this.direct = new Table(20, 32, (height, across) => {
      const cosine = MathUtils.lerp(horizonAt(height) + 1e-6, 1, across ** 2);
      return this.look(height, cosine, 20).transmittance;
    });
    const spheres = new Map<number, Sightline[]>();
    this.diffuse = new Table(7, 33, (height, across) => {
      const lines = spheres.get(height) ?? RINGS.map((cosine) => this.look(height, cosine, 12));
      spheres.set(height, lines);
      const signed = 2 * across - 1;
      return this.scatteredAgain(lines, signed * Math.abs(signed));
    });
  }

  /** What is left of the sun's light at a height. `cosine` is that of its zenith angle there. */
  sunlight(height: number, cosine: number, into = new Vector3()): Vector3 {
    const horizon = horizonAt(height);
    if (cosine < horizon) return into.setScalar(0);
    return this.direct.read(height, Math.sqrt((cosine - horizon) / (1 - horizon)), into);
  }

  /** The mean radiance there of all light that has been scattered before. */
  skylight(height: number, cosine: number, into = new Vector3()): Vector3 {
    return this.diffuse.read(height, (1 + Math.sign(cosine) * Math.sqrt(Math.abs(cosine))) / 2, into);
  }

  /** Follows a line of sight to the ground or to space. `cosine` is that of its zenith angle. */
  look(height: number, cosine: number, steps: number): Sightline {
    const radius = GROUND_RADIUS + height;
    const halfChord = (sphere: number) => Math.sqrt(Math.max(0, radius ** 2 * (cosine ** 2 - 1) + sphere ** 2));
    const meetsGround = cosine < horizonAt(height);
    const length = -radius * cosine + (meetsGround ? -halfChord(GROUND_RADIUS) : halfChord(GROUND_RADIUS + TOP));
    const transmittance = new Vector3(1, 1, 1);
    const [extinction, passed, share] = [new Vector3(), new Vector3(), new Vector3()];
    const stretches = Array.from({ length: steps }, (_, step): Stretch => {
      const span = (length * (2 * step + 1)) / steps ** 2;
      const distance = length * (step / steps) ** 2 + span / 2;
      const here = Math.max(0, Math.sqrt(radius ** 2 + distance ** 2 + 2 * radius * distance * cosine) - GROUND_RADIUS);
      const air = RAYLEIGH.scattering.clone().multiplyScalar(Math.exp(-here / RAYLEIGH.scaleHeight));
      const haze = HAZE.extinction.clone().multiplyScalar(this.haze * Math.exp(-here / HAZE.scaleHeight));
      const ozone = Math.max(0, 1 - Math.abs(here - OZONE.height) / OZONE.halfWidth);
      extinction.addVectors(air, haze).addScaledVector(OZONE.absorption, ozone);
      passed.set(Math.exp(-extinction.x * span), Math.exp(-extinction.y * span), Math.exp(-extinction.z * span));
      share.setScalar(1).sub(passed).divide(extinction).multiply(transmittance);
      transmittance.multiply(passed);
      return {
        distance,
        height: here,
        air: air.multiply(share),
        haze: haze.multiply(share).multiplyScalar(HAZE.albedo),
      };
    });
    return { height, stretches, transmittance, ground: meetsGround ? length : undefined };
  }

  /** Each further scattering is taken to be even in all directions and to keep the same share: a geometric series. */
  private scatteredAgain(lines: readonly Sightline[], sunCosine: number): Vector3 {
    const [once, kept, light, scattered] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    lines.forEach((line, ring) => {
      for (const bearing of [Math.SQRT1_2, -Math.SQRT1_2]) {
        const toSun = RINGS[ring] * sunCosine + bearing * Math.sqrt((1 - RINGS[ring] ** 2) * (1 - sunCosine ** 2));
        for (const { distance, height, air, haze } of line.stretches) {
          kept.add(scattered.addVectors(air, haze));
          this.sunlight(height, sunCosineAt(line, distance, height, sunCosine, toSun), light);
          once.addScaledVector(light.multiply(scattered), 1 / (4 * Math.PI));
        }
        if (line.ground === undefined) continue;
        const cosine = Math.max(0, sunCosineAt(line, line.ground, 0, sunCosine, toSun));
        once.addScaledVector(
          this.sunlight(0, cosine, light).multiply(line.transmittance),
          (cosine * GROUND_ALBEDO) / Math.PI,
        );
      }
    });
    return once.divide(kept.negate().addScalar(2 * lines.length));
  }
}

/** The cosines of rings of equal area on the sphere. */
const RINGS = Array.from({ length: 16 }, (_, ring) => (ring + 0.5) / 8 - 1);
