import { expect, test } from 'vitest';
import { evaluate, modelOf, parse, rounded, triangleNode } from '../testing/scenes.ts';
import { parseDocument } from './read.ts';
import { writeDocument } from './write.ts';

/** Every field that the first release could save. People have such files, so add to it but never change it. */
const RELEASED = {
  $schema: 'scene.schema.json',
  title: 'Old',
  description: 'A scene of the first release.',
  render: { size: [64, 32], samples: 4 },
  duration: 3,
  camera: 'plan',
  cameras: {
    main: { eye: [1, 2, 3] },
    plan: { eye: [0, 9, 0], target: [0, 1, 0], up: [1, 0, 0], fov: 30, orthographicHeight: 5 },
  },
  environment: { zenith: [0, 0, 1], horizon: [0, 1, 0], ground: [1, 0, 0] },
  lights: {
    bulb: { type: 'point', position: [0, 1, 0], color: [1, 0, 0], intensity: 2 },
    spot: { type: 'spot', position: [0, 1, 0], direction: [0, -1, 0], innerCone: 10, outerCone: 20 },
    sun: { type: 'directional', direction: [0, -1, 0], angle: 5 },
  },
  materials: {
    leaf: {
      baseColorTexture: { file: 'leaf.png', colorSpace: 'linear', wrap: ['clamp', 'mirror'], filter: 'nearest' },
      emissionTexture: 'glow.png',
      alphaMode: 'mask',
      alphaCutoff: 0.3,
      doubleSided: true,
    },
    cell: {
      baseColor: [1, 0, 0, 0.5],
      emission: [1, 2, 3],
      metallic: 1,
      roughness: 0,
      transmission: 1,
      ior: 2,
      shader: 'cells',
      record: { a: [1] },
    },
  },
  objects: {
    car: {
      model: 'm',
      material: 'leaf',
      materials: { Paint: { roughness: 1 }, Trim: 'leaf' },
      animation: { clips: [] },
    },
    cells: { boxes: { grid: [2, 1, 1] }, material: 'cell', id: 7, mask: 3, layer: 2, shadowCasting: 'off' },
    fan: {
      subMeshes: {
        hub: {
          shape: {
            type: 'lathe',
            profile: [
              [0, 0],
              [1, 1],
            ],
            segments: 3,
            flat: true,
          },
          geometryFlags: ['opaque'],
        },
        blade: { shape: 'box', position: [1, 0, 0], rotation: [0, 9, 0], scale: 2, material: 'leaf' },
      },
      parent: 'car',
      animation: {
        spin: [0, 1, 0],
        interpolation: 'smooth',
        keyframes: [
          { time: 0, position: [0, 0, 0] },
          { time: 2, position: [0, 4, 0] },
        ],
      },
      instanceFlags: ['forceOpaque'],
      geometryFlags: ['noDuplicateAnyHit'],
      tableOffset: 9,
    },
  },
  pipeline: {
    files: ['a.wgsl'],
    rayGeneration: 'main',
    rayTypes: { camera: 'Lit' },
    hitGroups: { solid: { closestHit: 'shade', anyHit: 'test' }, cell: { intersection: 'meet' } },
    materialShaders: {
      default: { passes: { Lit: 'solid' } },
      cells: { tags: { a: 'b' }, keywords: ['k'], queue: 1, passes: { Lit: 'cell' } },
    },
    miss: ['sky', {}],
    callable: [{ shader: 'f', data: 1 }],
    hitRecords: { 9: 'solid' },
    maxRecursionDepth: 2,
    maxCallableDepth: 3,
    sampleBudget: 99,
    data: { weights: { value: [1, 2] } },
  },
  params: { bounces: 2 },
  culling: {
    materialTest: { requiredPasses: ['Lit'], deniedPasses: ['No'], requiredTags: {} },
    materialClasses: { transparent: { queue: [3000, 5000], tags: { a: ['c'] }, keywords: [] } },
    subMeshFlags: { opaque: ['enabled'] },
    instanceTests: {
      all: { layers: [0, 2], shadowCasting: ['on', 'off'], materialClasses: ['opaque', 'alphaTested'], mask: 6 },
    },
    triangleCulling: {
      forceDoubleSided: false,
      doubleSidedKeywords: [],
      checkDoubleSidedMaterial: true,
      frontCounterclockwise: true,
    },
    sphere: { center: [0, 0, 0], radius: 99 },
    planes: { floor: { normal: [0, 1, 0], distance: 9 } },
    minSolidAngle: 0.1,
  },
  variants: { day: {}, night: { environment: [0, 0, 0], lights: { sun: null } } },
  graph: { positions: { main: [1, 2] } },
  pick: { pixel: [1, 2], sample: 3, size: [64, 32], seed: 4 },
};

test('a scene of the first release opens whole, means the same, and saves without loss', () => {
  expect(parseDocument(writeDocument(parse(RELEASED)), 'saved')).toEqual({ version: 1, ...RELEASED });
  const m = modelOf([triangleNode()], { materials: [{ name: 'Paint' }, { name: 'Trim' }] });
  const { scene, excluded, warnings, duration } = evaluate(RELEASED, { time: 1 }, { m });
  expect([excluded, warnings, duration]).toEqual([[], [], 3]);
  expect(scene.camera).toEqual(RELEASED.cameras.plan);
  expect(scene.environment).toEqual(RELEASED.environment);
  expect(scene.instances.map(({ id, mask, tableOffset }) => [id, mask, tableOffset])).toEqual([
    [0, 6, 0],
    [7, 2, 1],
    [2, 6, 9],
  ]);
  expect(rounded(scene.instances[2].transform.slice(12, 15))).toEqual([0, 2, 0]);
  expect(scene.materials).toMatchObject([
    { name: 'Paint', roughness: 1 },
    { name: 'leaf', baseColor: [1, 1, 1, 1], emission: [1, 1, 1], alphaCutoff: 0.3 },
    { name: 'cell', alphaMode: 'blend', ior: 2 },
    { name: 'default' },
  ]);
  expect(scene.table.hit[1]).toEqual({ shader: 'cell', data: { a: [1] } });
  expect(evaluate(RELEASED, { variant: 'night' }, { m }).scene.lights).toHaveLength(2);
});
