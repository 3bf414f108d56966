import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { FloatType } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import { test } from './testing/app.ts';
import { write } from './testing/scenes.ts';

const level = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);
const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

/** From above: a glowing box on a shadow catcher, with the sun's shadow to its right. */
const SCENE = {
  version: 1,
  render: { size: [32, 18] },
  cameras: { main: { eye: [0, 9, 0], target: [0, 0, 0], up: [0, 0, -1], orthographicHeight: 4.5 } },
  environment: {
    zenith: [0.2, 0.2, 0.2],
    horizon: [0.2, 0.2, 0.2],
    ground: [0.2, 0.2, 0.2],
    background: 'transparent',
  },
  lights: { sun: { type: 'directional', direction: [2, -1, 0], intensity: 3 } },
  materials: {
    glow: { baseColor: [0, 0, 0], specular: 0, emission: [0.1, 0.2, 3] },
    catcher: { shadowCatcher: true },
  },
  objects: {
    box: { shape: { type: 'box' }, position: [0, 0.5, 0], material: 'glow' },
    floor: { shape: { type: 'plane' }, scale: [20, 1, 20], material: 'catcher' },
  },
};

test('an artist exposes a shot, wipes two looks, renders it and exports it', async ({ launch }) => {
  const input = write('shot.scene.json', SCENE);
  const app = await launch({ input, window: { width: 900, height: 460 } });
  const { page } = app;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const panel = page.getByRole('tabpanel', { name: 'Render' });
  const frame = page.getByRole('application', { name: 'Rendered picture' });
  const layer = page.getByLabel('Render layer');
  async function type(name, text) {
    await page.getByRole('spinbutton', { name }).click();
    await page.keyboard.type(`${text}\n`);
  }
  /** The screen, a little to one side of the frame's centre. */
  async function shown(right = 0) {
    const { x, y, width, height } = await frame.boundingBox();
    const clip = { x: x + width / 2 + right, y: y + height / 2 + 15, width: 1, height: 1 };
    return (await app.decode(await page.screenshot({ clip }))).at(0, 0);
  }
  const expectShown = (right, levels) =>
    expect.poll(async () => gap(await shown(right), levels)).toBeLessThanOrEqual(1);
  const [plain, dusk] = [[0.1, 0.2, 1].map(level), [0.025, 0.05, 0.75].map(level)];
  await app.finish('shot.scene.json');
  await page.getByRole('tab', { name: 'Output' }).click();
  await page.getByRole('tab', { name: 'Render' }).click();

  await test.step('11: exposure and tone curve leave the samples alone', async () => {
    await expectShown(0, plain);
    await button('Snapshot').click();
    await expect(button('Delete Snapshot 1')).toBeVisible();
    const status = await app.statusBar.innerText();
    await page.getByLabel('Tone curve').selectOption('AgX');
    await expect.poll(async () => (await shown(10))[2]).toBeLessThan(250);
    await page.getByLabel('Tone curve').selectOption('Plain sRGB');
    await type('Exposure', -2);
    await expectShown(10, dusk);
    // A restart would have another time and speed.
    expect(await app.statusBar.innerText()).toBe(status);
  });

  await test.step('12: the wipe keeps both in step, and the earlier look comes back', async () => {
    await expectShown(-10, plain);
    await frame.click({ position: { x: 20, y: 60 } });
    await page.keyboard.press('+');
    await page.keyboard.press('ArrowLeft');
    const [live, kept] = await Promise.all([0, 1].map((i) => frame.locator('canvas').nth(i).boundingBox()));
    expect(kept).toEqual(live);
    await page.keyboard.press('f');
    await page.keyboard.down('Shift');
    await expectShown(10, plain);
    await page.keyboard.up('Shift');
    await button('Restore the scene of Snapshot 1').click();
    await expectShown(10, plain);
  });

  await test.step('13: a render can be cancelled, has a size of its own, and keeps its raw picture', async () => {
    await type('Render samples', 10_000_000);
    await panel.getByRole('button', { name: 'Render picture' }).click();
    await expect(panel).toContainText(/samples · about .* left/);
    await button('Cancel').click();
    await expect(page.getByRole('list', { name: 'Pictures' })).not.toContainText('Render 1');

    await type('Render samples', 8);
    await type('Render width', 48);
    await page.getByRole('switch', { name: 'Denoise' }).check();
    await page.keyboard.press('ControlOrMeta+p');
    await expect(button('Cancel')).toBeVisible();
    // The render has its settings. This spares the viewport from denoising too.
    await page.getByRole('switch', { name: 'Denoise' }).uncheck();
    await expect(panel).toContainText('48 × 18 px · 8 samples', { timeout: 120_000 });
    await expect(layer.getByRole('option')).toHaveText(['Denoised', 'Raw', 'Albedo', 'Normal', 'Depth', 'Object id']);
    await layer.selectOption('Raw');
    await expectShown(0, plain);
    await layer.selectOption('Denoised');
  });

  await test.step('14: the PNG is what is shown, with alpha, and the EXR is linear, with layers', async () => {
    const png = await app.decode(await app.saved('shot.png', () => button('Save PNG').click()));
    // A browser says where the file went, and that notice casts a shadow on the picture.
    if (!app.answerDialog) await button('Dismiss').click();
    await expectShown(0, png.at(24, 9 + (15 * 48) / (await frame.boundingBox()).width));
    const alphaAt = (x) => png.pixels[4 * (9 * 48 + x) + 3];
    expect([png.width, alphaAt(24)]).toEqual([48, 255]);
    expect(alphaAt(4)).toBeLessThan(12);
    expect(Math.abs(alphaAt(30) - 165)).toBeLessThan(60);

    const exr = await app.saved('shot.exr', () => button('Save EXR').click());
    const { data, header } = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(exr).buffer);
    expect(gap([...data.subarray(4 * (9 * 48 + 24)).subarray(0, 4)], [0.1, 0.2, 3, 1])).toBeLessThan(1e-4);
    expect(data.every(Number.isFinite)).toBe(true);
    expect(header.channels.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['albedo.R', 'normal.X', 'Z', 'id.X', 'denoised.R']),
    );
  });

  await test.step('a sequence goes to a folder, and spares the frames that are there', async () => {
    const folder = dirname(write('frames/shot.0000.png', 'earlier'));
    await type('Last frame', 1);
    await button('Draw the region to render').click();
    const { x, y, width, height } = await frame.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width + 5, y + height + 5);
    await page.mouse.up();
    await app.answerDialog?.('showOpenDialog', { canceled: false, filePaths: [folder] });
    await button('Render 2 frames to a folder…').click();
    if (!app.answerDialog) {
      await page.getByRole('textbox', { name: 'Name' }).fill(folder);
      await page.keyboard.press('Enter');
    }
    await app.answer('Render the rest');
    await expect(panel).toContainText('Wrote 1 frame');
    expect(readdirSync(folder)).toEqual(['shot.0000.png', 'shot.0001.png']);
    expect(readFileSync(join(folder, 'shot.0000.png'), 'utf8')).toBe('earlier');
    expect(await app.decode(readFileSync(join(folder, 'shot.0001.png')))).toMatchObject({ width: 24, height: 9 });
  });
});
