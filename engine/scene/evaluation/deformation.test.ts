import { expect, test } from 'vitest';
import { setField } from '../document/edit.ts';
import { SceneEvaluator } from '../evaluate.ts';
import { LEG, riggedModel } from '../testing/rigged.ts';
import { evaluate, rounded, sceneOf, transformPoint } from '../testing/scenes.ts';

const objects = { dancer: { model: 'm', position: [0, 10, 0] } };
const models = { m: riggedModel() };

function worldVertices({ transform, deformation: { weights, joints } }) {
  return [0, 1, 2].map((vertex) => {
    const rest = [0, 1, 2].map((axis) => {
      return LEG.positions[3 * vertex + axis] + weights[0] * LEG.morphTargets[0].positions[3 * vertex + axis];
    });
    const skinned = [0, 0, 0];
    for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
      for (const row of [0, 1, 2]) {
        const [x, y, z, w] = joints.subarray(12 * LEG.skin.joints[at] + 4 * row);
        skinned[row] += LEG.skin.weights[at] * (x * rest[0] + y * rest[1] + z * rest[2] + w);
      }
    }
    return rounded(transformPoint(transform, skinned), 5);
  });
}

test('joints and weights place the vertices, whatever the transform of the skinned node', () => {
  const { scene, duration } = evaluate({ objects }, { time: 2 }, models);
  expect(worldVertices(scene.instances[0])).toEqual([
    [0, 10, 0],
    [0.5, 10.5, 0],
    [-0.25, 10.25, 3],
  ]);
  expect([duration, scene.instances[0].animated]).toEqual([2, true]);
});

test.each([0, 0.7, 2])('the bounds hold every vertex at %d s, and stay near', (time) => {
  const { scene, outline } = evaluate({ objects }, { time }, models);
  const { min, max } = outline.item(scene.instances[0].key).bounds;
  for (const vertex of worldVertices(scene.instances[0])) {
    expect(vertex.every((value, axis) => value > min[axis] - 1e-5 && value < max[axis] + 1e-5)).toBe(true);
  }
  expect(max[0] - min[0]).toBeLessThan(2);
  expect(max[2]).toBeCloseTo(1.5 * time);
});

test('a deformation stays the same object after its last key, and while its object is dragged', () => {
  const open = sceneOf({ objects }, models);
  const evaluator = new SceneEvaluator();
  const { instances } = evaluator.evaluate(open, { time: 2 }).scene;
  expect(evaluator.evaluate(open, { time: 3 }).scene.instances).toBe(instances);
  const { document } = setField(open.document, ['objects', 'dancer', 'rotation'], [10, 20, 30]);
  const [moved] = evaluator.evaluate({ ...open, document }, { time: 3 }).scene.instances;
  expect(moved.transform).not.toEqual(instances[0].transform);
  expect(moved.deformation).toBe(instances[0].deformation);
});

test('too many joints are refused before any is posed', () => {
  const [hip, , leg] = models.m.nodes;
  const skin = { joints: Array(50_000).fill(0), inverseBindMatrices: [] };
  const m = { ...models.m, animations: [], nodes: [hip, ...Array(100).fill({ ...leg, skin })] };
  expect(() => evaluate({ objects }, {}, { m })).toThrow('the limit of 4,000,000');
});

test('overriding a joint poses the skin, and clay keeps the pose', () => {
  const dancer = { model: 'm', animation: { clips: [] }, nodes: { knee: { position: [2, 0, 0] } } };
  const [leg] = evaluate({ objects: { dancer } }, { clay: true }, models).scene.instances;
  const { skin, morphTargets, normals } = leg.mesh.geometries[0];
  expect([skin, morphTargets, normals]).toEqual([LEG.skin, LEG.morphTargets, undefined]);
  expect(worldVertices({ ...leg, deformation: { weights: [0], ...leg.deformation } })[1]).toEqual([2.5, 0, 0]);
});
