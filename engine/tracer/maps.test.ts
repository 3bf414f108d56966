import { describe, expect, test } from 'vitest';
import { render } from '../testing/gpu.ts';
import {
  cameraAt,
  expectEven,
  expectWithin,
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
import { grey, instance, pathScene, quad, scaling, translation } from '../testing/scenes.ts';

const solid = (...bytes) => textureOf(1, 1, () => bytes);
/** Beside any material, this turns on the features that the tests here use, so that one kernel serves all. */
const EVERY_MAP = white({
  normalTexture: solid(0, 0, 0, 0),
  roughnessTexture: solid(0, 0, 0, 0),
  metallicTexture: { ...solid(0, 0, 0, 0), uvSet: 1 },
  unlit: true,
});
const SUN = light('directional', { intensity: Math.PI, direction: [-0.48, -0.6, -0.64] });

function wall(material, { geometry, transform = scaling(1), ...fields } = {}) {
  const instances = [instance({ ...quad(), uvs: QUAD_UVS, ...geometry }, { transform })];
  return pathScene({ instances, materials: [material, EVERY_MAP], lights: [SUN], environment: grey(0), ...fields });
}

const tangentsOf = (...tangent) => Float32Array.from([0, 1, 2, 3].flatMap(() => tangent));
const flatOn = (orthographicHeight) => ({ ...cameraAt([0, 0, 5]), orthographicHeight });

describe('a normal map', () => {
  const bytes = [175, 150, 230];
  const bumpy = paint(1, { normalTexture: solid(...bytes, 255) });
  const [x, y, z] = bytes.map((byte) => (2 * byte) / 255 - 1);
  const lit = (...normal) => (0.48 * normal[0] + 0.6 * normal[1] + 0.64 * normal[2]) / Math.hypot(...normal);

  test.each([
    ['from its UVs', {}],
    ['from its tangents', { tangents: tangentsOf(1, 0, 0, 1) }],
  ])('has red to the right and green up, %s, when mirrored and from behind too', async (_, geometry) => {
    await expectEven(wall(bumpy, { geometry }), lit(x, y, z));
    await expectEven(wall(bumpy, { geometry, transform: scaling(-1, 1, 1) }), lit(-x, y, z));
    await expectEven(wall(bumpy, { geometry, transform: scaling(1, 1, -1) }), lit(-x, -y, z));
    await expectEven(wall({ ...bumpy, normalScale: 0.5 }, { geometry }), lit(x / 2, y / 2, z));
  });

  test.each([
    ['a zero tangent', { tangents: tangentsOf(0, 0, 0, 1) }],
    ['a tangent along the normal', { tangents: tangentsOf(0, 0, 1, 1) }],
    ['a tangent of NaN', { tangents: tangentsOf(Number.NaN, 0, 0, 1) }],
    ['equal UVs', { uvs: new Float32Array(8) }],
    ['no UVs', { uvs: undefined }],
  ])('changes nothing with %s', (_, geometry) => expectEven(wall(bumpy, { geometry }), 0.64));

  test.each([80, -80])('that is steep leaves a mirror white at %i degrees', (degrees) => {
    const mirror = white({ metallic: 1, roughness: 0, normalTexture: solid(245, 128, 175, 255) });
    return expectEven(wall(mirror, { camera: pencilAt(degrees), environment: grey(1) }), 1, 3);
  });
});

describe('a map', () => {
  const corners = textureOf(2, 2, (x, y) => [51 * (1 + x + 2 * y), 0, 0, 255], { filter: 'nearest' });
  const shown = async (fields, geometry) => {
    const scene = wall(white({ unlit: true, baseColorTexture: { ...corners, ...fields } }), {
      geometry,
      camera: flatOn(2),
    });
    return reds(await render(scene, { width: 2, height: 2 })).map((red) => Math.round(5 * red));
  };

  test('shows upright on an unlit surface', async () => expect(await shown()).toEqual([1, 2, 3, 4]));

  test('follows its own set of UVs', async () =>
    expect(await shown({ uvSet: 1 }, { uvs1: QUAD_UVS.map((each) => 1 - each) })).toEqual([4, 3, 2, 1]));

  test('scales, turns and then shifts its UVs', async () => {
    const transform = { offset: [0, 0], rotation: 0, scale: [1, 1] };
    expect(await shown({ transform: { ...transform, offset: [0.5, 0], scale: [0.5, 1] } })).toEqual([2, 2, 4, 4]);
    // A quarter turn takes u, v to v, -u.
    expect(await shown({ transform: { ...transform, rotation: Math.PI / 2 } })).toEqual([3, 1, 4, 2]);
  });

  test('gives roughness from green and metal from blue', async () => {
    const maps = { roughnessTexture: solid(9, 51, 9, 9), metallicTexture: solid(9, 9, 255, 9) };
    const fields = { camera: pencilAt(0), lights: [light('directional')] };
    const [red] = await meanColor(wall(white({ metallic: 1, roughness: 1, ...maps }), fields), 1);
    expectWithin(0.005, red, 1 / (4 * Math.PI * 0.2 ** 4));
  });

  test.each([
    [256, 256],
    [300, 172],
  ])('of %ix%i that is far away is filtered in linear light, apart from its neighbours', async (width, height) => {
    const checks = textureOf(width, height, (x, y) => [255 * ((x + y) % 2), 0, 0, 255], { colorSpace: 'srgb' });
    const neighbour = textureOf(70, 300, () => [255, 255, 255, 255]);
    const scene = wall(white({ unlit: true, baseColorTexture: checks }), { camera: flatOn(2) });
    const materials = [...scene.materials, white({ baseColorTexture: neighbour })];
    await expectEven({ ...scene, materials }, 0.5, 2, { width: 4, height: 4, samples: 1 });
  });

  test('that is near keeps its texels', async () => {
    const checks = textureOf(16, 16, (x, y) => [255 * ((x + y) % 2), 0, 0, 255]);
    const scene = wall(white({ unlit: true, baseColorTexture: checks }), { camera: flatOn(2) });
    const [[[first], [second]]] = await render(scene, { width: 16, height: 16, samples: 256 });
    // Each way, a tent keeps 3/4 of a texel within it.
    expect([first, second]).toEqual([expect.closeTo(0.375, 2), expect.closeTo(0.625, 2)]);
  });
});

describe('a lens', () => {
  const edge = (lens) =>
    wall(white({ unlit: true }), { transform: translation(1, 0, 0), camera: { ...cameraAt([0, 0, 5], 2), lens } });
  const row = async (lens) => {
    const rows = await render(edge(lens), { width: 8, height: 8, samples: 256 });
    return rows[0].map((_, x) => mean(rows.map((each) => each[x][0])));
  };

  test('keeps sharp what is in focus', async () =>
    expect(await row({ radius: 0.2, focusDistance: 5 })).toEqual([0, 0, 0, 0, 1, 1, 1, 1]));

  test('blurs an edge by the area of a disc', async () => {
    const [blur, pixel] = [0.1, (10 * Math.tan(Math.PI / 180)) / 8];
    const covered = (s) => 0.5 + (Math.asin(s) + s * Math.sqrt(1 - s * s)) / Math.PI;
    const values = await row({ radius: 2 * blur, focusDistance: 10 });
    expect(values).toEqual(values.map((_, x) => expect.closeTo(covered(((x - 3.5) * pixel) / blur), 1.5)));
  });
});

test('clamping limits bounced light and leaves direct light alone', async () => {
  const floor = wall(paint(1), {
    camera: cameraAt([0, 0, 0.5], 1e-3),
    lights: [light('directional', { direction: [-0.8, 0, -0.6], intensity: 100 })],
  });
  const scene = { ...floor, instances: [...floor.instances, instance(quad(0.3, 0.7))] };
  const redWith = async (params) =>
    mean(reds(await render({ ...scene, params }, { width: 8, height: 8, samples: 64 })));
  const [direct, full, clamped] = [await redWith({ bounces: 1 }), await redWith({}), await redWith({ clamp: 1e-3 })];
  expect([direct, clamped]).toEqual([expect.closeTo(60 / Math.PI, 3), expect.closeTo(60 / Math.PI, 2)]);
  expect(full).toBeGreaterThan(direct + 0.5);
});
