import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { isRayEvent } from '../engine/inspect/capture.ts';
import { Inspector } from '../engine/inspect/inspector.ts';
import { agree } from '../engine/inspect/survey.ts';
import { variantNames } from '../engine/scene/document/variants.ts';
import { SceneEvaluator } from '../engine/scene/evaluate.ts';
import { openScene } from '../engine/scene/open.ts';
import { expectEventsToFollowModel } from '../engine/testing/captures.ts';
import { device, render, rowsOf, tracer } from '../engine/testing/gpu.ts';
import { dice } from '../engine/testing/random-scenes.ts';
import { Tracer } from '../engine/tracer/tracer.ts';
import { readFile } from '../main/services/read-file.ts';
import { IS_LONG } from '../scripts/long-tests.js';

const inspector = new Inspector(tracer);
const staged = new Tracer(device, { schedule: 'staged' });
afterAll(() => staged.destroy());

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

// The showcase has no stages of its own, and its large kernel is compiled only once, below.
const examples = await Promise.all(
  readdirSync(import.meta.dirname)
    .filter((file) => file.endsWith(SUFFIX) && file !== `showcase${SUFFIX}`)
    .map(async (file) => [file, await openScene(join(import.meta.dirname, file), readFile)]),
);

const everyVariant = examples.flatMap(([file, open]) => {
  const variants = variantNames(open.document);
  return (variants.length ? variants : [undefined]).map((variant) => [
    `${file} ${variant ?? ''}`.trim(),
    open,
    variant,
  ]);
});

test('the showcase renders without a fault, from under 3 MB', async () => {
  let bytes = 0;
  const open = await openScene(pathOf('showcase'), async (file) => {
    const contents = await readFile(file);
    bytes += contents.length;
    return contents;
  });
  expect(bytes).toBeLessThan(3e6);
  expectPicture(await colors(evaluate(open).scene));
  expect(tracer.warnings).toEqual([]);
});

describe.each(everyVariant)('%s', (name, open, variant) => {
  const { scene } = evaluate(open, { variant });
  // 99.9% of samples must agree, so the film needs over a thousand.
  const film = { width: 48, height: 27, seed: 5 };
  const sameColor = (a, b) => a.slice(0, 3).every((value, channel) => agree(value, b[channel]));

  // These take two more compiles, so the short run has them for each example's last variant alone.
  const inDepth = test.runIf(IS_LONG || variant === variantNames(open.document).at(-1));

  test('renders without a fault', async () => {
    expectPicture(await colors(scene, film));
    expect(tracer.warnings).toEqual([]);
    if (variant) expect(open.document.variants[variant].description).toBeTruthy();
  });

  inDepth('renders the same in either schedule', async () => {
    const fused = await colors(scene, film);
    await staged.setScene(scene);
    staged.setFilm(film);
    while (staged.samples < 1) await staged.advance(1);
    const parted = rowsOf(await staged.readFilm())
      .flat()
      .filter((pixel, i) => !sameColor(pixel, fused[i]));
    expect(parted.length).toBeLessThanOrEqual(fused.length / 1000);
  });

  inDepth('gives captures that agree with its samples and with the model', async () => {
    const first = await render(scene, film);
    const random = dice(17);
    const hints = new Set();
    let [rays, compared] = [0, 0];
    for (let i = 0; i < 8; i++) {
      const [x, y] = [random.between(0.2, 0.8) * film.width, random.between(0.3, 0.9) * film.height].map(Math.floor);
      const capture = await inspector.capture({ x, y, sample: i % 2 ? random.below(1000) : 0 });
      expect(capture, `${x},${y}`).toMatchObject({ agrees: true, isCut: false });
      if (capture.sample === 0) expect(sameColor(capture.radiance, first[y][x])).toBe(true);
      for (const { kind } of capture.hints) hints.add(kind);
      if (rays > 24) continue;
      rays += capture.events.filter(isRayEvent).length;
      compared += expectEventsToFollowModel(scene, capture);
    }
    expect(compared).toBeGreaterThanOrEqual(rays / 2);
    // That variant is there to show this very mistake.
    expect([...hints]).toEqual(name === 'foliage.scene.json opaque' ? ['opaque'] : []);
  });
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

  test('main-miss calls fall by exactly the number of unblocked shadow rays', async () => {
    const countsOf = async (variant) => {
      await tracer.setScene((await example('shadow-miss', { variant })).scene);
      const { counts } = await inspector.heatMaps(2, { film: FILM });
      for (const { calls, hits, misses } of counts.byCall) expect(hits + misses).toBe(calls);
      const runs = Object.fromEntries(counts.byShader.map(({ shader, calls }) => [shader, calls]));
      return { ...counts, runs, shadows: counts.byCall.find(({ place }) => !place.file.includes('common')) };
    };
    const [shared, own] = [await countsOf('shared-miss'), await countsOf('shadow-miss')];
    expect(own.total).toEqual(shared.total);
    expect(own.total.rays).toBe(2 * FILM.width * FILM.height + own.shadows.calls);
    expect(Math.min(own.shadows.hits, own.shadows.misses)).toBeGreaterThan(0);
    expect(shared.runs.skyMiss - own.runs.skyMiss).toBe(own.shadows.misses);
    expect(own.runs.shadowMiss).toBe(own.shadows.misses);
    expect([shared.shadows.payloadBytes, own.shadows.payloadBytes]).toEqual([20, 4]);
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

  test('brute force tests every triangle for every ray, and the tree under a hundredth of them', async () => {
    const perRay = {};
    for (const variant of ['brute-force', 'bvh']) {
      await tracer.setScene((await example('chopper', { variant })).scene);
      perRay[variant] = (await inspector.heatMaps(1, { film: { width: 8, height: 4 } })).counts.total.triangles / 32;
    }
    expect(perRay['brute-force']).toBe((await example('chopper')).triangles);
    expect(perRay.bvh).toBeLessThan(perRay['brute-force'] / 100);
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

test.each([
  ['whitted', 'refractions', ['LS*E', 'LDE', 'LDS+E']],
  ['whitted', 'path-traced', ['LD?S*E', 'L.*DDS*E', 'L.*SDS*E']],
  ['mirrors', 'loop', ['LS*E', 'LDE', 'LDS+E']],
  ['welcome', undefined, ['LE', 'EDL', 'LDD+E']],
])('in %s %s, the light of %j sums to the picture', async (name, variant, patterns) => {
  const { scene } = await example(name, { variant });
  const whole = (await colors(scene)).flat();
  const parts = [];
  for (const pattern of patterns) {
    expect(await inspector.setLightPaths(pattern)).toBe(true);
    parts.push((await colors(scene)).flat());
  }
  await inspector.setLightPaths(undefined);
  for (const part of parts) expect(Math.max(...part)).toBeGreaterThan(0);
  const parted = whole.filter(
    (value, i) =>
      !agree(
        value,
        parts.reduce((sum, part) => sum + part[i], 0),
      ),
  );
  expect(parted.length).toBeLessThanOrEqual(3);
  expect((await colors(scene)).flat()).toEqual(whole);
});

describe("the lab's solution", () => {
  const eventsOf = async (params, x = 0, y = 0) => {
    await tracer.setScene((await example('lab', { variant: 'solution', params })).scene);
    return (await inspector.capture({ x, y, sample: 0 }, { film: { width: 33, height: 19 } })).events;
  };
  const near = (values) => values.map((value) => expect.closeTo(value, 2));
  const printed = (events, label) =>
    events.flatMap(({ values = [] }) => values).find((each) => each.label.includes(label))?.value;

  test('sends the centre ray along the forward axis', async () => {
    const { eye, target } = (await example('lab')).scene.camera;
    const forward = target.map((value, axis) => value - eye[axis]);
    const expected = forward.map((value) => expect.closeTo(value / Math.hypot(...forward), 6));
    expect((await eventsOf({}, 16, 9))[1].ray.direction).toEqual(expected);
  });

  test('hits its triangle head on, but not along it or backwards', async () => {
    const report = (await eventsOf({ testRay: 'atTriangle' })).find(({ kind }) => kind === 'report');
    expect(report).toMatchObject({ t: 1, attributes: { value: [0.25, 0.25] }, outcome: 'accepted' });
    for (const testRay of ['alongTriangle', 'fromTriangle']) {
      expect((await eventsOf({ testRay })).map(({ shader }) => shader).filter(Boolean)).toEqual([
        'traceCamera',
        'hitTriangle',
        'background',
      ]);
    }
  });

  test("bends by Snell's law, until the critical angle", async () => {
    expect(printed(await eventsOf({ testRay: 'intoGlass' }), 'degrees')).toEqual(near([45, 28.126]));
    const leaving = (testAngle) => eventsOf({ testRay: 'outOfGlass', testAngle, bounces: 0 });
    expect(printed(await leaving(41.8), 'degrees')[1]).toBeGreaterThan(88);
    expect(printed(await leaving(41.82), 'degrees')).toBeUndefined();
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
