import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { variantNames } from '../engine/scene/document/variants.ts';
import { SceneEvaluator } from '../engine/scene/evaluate.ts';
import { openScene } from '../engine/scene/open.ts';
import { render, tracer } from '../engine/testing/gpu.ts';
import { readFile } from '../main/services/read-file.ts';

// These tests compile many kernels and run each only briefly, so lavapipe is sooner done without optimising them.
vi.hoisted(() => vi.stubEnv('GALLIVM_PERF', 'nopt'));

const SUFFIX = '.scene.json';
const SPONZA = join(import.meta.dirname, '../../shared/corpus/bench/sponza.glb');
const FILM = { width: 32, height: 18 };

const pathOf = (name) => join(import.meta.dirname, name + SUFFIX);
const evaluate = (open, view) => new SceneEvaluator().evaluate(open, view);
const example = async (name, view) => evaluate(await openScene(pathOf(name), readFile), view);
const colors = async (scene, film = FILM) => (await render(scene, film)).flat().map((pixel) => pixel.slice(0, 3));
const picture = async (name, view, film) => colors((await example(name, view)).scene, film);
const differences = (a, b) => a.map((pixel, i) => Math.max(...pixel.map((value, c) => Math.abs(value - b[i][c]))));
const triangles = ({ mesh }) => mesh.geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0);

/** Renders one pixel of a scene of our own, with an example's pipeline. */
async function throughPipeline(name, sections, view, samples = 1) {
  const path = pathOf('input');
  const bytes = new TextEncoder().encode(JSON.stringify({ version: 1, ...sections }));
  const open = await openScene(path, async (file) => (file === path ? bytes : readFile(file)), {
    pipeline: pathOf(name),
  });
  return (await colors(evaluate(open, view).scene, { samples }))[0];
}

function expectColor(actual, expected, tolerance = 1e-6) {
  expect(differences([actual], [expected])[0], `${actual} against ${expected}`).toBeLessThanOrEqual(tolerance);
}

function expectPicture(pixels) {
  expect(pixels.flat().every((value) => value >= 0 && Number.isFinite(value))).toBe(true);
  expect(new Set(pixels.map(String)).size).toBeGreaterThan(5);
}

const lookDown = (eye) => ({ main: { eye, target: [eye[0], eye[1] - 1, eye[2]], orthographicHeight: 0.001 } });
/** A light below everything, so that the example lends none of its own. */
const UNLIT = { off: { type: 'directional', direction: [0, 1, 0], intensity: 0 } };

/** Level sheets, each `[height, material]`. */
function sheets(list) {
  const entries = (make) => Object.fromEntries(list.map((sheet, i) => [`sheet ${i}`, make(sheet, `sheet ${i}`)]));
  return {
    materials: entries(([, material]) => ({ doubleSided: true, ...material })),
    objects: entries(([y], material) => ({ shape: { type: 'plane', size: 10 }, position: [0, y, 0], material })),
  };
}

const examples = await Promise.all(
  readdirSync(import.meta.dirname)
    .filter((file) => file.endsWith(SUFFIX))
    .map(async (file) => [file, await openScene(join(import.meta.dirname, file), readFile)]),
);

test.each(examples)('every variant of %s renders without a fault', async (_, open) => {
  const variants = variantNames(open.document);
  for (const variant of variants.length ? variants : [undefined]) {
    expectPicture(await colors(evaluate(open, { variant }).scene));
    expect(tracer.warnings).toEqual([]);
    if (variant) expect(open.document.variants[variant].description).toBeTruthy();
  }
});

describe('any-hit', () => {
  const SAMPLES = 4096;
  /** Four standard deviations of the mean of values between 0 and 1. */
  const NOISE = (4 * 0.5) / Math.sqrt(SAMPLES);
  const modes = [
    ['accumulative', 1, 1e-6],
    ['stochastic', SAMPLES, NOISE],
  ];
  const pane = (emission = [0, 0, 0]) => ({ baseColor: [0, 0, 0, 0.5], emission });
  const pixel = (sections, variant, samples, params = { opacity: 1 }) =>
    throughPipeline(
      'any-hit',
      { lights: UNLIT, cameras: lookDown([1, 9, 2]), ...sections },
      { variant, params },
      samples,
    );

  const floor = [0, { baseColor: [1, 1, 1], roughness: 1 }];
  const sunlit = (list, eye = [1, 0.5, 2]) => ({
    ...sheets([floor, ...list]),
    environment: [0, 0, 0],
    lights: { sun: { type: 'directional', direction: [0, -1, 0] } },
    cameras: lookDown(eye),
  });
  const share = (shaded, open) => shaded.map((value, channel) => value / open[channel]);

  test.each(modes)(
    'three half-opaque panes pass an eighth of a camera ray when %s',
    async (variant, samples, within) => {
      const sections = { ...sheets([1, 2, 3].map((y) => [y, pane()])), environment: [1, 1, 1] };
      expectColor(await pixel(sections, variant, samples), [0.125, 0.125, 0.125], within);
    },
  );

  test.each(modes)('and an eighth of a shadow ray when %s', async (variant, samples, within) => {
    const open = await pixel(sunlit([]), variant, 1);
    const shaded = await pixel(sunlit([1, 2, 3].map((y) => [y, pane()])), variant, samples);
    expectColor(share(shaded, open), [0.125, 0.125, 0.125], within);
  });

  test.each(modes)('tinted panes blend by depth, whatever their order, when %s', async (variant, samples, within) => {
    const wall = [2, { baseColor: [0, 0, 0], emission: [0, 0, 1] }];
    const layers = [[4, pane([1, 0, 0])], [3, pane([0, 1, 0])], wall, [1, pane([1, 1, 1])]];
    for (const order of ['0123', '3210', '1302', '2031']) {
      const sections = { ...sheets([...order].map((i) => layers[i])), environment: [1, 1, 1] };
      expectColor(await pixel(sections, variant, samples), [0.5, 0.25, 0.25], within);
      // From below, the white pane and the wall hide the other two.
      const cameras = { main: { eye: [1, 0, 2], target: [1, 1, 2], orthographicHeight: 0.001 } };
      expectColor(await pixel({ ...sections, cameras }, variant, samples), [0.5, 0.5, 1], within);
    }
  });

  test('the opacity parameter scales alpha, and leaves solid materials solid', async () => {
    const over = (material) => ({ ...sheets([[1, material]]), environment: [1, 1, 1] });
    expectColor(await pixel(over(pane()), 'accumulative', 1, {}), [0.75, 0.75, 0.75]);
    expectColor(await pixel(over({ baseColor: [0, 0, 0] }), 'accumulative', 1, {}), [0, 0, 0]);
  });

  // At a height of 2, 10.1 y is in the lower half of a square. At x = 0.07, 10.1 x is in the upper half.
  test.each([
    [0.07, 1, 0],
    [0.02, 1, 1],
    [0.02, 3, 0],
  ])('the cutout at x = %f with a radius of %f passes %i of both kinds of ray', async (x, radius, passed) => {
    const sheet = [2, { baseColor: [0, 0, 0] }];
    const seen = { ...sheets([sheet]), environment: [1, 1, 1], cameras: lookDown([x, 9, 0.3]) };
    expectColor(await pixel(seen, 'cutout', 1, { radius }), [passed, passed, passed]);
    const open = await pixel(sunlit([], [x, 1, 0.3]), 'cutout', 1, { radius });
    const shaded = await pixel(sunlit([sheet], [x, 1, 0.3]), 'cutout', 1, { radius });
    expectColor(share(shaded, open), [passed, passed, passed]);
  });
});

describe('shadow-miss', () => {
  test.each([1, 16])('all variants give one picture with %i lights', async (lights) => {
    const film = { width: 96, height: 54 };
    const shared = await picture('shadow-miss', { variant: 'shared-miss', params: { lights } }, film);
    for (const variant of ['shadow-miss', 'miss-only', 'payload-only']) {
      const own = await picture('shadow-miss', { variant, params: { lights } }, film);
      expect(Math.max(...differences(shared, own)), variant).toBeLessThan(1e-5);
    }
  });

  test('has three instances of one figure of at least 3,000 triangles', async () => {
    const figures = (await example('shadow-miss')).scene.instances.filter((each) => triangles(each) >= 3000);
    expect(figures).toHaveLength(3);
    expect(new Set(figures.map(({ mesh }) => mesh)).size).toBe(1);
  });
});

describe('chopper', () => {
  test('both variants give one picture but for edge pixels, as the blades turn', async () => {
    const film = { width: 64, height: 36 };
    const frames = [];
    for (const time of [0, 0.7]) {
      const loop = await picture('chopper', { variant: 'brute-force', time }, film);
      const tree = await picture('chopper', { variant: 'bvh', time }, film);
      expect(differences(loop, tree).filter((difference) => difference > 1e-4).length).toBeLessThan(5);
      frames.push(tree);
    }
    expect(differences(...frames).filter((difference) => difference > 0.05).length).toBeGreaterThan(10);
  });

  test('has a helicopter of at least 2,000 triangles', async () => {
    const { instances } = (await example('chopper')).scene;
    const parts = instances.filter(({ name }) => /helicopter|rotor/.test(name));
    expect(parts.reduce((sum, part) => sum + triangles(part), 0)).toBeGreaterThanOrEqual(2000);
  });
});

test.each([
  ['all', []],
  ['required-pass', ['cone', 'planet/ring']],
  ['denied-pass', ['gem', 'planet/ring']],
  ['required-tag', ['planet/ring', 'hoop']],
  ['combined', ['cone', 'gem', 'planet/ring', 'hoop']],
])('instance-culling %s drops %j', async (variant, names) => {
  expect((await example('instance-culling', { variant })).excluded.map(({ name }) => name)).toEqual(names);
});

describe('whitted', () => {
  const pixel = (sections, variant, bounces, samples) =>
    throughPipeline('whitted', { lights: UNLIT, ...sections }, { variant, params: { bounces } }, samples);

  test.each([0, 3, 29])('two glowing mirrors add a geometric series over %i bounces', async (bounces) => {
    const mirror = { baseColor: [0.9, 0.9, 0.9], metallic: 1, roughness: 0, ior: 1, emission: [1, 1, 1] };
    // The lower mirror hides the light from the upper one, so the deepest hit traces a shadow ray too.
    const lights = { sun: { type: 'directional', direction: [0, 1, 0] } };
    const sections = { ...sheets([0, 2].map((y) => [y, mirror])), lights, cameras: lookDown([1, 1, 2]) };
    const sum = (1 - 0.9 ** (bounces + 1)) / 0.1;
    expectColor(await pixel(sections, 'refractions', bounces), [sum, sum, sum], 1e-4);
  });

  test('a slab of glass passes (1 - R) / (1 + R), and reflects the rest', async () => {
    const sections = {
      environment: { zenith: [1, 0, 0], horizon: [0, 0, 0], ground: [0, 1, 0] },
      materials: { glass: { baseColor: [1, 1, 1], transmission: 1, roughness: 0, ior: 1.5 } },
      objects: { slab: { shape: { type: 'box', size: [10, 1, 10] }, material: 'glass' } },
      cameras: lookDown([1, 9, 2]),
    };
    const passed = 0.96 / 1.04;
    // The tolerance is the importance below which branches are dropped.
    expectColor(await pixel(sections, 'refractions', 29), [1 - passed, passed, 0], 0.002);
    expectColor(await pixel(sections, 'path-traced', 29, 4096), [1 - passed, passed, 0], 0.02);
  });
});

test.each([2, 30])('mirrors by recursion and by a loop give one picture at %i bounces', async (bounces) => {
  const film = { width: 96, height: 54 };
  const recursion = await picture('mirrors', { variant: 'recursion', params: { bounces } }, film);
  const loop = await picture('mirrors', { variant: 'loop', params: { bounces } }, film);
  expect(Math.max(...differences(recursion, loop))).toBeLessThan(1e-4);
});

test('spheres has 100,000 boxes', async () => {
  const { mesh } = (await example('spheres')).scene.instances.find(({ name }) => name === 'spheres');
  expect(mesh.geometries[0].boxes).toHaveLength(6 * 100_000);
});

test.skipIf(!existsSync(SPONZA)).each([
  ['any-hit', 'stochastic'],
  ['shadow-miss', 'shadow-miss'],
  ['whitted', 'refractions'],
])('%s renders sponza', async (name, variant) => {
  const open = await openScene(SPONZA, readFile, { pipeline: pathOf(name) });
  const pixels = await colors(evaluate(open, { variant }).scene);
  expectPicture(pixels);
  const exposed = pixels.filter((pixel) => Math.max(...pixel) > 0.01 && Math.max(...pixel) < 1);
  expect(exposed.length / pixels.length).toBeGreaterThan(0.7);
});
