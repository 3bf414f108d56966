import { ENVIRONMENT_DEFAULTS } from '../../engine/scene/document/defaults.ts';
import type { EnvironmentEntry, Sections } from '../../engine/scene/document/schema/document.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { changesAt, setFields } from './fields.ts';

export type EnvironmentFields = Exclude<EnvironmentEntry, unknown[]>;
export type EnvironmentSource = Pick<EnvironmentFields, 'zenith' | 'horizon' | 'ground' | 'image' | 'sky'>;

export const BANDS = ['zenith', 'horizon', 'ground'] as const;

export const plainColor = (color: [number, number, number]): EnvironmentSource => ({
  zenith: color,
  horizon: color,
  ground: color,
});

export const environmentFields = ({ environment = {} }: Sections): EnvironmentFields =>
  Array.isArray(environment) ? plainColor(environment) : environment;

export function kindOfEnvironment(fields: EnvironmentFields): 'image' | 'sky' | 'color' | 'gradient' {
  if (fields.image !== undefined) return 'image';
  if (fields.sky) return 'sky';
  const [zenith, ...others] = BANDS.map((band) => fields[band] ?? ENVIRONMENT_DEFAULTS[band]);
  return others.every((color) => sameJson(color, zenith)) ? 'color' : 'gradient';
}

export function setEnvironment(scene: Sections, fields: EnvironmentFields): Sections {
  return setFields(scene, [[['environment'], environmentFields(scene)], ...changesAt(['environment'], fields)]);
}

/** Another source of light, at its own strength. What the camera sees behind the scene stays. */
export function withSource(scene: Sections, source: EnvironmentSource): Sections {
  const { background } = environmentFields(scene);
  return setFields(scene, [[['environment'], { ...source, ...(background && { background }) }]]);
}
