import { MathUtils, Vector3 } from 'three';
import { Memo } from '../evaluation/memo.ts';
import type { LinearImage, Vec3 } from '../scene.ts';
import { Atmosphere, GROUND_ALBEDO, type Sightline, sunCosineAt } from './atmosphere.ts';

/** Degrees. */
export const SUN_DIAMETER = 0.53;
/** Lux above the air. A real sun's 130,000 would need an exposure; with this, white paper at noon shows near 1. */
const SUN_LUX = 4;
const EYE_HEIGHT = 0.02;
const HAZE_ASYMMETRY = 0.76;
const [WIDTH, HEIGHT] = [512, 256];
/** What a line of sight gathers changes slowly with its bearing, so it is worked out at only this many steps. */
const BEARINGS = 8;

export interface BakedSky {
  /** Without the sun's disc, which lies over +X. */
  image: LinearImage;
  /** Lux on a surface that faces the sun. */
  sun: Vec3;
}

/** Sunlight scattered by air and by haze, before their phase functions, and what needs none. */
interface Gathered {
  air: Vector3;
  haze: Vector3;
  even: Vector3;
}

const airPhase = (cosine: number): number => (3 / (16 * Math.PI)) * (1 + cosine * cosine);

/** Cornette and Shanks's. */
function hazePhase(cosine: number): number {
  const g = HAZE_ASYMMETRY;
  const spread = 1 + g * g - 2 * g * cosine;
  return (2 * airPhase(cosine) * (1 - g * g)) / ((2 + g * g) * spread * Math.sqrt(spread));
}

function gather(atmosphere: Atmosphere, line: Sightline, sunCosine: number, toSun: number): Gathered {
  const sum = { air: new Vector3(), haze: new Vector3(), even: new Vector3() };
  const [light, term] = [new Vector3(), new Vector3()];
  for (const { distance, height, air, haze } of line.stretches) {
    const cosine = sunCosineAt(line, distance, height, sunCosine, toSun);
    atmosphere.sunlight(height, cosine, light);
    sum.air.add(term.multiplyVectors(air, light));
    sum.haze.add(term.multiplyVectors(haze, light));
    sum.even.add(term.addVectors(air, haze).multiply(atmosphere.skylight(height, cosine, light)));
  }
  return sum;
}

function bake(atmosphere: Atmosphere, elevation: number): BakedSky {
  const [sunUp, sunOut] = [Math.sin(MathUtils.degToRad(elevation)), Math.cos(MathUtils.degToRad(elevation))];
  const risen = MathUtils.clamp(0.5 + elevation / SUN_DIAMETER, 0, 1);
  const sun = atmosphere.sunlight(EYE_HEIGHT, Math.max(0, sunUp)).multiplyScalar(risen);
  // The rows of the sky come first, and add their light to the ground's.
  const onGround = sun.clone().multiplyScalar(Math.max(0, sunUp));
  const pixels = new Float32Array(4 * WIDTH * HEIGHT).fill(1);
  const [radiance, term] = [new Vector3(), new Vector3()];
  const bearings = Array.from({ length: WIDTH / 2 }, (_, column) => Math.cos((2 * Math.PI * (column + 0.5)) / WIDTH));
  for (let row = 0; row < HEIGHT; row++) {
    const [up, out] = [Math.cos((Math.PI * (row + 0.5)) / HEIGHT), Math.sin((Math.PI * (row + 0.5)) / HEIGHT)];
    const line = atmosphere.look(EYE_HEIGHT, up, up > 0 ? 24 : 2);
    const steps = Array.from({ length: BEARINGS + 1 }, (_, step) =>
      gather(atmosphere, line, sunUp, up * sunUp + out * sunOut * Math.cos((Math.PI * step) / BEARINGS)),
    );
    if (line.ground !== undefined) {
      for (const { even } of steps)
        even.addScaledVector(term.multiplyVectors(onGround, line.transmittance), GROUND_ALBEDO / Math.PI);
    }
    // Two pixels, as the sky is the same to the sun's left and right.
    const share = Math.max(0, up) * out * 2 * (Math.PI / HEIGHT) * ((2 * Math.PI) / WIDTH);
    for (let column = 0; column < WIDTH / 2; column++) {
      const toSun = up * sunUp + out * sunOut * bearings[column];
      const place = ((column + 0.5) * 2 * BEARINGS) / WIDTH;
      const from = steps[Math.floor(place)];
      const to = steps[Math.floor(place) + 1];
      const blend = place - Math.floor(place);
      radiance.lerpVectors(from.even, to.even, blend);
      radiance.addScaledVector(term.lerpVectors(from.air, to.air, blend), airPhase(toSun));
      radiance.addScaledVector(term.lerpVectors(from.haze, to.haze, blend), hazePhase(toSun));
      onGround.addScaledVector(radiance, share);
      radiance.multiplyScalar(SUN_LUX).toArray(pixels, 4 * (row * WIDTH + WIDTH / 2 + column));
      radiance.toArray(pixels, 4 * (row * WIDTH + WIDTH / 2 - 1 - column));
    }
  }
  return { image: { width: WIDTH, height: HEIGHT, pixels }, sun: sun.multiplyScalar(SUN_LUX).toArray() };
}

/** Bakes skies, and keeps the last one and its air. The sun's azimuth only turns the map, so it bakes nothing. */
export class SkyBaker {
  private readonly atmosphere = new Memo<Atmosphere>();
  private readonly sky = new Memo<BakedSky>();

  /** `elevation` is the sun's, in degrees. */
  bake(elevation: number, haze: number): BakedSky {
    const atmosphere = this.atmosphere.get([haze], () => new Atmosphere(haze));
    return this.sky.get([atmosphere, elevation], () => bake(atmosphere, elevation));
  }
}
