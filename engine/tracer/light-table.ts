/** Packs lights into the rows that `shaders/library/lights.wgsl` reads. */
import type { Light, Vec3 } from '../scene/scene.ts';

const KINDS = { point: 0, spot: 0, directional: 1, sphere: 2, rectangle: 3 } as const;
const NO_SIDE: Vec3 = [0, 0, 0];

export const brightness = (color: readonly number[]): number => (color[0] + color[1] + color[2]) / 3;

export const relativeTo = (origin: Vec3, point: Vec3): number[] => point.map((each, axis) => each - origin[axis]);

function sizeOf({ type, angle, radius = 0, sides }: Light): number {
  if (type === 'rectangle' && sides) return Math.hypot(...sides[0]) * Math.hypot(...sides[1]);
  return type === 'directional' ? angle / 2 : type === 'sphere' ? radius : 0;
}

/** A spot's falloff is glTF's: the square of a ramp in the cosine. */
export function packLights(lights: readonly Light[], origin: Vec3): Float32Array {
  return Float32Array.from(
    lights.flatMap((light) => {
      const { type, position, direction, color, intensity, innerCone, outerCone, angle } = light;
      const scale = type === 'spot' ? 1 / Math.max(Math.cos(innerCone) - Math.cos(outerCone), 1e-3) : 0;
      const offset = type === 'spot' ? -Math.cos(outerCone) * scale : 1;
      // The rim of a wide sun shines at a slant, and its lux are those on a surface that faces its centre.
      const strength = type === 'directional' ? (2 * intensity) / (1 + Math.cos(angle / 2)) : intensity;
      const [across, up] = (type === 'rectangle' && light.sides) || [NO_SIDE, NO_SIDE];
      return [
        [...relativeTo(origin, position), KINDS[type]],
        [...direction, scale],
        [...color.map((each) => each * strength), offset],
        [...across, sizeOf(light)],
        [...up, 0],
      ].flat();
    }),
  );
}
