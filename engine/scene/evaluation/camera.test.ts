import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { evaluate, modelOf, rounded } from '../testing/scenes.ts';

const room = { shape: { type: 'box', size: [20, 4, 20] } };
const withModelCamera = (node, view = {}) =>
  evaluate({ objects: { room, a: { model: 'm' } } }, view, { m: modelOf([{ camera: { fov: 30 }, ...node }]) }).scene
    .camera;

test.each([0.4, 1, 2.4])('a framing camera fills a picture of aspect %f without cutting the scene', (aspect) => {
  const objects = { a: { shape: 'box', position: [1e6, 2, 3], scale: [8, 1, 3] } };
  const { scene, bounds } = evaluate({ objects }, { aspect });
  const camera = new PerspectiveCamera(scene.camera.fov, aspect);
  camera.position.set(...scene.camera.eye);
  camera.lookAt(...scene.camera.target);
  camera.updateMatrixWorld();
  const reaches = Array.from({ length: 8 }, (_, corner) => {
    const { x, y } = new Vector3(
      ...[0, 1, 2].map((axis) => ((corner >> axis) & 1 ? bounds.max : bounds.min)[axis]),
    ).project(camera);
    return Math.max(Math.abs(x), Math.abs(y));
  });
  expect(Math.max(...reaches)).toBeGreaterThan(0.9);
  expect(Math.max(...reaches)).toBeLessThan(1);
});

test('an empty scene and a single point still get a usable camera', () => {
  for (const objects of [{}, { a: { shape: 'box', scale: 0 } }]) {
    const { eye, target } = evaluate({ objects }).scene.camera;
    expect(new Vector3(...eye).distanceTo(new Vector3(...target))).toBeGreaterThan(0.5);
  }
});

test("a model's camera pivots halfway through the scene, from outside or inside", () => {
  expect(rounded(withModelCamera({ translation: [1, 0, 50] }).target)).toEqual([1, 0, 0]);
  expect(rounded(withModelCamera({ translation: [1, 0, 4], scale: [100, 100, 100] }).target)).toEqual([1, 0, -3]);
});

test("a model camera's roll is kept, until the view looks elsewhere", () => {
  const node = { translation: [0, 0, 50], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] };
  expect(rounded(withModelCamera(node).up)).toEqual([-1, 0, 0]);
  expect(withModelCamera(node, { camera: { eye: [5, 5, 5] } })).toMatchObject({ up: [0, 1, 0], fov: 30 });
});

test('the document names its camera, and a view changes only the fields it gives', () => {
  const cameras = { a: { eye: [1, 0, 0] }, b: { eye: [0, 9, 0], orthographicHeight: 3 } };
  const cameraOf = (sections, camera) => evaluate({ cameras, ...sections }, { camera }).scene.camera;
  expect(cameraOf({}, { eye: undefined, fov: 20 })).toEqual({
    eye: [1, 0, 0],
    target: [0, 0, 0],
    up: [0, 1, 0],
    fov: 20,
  });
  expect(cameraOf({ camera: 'b' })).toMatchObject({ up: [0, 0, -1], orthographicHeight: 3 });
  expect(cameraOf({ camera: 'b' }, { fov: 20 }).orthographicHeight).toBeUndefined();
  expect(() => cameraOf({}, { target: [1, 0, 0] })).toThrow('eye is at its target');
});

test('a 50 mm lens at f/2 is 25 mm wide, and focuses on the target unless told', () => {
  const main = { eye: [0, 0, 4], fov: (2 * Math.atan(12 / 50) * 180) / Math.PI, fStop: 2 };
  const lensOf = (entry, camera) => evaluate({ cameras: { main: entry } }, { camera }).scene.camera.lens;
  expect(lensOf(main)).toEqual({ radius: expect.closeTo(0.0125, 9), focusDistance: 4 });
  expect(lensOf({ ...main, focusDistance: 2 }, { fov: 10 }).focusDistance).toBe(2);
  expect(lensOf({ ...main, focusDistance: 2 }, { eye: [0, 0, 9] }).focusDistance).toBe(9);
  const view = { eye: [1, 1, 1], target: [0, 0, 0], up: [0, 1, 0] };
  const lens = { radius: 1, focusDistance: 3 };
  expect([lensOf(main, view), lensOf(main, { ...view, lens })]).toEqual([undefined, lens]);
});

test('a turntable circles the target, after the keyframes', () => {
  const keyframes = [
    { time: 0, fov: 20, eye: [1, 2, 3] },
    { time: 6, fov: 40, eye: [1, 2, 5] },
  ];
  const at = (animation) => evaluate({ cameras: { a: { eye: [1, 2, 3], target: [1, 0, 0], animation } } }, { time: 3 });
  expect([rounded(at({ orbit: 30 }).scene.camera.eye), at({ orbit: -30 }).duration]).toEqual([[4, 2, 0], 12]);
  const { scene, duration } = at({ orbit: 30, keyframes });
  expect([rounded(scene.camera.eye), scene.camera.fov, duration]).toEqual([[5, 2, 0], 30, 6]);
});
