import { MathUtils, Vector3 } from 'three';
import type { Assets } from '../assets.ts';
import { ENVIRONMENT_DEFAULTS, SKY_DEFAULTS } from '../document/defaults.ts';
import type { Sections } from '../document/schema/document.ts';
import type { Environment, Light, Vec3 } from '../scene.ts';
import { type SkyBaker, SUN_DIAMETER } from '../sky/bake-sky.ts';
import { documentLight } from './lights.ts';
import { identityOf } from './memo.ts';

export interface Surroundings {
  environment: Environment;
  /** A physical sky's. */
  sun?: Light;
}

/** Equal for equal environments, without reading a map's pixels. */
export const environmentKey = (environment: Environment | undefined): string | undefined =>
  JSON.stringify(environment, (field, value) => (field === 'image' ? identityOf(value) : value));

export function surroundingsOf(entry: Sections['environment'] = {}, assets: Assets, skies: SkyBaker): Surroundings {
  if (Array.isArray(entry)) return { environment: { zenith: entry, horizon: entry, ground: entry } };
  const { zenith, horizon, ground, intensity, rotation, background } = { ...ENVIRONMENT_DEFAULTS, ...entry };
  const scaled = ([red, green, blue]: Vec3): Vec3 => [red * intensity, green * intensity, blue * intensity];
  const environment: Environment = {
    zenith: scaled(zenith),
    horizon: scaled(horizon),
    ground: scaled(ground),
    ...(background && { background }),
  };
  const image = entry.image === undefined ? undefined : assets.environments.get(entry.image);
  if (image) environment.map = { image, intensity, rotation: MathUtils.degToRad(rotation) };
  if (!entry.sky) return { environment };
  const { elevation, azimuth, haze } = { ...SKY_DEFAULTS, ...entry.sky };
  const sky = skies.bake(elevation, haze);
  const bearing = MathUtils.degToRad((azimuth + rotation) % 360);
  environment.map = { image: sky.image, intensity, rotation: bearing - Math.PI / 2 };
  const lux = Math.max(...sky.sun);
  if (!(lux * intensity > 0)) return { environment };
  const sun = documentLight("The sky's sun", {
    type: 'directional',
    direction: new Vector3().setFromSphericalCoords(-1, MathUtils.degToRad(90 - elevation), bearing).toArray(),
    color: new Vector3(...sky.sun).divideScalar(lux).toArray(),
    intensity: lux * intensity,
    angle: SUN_DIAMETER,
  });
  return { environment, sun };
}
