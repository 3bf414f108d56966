import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { home, test } from './testing/app.ts';
import { corner, cornerScene, hues, write } from './testing/scenes.ts';

test.use({ density: 0.5 });

const PIN = { width: 48, height: 32, samples: 2, seed: 3 };

const pictureOf = async (app) => (await app.exportPng()).toString('base64');
const press = (bar, name) => bar.getByRole('button', { name }).click();

async function type(app, text) {
  await app.command('workspace-pipeline');
  await app.editor.click();
  await app.page.keyboard.press('ControlOrMeta+End');
  await app.page.keyboard.insertText(text);
}

function autosaves() {
  const folder = join(home(), 'autosaves');
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  return names.map((name) => readFileSync(join(folder, name), 'utf8')).join();
}

test('a scene is collected, moved and opened again, follows its assets, and finds one that is lost', async ({
  launch,
}) => {
  const model = corner();
  write('library/data/corner.bin', model.binary);
  write('library/models/corner.gltf', model.gltf('../data/corner.bin'));
  let app = await launch({ input: cornerScene({ objects: { corner: { model: '../library/models/corner.gltf' } } }) });
  await app.finish('corner.scene.json');
  await app.pin(PIN);
  const picture = await pictureOf(app);
  await app.saveTo(test.info().outputPath('job/shot.scene.json'), 'collect');
  await expect(app.page).toHaveTitle('shot.scene.json – Rayscope');

  const moved = test.info().outputPath('сцена №1 #2 100% 場景');
  renameSync(test.info().outputPath('job'), moved);
  rmSync(test.info().outputPath('library'), { recursive: true });
  const input = join(moved, 'shot.scene.json');
  app = await launch({ input });
  await app.finish('shot.scene.json');
  await app.pin(PIN);
  expect(await pictureOf(app)).toBe(picture);

  // Another program paints the model's front blue.
  const copy = join(moved, 'shot-files/models/corner.gltf');
  const painted = JSON.parse(readFileSync(copy, 'utf8'));
  painted.materials[0] = { ...painted.materials[0], emissiveFactor: [0, 0, 1] };
  renameSync(write('painted.gltf', painted), copy);
  const shows = (expected) => expect.poll(async () => hues(await app.decode(await app.exportPng()))).toEqual(expected);
  await shows(['grey', 'blue', 'grey']);

  renameSync(join(moved, 'shot-files'), join(moved, 'assets'));
  await app.command('reload');
  const missing = app.bar('corner.gltf is missing');
  await expect(missing).toContainText('no such file');
  await app.saveTo(join(moved, 'copy.scene.json'));
  await expect(app.page).toHaveTitle('copy.scene.json – Rayscope');
  expect(readFileSync(join(moved, 'copy.scene.json'), 'utf8')).toContain('"shot-files/models/corner.gltf"');
  await app.choose(join(moved, 'assets/models/corner.gltf'), () => press(missing, 'Locate…'));
  await expect(missing).toBeHidden();
  await shows(['grey', 'blue', 'grey']);
  await app.command('save');
  await expect
    .poll(() => readFileSync(join(moved, 'copy.scene.json'), 'utf8'))
    .toContain('"assets/models/corner.gltf"');

  const later = JSON.stringify({ version: 2, hologram: true });
  await app.open(write('later.scene.json', later));
  await expect(app.alert).toContainText('Update Rayscope');
  expect(readFileSync(test.info().outputPath('later.scene.json'), 'utf8')).toBe(later);
  await app.command('open-recent');
  await expect(app.page.getByRole('dialog').locator('.recent-file')).toHaveText([/^copy/, /^shot/, /^corner/]);
});

const FLAT = `struct Params { @range(0, 1) red: f32 }
@ray_generation fn flat() -> vec4f { return vec4f(params.red, 0, 0.3, 1); }
`;

test('work survives a force-quit, a destroyed device and a reset of the GPU', async ({ launch }, { project }) => {
  const shader = write('flat.wgsl', FLAT);
  const input = write('flat.scene.json', { version: 1, pipeline: { files: ['flat.wgsl'] } });
  let app = await launch({ input });
  const shows = (hue) => expect.poll(async () => hues(await app.picture())).toEqual([hue]);
  await app.finish('flat.scene.json');
  await app.command('toggle-theme');
  await app.page.getByRole('tab', { name: 'Parameters' }).click();
  await app.page.getByRole('slider', { name: 'red' }).fill('1');
  await type(app, '// Mine.');
  await expect.poll(autosaves).toContain('// Mine.');
  await app.kill();

  // The layout is now as an older version would have left it, with a panel that has gone and without a newer one.
  const settings = readFileSync(join(home(), 'settings.json'), 'utf8');
  expect(settings).toContain('"activeView": "parameters"');
  write('home/settings.json', settings.replaceAll('"problems"', '"retired"'));
  app = await launch({ input: write('other.scene.json', { version: 1, pipeline: { files: ['flat.wgsl'] } }) });
  const { page } = app;
  await app.finish('other.scene.json');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
  await expect(page.getByRole('slider', { name: 'red' })).toBeVisible();
  await expect(page.getByRole('tab', { name: /Problems|retired/ })).toHaveText(['Problems']);
  await press(app.bar('Unsaved work on flat.scene.json'), 'Restore');
  await expect(page).toHaveTitle('• flat.scene.json – Rayscope');
  await shows('red');

  // A device that has been used since is one that the worker traces with.
  const inWorkers = (job) => Promise.all(page.workers().map((worker) => worker.evaluate(job)));
  await inWorkers(() => {
    GPUDevice.prototype.createCommandEncoder = new Proxy(GPUDevice.prototype.createCommandEncoder, {
      apply(method, device, args) {
        globalThis.usedDevice = device;
        return Reflect.apply(method, device, args);
      },
    });
  });
  await page.getByRole('slider', { name: 'red' }).fill('0');
  await shows('blue');
  await inWorkers(() => globalThis.usedDevice?.destroy());
  await expect(app.bar('the picture started again')).toBeVisible();
  await app.command('undo');
  await shows('red');

  if (project.name === 'browser') {
    await (await app.browser.newBrowserCDPSession()).send('Browser.crashGpuProcess');
    const held = app.bar('perhaps by a shader');
    await expect(held).toBeVisible();
    await app.command('redo');
    await expect(app.alert).toContainText('The shaders wait');
    await expect(app.statusBar).not.toContainText('sample');
    await press(held, 'Run Again');
    await shows('blue');
    await app.command('undo');
  }

  await app.command('save');
  await expect(page).toHaveTitle('flat.scene.json – Rayscope');
  expect([readFileSync(shader, 'utf8'), JSON.parse(readFileSync(input, 'utf8')).params]).toEqual([
    `${FLAT}// Mine.`,
    { red: 1 },
  ]);
  await expect.poll(autosaves).toBe('');
  expect(readdirSync(dirname(input)).filter((name) => name.startsWith('.'))).toEqual([]);

  await app.command('settings');
  await expect(app.fact('Name')).toHaveText(/swiftshader.*Software/i);
  const log = await app.saved('log.txt', () => page.getByRole('button', { name: 'Save Log…' }).click());
  expect(String(log)).toMatch(/started[\s\S]*Adapter for automatic[\s\S]*The device was lost/);
});
