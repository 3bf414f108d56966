import { MathUtils, Vector3 } from 'three';
import type { LightEntry, Sections } from '../document/schema/document.ts';
import type { Environment, Light } from '../scene.ts';
import type { Pose } from './pose.ts';
import { axisOf, originOf } from './transform.ts';

export const DEFAULT_SKY: Environment = {
  zenith: [0.72, 0.86, 1.15],
  horizon: [1, 0.98, 0.95],
  ground: [0.32, 0.3, 0.28],
};

export function environmentOf(entry: Sections['environment']): Environment {
  return Array.isArray(entry) ? { zenith: entry, horizon: entry, ground: entry } : { ...DEFAULT_SKY, ...entry };
}

function documentLight(entry: LightEntry): Light {
  const { type, color = [1, 1, 1], intensity = 1 } = entry;
  const { innerCone = 0, outerCone = 45 } = entry.type === 'spot' ? entry : {};
  return {
    type,
    position: entry.type === 'directional' ? [0, 0, 0] : entry.position,
    direction: !('direction' in entry) ? [0, -1, 0] : new Vector3(...entry.direction).normalize().toArray(),
    color,
    intensity,
    innerCone: MathUtils.degToRad(innerCone),
    outerCone: MathUtils.degToRad(outerCone),
    angle: MathUtils.degToRad(entry.type === 'directional' ? (entry.angle ?? 0) : 0),
  };
}

/** The document's lights, then those of its models. */
export function lightsOf(entries: Sections['lights'], pose: Pose): Light[] {
  const imported = pose.graph.lights.map(({ node, light }) => ({
    ...light,
    position: originOf(pose.matrices[node]).toArray(),
    direction: axisOf(pose.matrices[node], 2).negate().toArray(),
  }));
  return [...Object.values(entries ?? {}).map(documentLight), ...imported];
}
