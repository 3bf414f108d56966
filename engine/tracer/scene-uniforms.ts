import type { Scene, Vec3 } from '../scene/scene.ts';
import { cameraAxes } from './camera-axes.ts';
import { relativeTo } from './light-table.ts';
import type { Lighting } from './lighting.ts';

/** `SceneUniforms` in `shaders/runtime/bindings.wgsl`: each field's first word. */
const FLOATS = {
  eye: 0,
  right: 4,
  time: 7,
  up: 8,
  forward: 12,
  zenith: 16,
  horizon: 20,
  ground: 24,
  background: 36,
  lensRadius: 40,
  focusDistance: 41,
  mapIntensity: 46,
  mapRotation: 47,
  mapChance: 52,
  treeUrgency: 53,
  treeFloor: 54,
  worldOffset: 56,
} as const;

const INTEGERS = {
  orthographic: 3,
  lightCount: 11,
  instanceCount: 15,
  root: 19,
  instanceRow: 23,
  geometryRow: 27,
  materialRow: 28,
  textureRow: 29,
  lightRow: 30,
  hitRow: 31,
  missRow: 32,
  callableRow: 33,
  endRow: 34,
  lightTreeRow: 35,
  rowCount: 42,
  mapCells: 44,
  sunRow: 48,
  sunCount: 49,
  lightLeaves: 50,
  triangleRuns: 51,
} as const;

const OFFSETS = { ...FLOATS, ...INTEGERS };
export const UNIFORM_WORDS = 60;

export type UniformName = keyof typeof OFFSETS;
export type UniformValues = Partial<Record<UniformName, number | readonly number[]>>;

/** Leaves alone the fields that `values` does not give. */
export function setUniforms(words: Uint32Array, values: UniformValues): void {
  const floats = new Float32Array(words.buffer);
  for (const [name, value = []] of Object.entries(values)) {
    (name in FLOATS ? floats : words).set([value].flat(), OFFSETS[name as UniformName]);
  }
}

export function viewUniforms(
  { camera, environment, lights, time }: Scene,
  aspect: number,
  origin: Vec3,
): UniformValues {
  const [right, up, forward] = cameraAxes(camera, aspect);
  const { zenith, horizon, ground, map, background } = environment;
  return {
    worldOffset: origin,
    eye: relativeTo(origin, camera.eye),
    ...{ right, up, forward, zenith, horizon, ground, time },
    orthographic: Number(camera.orthographicHeight !== undefined),
    lensRadius: camera.lens?.radius ?? 0,
    focusDistance: camera.lens?.focusDistance ?? 0,
    lightCount: lights.length,
    background: typeof background === 'object' ? [...background, 1] : [0, 0, 0, 0],
    mapRotation: (map?.rotation ?? 0) % (2 * Math.PI),
  };
}

export function lightingUniforms({ tree, environment, suns, ...shares }: Lighting): UniformValues {
  return { ...shares, mapCells: environment?.cells, lightLeaves: tree.leaves, triangleRuns: tree.runs };
}
