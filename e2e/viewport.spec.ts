import { expect } from '@playwright/test';
import { test } from './testing/app.ts';
import { CAMERA, cornerScene, FRONT, RIGHT, runs, SKY, write } from './testing/scenes.ts';

/** Where a point `x` metres right of the view's axis and `depth` metres ahead lands, in pixels from the centre. */
const project = (x, depth, height) => (x / depth / Math.tan((CAMERA.fov * Math.PI) / 360)) * (height / 2);

/** Waits until the middle row shows one face, with its edges within a pixel and a half of where they belong. */
async function expectFace(app, hue, left, right, depth) {
  await expect(async () => {
    const picture = await app.picture();
    const found = runs(picture);
    expect(found.map((run) => run.hue)).toEqual(['grey', hue, 'grey']);
    const column = (x) => picture.width / 2 + project(x, depth, picture.height);
    expect(Math.abs(found[1].start - column(left))).toBeLessThan(1.5);
    expect(Math.abs(found[1].end - column(right))).toBeLessThan(1.5);
  }).toPass({ timeout: 60_000 });
}

async function drag(app, dx, options) {
  const { x, y, height } = await app.viewport.boundingBox();
  await app.page.mouse.move(x + 200, y + 100);
  // The middle button pans with or without Alt.
  await app.page.keyboard.down('Alt');
  await app.page.mouse.down(options);
  await app.page.mouse.move(x + 200 + dx * height, y + 100, { steps: 5 });
  await app.page.mouse.up(options);
  await app.page.keyboard.up('Alt');
}

test('a model shows the radiance that its materials give, and the view orbits, pans, zooms and returns', async ({
  launch,
}) => {
  const app = await launch({ input: cornerScene() });
  await app.page.getByRole('tab', { name: 'Pixel' }).click();
  await app.finish('corner.scene.json', 4);

  // A diffuse face that sees only a constant sky sends back its emission plus its albedo times the sky.
  async function expectRadiance({ albedo, emission }) {
    await app.viewport.hover();
    for (const [i, channel] of ['Red', 'Green', 'Blue'].entries()) {
      const shown = async () => Number(await app.fact(channel).first().textContent());
      await expect.poll(shown).toBeCloseTo(emission[i] + albedo[i] * SKY, 3);
    }
  }

  await expectFace(app, 'red', -1, 1, 4);
  await expectRadiance(FRONT);

  // Half the view's height is a quarter turn.
  await drag(app, -0.5);
  await expectFace(app, 'green', -1, 1, 4);
  await expectRadiance(RIGHT);
  await app.finish('corner.scene.json');
  await app.viewport.press('c');

  // The view is 10 tan 30° metres high at the target.
  await drag(app, 0.1, { button: 'middle' });
  const shift = Math.tan(Math.PI / 6);
  await expectFace(app, 'red', shift - 1, shift + 1, 4);

  await app.page.keyboard.press('c');
  await expectFace(app, 'red', -1, 1, 4);

  await app.viewport.hover();
  await app.page.mouse.wheel(0, 120);
  await expectFace(app, 'red', -1, 1, 5 * Math.exp(0.18) - 1);

  await app.page.keyboard.press('c');
  for (let i = 0; i < 6; i++) await app.page.keyboard.press('ArrowLeft');
  await expectFace(app, 'green', -1, 1, 4);
});

test('the picture is exported as shown, and is never black while the view moves or resizes', async ({ launch }) => {
  const app = await launch({ input: cornerScene() });
  await app.finish('corner.scene.json', 4);
  await app.command('toggle-pause');
  const exported = await app.decode(await app.exportPng());
  const shown = await app.picture();
  expect([exported.width, exported.height]).toEqual([shown.width, shown.height]);
  // The panel's lower corners are rounded.
  const rows = exported.pixels.subarray(0, 4 * shown.width * (shown.height - 8));
  expect(rows.filter((value, i) => Math.abs(value - shown.pixels[i]) > 1).length).toBe(0);

  await app.command('toggle-pause');
  await app.finish('corner.scene.json');
  const sky = (await app.picture()).at(4, 4);
  expect(Math.min(...sky)).toBeGreaterThan(100);
  for (const step of [
    () => drag(app, 0.05),
    () => app.page.setViewportSize({ width: 960, height: 560 }),
    () => app.command('workspace-pipeline'),
    () => app.command('workspace-scene'),
  ]) {
    await step();
    for (let i = 0; i < 3; i++) expect((await app.picture()).at(4, 4)).toEqual(sky);
  }
});

test('a stale picture follows the camera, and leads to its error', async ({ launch }) => {
  write('shots/broken.wgsl', '// Line 1.\nfn broken() { missing(); }');
  const variants = { good: {}, bad: { pipeline: { files: ['broken.wgsl'] } } };
  const app = await launch({ input: cornerScene({ variants }) });
  await app.finish('corner.scene.json');
  await app.page.getByRole('combobox', { name: 'Variant' }).selectOption('bad');
  await expect(app.alert).toContainText('broken.wgsl');

  await drag(app, -0.5);
  await expectFace(app, 'green', -1, 1, 4);
  await app.viewport.press('c');
  await expectFace(app, 'red', -1, 1, 4);
  await expect(app.page.getByText('Stale picture')).toBeVisible();

  await app.alert.getByRole('button', { name: 'Go to the error' }).click();
  await expect(app.page.locator('.cm-activeLine')).toContainText('missing()');
  // That workspace's viewport has another size.
  const width = await app.viewport.evaluate((canvas) => canvas.clientWidth);
  await expect(app.statusBar).toContainText(`${width} × `);
});
