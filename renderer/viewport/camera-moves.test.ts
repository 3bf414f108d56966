import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { orbit, pan, widen, zoom } from './camera-moves.ts';

const PERSPECTIVE = { eye: [3, 2, 5], target: [1, 0.5, -1], up: [0, 1, 0], fov: 50 };
const ORTHOGRAPHIC = { ...PERSPECTIVE, orthographicHeight: 4 };

/** The same camera in three.js, which does the projecting. Its screen is two units high. */
function inThree({ eye, target, fov, orthographicHeight }) {
  const half = orthographicHeight / 2;
  const camera = half ? new OrthographicCamera(-half, half, half, -half) : new PerspectiveCamera(fov, 1);
  camera.position.set(...eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  return camera;
}

const closeTo = (values) => values.map((value) => expect.closeTo(value, 9));
const onScreen = (point, camera) => point.clone().project(inThree(camera)).toArray().slice(0, 2);

test('a quarter turn takes the eye from +Z to +X, and pitch stops short of the pole', () => {
  const camera = { ...PERSPECTIVE, eye: [1, 2, 7], target: [1, 2, 3] };
  expect(orbit(camera, Math.PI / 2, 0).eye).toEqual(closeTo([5, 2, 3]));
  expect(orbit(camera, 0, Math.PI / 6).eye).toEqual(closeTo([1, 4, 3 + 2 * Math.sqrt(3)]));
  expect(orbit(camera, 0, 3).eye[2]).toBeGreaterThan(3);
});

test.each([PERSPECTIVE, ORTHOGRAPHIC])('a pan moves the target with the pointer', (camera) => {
  expect(onScreen(new Vector3(...camera.target), pan(camera, 0.2, -0.1))).toEqual(closeTo([0.4, -0.2]));
});

test.each([PERSPECTIVE, ORTHOGRAPHIC])('a zoom holds the point under the pointer, and scales about it', (camera) => {
  const target = new Vector3(...camera.target);
  const point = new Vector3(0.6, 0.2, target.clone().project(inThree(camera)).z).unproject(inThree(camera));
  const zoomed = zoom(camera, 0.5, 0.3, 0.1);
  expect(onScreen(point, zoomed)).toEqual(closeTo([0.6, 0.2]));
  expect(onScreen(target, zoomed)).toEqual(closeTo([-0.6, -0.2]));
});

test.each([PERSPECTIVE, ORTHOGRAPHIC])('widening by two draws everything half as far from the centre', (camera) => {
  const point = new Vector3(2, 1, 0);
  expect(onScreen(point, widen(camera, 2))).toEqual(closeTo(onScreen(point, camera).map((value) => value / 2)));
});
