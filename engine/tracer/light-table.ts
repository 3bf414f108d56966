import type { Light } from '../scene/scene.ts';

/** Three rows a light. A spot's falloff is glTF's: the square of a ramp in the cosine. */
export function packLights(lights: readonly Light[]): Float32Array {
  return Float32Array.from(
    lights.flatMap(({ type, position, direction, color, intensity, innerCone, outerCone, angle }) => {
      const scale = type === 'spot' ? 1 / Math.max(Math.cos(innerCone) - Math.cos(outerCone), 1e-3) : 0;
      const offset = type === 'spot' ? -Math.cos(outerCone) * scale : 1;
      return [
        ...position,
        type === 'directional' ? angle / 2 : -1,
        ...direction,
        scale,
        ...color.map((each) => each * intensity),
        offset,
      ];
    }),
  );
}
