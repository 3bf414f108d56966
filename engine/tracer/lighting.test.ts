import { describe, expect, test } from 'vitest';
import { RayKind } from '../scene/scene.ts';
import { render } from '../testing/gpu.ts';
import {
  cameraAt,
  expectEven,
  expectWithin,
  FILM,
  light,
  mean,
  meanColor,
  paint,
  pencilAt,
  QUAD_UVS,
  reds,
  textureOf,
  white,
} from '../testing/lighting.ts';
import { dice, times } from '../testing/random-scenes.ts';
import {
  grey,
  instance,
  material,
  pathScene,
  product,
  quad,
  rotation,
  scaling,
  translation,
  triangles,
} from '../testing/scenes.ts';

/** The view factor of a square of half side `half`, facing a point at `height` on its axis (Howell's catalogue, B-3). */
function squareFactor(half, height) {
  const share = half / Math.hypot(half, height);
  return (4 / Math.PI) * share * Math.atan(share);
}

const facingDown = (height) => product(translation(0, 0, height), rotation([1, 0, 0], Math.PI));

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

describe('lights with a size', () => {
  const sides = (side) => [
    [side, 0, 0],
    [0, side, 0],
  ];
  const mirrored = (lights) => ({ ...lit(lights), materials: [white({ metallic: 1, roughness: 0 })] });

  test.each([0.01, 0.5, 3])('a sun %d radians wide gives its lux', async (angle) => {
    const [red] = await meanColor(lit([light('directional', { intensity: Math.PI, angle })]));
    expectWithin(0.002, red, 1);
  });

  test.each([0.001, 0.5, 3.5])('a sphere of radius %d lights as a point does', async (radius) => {
    const [red] = await meanColor(lit([light('sphere', { position, radius, intensity: 50 })]));
    expectWithin(0.003, red, (50 * cosine) / 25 / Math.PI);
  });

  test.each([0.01, 2, 40])('a square of side %d follows its view factor', async (side) => {
    const [red] = await meanColor(lit([light('rectangle', { sides: sides(side), intensity: 7 })]));
    expectWithin(0.005, red, (7 / side ** 2) * squareFactor(side / 2, 2));
  });

  test('a rectangle is dark behind', () =>
    expectEven(lit([light('rectangle', { sides: sides(1), direction: [0, 0, 1] })]), 0));

  test('a mirror shows their radiance, and the camera sees through them', async () => {
    const sphere = light('sphere', { position: [0, 0, 3], radius: 0.5, intensity: Math.PI });
    const others = times(9, (i) => light('sphere', { position: [i - 4, 2, 3], radius: 0.3 }));
    await expectEven(mirrored([...others, sphere, light('rectangle', { sides: sides(2), intensity: 12 })]), 4 + 3, 3);
  });
});

describe('glowing surfaces', () => {
  const under = (geometry, transform, fields) => {
    const scene = lit([]);
    const lamp = instance(geometry, { material: 1, transform });
    const materials = [paint(1), paint(0, { emission: [5, 5, 5], ...fields })];
    return { ...scene, instances: [...scene.instances, lamp], materials, camera: cameraAt([0, 0, 1], 1e-3) };
  };

  test.each([
    ['small', 0.01, 1],
    ['large', 8, 1],
    ['mirrored', 1, -1],
  ])('a %s square follows its view factor', async (_, half, mirror) => {
    const [red] = await meanColor(under(quad(), product(facingDown(2), scaling(mirror * half, half, 1))));
    expectWithin(0.005, red, 5 * squareFactor(half, 2));
  });

  test('one that faces away gives nothing', () => expectEven(under(quad(), translation(0, 0, 2)), 0));

  test('one whose map is half black gives half', async () => {
    const emissionTexture = textureOf(2, 1, (x) => [255 * x, 255 * x, 255 * x, 255], { filter: 'nearest' });
    const [red] = await meanColor(under({ ...quad(), uvs: QUAD_UVS }, facingDown(2), { emissionTexture }));
    expectWithin(0.01, red, 2.5 * squareFactor(1, 2));
  });

  test.each([3000, 20_000])('%i of them, far and near, converge in 256 samples', async (count) => {
    const random = dice(3);
    const centres = times(count, () => [random.between(-100, 100), random.between(-100, 100)]).sort(
      ([x], [y]) => x - y,
    );
    const [leg, height] = [0.01, 2];
    const corners = centres.map(([x, y]) => [x, y, height, x, y + leg, height, x + leg, y, height]);
    const factor = ([x, y]) => ((leg ** 2 / 2) * height ** 2) / (Math.PI * (x * x + y * y + height ** 2) ** 2);
    const expected = 5 * count * mean(centres.map(factor));
    const values = reds(await render(under(triangles(corners), scaling(1)), { ...FILM, samples: 256 }));
    const error = Math.sqrt(mean(values.map((value) => (value / expected - 1) ** 2)));
    // Picking them evenly leaves an error of about 2.
    expect(error).toBeLessThan(0.25);
    expectWithin((4 * error) / 8 + 0.01, mean(values), expected);
  });
});

describe("an environment's map", () => {
  const [width, height] = [64, 32];
  const mapOf = (radiance, fields) => {
    const pixels = Float32Array.from({ length: 4 * width * height }, (_, i) => radiance((i >> 2) % width, i >> 8));
    return { ...grey(0), map: { image: { width, height, pixels }, intensity: 1, rotation: 0, ...fields } };
  };

  test('of one colour is a furnace', async () => {
    const [red] = await meanColor({ ...lit([]), environment: mapOf(() => 0.5, { intensity: 3 }) });
    expectWithin(0.003, red, 1.5);
  });

  test.each([0, 0.6, -5.5])('of one texel, too bright for 16 bits, is a sun, when turned by %d', async (turn) => {
    const environment = mapOf((x, y) => (x === 50 && y === 12 ? 1e6 : 0), { rotation: turn });
    const [polar, longitude] = [(12.5 / height) * Math.PI, (50.5 / width - 0.5) * 2 * Math.PI - turn];
    const solidAngle = ((2 * Math.PI) / width) * (Math.PI / height) * Math.sin(polar);
    const [red] = await meanColor({ ...lit([]), environment });
    expectWithin(0.01, red, (1e6 * solidAngle * Math.sin(polar) * Math.sin(longitude)) / Math.PI);
  });

  test('adds up with a sun and a lamp', async () => {
    const lights = [
      light('directional', { intensity: Math.PI, angle: 0.5 }),
      light('point', { intensity: 4 * Math.PI }),
    ];
    expectWithin(0.005, (await meanColor({ ...lit(lights), environment: mapOf(() => 1) }))[0], 3);
  });
});

describe('what rays meet', () => {
  const sun = light('directional', { intensity: Math.PI });
  const roofed = (fields, roof = paint(0)) => {
    const scene = lit([sun]);
    const instances = [...scene.instances, instance(quad(1e3, 1), { material: 1, geometryFlags: 0, ...fields })];
    return { ...scene, instances, materials: [paint(1), roof] };
  };

  test('a roof that the camera passes keeps its shadow, and one that shadows pass too is gone', async () => {
    await expectEven(roofed({ hiddenFrom: RayKind.camera }, paint(0, { emission: [1, 1, 1] })), 0);
    await expectEven({ ...roofed({ hiddenFrom: RayKind.camera | RayKind.shadow }), environment: grey(1) }, 2);
  });

  test('a mirror shows the sky through what reflections pass', async () => {
    const scene = { ...roofed({ hiddenFrom: RayKind.camera | RayKind.reflection }), environment: grey(1) };
    await expectEven({ ...scene, materials: [white({ metallic: 1, roughness: 0 }), paint(0)] }, 1, 3);
  });

  test.each([0, 0.3])('a sun %d radians wide shines through a pane, less what that reflects', async (angle) => {
    const pane = material({ baseColor: [0.5, 0.5, 0.5, 1], transmission: 1, roughness: 0, thinWalled: true });
    const scene = { ...roofed({ geometryFlags: 1 }, pane), lights: [{ ...sun, angle }], params: { bounces: 2 } };
    const [red] = await meanColor({ ...scene, materials: [paint(0.01), pane], camera: cameraAt([0, 0, 0.5], 1e-3) });
    expectWithin(0.005, red, 0.01 * 0.5 * 0.96);
  });

  test("a shadow catcher's alpha is the share of light that it loses", async () => {
    const scene = {
      ...lit([light('directional', { intensity: 3 * Math.PI })]),
      materials: [paint(1, { shadowCatcher: true }), paint(0)],
      environment: { ...grey(1), background: 'transparent' },
      camera: pencilAt(60),
    };
    expect(await meanColor(scene)).toEqual([0, 0, 0, 0]);
    const shaded = { ...scene, instances: [...scene.instances, instance(quad(0.5, 1), { material: 1 })] };
    const lost = (3 + squareFactor(0.5, 1)) / 4;
    expectWithin(0.01, (await meanColor(shaded))[3], lost);
    const [red, , , alpha] = await meanColor({ ...shaded, environment: grey(1) });
    expect([red, alpha]).toEqual([expect.closeTo(1 - lost, 1.7), 1]);
  });

  test('a background colour hides the environment from the camera alone', async () => {
    const environment = { ...grey(1), background: [0.25, 0, 0] };
    await expectEven({ ...lit([]), environment }, 1);
    await expectEven({ ...lit([]), environment, instances: [] }, 0.25);
  });
});

describe('see-through layers', () => {
  const behindPanes = (count, fields) => {
    const scene = lit([light('directional', { intensity: Math.PI })]);
    const panes = times(count, (i) => instance(quad(9, 1 + i / count), { material: 1, geometryFlags: 0 }));
    return { ...scene, instances: [...scene.instances, ...panes], materials: [paint(1), paint(0, fields)] };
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
