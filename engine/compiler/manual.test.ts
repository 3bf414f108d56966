import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shippedShaders } from '../../shaders/index.ts';
import { SceneEvaluator } from '../scene/evaluate.ts';
import { openScene } from '../scene/open.ts';
import { memoryFiles } from '../scene/testing/scenes.ts';
import { device, render } from '../testing/gpu.ts';
import { instance, quad, stageScene } from '../testing/scenes.ts';
import { checkScene } from '../tracer/check.ts';

const manual = readFileSync(new URL('../../docs/shaders.md', import.meta.url), 'utf8').replaceAll('\r', '');
const samples = (language) =>
  [...manual.matchAll(/```(\w*)\n(.*?)```/gs)].flatMap(([, tag, text]) => (tag === language ? [text] : []));
const [first, ...others] = samples('wgsl');

test("the manual's first pipeline shows normals against its sky", async () => {
  const read = memoryFiles({ 'a.scene.json': samples('json')[0], 'normals.wgsl': first });
  const { scene } = new SceneEvaluator().evaluate(await openScene('a.scene.json', read), {});
  const pixels = (await render(scene, { width: 16, height: 16 })).flat();
  const hits = pixels.filter(([, , blue]) => blue !== Math.fround(0.4));
  expect(pixels[0]).toEqual([0.1, 0.2, 0.4, 1].map(Math.fround));
  expect(hits.length).toBeGreaterThan(10);
  for (const [r, g, b] of hits) expect(Math.hypot(r - 0.5, g - 0.5, b - 0.5)).toBeCloseTo(0.5, 4);
});

test.each(others.map((source, i) => [i + 2, source]))('sample %i compiles', async (_, source) => {
  const image = { width: 1, height: 1, pixels: new Uint8Array(4) };
  const texture = { image, colorSpace: 'srgb', wrap: ['repeat', 'repeat'], filter: 'linear' };
  const table = { hitGroups: { solid: { closestHit: 'shade' } }, hit: ['solid'], miss: ['sky'] };
  const scene = stageScene(source, {
    ...(source.includes('traceRay(') && table),
    instances: [instance(quad())],
    data: { palette: { value: [1] }, pattern: { texture } },
  });
  expect((await checkScene(device, scene)).warnings).toEqual([]);
});

test('every function that the manual lists for the library is there', () => {
  const section = manual.slice(manual.indexOf('## The library'), manual.indexOf('## Errors'));
  const listed = [...section.matchAll(/^\| `(\w+)` \|(.*)/gm)].flatMap(([, module, text]) =>
    [...text.matchAll(/`(\w+)\(/g)].map(([, name]) => [module, name]),
  );
  expect(listed.length).toBeGreaterThan(0);
  for (const [module, name] of listed)
    expect(shippedShaders.get(`rayscope:library/${module}.wgsl`)).toContain(`fn ${name}(`);
});
