import { describe, expect, test } from 'vitest';
import { Inspector } from '../inspect/inspector.ts';
import { cast, render, tracer } from '../testing/gpu.ts';
import { grid } from '../testing/grid.ts';
import { light, paint, reds, textureOf } from '../testing/lighting.ts';
import { times } from '../testing/random-scenes.ts';
import {
  cube,
  instance,
  pathScene,
  product,
  quad,
  ray,
  rotation,
  scaling,
  stageScene,
  translation,
  triangles,
} from '../testing/scenes.ts';
import { GeometryBuilder } from './scene-geometry.ts';

const FAR = [-3.76e6, 4.1e6, 3.87e6];

describe('far from the origin', () => {
  const box = { ...cube(0.5), uvs: Float32Array.from(times(8, (i) => [i & 1, (i >> 1) / 3]).flat()) };
  const [floor, speck] = [quad(2, -0.9), triangles([0, 0, 0, 1, 0, 0, 0, 1, 0])];
  const materials = [paint(1, { baseColorTexture: textureOf(4, 4, (x, y) => [60 * x + 20 * y, 0, 0, 255]) })];

  /** A merged box casts a shadow on an instanced floor. The speck stays near the origin, out of sight. */
  function sceneAt(offset) {
    const shift = (point) => point.map((x, axis) => x + offset[axis]);
    const place = translation(...offset);
    return pathScene({
      instances: [
        instance(box, { transform: product(place, translation(0.1, 0.03, 0), rotation([1, 2, 0.5], 0.7)) }),
        instance(floor, { transform: place, animated: true }),
        instance(speck, { transform: translation(0, 0, -50) }),
      ],
      materials,
      lights: [light('point', { position: shift([1.1, 0.7, 2.1]), intensity: 9 })],
      camera: { eye: shift([0.3, 0.4, 3.1]), target: shift([0, 0.1, 0]), up: [0, 1, 0], fov: 40 },
    });
  }

  test.each([[[1e3, 0, 0]], [[0, -3e4, 2e4]], [FAR]])('the picture at %j is the one at the origin', async (offset) => {
    const film = { width: 16, height: 16, samples: 2 };
    const near = reds(await render(sceneAt([0, 0, 0]), film));
    expect(tracer.origin).toEqual([0, 0, 0]);
    const far = reds(await render(sceneAt(offset), film));
    expect(new Set(near).size).toBeGreaterThan(200);
    expect(far.filter((value, i) => Math.abs(value - near[i]) > 2e-3).length).toBeLessThan(2);
  });

  test.each([false, true])('cast rays keep their digits, instanced: %s', async (animated) => {
    const [x, y, z] = FAR;
    const instances = [instance(quad(0.1), { animated, transform: translation(x + 0.05, y, z + 0.123) })];
    const hits = await cast(instances, [ray([x, y, z + 5], [0, 0, -1]), ray([x + 0.25, y, z + 5], [0, 0, -1])]);
    expect(hits.map((hit) => hit?.t)).toEqual([expect.closeTo(4.877, 5), undefined]);
  });
});

test('rays along an axis, on the lines of a grid, visit about as many boxes as tilted ones', async () => {
  const scene = stageScene(
    `struct Params { slope: f32 }
    @ray_generation fn main() -> vec4f {
      let place = vec2f(dispatchRaysIndex().xy) * 15 + 1;
      var query: RayQuery;
      traceRayInline(&query, 0, 0xff, Ray(vec3f(place.x, 3, place.y), 0, vec3f(params.slope, -1, params.slope), 9));
      while proceed(&query) {}
      return vec4f(committedRayT(&query));
    }`,
    { instances: [instance(grid(256))] },
  );
  const boxesAt = async (slope) => {
    expect(reds(await render({ ...scene, params: { slope } }, { width: 16, height: 16 }))).toEqual(times(256, () => 3));
    return (await new Inspector(tracer).heatMaps(1)).counts.total.boxes;
  };
  // A ray on a corner meets the boxes of four cells, and a tilted one those of one.
  expect(await boxesAt(0)).toBeLessThan(2 * (await boxesAt(Math.tan((0.01 * Math.PI) / 180))));
});

test('instances of sizes from 2^-40 to 2^39 are each found from both sides', async () => {
  const sizes = times(80, (i) => 2 ** (i - 40));
  const mesh = {
    geometries: [triangles(times(30, (i) => [-1, -1, 1, 3, -1, 1, -1, 3, 1].map((x) => x * 2 ** (-i / 60))))],
  };
  const instances = sizes.map((size) => instance(mesh, { animated: true, transform: scaling(size) }));
  const rays = sizes.flatMap((size) => [ray([0, 0, 0], [0, 0, 1], 0.6 * size), ray([0, 0, 1.2 * size], [0, 0, -1])]);
  const hits = await cast(instances, rays);
  expect(hits.map((hit) => [hit?.instance, hit?.primitive])).toEqual(times(160, (i) => [i >> 1, i % 2 ? 0 : 29]));
});

describe("at WebGPU's default limits", () => {
  const builder = new GeometryBuilder({ limits: { maxStorageBufferBindingSize: 2 ** 27, maxBufferSize: 2 ** 28 } });

  test('five million triangles are refused in plain words, before any is built', async () => {
    const scan = { ...quad(), indices: new Uint32Array(15e6) };
    await expect(builder.start([instance(scan)]).built).rejects.toThrow(
      "the scene's triangles would take 153 MiB, but this adapter allows 128 MiB: use fewer, or instance those that repeat",
    );
  });

  test('as many in copies of one mesh take the room of one', async () => {
    const mesh = { geometries: [grid(50)] };
    const { statistics } = await builder.start(times(1000, (i) => instance(mesh, { transform: translation(0, i, 0) })))
      .built;
    expect(statistics).toMatchObject({ triangles: 5e6, instanced: 1000 });
    expect(statistics.geometryBytes).toBeLessThan(1e6);
  });
});
