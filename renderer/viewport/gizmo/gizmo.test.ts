import { Euler, Matrix4, OrthographicCamera, PerspectiveCamera, Quaternion, Vector2, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { documentCamera } from '../../../engine/scene/evaluation/camera.ts';
import { IDENTITY, matrixOf } from '../../../engine/scene/evaluation/transform.ts';
import { Dome } from '../dome.ts';
import { Sight } from '../sight.ts';
import { beforeTurntable } from '../turntable.ts';
import { applyChange, frameOf } from './apply-change.ts';
import { axisOf, Pull } from './pull.ts';

const SIZE = { width: 800, height: 400 };
const PERSPECTIVE = { eye: [4, 3, 6], target: [0.5, 0, 0], up: [0, 1, 0], fov: 50 };
const ORTHOGRAPHIC = { ...PERSPECTIVE, orthographicHeight: 6 };
const WORLD = { origin: new Vector3(1.03, 0.5, -1), axes: new Quaternion() };
const TILTED = { ...WORLD, axes: new Quaternion().setFromEuler(new Euler(0.2, 0.1, -0.3)) };

const closeTo = (values, digits = 6) => [...values].map((value) => expect.closeTo(value, digits));

/** three.js does the projecting. */
function onScreen(point, { eye, target, fov, orthographicHeight }) {
  const half = orthographicHeight / 2;
  const camera = half ? new OrthographicCamera(-2 * half, 2 * half, half, -half) : new PerspectiveCamera(fov, 2);
  camera.position.set(...eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  const { x, y } = point.clone().project(camera);
  return new Vector2((1 + x) * 400, (1 - y) * 200);
}

const along = (frame, ...amounts) =>
  amounts.reduce((point, amount, axis) => point.addScaledVector(axisOf(frame, axis), amount), frame.origin.clone());

describe.each([PERSPECTIVE, ORTHOGRAPHIC])('seen with an orthographic height of $orthographicHeight', (camera) => {
  const sight = new Sight(camera, SIZE);
  const pull = (frame, operation, axes, from) => new Pull(sight, frame, { operation, axes }, onScreen(from, camera));
  const carried = (point, { matrix }) => point.clone().applyMatrix4(matrix).toArray();

  test('a point lies on the ray through its own pixel', () => {
    expect(sight.project(WORLD.origin).toArray()).toEqual(closeTo(onScreen(WORLD.origin, camera)));
    expect(sight.ray(onScreen(WORLD.origin, camera)).distanceToPoint(WORLD.origin)).toBeCloseTo(0, 6);
  });

  test.each([
    [[0], [0.4, 0, 0], [1.7, 0, 0]],
    [[2], [0, 0, 0.4], [0, 0, -2]],
    [
      [0, 2],
      [0.3, 0, 0.3],
      [-1, 0, 1.4],
    ],
  ])('what is held on axes %j stays under the pointer', (axes, from, to) => {
    for (const frame of [WORLD, TILTED]) {
      const change = pull(frame, 'move', axes, along(frame, ...from)).to(onScreen(along(frame, ...to), camera));
      expect(carried(along(frame, ...from), change)).toEqual(closeTo(along(frame, ...to), 2));
    }
  });

  test("a move snaps to the world's grid, or by steps along an object's own axis", () => {
    const snapped = (frame) =>
      carried(
        frame.origin,
        pull(frame, 'move', [0], frame.origin).to(onScreen(along(frame, 0.9), camera), { distance: 0.5 }),
      );
    expect(snapped(WORLD)).toEqual(closeTo([2, 0.5, -1]));
    expect(snapped(TILTED)).toEqual(closeTo(along(TILTED, 1)));
  });

  test('a ring follows the pointer past a whole turn, and snaps', () => {
    const onRing = (degrees) =>
      along(TILTED, 1e-3 * Math.sin((degrees * Math.PI) / 180), 0, 1e-3 * Math.cos((degrees * Math.PI) / 180));
    const turning = pull(TILTED, 'rotate', [1], onRing(20));
    const texts = [120, 220, 320, 420].map((degrees) => turning.to(onScreen(onRing(degrees), camera)).text);
    expect(texts).toEqual([100, 200, 300, 400].map((degrees) => `Rotate Y ${degrees}°`));
    expect(carried(onRing(0), turning.to(onScreen(onRing(413), camera), { angle: 15 }))).toEqual(
      closeTo(onRing(30), 9),
    );
  });

  test('a scale never reaches zero', () => {
    const scaling = pull(WORLD, 'scale', [0], along(WORLD, 1));
    expect(scaling.to(onScreen(along(WORLD, -3), camera)).matrix.determinant()).toBeGreaterThan(0);
  });

  test('a sun stays under the pointer, and changes sides at the rim', () => {
    const [dome, start] = [new Dome(sight), new Vector3(0.2, 0.9, 0.1).normalize()];
    const follow = dome.follower(start, dome.place(start));
    const pointer = new Vector2(350, 150);
    const first = follow(pointer);
    expect(dome.place(first).toArray()).toEqual(closeTo(pointer));
    follow(new Vector2(0, 0));
    expect(follow(pointer).dot(sight.forward)).toBeCloseTo(-first.dot(sight.forward));
  });
});

describe('a change reaches the document', () => {
  const by = (frame, operation, axes, amount) =>
    new Pull(new Sight(PERSPECTIVE, SIZE), frame, { operation, axes }, new Vector2()).by(amount);
  const parentMatrix = matrixOf({ position: [1, 2, 3], rotation: [10, 70, -20], scale: 2 });
  const worldOf = (transform) =>
    new Matrix4().fromArray(parentMatrix).multiply(new Matrix4().fromArray(matrixOf(transform)));
  const transform = { position: [0.5, 0, -1], rotation: [30, -15, 200], scale: [1, -2, 3] };
  const worldMatrix = worldOf(transform).elements;
  const child = { path: ['objects', 'child'], transform, parentMatrix, worldMatrix, anchor: worldMatrix.slice(12, 15) };

  test.each([
    ['move', by(TILTED, 'move', [1], 2)],
    ['turn', by(TILTED, 'rotate', [0], 40)],
    ['even scale', by(WORLD, 'scale', [], 1.5)],
    ['scale along its own axis', by(frameOf([child], true), 'scale', [2], 3)],
  ])("a mirrored child's %s", (_, change) => {
    const { fields } = applyChange(child, change);
    expect(worldOf({ ...transform, ...fields }).elements).toEqual(
      closeTo(worldOf(transform).premultiply(change.matrix).elements),
    );
  });

  test('a turn in place sets only the rotation', () => {
    expect(Object.keys(applyChange(child, by(frameOf([child], false), 'rotate', [1], 5)).fields)).toEqual(['rotation']);
  });

  test('a camera on a turntable ends up where it was put', () => {
    const entry = { ...PERSPECTIVE, animation: { orbit: 25 } };
    const { eye } = documentCamera({ ...entry, ...beforeTurntable(PERSPECTIVE, entry, 3) }, 3);
    expect(eye).toEqual(closeTo(PERSPECTIVE.eye));
  });

  test('a rectangular light turns and stretches', () => {
    const light = {
      type: 'rectangle',
      position: [0, 0, 0],
      direction: [0, 0, -1],
      sides: [
        [2, 0, 0],
        [0, 1, 0],
      ],
    };
    const piece = { path: ['lights', 'panel'], worldMatrix: IDENTITY, anchor: [0, 0, 0], light };
    const fieldsOf = (...pulled) => applyChange(piece, by(frameOf([piece], true), ...pulled)).fields;
    expect(fieldsOf('rotate', [0], 90)).toMatchObject({ direction: [0, 1, 0], up: [0, 0, 1] });
    expect(fieldsOf('scale', [0], 2).size).toEqual([4, 1]);
  });
});
