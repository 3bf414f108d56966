/** What the fields of cameras, lights and the environment are when left out. Those of materials are in `material.ts`. */
export const CAMERA_DEFAULTS = { target: [0, 0, 0], up: [0, 1, 0], fov: 40 } as const;

export const LIGHT_DEFAULTS = {
  color: [1, 1, 1],
  intensity: 1,
  innerCone: 0,
  outerCone: 45,
  angle: 0,
  radius: 0.1,
  size: [1, 1],
} as const;

export const ENVIRONMENT_DEFAULTS = {
  zenith: [0.72, 0.86, 1.15],
  horizon: [1, 0.98, 0.95],
  ground: [0.32, 0.3, 0.28],
  intensity: 1,
  rotation: 0,
} as const;

export const SKY_DEFAULTS = { elevation: 45, azimuth: 70, haze: 1 } as const;
