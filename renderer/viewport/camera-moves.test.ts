import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { fly, orbit, orbitAbout, pan, toOrthographic, toPerspective, widen, zoom } from './camera-moves.ts';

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

test.each([PERSPECTIVE, ORTHOGRAPHIC])('an orbit about a pivot leaves it where it is in the picture', (camera) => {
  const pivot = new Vector3(2, 1, 0);
  const turned = orbitAbout(camera, pivot.toArray(), 0.7, -0.2);
  expect(onScreen(pivot, turned)).toEqual(closeTo(onScreen(pivot, camera)));
  expect(pivot.distanceTo(new Vector3(...turned.eye))).toBeCloseTo(pivot.distanceTo(new Vector3(...camera.eye)));
});

test("flying goes by the view's own axes, but up is the world's", () => {
  const camera = { ...PERSPECTIVE, eye: [0, 0, 0], target: [3, 4, 0] };
  expect(fly(camera, [1, 2, 5]).eye).toEqual(closeTo([3, 6, 1]));
});

test('an orthographic view keeps the size of its target, clears the scene, and turns back', () => {
  const flat = toOrthographic(PERSPECTIVE, { min: [-50, 0, -50], max: [50, 9, 50] });
  const beside = new Vector3(...pan(PERSPECTIVE, 0.3, 0.1).target);
  expect(onScreen(beside, flat)).toEqual(closeTo(onScreen(beside, PERSPECTIVE)));
  expect(Math.hypot(...flat.eye)).toBeGreaterThan(Math.hypot(50, 9, 50));
  expect(toPerspective(flat)).toEqual({ ...PERSPECTIVE, eye: closeTo(PERSPECTIVE.eye) });
});
