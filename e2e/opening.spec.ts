import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { IS_LONG } from '../scripts/long-tests.js';
import { ROOT, test } from './testing/app.ts';
import { corner, cornerScene, hues, write } from './testing/scenes.ts';

test.use({ density: 0.5 });

const examples = (app) => app.page.getByRole('list', { name: 'Examples' }).locator('[aria-current]');

/** A blank has one brightness, and an unlit picture is dark. */
async function expectLitPicture(app) {
  await expect(async () => {
    const greens = (await app.picture()).pixels.filter((_, i) => i % 4 === 1);
    expect(new Set(greens).size).toBeGreaterThan(50);
    expect(greens.filter((value) => value > 60).length / greens.length).toBeGreaterThan(0.02);
  }).toPass({ timeout: 120_000 });
}

test('the first launch shows a lit scene and lists every example', async ({ launch }) => {
  const app = await launch({ settings: { sampleLimit: 4 } });
  await expect(app.page).toHaveTitle('welcome.scene.json – Rayscope');
  await expectLitPicture(app);
  await expect(app.statusBar).toContainText(/Software.*Tree: [\d,]+ triangles.*Mrays\/s.*samples/);
  const shipped = readdirSync(join(ROOT, 'scenes')).filter((name) => name.endsWith('.scene.json'));
  await expect(examples(app)).toHaveCount(shipped.length);
});

test('every example opens from the list without an error', async ({ launch }) => {
  test.skip(!IS_LONG, 'a long test');
  test.slow();
  const app = await launch({ input: cornerScene() });
  await app.finish('corner.scene.json');
  for (const example of await examples(app).all()) {
    const isComparison = (await example.textContent()) === 'Shadow miss shader';
    await example.click();
    if (isComparison) {
      await expect(app.page.getByRole('tab', { name: 'Verdict' })).toBeVisible();
      await app.command('workspace-scene');
    }
    await expect(example.and(app.page.locator('[aria-current=true]')).or(app.alert).first()).toBeVisible();
    expect(await app.alert.allTextContents()).toEqual([]);
  }
  await expect(app.page).toHaveTitle(/^whitted/);
  await expect(app.page.getByRole('combobox', { name: 'Variant' })).toHaveValue('refractions');
});

test('a model opens from the menu and by a drop, with its sidecar', async ({ launch }) => {
  const app = await launch({ input: cornerScene({ objects: {} }) });
  await app.finish('corner.scene.json');

  await app.open(write('by menu.GLB', corner().glb()));
  await app.finish('by menu.GLB');
  expect(hues(await app.picture())).toEqual(expect.arrayContaining(['red', 'green']));

  const model = corner();
  await app.drop(
    write('drop/corner data.bin', model.binary),
    write('drop/by drop.gltf', model.gltf('corner%20data.bin')),
  );
  await app.finish('by drop.gltf');
  await expect(app.fact('Triangles')).toHaveText('4');
});

test('a missing, truncated or foreign file gives one line and keeps the picture', async ({ launch }) => {
  const input = cornerScene();
  const app = await launch({ input });
  await app.finish('corner.scene.json');
  const before = await app.picture();
  const alert = app.alert;

  const dangling = join(dirname(input), 'gone.glb');
  symlinkSync('nowhere.glb', dangling);

  for (const [path, cause] of [
    [dangling, /^[^\n]*gone\.glb: no such file$/],
    [write('cut.glb', corner().glb().subarray(0, -30)), /^[^\n]*cut\.glb: [^\n]*(truncated|cut)[^\n]*$/],
    [write('letter.glb', '%PDF-1.7 Dear reader'), /^[^\n]*letter\.glb: [^\n]*not[^\n]*glTF[^\n]*$/],
    [write('broken.scene.json', '{ "version": 1,\n  "objects": }'), /^[^\n]*broken\.scene\.json:2:\d+: [^\n]*$/],
  ]) {
    await app.open(path);
    await expect(alert).toHaveText(cause);
    await expect(app.page).toHaveTitle('corner.scene.json – Rayscope');
    expect(Buffer.compare((await app.picture()).pixels, before.pixels)).toBe(0);
  }

  await app.drop(write('notes.txt', 'no model'));
  await expect(alert).toHaveText(/^notes\.txt: not a scene/);
  await app.page.getByRole('button', { name: 'Dismiss' }).click();
  await expect(alert).toBeHidden();
});

test('a bad first file gives its error over the welcome scene', async ({ launch }) => {
  const app = await launch({ input: write('empty.glb', '') });
  await expect(app.page).toHaveTitle('welcome.scene.json – Rayscope');
  await expect(app.alert).toHaveText(/empty\.glb: the file is empty$/);
  await expectLitPicture(app);
});

test('opening can be cancelled, and the last scene stays', async ({ launch }) => {
  const app = await launch({ input: cornerScene() });
  await app.finish('corner.scene.json');
  const objects = { ball: { shape: { type: 'sphere', segments: [1024, 512] } } };
  // Clicked from inside the page as soon as it appears, so that a fast machine cannot finish first.
  const cancelled = app.page.waitForFunction(() => {
    const notice = document.querySelector('.notice.loading');
    return notice?.textContent.includes('Building') && (notice.querySelector('button').click() ?? notice.textContent);
  });
  await app.open(write('heavy.scene.json', { version: 1, objects }));
  expect(await (await cancelled).jsonValue()).toMatch(/^heavy\.scene\.json.*Cancel$/);
  await expect(app.progress).toBeHidden();

  await app.viewport.focus();
  for (let i = 0; i < 6; i++) await app.page.keyboard.press('ArrowLeft');
  await expect.poll(async () => hues(await app.picture())).toEqual(['grey', 'green', 'grey']);
  await expect(app.page).toHaveTitle('corner.scene.json – Rayscope');
});

test('with no adapter a choice of GPU falls back, and the window says what to do', async ({ launch }, { project }) => {
  test.skip(project.name === 'electron', 'its relaunch would leave Playwright behind');
  const app = await launch({ switches: ['--disable-gpu'] });
  await expect(app.alert).toHaveText(/^No WebGPU adapter: update [^\n]+$/);
  await expect(app.statusBar).toContainText('No adapter');
  await app.bar('Nothing can be traced').getByRole('button', { name: 'Settings…' }).click();
  await app.page.getByRole('radio', { name: /^Low power/ }).click();
  await expect(app.page.getByRole('radio', { name: /^Low power/ })).toBeChecked();
  await app.answer('Relaunch');
  await expect(app.bar('Low power did not start')).toBeVisible();
  await expect(app.alert).toHaveText(/^No WebGPU adapter/);
});

const SHARED = join(ROOT, '../shared');
const VIEWS = join(SHARED, 'peers/views.json');
const TRIANGLES = { 'corvette-c8': '263,683', 'dream-apartment': '177,934' };

for (const name of existsSync(VIEWS) ? Object.keys(JSON.parse(readFileSync(VIEWS, 'utf8'))) : []) {
  test(`${name} opens`, async ({ launch }) => {
    const input = join(SHARED, `corpus/bench/${name}.glb`);
    test.skip(!existsSync(input), 'the corpus is not there');
    test.skip(!IS_LONG && name !== 'dream-apartment', 'a long test');
    const app = await launch({ input });
    await expect(app.page).toHaveTitle(`${name}.glb – Rayscope`);
    await expect(app.fact('Triangles')).toHaveText(TRIANGLES[name] ?? /^\d+(,\d{3})+$/);
    await expectLitPicture(app);
    await expect(app.alert).toBeHidden();
  });
}
