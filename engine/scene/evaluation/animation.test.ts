import { describe, expect, test } from 'vitest';
import { evaluate, modelOf, rounded, transformPoint, triangleNode } from '../testing/scenes.ts';

const channel = (path, interpolation, times, values, node = 0) => ({
  node,
  path,
  interpolation,
  times: new Float32Array(times),
  values: new Float32Array(values.flat()),
});

/** Where the point (1, 0, 0) of the first instance is. */
const tipOf = ({ scene }) => rounded(transformPoint(scene.instances[0].transform, [1, 0, 0]), 5);

describe("a model's channels", () => {
  const play = (animations, time, object = {}) =>
    evaluate({ objects: { a: { model: 'm', ...object } } }, { time }, { m: modelOf([triangleNode()], { animations }) });
  const tipAt = (track, time) => tipOf(play([{ name: '', channels: [track] }], time));
  const ends = [
    [0, 0, 0],
    [0, 8, 0],
  ];

  test('linear keys blend, and hold outside their times', () => {
    const track = channel('translation', 'linear', [1, 3], ends);
    expect([0, 1.5, 3, 9].map((time) => tipAt(track, time)[1])).toEqual([0, 2, 8, 8]);
  });

  test('a step happens at its own time, though 32 bits round that up', () => {
    const track = channel('translation', 'step', [0, 0.1], ends);
    expect([0.099, 0.1].map((time) => tipAt(track, time)[1])).toEqual([0, 8]);
  });

  test('rotations turn at a steady rate, the short way round', () => {
    const half = Math.SQRT1_2;
    const track = channel(
      'rotation',
      'linear',
      [0, 3],
      [
        [0, 0, 0, 1],
        [0, 0, -half, -half],
      ],
    );
    expect(tipAt(track, 1)).toEqual(rounded([Math.sqrt(3) / 2, 0.5, 0], 5));
  });

  test('cubic keys reproduce t³ from its values and slopes', () => {
    const keys = [99, 1, 3, 27, 27, 99].map((y) => [0, y, 0]);
    expect(tipAt(channel('translation', 'cubic', [1, 3], keys), 2.5)[1]).toBe(2.5 ** 3);
  });

  test('animations play together unless they compete, and clips choose among them', () => {
    const animations = [
      { name: 'walk', channels: [channel('translation', 'linear', [0, 1], ends)] },
      { name: 'run', channels: [channel('translation', 'linear', [0, 0.5], ends)] },
      {
        name: 'grow',
        channels: [
          channel(
            'scale',
            'linear',
            [0, 2],
            [
              [1, 1, 1],
              [9, 1, 1],
            ],
          ),
        ],
      },
    ];
    expect(tipOf(play(animations, 0.25))).toEqual([2, 2, 0]);
    expect(play(animations, 0).duration).toBe(2);
    expect(tipOf(play(animations, 0.25, { animation: { clips: ['run'] } }))).toEqual([1, 4, 0]);
    expect(play(animations, 0, { animation: { clips: [] } }).scene.instances[0].animated).toBe(false);
    expect(play(animations, 0, { animation: { clips: ['fly'] } }).warnings[0]).toContain('has no animation "fly"');
  });

  test('lights and the camera move with their nodes', () => {
    const light = { type: 'point', color: [1, 1, 1], intensity: 1, innerCone: 0, outerCone: 0, angle: 0 };
    const animations = [{ name: '', channels: [channel('translation', 'linear', [0, 1], ends)] }];
    const m = modelOf([{}, { parent: 0, light }, { parent: 0, camera: { fov: 30 } }], { animations });
    const { scene } = evaluate({ objects: { a: { model: 'm' } } }, { time: 0.5 }, { m });
    expect([scene.lights[0].position, scene.camera.eye]).toEqual([
      [0, 4, 0],
      [0, 4, 0],
    ]);
  });
});

describe("an object's own animation", () => {
  const at = (object, time) => evaluate({ objects: { a: { shape: 'box', ...object } } }, { time });

  test("a spin is about the object's own axis, and lasts one turn", () => {
    const object = { rotation: [90, 0, 0], animation: { spin: [0, 90, 0] } };
    expect(tipOf(at(object, 1))).toEqual([0, 1, 0]);
    expect(tipOf(at(object, 4e9 + 1))).toEqual([0, 1, 0]);
    expect(at(object, 0).duration).toBe(4);
  });

  test('each field follows the keys that give it, and angles may pass a half turn', () => {
    const keyframes = [
      { time: 0, rotation: [0, 0, 0] },
      { time: 2, scale: 3 },
      { time: 4, rotation: [0, 0, 360] },
    ];
    expect(tipOf(at({ position: [0, 0, 7], animation: { keyframes } }, 2))).toEqual([-3, 0, 7]);
  });

  test.each([
    ['step', 0],
    ['linear', 8],
    ['smooth', 32 * (3 / 16 - 2 / 64)],
  ])('%s keys', (interpolation, y) => {
    const keyframes = [
      { time: 0, position: [0, 0, 0] },
      { time: 4, position: [0, 32, 0] },
    ];
    expect(tipOf(at({ animation: { interpolation, keyframes } }, 1))[1]).toBe(y);
  });

  test('children of what moves are animated, and nothing else is', () => {
    const objects = {
      blade: { shape: 'box', parent: 'hub' },
      hub: { animation: { spin: [0, 1, 0] } },
      ground: { shape: 'plane' },
    };
    expect(evaluate({ objects }).scene.instances.map(({ animated }) => animated)).toEqual([true, false]);
  });
});
