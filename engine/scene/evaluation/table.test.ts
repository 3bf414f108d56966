import { expect, test } from 'vitest';
import { evaluate, seededRandom } from '../testing/scenes.ts';

const hitGroups = { lit: { closestHit: 'lit' }, leaf: { anyHit: 'leaf' }, ball: { intersection: 'ball' } };
const pipelineWith = (fields) => ({ files: ['a.wgsl'], hitGroups, ...fields });

test('with no pipeline, the shipped path tracer has two records for everything', () => {
  const { pipeline, table, instances } = evaluate({ objects: { a: { shape: 'box' }, b: { shape: 'cone' } } }).scene;
  expect(pipeline).toMatchObject({ files: ['rayscope:pipelines/path_tracer.wgsl'], rayTypes: ['surface', 'shadow'] });
  expect(table).toEqual({
    hit: [{ shader: 'surface' }, { shader: 'shadow' }],
    miss: [{ shader: 'environmentMiss' }, { shader: 'shadowMiss' }],
    callable: [],
  });
  expect(instances.map(({ tableOffset }) => tableOffset)).toEqual([0, 0]);
});

test('left out, passes and ray types are the hit groups', () => {
  const pipeline = { files: ['a.wgsl'], hitGroups: { lit: hitGroups.lit, leaf: hitGroups.leaf } };
  const { scene } = evaluate({ pipeline, objects: { a: { shape: 'box' } } });
  expect(scene.pipeline.rayTypes).toEqual(['lit', 'leaf']);
  expect(scene.table.hit).toEqual([{ shader: 'lit' }, { shader: 'leaf' }]);
});

test.each([1, 2, 3])('the index sum finds each material’s pass in random scenes (seed %i)', (seed) => {
  const random = seededRandom(seed);
  const pipeline = pipelineWith({
    rayTypes: { camera: 'Main', shadow: 'Shadow', again: 'Main' },
    materialShaders: {
      default: { passes: { Main: 'lit', Shadow: { shader: 'leaf', data: 1 } } },
      ghost: { passes: { Main: 'leaf' } },
    },
  });
  const materials = { plain: {}, ghost: { shader: 'ghost' }, foreign: { shader: 'absent' }, tinted: { record: [2] } };
  const standard = [{ shader: 'lit' }, { shader: 'leaf', data: 1 }, { shader: 'lit' }];
  const expected = {
    plain: standard,
    foreign: standard,
    ghost: [{ shader: 'leaf' }, {}, { shader: 'leaf' }],
    tinted: standard.map(({ shader }) => ({ shader, data: [2] })),
  };
  const part = (_, index) => [
    `p${index}`,
    { shape: 'box', material: Object.keys(materials)[Math.floor(random() * 4)] },
  ];
  const object = (_, index) => [
    `o${index}`,
    { subMeshes: Object.fromEntries(Array.from({ length: 1 + (index % 2) }, part)) },
  ];
  const objects = Object.fromEntries(Array.from({ length: 200 }, object));
  const { scene, warnings } = evaluate({ pipeline, materials, objects });
  for (const { name, tableOffset } of scene.instances) {
    Object.values(objects[name].subMeshes).forEach(({ material }, geometry) => {
      expect([0, 1, 2].map((rayType) => scene.table.hit[tableOffset + 3 * geometry + rayType])).toEqual(
        expected[material],
      );
    });
  }
  // Three distinct runs of one geometry, and nine of two.
  expect(scene.table.hit.length).toBeLessThanOrEqual(3 * 3 + 9 * 6);
  expect(warnings).toEqual(['The pipeline has no material shader "absent", so "default" serves for it.']);
});

test('records and offsets can be overridden, and gaps are null', () => {
  const pipeline = {
    hitRecords: { 1: {}, 3: { shader: 'surface', data: 7 } },
    callable: ['f', { shader: 'g', data: 1 }, {}],
  };
  const { scene } = evaluate({ pipeline, objects: { a: { shape: 'box', tableOffset: 3 }, b: { shape: 'box' } } });
  expect(scene.instances.map(({ tableOffset }) => tableOffset)).toEqual([3, 0]);
  expect(scene.table.hit).toEqual([{ shader: 'surface' }, {}, {}, { shader: 'surface', data: 7 }]);
  expect(scene.table.callable).toEqual([{ shader: 'f' }, { shader: 'g', data: 1 }, {}]);
});

test('boxes need an intersection shader, and triangles must lack one', () => {
  const run = (object, group) => () =>
    evaluate({
      objects: { a: object },
      pipeline: pipelineWith({ materialShaders: { default: { passes: { Main: group } } } }),
    });
  expect(run({ boxes: { grid: [1, 1, 1] } }, 'ball')().scene.table.hit).toEqual([{ shader: 'ball' }]);
  expect(run({ boxes: { grid: [1, 1, 1] } }, 'lit')).toThrow(/"a" is made of boxes.*"lit", which has no intersection/);
  expect(run({ shape: 'box' }, 'ball')).toThrow(/"a" is made of triangles.*"ball", which has an intersection/);
});
