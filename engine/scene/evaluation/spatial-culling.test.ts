import { expect, test } from 'vitest';
import { SceneEvaluator } from '../evaluate.ts';
import { evaluate, sceneOf } from '../testing/scenes.ts';

const cameras = { main: { eye: [0, 0, 0], target: [0, 0, -1] } };

/** Why a box from -1 to 1, moved as `object` says, is dropped. */
function reasonFor(culling, object, view = {}) {
  const objects = { box: { shape: { type: 'box', size: 2 }, ...object } };
  return evaluate({ cameras, culling, objects }, view).excluded[0]?.reason;
}

test('the sphere keeps a box that it overlaps or touches', () => {
  // The nearest edge is at (3, 4): 5 away.
  const object = { position: [14, 5, 0] };
  expect(reasonFor({ sphere: { center: [10, 0, 0], radius: 5 } }, object)).toBeUndefined();
  expect(reasonFor({ sphere: { center: [10, 0, 0], radius: 4.99 } }, object)).toBe(
    'Sphere culling: it is more than 4.99 m from (10, 0, 0)',
  );
});

test('the box is the axis-aligned one in world space', () => {
  // Doubled and turned by 45°, it reaches 2√2 along X.
  const object = { position: [10, 0, 0], rotation: [0, 45, 0], scale: 2 };
  expect(reasonFor({ sphere: { radius: 10 - 2 * Math.SQRT2 + 1e-6 } }, object)).toBeUndefined();
  expect(reasonFor({ sphere: { radius: 10 - 2 * Math.SQRT2 - 1e-6 } }, object)).toContain('from the camera');
});

test('a box must reach the positive side of every plane', () => {
  const planes = { left: { normal: [1, 0, 0] }, roof: { normal: [0, -2, 0], distance: 3 } };
  const at = (x, y) => reasonFor({ planes }, { position: [x, y, 0] });
  expect([at(-1, 0), at(0, 4)]).toEqual([undefined, undefined]);
  expect(at(-1.01, 0)).toBe('Plane culling: it is wholly behind plane "left"');
  expect(at(0, 4.01)).toBe('Plane culling: it is wholly behind plane "roof"');
});

test('a slanted plane is tested against the farthest corner', () => {
  // The corner (1, -1, 1) is √3 along the normal.
  const at = (distance) => reasonFor({ planes: { slant: { normal: [1, -1, 1], distance } } }, {});
  expect([at(-1.73), at(-1.74)].map(Boolean)).toEqual([false, true]);
});

test('the angle of the bounding sphere must exceed the least solid angle', () => {
  // A radius of √3 at twice that distance spans 60°.
  const object = { position: [0, 2 * Math.sqrt(3), 0] };
  expect(reasonFor({ minSolidAngle: 59.99 }, object)).toBeUndefined();
  expect(reasonFor({ minSolidAngle: 60.01 }, object)).toBe(
    'Solid angle culling: it spans 60.01° or less from the camera',
  );
  expect(reasonFor({ minSolidAngle: 180 }, { position: [0, 1.5, 0] })).toBeUndefined();
});

test('the material test is named before the sphere, and the sphere before planes', () => {
  const spatial = { sphere: { radius: 1 }, planes: { floor: { normal: [0, 1, 0] } }, minSolidAngle: 90 };
  const object = { position: [0, -50, 0] };
  expect(reasonFor(spatial, object)).toMatch(/^Sphere/);
  expect(reasonFor({ ...spatial, materialTest: { deniedPasses: ['shadow'] } }, object)).toMatch(/^Material/);
});

test('culling reruns when the camera or an object moves, and the table stays', () => {
  const keyframes = [
    { time: 0, position: [0, 0, 0] },
    { time: 10, position: [100, 0, 0] },
  ];
  const objects = { still: { shape: 'box' }, mover: { shape: 'box', animation: { keyframes } } };
  const open = sceneOf({ cameras, objects, culling: { sphere: { radius: 10 } } });
  const evaluator = new SceneEvaluator();
  const views = [{}, { camera: { eye: [1, 0, 0] } }, { time: 5 }, { time: 5, camera: { eye: [50, 0, 0] } }, {}];
  const results = views.map((view) => evaluator.evaluate(open, view));
  expect(results.map(({ excluded }) => excluded.map(({ name }) => name))).toEqual([[], [], ['mover'], ['still'], []]);
  expect(results[1].scene.instances).toBe(results[0].scene.instances);
  expect(new Set(results.map(({ scene }) => scene.table)).size).toBe(1);
});
