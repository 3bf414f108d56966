import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Inspector } from '../../engine/inspect/inspector.ts';
import { evaluate } from '../../engine/scene/testing/scenes.ts';
import { tracer } from '../../engine/testing/gpu.ts';
import { Surveys } from '../worker/surveys.ts';
import { eventAt } from './hit-test.ts';
import { between, hiddenIn, Lens } from './lens.ts';
import { modelOf } from './ray-model.ts';
import { chooseViewpoint } from './viewpoint.ts';

const CAMERA = { eye: [0, 1, 4], target: [0, 1, 0], up: [0, 1, 0], fov: 90 };
const SIZE = { width: 200, height: 100 };
const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));

const trace = (parent, origin, direction, position, more = {}) => ({
  kind: 'trace',
  parent,
  flags: 0,
  ray: { origin, direction, tMin: 0, tMax: 1e30 },
  outcome: { hit: position && { position } },
  ...more,
});

/** From the eye to the floor, then to the far wall, with a shadow ray that misses. */
const EVENTS = [
  { kind: 'ray-generation', parent: null, shader: 'main' },
  trace(0, CAMERA.eye, [0, -1, -4], [0, 0, 0]),
  { kind: 'candidate', parent: 1, accepted: false, hit: { position: [0, 0.5, 2], triangle: {} } },
  { kind: 'closest-hit', parent: 1, shader: 'shade' },
  trace(3, [0, 0, 0], [0, 2, 0], undefined, { flags: 4 }),
  { kind: 'miss', parent: 4, shader: 'lit' },
  trace(3, [0, 0, 0], [0, 1, -2], [0, 1.5, -3]),
  trace(3, [0, 0, 0], [Number.NaN, 0, 0]),
];
const MODEL = modelOf({ events: EVENTS, x: 2, y: 1 }, CAMERA, { width: 5, height: 3 });

test('the lens projects as three.js does, and clips a line that passes behind the eye', () => {
  const camera = new PerspectiveCamera(50, 2);
  camera.position.set(3, 2, 5);
  camera.lookAt(1, 0, -1);
  camera.updateMatrixWorld();
  const { x, y } = new Vector3(2, 1, 0).project(camera);
  const lens = new Lens({ eye: [3, 2, 5], target: [1, 0, -1], up: [0, 1, 0], fov: 50 }, SIZE);
  expect(lens.project([2, 1, 0])).toEqual(closeTo([100 * (1 + x), 50 * (1 - y)]));

  const { from, to } = new Lens(CAMERA, SIZE).clip([0, 0, 0], [0, 0, 100]);
  expect(from).toEqual(closeTo([100, 62.5]));
  expect(to[0]).toBeCloseTo(100);
  expect(to[1]).toBeGreaterThanOrEqual(100);
  expect(to[1]).toBeLessThan(110);
});

test('rays take the stage that they ran, and an invalid one leaves only a mark', () => {
  expect(MODEL.rays.map(({ event, tone, isShadow, beyond }) => [event, tone, isShadow, Boolean(beyond)])).toEqual([
    [1, 'closest-hit', false, false],
    [4, 'miss', true, true],
    [6, 'plain', false, false],
  ]);
  expect(MODEL.marks.map(({ kind }) => kind)).toEqual(['hit', 'ignored', 'hit', 'invalid']);
  // The middle pixel of an odd film lies on the camera's axis.
  expect(MODEL.pixel.slice(0, 2)).toEqual(closeTo([0, 1]));
});

test('a click finds a mark before the ray that it lies on, and nothing far from both', () => {
  const lens = new Lens({ ...CAMERA, eye: [3, 1, 1], target: [0, 1, 1] }, { width: 400, height: 400 });
  expect(eventAt(MODEL, lens, lens.project([0, 0.5, 2]))).toBe(2);
  expect(eventAt(MODEL, lens, lens.project([0, 0.75, 3]))).toBe(1);
  expect(eventAt(MODEL, lens, lens.project([0, 3, 0]))).toBe(4);
  expect(eventAt(MODEL, lens, [5, 395])).toBeUndefined();
});

test('the viewpoint shows the whole path, and cuts the scene away only to see into a closed room', async () => {
  const inspector = new Inspector(tracer);
  const surveys = new Surveys({ inspect: (job) => job(inspector) });
  const render = (viewpoints, size) => surveys.backdrops(viewpoints, size);
  const floor = { shape: { type: 'box', size: [3, 0.2, 8] }, position: [0, -0.1, 1] };
  const room = { shape: { type: 'box', size: [3, 3, 8] }, position: [0, 1.5, 1] };
  for (const object of [floor, room]) {
    await tracer.setScene((await evaluate({ objects: { object } })).scene);
    const viewpoint = await chooseViewpoint(MODEL, 2, render);
    expect(viewpoint.cutaway !== undefined).toBe(object === room);
    const isHidden = hiddenIn((await render([viewpoint], SIZE))[0]);
    for (const { from, to } of MODEL.rays) {
      for (const share of [0.05, 0.5, 0.95]) {
        const [x, y] = new Lens(viewpoint.camera, SIZE).project(between(from, to, share));
        if (to[2] > -3) expect([x > 0 && x < 200, y > 0 && y < 100]).toEqual([true, true]);
        expect(isHidden(between(from, to, share))).toBe(false);
      }
    }
    expect(isHidden([0, -0.5, -1])).toBe(true);
  }
});
