import { MathUtils, Vector3 } from 'three';
import { LIGHT_DEFAULTS } from '../document/defaults.ts';
import type { LightEntry, Sections } from '../document/schema/document.ts';
import type { Light, Vec3 } from '../scene.ts';
import { NodeState } from './node-state.ts';
import type { Pose } from './pose.ts';
import { axisOf, frameOf, originOf } from './transform.ts';

function sidesOf({ direction, up, size }: LightEntry & { type: 'rectangle' }): [Vec3, Vec3] {
  const [width, height] = size ?? LIGHT_DEFAULTS.size;
  const frame = frameOf([0, 0, 0], direction, up);
  return [axisOf(frame, 0).multiplyScalar(width).toArray(), axisOf(frame, 1).multiplyScalar(height).toArray()];
}

export function documentLight(name: string, entry: LightEntry): Light {
  const { type, color, intensity, innerCone, outerCone, angle, radius } = { ...LIGHT_DEFAULTS, ...entry };
  return {
    name,
    type,
    position: entry.type === 'directional' ? [0, 0, 0] : entry.position,
    direction: !('direction' in entry) ? [0, -1, 0] : new Vector3(...entry.direction).normalize().toArray(),
    color,
    intensity,
    innerCone: MathUtils.degToRad(innerCone),
    outerCone: MathUtils.degToRad(outerCone),
    angle: MathUtils.degToRad(angle),
    ...(entry.type === 'sphere' && { radius }),
    ...(entry.type === 'rectangle' && { sides: sidesOf(entry) }),
  };
}

export function modelLight({ node, name, light }: Pose['graph']['lights'][number], pose: Pose): Light {
  const matrix = pose.matrices[node];
  return { ...light, name, position: originOf(matrix).toArray(), direction: axisOf(matrix, 2).negate().toArray() };
}

/** The document's lights, then those of its models, without the hidden ones. */
export function lightsOf(entries: Sections['lights'], pose: Pose): Light[] {
  return [
    ...Object.entries(entries ?? {}).flatMap(([name, entry]) => (entry.hidden ? [] : documentLight(name, entry))),
    ...pose.graph.lights.flatMap((each) => (pose.states[each.node] & NodeState.hidden ? [] : modelLight(each, pose))),
  ];
}
