import { describe, expect, test, vi } from 'vitest';
import { device, render, rowsOf, tracer } from '../testing/gpu.ts';
import { dice, randomInstances, times } from '../testing/random-scenes.ts';
import {
  cube,
  grey,
  instance,
  material,
  pathScene,
  product,
  quad,
  rotation,
  STAGE_FILE,
  scaling,
  translation,
} from '../testing/scenes.ts';

const FILM = { width: 8, height: 8, samples: 4 };
const reds = (rows) => rows.flat().map(([red]) => red);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function expectEven(scene, value, digits = 4, film = FILM) {
  const values = reds(await render(scene, film));
  expect([Math.min(...values), Math.max(...values)]).toEqual(times(2, () => expect.closeTo(value, digits)));
}

const paint = (albedo, fields) => material({ baseColor: [albedo, albedo, albedo, 1], ...fields });
const cameraAt = (eye, fov = 10) => ({ eye, target: [0, 0, 0], up: [0, 1, 0], fov });
const light = (type, fields) => ({
  ...{ type, position: [0, 0, 2], direction: [0, 0, -1], color: [1, 1, 1], intensity: 1 },
  ...{ innerCone: 0, outerCone: 1, angle: 0, ...fields },
});

describe('closed forms', () => {
  test('an empty scene shows the environment', () => expectEven(pathScene({ environment: grey(0.75) }), 0.75));

  const room = pathScene({
    instances: [instance(cube(9))],
    materials: [paint(0.5, { emission: [1, 1, 1], doubleSided: true })],
  });

  test.each([0, 1, 2, 8])('a glowing room sums the powers of its albedo, to %i bounces', (bounces) =>
    expectEven({ ...room, params: { bounces, roulette: false } }, 2 - 0.5 ** bounces),
  );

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

  const lit = (lights, albedo = 1) =>
    pathScene({
      instances: [instance(quad(9))],
      materials: [paint(albedo)],
      environment: grey(0),
      lights,
      camera: cameraAt([0, 0, 5], 1e-3),
    });
  const [position, cosine] = [[3, 0, 4], 0.8];
  const ramp = (cosine - Math.cos(1)) / (Math.cos(0.2) - Math.cos(1));

  test.each([
    ['a sun of π lux gives 1', light('directional', { intensity: Math.PI }), 1],
    ['a slanting sun follows the cosine', light('directional', { intensity: Math.PI, direction: [0.6, 0, -0.8] }), 0.8],
    ['a sun behind gives nothing', light('directional', { direction: [0, 0, 1] }), 0],
    ['a point light falls with the square', light('point', { position, intensity: 50 }), (50 * cosine) / 25 / Math.PI],
    ['a spot is a point light in its inner cone', light('spot', { intensity: 8, innerCone: 0.2 }), 2 / Math.PI],
    [
      "a spot's edge is the square of a ramp",
      light('spot', { position, intensity: 50, innerCone: 0.2 }),
      (ramp ** 2 * 2 * cosine) / Math.PI,
    ],
    ['a spot is dark outside its cone', light('spot', { position, outerCone: 0.5 }), 0],
  ])('%s', (_, source, value) => expectEven(lit([source]), value));

  test('lights add up', async () => {
    const suns = [1, 3].map((share) => light('directional', { intensity: share * Math.PI }));
    expect(mean(reds(await render(lit(suns, 0.25), { ...FILM, samples: 256 })))).toBeCloseTo(1, 1);
  });

  describe('see-through layers', () => {
    const behindPanes = (count, fields) => {
      const scene = lit([light('directional', { intensity: Math.PI })]);
      const panes = times(count, (i) => instance(quad(9, 1 + i / count), { material: 1, geometryFlags: 0 }));
      return { ...scene, instances: [...scene.instances, ...panes], materials: [paint(1), material(fields)] };
    };

    test.each(['mask', 'blend'])('500 clear ones change nothing, in %s mode', (alphaMode) =>
      expectEven(behindPanes(500, { baseColor: [1, 1, 1, 0], alphaMode }), 1),
    );

    test('three half-opaque ones let 0.125 through', async () => {
      const scene = behindPanes(3, { baseColor: [0, 0, 0, 0.5], alphaMode: 'blend' });
      const glowing = { ...scene, materials: scene.materials.with(0, paint(0, { emission: [1, 1, 1] })) };
      // Four standard errors of 16,384 draws.
      expect(Math.abs(mean(reds(await render(glowing, { ...FILM, samples: 256 }))) - 0.125)).toBeLessThan(0.0104);
    });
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
