import { describe, expect, test } from 'vitest';
import { shapeGeometry } from '../scene/evaluation/shapes.ts';
import { render, tracer } from '../testing/gpu.ts';
import { cameraAt, expectWithin, light, meanColor, paint, pencilAt, reds, white } from '../testing/lighting.ts';
import { cube, grey, instance, pathScene, quad, scaling, stageScene } from '../testing/scenes.ts';

const METAL = { metallic: 1 };
const GLASS = { transmission: 1 };
const COAT = { clearcoat: 1, clearcoatRoughness: 0.4 };
const SHEEN = { sheenColor: [1, 1, 1], sheenRoughness: 0.5 };
/** Beside any material, this turns every layer on, so that one kernel serves all. */
const EVERY_LAYER = white({ ...GLASS, ...COAT, ...SHEEN, iridescence: 1, anisotropy: 1, dispersion: 1 });

describe('sampling follows its density', () => {
  const SOURCE = `
    import rayscope::bsdf::makeBsdf;
    import rayscope::camera::cameraRay;
    import rayscope::layers::layersAt;
    import rayscope::material::materialAt;
    import rayscope::random::{random, random2, sampleSeed};
    import rayscope::sampling::PI;
    import rayscope::scattering::{evaluateBsdf, sampleBsdf};
    import rayscope::surface::surfaceAt;

    @ray_generation fn main() -> vec4f {
      let ray = cameraRay(vec2f(0.5));
      var query: RayQuery;
      traceRayInline(&query, RAY_FLAG_NONE, 0xff, ray);
      while proceed(&query) {}
      let surface = surfaceAt(committedHit(&query), ray.direction);
      let bsdf = makeBsdf(surface, materialAt(surface), layersAt(committedHit(&query), surface), ray.direction);
      var seed = sampleSeed();
      let sample = sampleBsdf(bsdf, vec3f(random2(&seed), random(&seed)));
      let angles = (vec2f(dispatchRaysIndex().xy) + 0.5) / vec2f(dispatchRaysDimensions().xy) * vec2f(2 * PI, PI);
      let sine = sin(angles.y);
      let pdf = evaluateBsdf(bsdf, vec3f(-sine * cos(angles.x - PI), -sine * sin(angles.x - PI), cos(angles.y))).pdf;
      return vec4f(select(vec3f(0), sample.direction, sample.pdf > 0), pdf * sine);
    }`;
  const [SIDE, BINS] = [384, 16];

  async function chiSquare(fields, degrees, drawnFrom = fields) {
    const pixelsOf = async (own) => {
      const scene = { instances: [instance(quad())], materials: [white(own), EVERY_LAYER], camera: pencilAt(degrees) };
      await tracer.setScene(stageScene(SOURCE, scene));
      tracer.setFilm({ width: SIDE, height: SIDE });
      while (tracer.samples < 1) await tracer.advance(1);
      return (await tracer.readFilm()).pixels;
    };
    const densities = await pixelsOf(fields);
    const draws = drawnFrom === fields ? densities : await pixelsOf(drawnFrom);
    // The last bin holds the samples that were lost, and then the bins that expect too few.
    const [seen, expected] = [new Float64Array(BINS ** 2 + 1), new Float64Array(BINS ** 2 + 1)];
    const binOf = (across, down) =>
      Math.min(Math.floor(down * BINS), BINS - 1) * BINS + (Math.floor(across * BINS) % BINS);
    for (let i = 0; i < SIDE ** 2; i++) {
      const [x, y, z] = draws.subarray(4 * i);
      const polar = Math.atan2(Math.hypot(x, y), z);
      seen[x || y || z ? binOf(1 + Math.atan2(y, x) / (2 * Math.PI), polar / Math.PI) : BINS ** 2]++;
      expected[binOf(((i % SIDE) + 0.5) / SIDE, (i + 0.5) / SIDE ** 2)] += densities[4 * i + 3] * 2 * Math.PI ** 2;
    }
    const kept = [...seen.keys()].filter((bin) => expected[bin] >= 5);
    const rest = (counts) => SIDE ** 2 - kept.reduce((sum, bin) => sum + counts[bin], 0);
    // Summing the density over a grid is itself a few samples out.
    const pooled = (rest(seen) - rest(expected)) ** 2 / Math.max(rest(expected), 100);
    const statistic = kept.reduce((sum, bin) => sum + (seen[bin] - expected[bin]) ** 2 / expected[bin], pooled);
    // In standard deviations, by Wilson and Hilferty's cube root.
    const variance = 2 / (9 * kept.length);
    return (Math.cbrt(statistic / kept.length) - 1 + variance) / Math.sqrt(variance);
  }

  const CASES = Object.entries({
    lambert: { specular: 0 },
    plastic: { roughness: 0.4 },
    metal: { ...METAL, roughness: 0.5 },
    'brushed metal': { ...METAL, roughness: 0.4, anisotropy: 0.7 },
    glass: { ...GLASS, roughness: 0.6 },
    'thin glass': { ...GLASS, roughness: 0.5, thinWalled: true },
    sheen: SHEEN,
    'clear coat': { ...COAT, roughness: 0.8 },
    iridescence: { ...GLASS, roughness: 0.6, iridescence: 1 },
    'all at once': { ...COAT, ...SHEEN, metallic: 0.3, transmission: 0.5, roughness: 0.6, anisotropy: 0.3 },
  });

  // Past 90 degrees the viewer is inside. 3.9 deviations is one chance in 20,000.
  test.each(CASES.flatMap(([name, fields]) => [20, 75, 145].map((degrees) => [name, degrees, fields])))(
    '%s at %i degrees',
    async (_, degrees, fields) => expect(await chiSquare(fields, degrees)).toBeLessThan(3.9),
  );

  test('and the test would see a roughness that is 3% out', async () =>
    expect(await chiSquare({ ...METAL, roughness: 0.5 }, 20, { ...METAL, roughness: 0.515 })).toBeGreaterThan(3.9));
});

const sphere = (segments) => shapeGeometry({ type: 'sphere', radius: 1, segments }, {});
const alone = (geometry, material, fields) =>
  pathScene({
    instances: [instance(geometry)],
    materials: [material, EVERY_LAYER],
    params: { bounces: 256 },
    ...fields,
  });

describe('a white furnace', () => {
  const ball = sphere(64);
  const CASES = [
    ['lambert', { specular: 0 }],
    ...[0, 0.1, 0.3, 0.6, 1].flatMap((roughness) => [
      [`plastic ${roughness}`, { roughness }],
      [`metal ${roughness}`, { ...METAL, roughness }],
      [`glass ${roughness}`, { ...GLASS, roughness }],
    ]),
    ['diamond', { ...GLASS, ior: 2.42, roughness: 0.4 }],
    ['thin glass', { ...GLASS, thinWalled: true, roughness: 0.7 }],
    ['a clear coat', COAT],
    ['sheen', SHEEN],
  ];

  test.each(CASES)('hides a ball of %s within 1%', async (_, fields) => {
    const [red] = await meanColor(alone(ball, white(fields), { camera: cameraAt([0, 0, 5], 16) }), 256, 12);
    expectWithin(0.01, red, 1);
  });

  test.each([0, 45, 80, 88])('hides rough metal at %i degrees within 1%', async (degrees) => {
    const [red] = await meanColor(alone(quad(), white({ ...METAL, roughness: 0.55 }), { camera: pencilAt(degrees) }));
    expectWithin(0.01, red, 1);
  });

  test('leaves no dark rim on a coarse, smooth-shaded mirror', async () => {
    const scene = alone(sphere([10, 10]), white({ ...METAL, roughness: 0 }), { camera: cameraAt([0, 0, 5], 25) });
    expect(Math.min(...reds(await render(scene, { width: 48, height: 48, samples: 2 })))).toBeGreaterThan(0.99);
  });
});

describe('closed forms', () => {
  test("black glass reflects as Fresnel says, and nothing but s-waves at Brewster's angle", async () => {
    const black = white({ ...GLASS, roughness: 0, baseColor: [0, 0, 0, 1] });
    const seenAt = async (degrees) => (await meanColor(alone(quad(), black, { camera: pencilAt(degrees) })))[0];
    expectWithin(0.001, await seenAt(0), 0.04);
    expectWithin(0.001, await seenAt((Math.atan(1.5) * 180) / Math.PI), (1.25 / 3.25) ** 2 / 2);
  });

  test('black that shines only at a graze, or not at all, stays dark', async () => {
    for (const fields of [{ specularColor: [0, 0, 0] }, { specular: 0 }, { specular: 1e-9 }]) {
      const [red] = await meanColor(
        alone(quad(), white({ baseColor: [0, 0, 0, 1], roughness: 0, ...fields }), { camera: pencilAt(30) }),
        16,
      );
      expect(red).toBeLessThan(1e-4);
    }
  });

  test("a solid absorbs by Beer's law", async () => {
    const tinted = white({ ...GLASS, roughness: 0, ior: 1, attenuationColor: [0.5, 1, 0.1], attenuationDistance: 1 });
    const color = await meanColor(alone(cube(), tinted, { camera: pencilAt(0) }));
    expect(color).toEqual([0.25, 1, 0.01, 1].map((each) => expect.closeTo(each, 3)));
  });

  test('a mirrored glass cube keeps its inside and outside', async () => {
    const tinted = white({ ...GLASS, roughness: 0, attenuationColor: [0.5, 1, 0.1] });
    const scene = alone(cube(), tinted, { camera: cameraAt([0, 3, 4], 20) });
    const mirrored = { ...scene, instances: [instance(cube(), { transform: scaling(-1, 1, 1) })] };
    const color = await meanColor(scene, 64);
    expect(color[0]).toBeLessThan(0.4);
    expect(await meanColor(mirrored, 64)).toEqual(color.map((each) => expect.closeTo(each, 3)));
  });

  test('dispersion keeps white light white', async () => {
    const prism = white({ ...GLASS, roughness: 0, dispersion: 3 });
    for (const each of await meanColor(alone(cube(), prism, { camera: pencilAt(20) }))) expectWithin(0.01, each, 1);
  });

  test("a highlight's peak is GGX's", async () => {
    const fields = { camera: pencilAt(0), environment: grey(0), lights: [light('directional')] };
    const [red] = await meanColor(alone(quad(), white({ ...METAL, roughness: 0.2 }), fields), 1);
    expectWithin(0.005, red, 1 / (4 * Math.PI * 0.2 ** 4));
  });

  test('a soap film is dark at no thickness, and brightest in green at a quarter wave', async () => {
    const film = (nanometres) =>
      white({ baseColor: [0, 0, 0, 1], roughness: 0, ior: 1, iridescence: 1, iridescenceThickness: [0, nanometres] });
    const greenOf = async (nanometres) =>
      (await meanColor(alone(quad(), film(nanometres), { camera: pencilAt(0) }), 1))[1];
    expect(await greenOf(1)).toBeLessThan(0.001);
    expectWithin(0.03, await greenOf(550 / 4 / 1.3), ((1.3 ** 2 - 1) / (1.3 ** 2 + 1)) ** 2);
  });

  test('a red ball shows through glass that is 0.004% larger', async () => {
    const [inner, outer] = [1, 1.00004].map((radius) => shapeGeometry({ type: 'sphere', radius, segments: 32 }, {}));
    const scene = alone(outer, white({ ...GLASS, roughness: 0 }), { camera: cameraAt([0, 0, 5], 10) });
    const materials = [...scene.materials, paint(1, { baseColor: [1, 0, 0, 1] })];
    const [red, green] = await meanColor(
      { ...scene, materials, instances: [...scene.instances, instance(inner, { material: 2 })] },
      64,
    );
    expect([red, green]).toEqual([expect.closeTo(1, 1), expect.closeTo(0.04, 2)]);
  });
});
