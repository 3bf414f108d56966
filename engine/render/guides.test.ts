import { expect, test } from 'vitest';
import { RayKind } from '../scene/scene.ts';
import { render, rowsOf, tracer } from '../testing/gpu.ts';
import { instance, material, quad, stageScene, triangles } from '../testing/scenes.ts';
import { GUIDE_LAYERS, Guides } from './guides.ts';

const guides = new Guides(tracer);
const close = (values) => values.map((value) => expect.closeTo(value, 4));
const SIZE = { width: 4, height: 4 };

async function layersOf(view) {
  const film = await guides.trace({ ...SIZE, ...view });
  const read = async ([name, layer]) => [name, rowsOf(await film.read(layer))];
  return Object.fromEntries(await Promise.all(Object.entries(GUIDE_LAYERS).map(read)));
}

/** Its pipeline traces nothing, and the film spans -2 to 2 at z = 0. A hole covers all of it, and so does a blocker that the camera cannot see. */
const sceneOf = (instances, materials) =>
  stageScene('@ray_generation fn flat() -> vec4f { return vec4f(0.25); }', {
    camera: { eye: [0, 0, 2], target: [0, 0, 0], up: [0, 1, 0], fov: 90 },
    instances: [
      instance(quad(9, 1), { geometryFlags: 0 }),
      ...instances,
      instance(quad(9, 0.5), { geometryFlags: 0, material: 1, hiddenFrom: RayKind.camera | RayKind.reflection }),
    ],
    materials: [material({ baseColor: [1, 1, 1, 0], alphaMode: 'mask' }), ...materials],
  });

test('depth and id come from the centre, albedo is smoothed, and holes are seen through', async () => {
  const scene = sceneOf([instance(quad(1.25), { material: 1 })], [material({ baseColor: [0.8, 0.4, 0.2, 1] })]);
  await render(scene, SIZE);
  const centre = await layersOf({});
  expect(centre.place[1][2]).toEqual(close([2, 2, 0, Math.hypot(2, 0.5, 0.5)]));
  expect(centre.normal[1][2].slice(0, 3)).toEqual(close([0, 0, 1]));
  expect(centre.albedo[1][2]).toEqual(close([0.8, 0.4, 0.2, 1]));
  expect(centre.place[1][3]).toEqual([0, 0, 0, 0]);

  const smooth = await layersOf({ samples: 1024 });
  expect(smooth.albedo[1][3][0]).toBeCloseTo(0.8 * 0.25, 1);
  expect((await layersOf({ region: [2, 1, 2, 1] })).place).toEqual([centre.place[1].slice(2)]);
  expect(rowsOf(await tracer.readFilm())[0][0]).toEqual([0.25, 0.25, 0.25, 0.25]);
});

test('for the denoiser, a mirror gives what it shows, tinted', async () => {
  const behindEye = triangles([-99, -99, 3, 99, -99, 3, 0, 99, 3], [0, 1, 2]);
  const mirror = material({ baseColor: [0.5, 1, 1, 1], metallic: 1, roughness: 0 });
  const wall = material({ baseColor: [0.6, 0.3, 0.1, 1], metallic: 0, roughness: 1 });
  await render(sceneOf([instance(quad(9), { material: 1 }), instance(behindEye, { material: 2 })], [mirror, wall]));
  expect((await layersOf({ samples: 2 })).albedo[1][1]).toEqual(close([0.5, 1, 1, 1]));
  const { albedo, normal } = await layersOf({ samples: 2, throughMirrors: true });
  expect(albedo[1][1]).toEqual(close([0.3, 0.3, 0.1, 1]));
  expect(normal[1][1].slice(0, 3)).toEqual(close([0, 0, -1]));
});
