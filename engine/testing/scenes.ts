/** Builds the tracer's input by hand, so that its tests do not depend on the scene format. */
import { mat4d } from 'wgpu-matrix';
import { DEFAULT_MATERIAL } from '../scene/material.ts';
import { DEFAULT_SAMPLE_BUDGET, GeometryFlag } from '../scene/scene.ts';

export const STAGE_FILE = 'stages.wgsl';

export const translation = (x, y, z) => [...mat4d.translation([x, y, z])];
export const scaling = (x, y = x, z = x) => [...mat4d.scaling([x, y, z])];
export const rotation = (axis, radians) => [...mat4d.axisRotation(axis, radians)];
/** The last applies first. */
export const product = (...matrices) => matrices.reduce((a, b) => [...mat4d.multiply(a, b)], scaling(1));

/** Rounded to the 32 bits that the GPU will see. */
export const ray = (origin, direction, tMin = 0, tMax = 1e30) => ({
  origin: origin.map(Math.fround),
  tMin: Math.fround(tMin),
  direction: direction.map(Math.fround),
  tMax: Math.fround(tMax),
});

export function triangles(corners, indices = corners.flat(2).flatMap((_, i) => (i % 3 ? [] : i / 3))) {
  return {
    kind: 'triangles',
    positions: Float32Array.from(corners.flat(2)),
    indices: Uint32Array.from(indices.flat()),
  };
}

export const boxes = (...list) => ({ kind: 'boxes', boxes: Float32Array.from(list.flat()) });

/** From -half to half in x and y, facing +z. */
export const quad = (half = 1, z = 0) =>
  triangles([-half, -half, z, half, -half, z, half, half, z, -half, half, z], [0, 1, 2, 0, 2, 3]);

/** From -half to half, facing outwards. */
export function cube(half = 1) {
  const corners = Array.from({ length: 8 }, (_, i) => [1, 2, 4].map((bit) => (i & bit ? half : -half)));
  const faces = ['0231', '4576', '0154', '2673', '0462', '1375'].map((face) => [...face].map(Number));
  return triangles(
    corners,
    faces.map(([a, b, c, d]) => [a, b, c, a, c, d]),
  );
}

let keys = 0;

/** `shape` is a mesh, a geometry or a list of geometries. */
export function instance(shape, { geometryFlags = GeometryFlag.opaque, material = 0, ...fields } = {}) {
  const mesh = shape.geometries ? shape : { geometries: [shape].flat() };
  return {
    key: String(keys++),
    name: 'thing',
    mesh,
    transform: scaling(1),
    subMeshes: mesh.geometries.map((_, i) => ({ material, flags: geometryFlags[i] ?? geometryFlags })),
    id: 0,
    mask: 0xff,
    flags: 0,
    tableOffset: 0,
    animated: false,
    ...fields,
  };
}

export const material = (fields = {}) => ({ ...DEFAULT_MATERIAL, ...fields });
export const grey = (value) => ({
  zenith: [value, value, value],
  horizon: [value, value, value],
  ground: [value, value, value],
});

const records = (list = []) => list.map((each) => (typeof each === 'string' ? { shader: each } : each));

/** A scene whose stages are `source`. `hit`, `miss` and `callable` are the table: names, or whole records. */
export function stageScene(source, { hit, miss, callable, files = {}, pipeline = {}, hitGroups = {}, ...fields } = {}) {
  return {
    instances: [],
    materials: [material()],
    lights: [],
    camera: { eye: [0, 0, 5], target: [0, 0, 0], up: [0, 1, 0], fov: 10 },
    environment: grey(1),
    pipeline: {
      files: [STAGE_FILE],
      sources: { [STAGE_FILE]: source, ...files },
      rayTypes: [],
      hitGroups,
      maxRecursionDepth: 1,
      maxCallableDepth: 1,
      sampleBudget: DEFAULT_SAMPLE_BUDGET,
      ...pipeline,
    },
    table: { hit: records(hit), miss: records(miss), callable: records(callable) },
    params: {},
    data: {},
    time: 0,
    ...fields,
  };
}

const PATH_TRACER = stageScene('', {
  pipeline: { files: ['rayscope:pipelines/path_tracer.wgsl'], rayTypes: ['surface', 'shadow'] },
  hitGroups: { surface: { closestHit: 'surfaceHit', anyHit: 'surfaceAlpha' }, shadow: { anyHit: 'shadowAlpha' } },
  hit: ['surface', 'shadow'],
  miss: ['environmentMiss', 'shadowMiss'],
});

/** A scene for the shipped path tracer, whose instances have one geometry each. */
export const pathScene = (fields) => ({ ...PATH_TRACER, ...fields });

/** The line, from 1, that holds `text`. */
export const lineOf = (source, text) => source.split('\n').findIndex((line) => line.includes(text)) + 1;
