import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT, test } from './testing/app.ts';
import { meanDifference, render } from './testing/cli.ts';
import { corner, hues, write } from './testing/scenes.ts';

test.use({ density: 0.5 });

const pictureOf = async (app) => (await app.exportPng()).toString('base64');

test('the any-hit example follows its parameters without compiling, and they undo and save', async ({ launch }) => {
  const example = join(ROOT, 'scenes/any-hit.scene.json');
  const shipped = readFileSync(example, 'utf8');
  const app = await launch({ input: example });
  const { page } = app;
  await expect(page).toHaveTitle(/any-hit/);
  await app.pin({ width: 64, height: 36, samples: 1, seed: 0 });

  // Counted on the device itself, in the tracer's worker.
  const inWorkers = (job) => Promise.all(page.workers().map((worker) => worker.evaluate(job)));
  const compiles = async () => (await inWorkers(() => globalThis.compiles ?? 0)).reduce((a, b) => a + b);
  await inWorkers(() => {
    for (const name of ['createShaderModule', 'createComputePipeline', 'createComputePipelineAsync']) {
      GPUDevice.prototype[name] = new Proxy(GPUDevice.prototype[name], {
        apply(...call) {
          globalThis.compiles = (globalThis.compiles ?? 0) + 1;
          return Reflect.apply(...call);
        },
      });
    }
  });

  await page.getByRole('tab', { name: 'Parameters' }).click();
  const pictures = [await pictureOf(app)];
  for (const change of [
    () => page.getByRole('slider', { name: 'radius' }).fill('0.3'),
    () => page.getByRole('combobox', { name: 'mode' }).selectOption('accumulative'),
    () => page.getByRole('textbox', { name: 'opacity' }).fill('0.125'),
  ]) {
    await change();
    await expect.poll(async () => pictures.includes(await pictureOf(app))).toBe(false);
    pictures.push(await pictureOf(app));
  }
  await app.command('undo');
  await expect.poll(() => pictureOf(app)).toBe(pictures[2]);
  await app.command('redo');
  await expect.poll(() => pictureOf(app)).toBe(pictures[3]);
  expect(await compiles()).toBe(0);

  const taken = write('mine/any_hit.wgsl', 'Not to be replaced.');
  const path = join(dirname(taken), 'glass.scene.json');
  await expect(page).toHaveTitle(/^• any-hit/);
  await app.saveTo(path, 'save');
  await expect(page).toHaveTitle('glass.scene.json – Rayscope');
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
    pipeline: { files: ['glass/any_hit.wgsl'] },
    variants: { cutout: { params: { mode: 2, radius: 0.3, opacity: 0.125 } } },
  });
  expect([readFileSync(taken, 'utf8'), readFileSync(example, 'utf8')]).toEqual(['Not to be replaced.', shipped]);

  // The count would have seen a compile.
  const shader = join(dirname(path), 'glass/any_hit.wgsl');
  write('mine/glass/any_hit.wgsl', readFileSync(shader, 'utf8').replace('CUTOUT = 0', 'CUTOUT = 7'));
  await expect.poll(compiles).toBeGreaterThan(0);
});

test('a scene that opens broken is mended from outside, and no change on either side is lost', async ({ launch }) => {
  const flat = (color) =>
    `struct Params { @range(0, 1) red: f32 }\n@ray_generation fn flat() -> vec4f { return vec4f(${color}, 1); }\n`;
  const shader = write('flat.wgsl', flat('0, 0, oops'));
  const scene = { version: 1, pipeline: { files: ['flat.wgsl'] } };
  const input = write('flat.scene.json', scene);
  const app = await launch({ input });
  const { page } = app;
  const shows = (hue) => expect.poll(async () => hues(await app.picture())).toEqual([hue]);
  await expect(page).toHaveTitle('flat.scene.json – Rayscope');
  await expect(app.alert).toContainText('flat.wgsl:2:');

  renameSync(write('flat.wgsl~', flat('params.red, 0, 0.3')), shader);
  await app.finish('flat.scene.json');
  await shows('blue');

  await app.command('workspace-pipeline');
  await app.editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('// Mine.');
  write('flat.wgsl', flat('params.red, 0.3, 0'));
  const conflict = page.getByRole('alert').filter({ hasText: 'flat.wgsl changed on disk' });
  await expect(conflict).toBeVisible();
  await expect(app.editor).toContainText('// Mine.');
  await app.command('save');
  await app.answer('Cancel');
  expect(readFileSync(shader, 'utf8')).toBe(flat('params.red, 0.3, 0'));

  await conflict.getByRole('button', { name: 'Load from Disk' }).click();
  await shows('green');
  await app.command('undo');
  await shows('blue');

  write('flat.wgsl', flat('1, 1, 1'));
  await conflict.getByRole('button', { name: 'Keep Mine' }).click();
  const red = { ...scene, params: { red: 1 } };
  write('flat.scene.json', red);
  await shows('red');
  const isHeldOpen = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await isHeldOpen()).toBe(true);

  await app.command('new-pipeline');
  await app.answer('Cancel');
  await app.command('new-pipeline');
  await app.answer('Save');
  await app.finish('untitled.scene.json');
  await expect(app.editor).toContainText('fn traceCamera');
  await expect(app.alert).toBeHidden();
  expect(readFileSync(shader, 'utf8')).toBe(`${flat('params.red, 0, 0.3')}// Mine.`);
  expect(readFileSync(input, 'utf8')).toBe(JSON.stringify(red));
  expect(await isHeldOpen()).toBe(false);
});

test('a dropped model tries a pipeline, is saved, and renders after the app has gone', async ({ launch }) => {
  const app = await launch({ input: write('empty.scene.json', { version: 1 }) });
  await app.finish('empty.scene.json');
  const model = corner();
  await app.drop(write('drop/corner.bin', model.binary), write('drop/corner.gltf', model.gltf('corner.bin')));
  await app.finish('corner.gltf');
  const pin = { width: 48, height: 32, samples: 2, seed: 3 };
  await app.pin(pin);
  const pathTraced = await pictureOf(app);

  await app.palette('try pipeline occlusion');
  await expect.poll(() => pictureOf(app)).not.toBe(pathTraced);
  const tried = await app.decode(await app.exportPng());
  const path = test.info().outputPath('kept/corner.scene.json');
  await app.saveTo(path, 'save');
  await expect(app.page).toHaveTitle('corner.scene.json – Rayscope');
  expect(readdirSync(dirname(path))).toContain('ambient-occlusion');
  await app.command('undo');
  await expect.poll(() => pictureOf(app)).toBe(pathTraced);

  await app.stopHost();
  expect(meanDifference(await app.decode(await render(path, pin)), tried)).toBeLessThan(1);
});
