import { describe, expect, test, vi } from 'vitest';
import { device, render, rowsOf, tracer } from '../testing/gpu.ts';
import { cameraAt, expectEven, expectWithin, FILM, mean, meanColor, paint, reds } from '../testing/lighting.ts';
import { dice, randomInstances } from '../testing/random-scenes.ts';
import {
  cube,
  grey,
  instance,
  pathScene,
  product,
  quad,
  rotation,
  STAGE_FILE,
  scaling,
  translation,
} from '../testing/scenes.ts';

describe('closed forms', () => {
  test('an empty scene shows the environment', () => expectEven(pathScene({ environment: grey(0.75) }), 0.75));

  const room = pathScene({
    instances: [instance(cube(9))],
    materials: [paint(0.5, { emission: [1, 1, 1], doubleSided: true })],
  });

  test.each([0, 1, 2, 8])('a glowing room sums the powers of its albedo, to %i bounces', async (bounces) => {
    const [red] = await meanColor({ ...room, params: { bounces, roulette: false } });
    expectWithin(0.002, red, 2 - 0.5 ** bounces);
  });

  test('roulette keeps the mean', async () => {
    const values = reds(await render({ ...room, params: { bounces: 64 } }, { ...FILM, samples: 256 }));
    // A sample's deviation is about 0.35, so this allows over four standard errors.
    expect(Math.abs(mean(values) - 2)).toBeLessThan(0.012);
  });

  test('white things vanish in a white furnace', () => {
    const instances = randomInstances(dice(1), 8, 0).map((each) =>
      instance(each.mesh.geometries[0], { transform: each.transform }),
    );
    const scene = pathScene({
      instances,
      materials: [paint(1)],
      camera: cameraAt([0, 0, 5], 40),
      params: { bounces: 256 },
    });
    return expectEven(scene, 1);
  });
});

describe.each([
  ['merged', false],
  ['instanced', true],
])('%s surfaces', (_, animated) => {
  const tilt = rotation([1, 2, 0.5], 0.7);

  test.each([1e-4, 1, 100, 10_000])('do not shadow themselves at a scale of %d', (scale) => {
    const instances = [instance(quad(), { animated, transform: product(scaling(scale), tilt) })];
    const scene = pathScene({ instances, materials: [paint(0.5)], camera: cameraAt([0, 0, 5 * scale]) });
    return expectEven(scene, 0.5, 5, { ...FILM, samples: 64 });
  });

  test('nor far from the origin', () => {
    const instances = [instance(quad(), { animated, transform: product(translation(1e3, -2e3, 3e3), tilt) })];
    const camera = { ...cameraAt([1e3, -2e3, 3e3 + 5]), target: [1e3, -2e3, 3e3] };
    return expectEven(pathScene({ instances, materials: [paint(0.5)], camera }), 0.5, 5, { ...FILM, samples: 64 });
  });

  test.each([1e-4, 1e4])('keep a closed box of size %d dark inside, scaled back to 1', (size) => {
    const instances = [instance(cube(size), { animated, transform: product(scaling(1 / size), tilt) })];
    const scene = pathScene({ instances, materials: [paint(1)], camera: cameraAt([0, 0, 0.5], 120) });
    return expectEven(scene, 0, 9, { ...FILM, samples: 64 });
  });

  test('glow from the same side when mirrored', async () => {
    const instances = [instance(quad(), { animated, transform: scaling(-1, 1, 1) })];
    const scene = pathScene({ instances, materials: [paint(0, { emission: [3, 3, 3] })] });
    await expectEven(scene, 3);
    await expectEven({ ...scene, camera: cameraAt([0, 0, -5]) }, 0);
  });
});

describe('the tracer', () => {
  const instances = randomInstances(dice(2), 12, 0).map((each) =>
    instance(each.mesh.geometries[0], { transform: each.transform }),
  );
  const scene = pathScene({ instances, camera: cameraAt([0, 0, 5], 40) });
  const film = { width: 21, height: 10, samples: 6 };

  test('gives the same bits however the work is paced, and others for another seed', async () => {
    const whole = await render(scene, { ...film, budgetMs: 1e6 });
    expect(new Set(reds(whole)).size).toBeGreaterThan(5);
    expect(await render(scene, { ...film, budgetMs: 0 })).toEqual(whole);
    tracer.setFilm(film);
    for (const limit of [1, 3, 6]) while (tracer.samples < limit) await tracer.advance(limit, 0.01);
    expect(rowsOf(await tracer.readFilm())).toEqual(whole);
    expect(await render(scene, { ...film, seed: 1 })).not.toEqual(whole);
  });

  test('compiles nothing for new params, a new camera or a new material', async () => {
    const before = await render(scene, film);
    const compiles = vi.spyOn(device, 'createShaderModule');
    for (const change of [
      { params: { bounces: 0 } },
      { camera: cameraAt([1, 2, 5], 40) },
      { materials: [paint(0.1)] },
    ]) {
      expect(await render({ ...scene, ...change }, film)).not.toEqual(before);
    }
    expect(compiles).not.toHaveBeenCalled();
    compiles.mockRestore();
  });

  const withSource = (text) => ({
    pipeline: { ...scene.pipeline, files: [STAGE_FILE], sources: { [STAGE_FILE]: text }, hitGroups: {} },
    table: { hit: [], miss: [], callable: [] },
  });

  test.each([
    ['a syntax error', withSource('fn (')],
    [
      'an error that only Dawn finds',
      withSource('@ray_generation fn main() -> vec4f { var x = 1u; x += 0.5; return vec4f(); }'),
    ],
    ['a parameter out of range', { params: { bounces: 999 } }],
  ])('keeps the last good scene and its samples after %s', async (_, change) => {
    const whole = await render(scene, film);
    await render(scene, { ...film, samples: 2 });
    await expect(tracer.setScene({ ...scene, instances: [instance(cube())], ...change })).rejects.toThrow();
    expect(tracer.samples).toBe(2);
    while (tracer.samples < film.samples) await tracer.advance(film.samples);
    expect(rowsOf(await tracer.readFilm())).toEqual(whole);
  });
});
