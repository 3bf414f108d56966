import { expect, test } from 'vitest';
import { tracer } from '../testing/gpu.ts';
import { cameraAt, light, paint, white } from '../testing/lighting.ts';
import { grey, instance, pathScene, product, quad, rotation, translation } from '../testing/scenes.ts';
import { Inspector } from './inspector.ts';

const inspector = new Inspector(tracer);
const floor = instance(quad(), { name: 'floor' });
const above = (name, half, material) => instance(quad(half, 1), { name, material });

async function storyOf(fields, samples = 16) {
  const materials = [
    paint(0.8, { name: 'plaster' }),
    white({ name: 'chrome', metallic: 1, roughness: 0 }),
    paint(0, { name: 'soot' }),
  ];
  const lights = [light('directional', { name: 'sun', angle: 0.2 })];
  const camera = cameraAt([0, 0, 0.5], 1e-3);
  await tracer.setScene(pathScene({ instances: [floor], materials, lights, environment: grey(0), camera, ...fields }));
  tracer.setFilm({ width: 3, height: 3 });
  const { kind, sentences } = await inspector.explainPixel({ x: 1, y: 2 }, samples);
  return `${kind}: ${sentences.join(' ')}`;
}

test('names what a lit pixel shows, and its light', async () =>
  expect(await storyOf({})).toMatch(
    /^lit: .*"floor" \(material "plaster"\).*directional light "sun" reaches it directly/,
  ));

test('follows a firefly through a mirror to its light', async () => {
  // The mirror sends the sun, which is behind the floor, to where a bounce finds it two or three times in 4,096 tries.
  const transform = product(translation(0, 0, 5), rotation([1, 0, 0], 0.3));
  const instances = [floor, instance(quad(9), { name: 'dish', material: 1, transform })];
  const lights = [light('directional', { name: 'sun', angle: 0.055, direction: [0, 0, 1], intensity: 30 })];
  const story = await storyOf({ instances, lights, params: { bounces: 2 } }, 4096);
  expect(story).toMatch(
    /^firefly: .*one of its 4,096 samples.*"sun" reaches it by way of "dish" \(material "chrome"\)/,
  );
});

test('names what casts a shadow', async () =>
  expect(await storyOf({ instances: [floor, above('roof', 1e3, 2)] })).toMatch(
    /^dark: .*shadow of "roof" \(material "soot"\), which blocks the directional light "sun".*8 of 8 .*"roof".*absorbs/,
  ));

test('says when the bounce limit was reached', async () => {
  const mirrors = [instance(quad(9), { name: 'low', material: 1 }), above('high', 9, 1)];
  expect(await storyOf({ instances: mirrors, params: { bounces: 2 } })).toMatch(/^dark: .*"low".*bounce limit of 2/);
});

test('says when nothing is there', async () =>
  expect(await storyOf({ camera: { ...cameraAt([0, 0, 1]), target: [0, 0, 2] } })).toMatch(/^dark: .*background/));
