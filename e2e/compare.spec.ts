import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { encodePfm } from '../engine/formats/encode-image.ts';
import { IS_LONG } from '../scripts/long-tests.js';
import { ROOT, test } from './testing/app.ts';
import { Comparing } from './testing/comparing.ts';
import { copyExamples, exampleScene } from './testing/debugging.ts';
import { write } from './testing/scenes.ts';

const SPONZA = join(ROOT, '../shared/corpus/bench/sponza.glb');
const WINDOW = { width: 1200, height: 640 };

test('a student finds a mistake in the lab by comparing with the solution, and with its picture', async ({
  launch,
}) => {
  const film = { width: 65, height: 37, samples: 1, seed: 0 };
  const [glass, ball] = [
    [13, 24],
    [48, 24],
  ];
  copyExamples('lab', 'lab_solution.wgsl', 'lab_common.wgsl', 'textures/tiles.png');
  const {
    variants: { solution },
    ...scene
  } = exampleScene('lab');
  const variants = { solution, mine: { ...solution, params: { ior: 1.1 } } };
  const pipeline = { ...scene.pipeline, ...solution.pipeline };
  const app = await launch({ input: write('lab/lab.scene.json', { ...scene, pipeline, variants }), window: WINDOW });
  const compare = new Comparing(app);
  await expect(app.page).toHaveTitle(/^lab/);
  await app.pin(film);
  const picture = write('solution.png', await app.exportPng());

  await compare.button('Compare').click();
  await expect(compare.check).toContainText('Fail');
  await compare.button('Difference').click();
  const expectGlassAlone = async () => {
    const difference = await compare.view('Difference', film);
    expect(difference.at(...glass)).not.toEqual([0, 0, 0]);
    expect(difference.at(...ball)).toEqual([0, 0, 0]);
    return difference;
  };
  await (await expectGlassAlone()).click(...glass);
  await expect(app.page.getByRole('tabpanel', { name: 'Ray Trees' })).toContainText("They part at the ray's direction");

  await compare.useImage('A', picture);
  await expect(compare.check).toContainText(/Fail.*Displayed/);
  await expectGlassAlone();
  await compare.select({ 'Side B': 'solution' });
  await expect(compare.check).toContainText('Pass');
  await expect(compare.button('Run')).toBeDisabled();
});

test('a scene by itself says what to do, and is compared with image files, a fork and by stage', async ({ launch }) => {
  test.skip(!IS_LONG, 'a long test');
  const input = write('sky.scene.json', {
    version: 1,
    environment: [0.5, 0.5, 0.5],
    objects: { ball: { shape: 'sphere' } },
    render: { size: [32, 18] },
  });
  const app = await launch({ input, window: WINDOW });
  const { page } = app;
  const compare = new Comparing(app);
  await app.finish('sky.scene.json');
  await compare.button('Compare').click();
  await expect(compare.verdict).toContainText('Timing needs two variants');

  await compare.useImage('B', write('notes.png', 'no picture'));
  await expect(page.getByRole('tabpanel', { name: 'A and B' }).getByRole('alert')).toContainText(
    'notes.png: not a PNG',
  );
  const flat = (name, width, level) =>
    write(name, Buffer.from(encodePfm({ width, height: 12, pixels: new Float32Array(48 * width).fill(level) })));
  await compare.useImage('B', flat('b.pfm', 12, 3));
  await compare.useImage('A', flat('a.pfm', 12, 2.5));
  await expect(compare.check).toContainText(/Fail.*Largest difference 0\.5 .*RMSE 0\.5.*Linear/);
  await page.getByRole('textbox', { name: 'Tolerance' }).fill('0.5');
  await page.keyboard.press('Enter');
  await expect(compare.check).toContainText('Pass');
  await compare.useImage('A', flat('wide.pfm', 20, 3));
  await expect(compare.check).toContainText('The images are 20 × 12 and 12 × 12 px');

  await app.fork('B');
  await compare.select({ 'Side A': 'A', 'Side B': 'B', Schedule: 'Staged', Seconds: '0.5 s' });
  await compare.run();
  await expect(compare.sentence).toContainText('In the staged schedule');
  await expect(compare.verdict.getByRole('button', { name: 'Export CSV' })).toBeInViewport();
  const row = (await compare.tab('Stage Times')).getByRole('row', { name: 'environmentMiss' });
  const figure = await row.getByRole('cell').last().innerText();
  expect(figure).toMatch(/[\d.]+ [nµm]s/);
  const node = (await compare.tab('Stage Graph')).getByRole('group', {
    name: 'Miss stage environmentMiss',
    exact: true,
  });
  await expect(node).toContainText(figure.trim());

  await page.getByRole('application', { name: 'Picture B' }).press('ArrowLeft');
  await expect(compare.verdict).toContainText('Out of date');
  await expect(node.locator('.graph-figure')).toHaveCount(0);
  await expect(compare.check).toContainText('Largest difference 0 ');
});

test('the shadow comparison runs on sponza, with no file edited', async ({ launch }) => {
  test.skip(!existsSync(SPONZA), 'The corpus is not here');
  test.skip(!IS_LONG, 'a long test');
  const app = await launch({ input: SPONZA, window: WINDOW });
  const compare = new Comparing(app);
  await expect(app.page).toHaveTitle(/^sponza/);
  await app.pin({ width: 32, height: 18, samples: 1, seed: 0 });
  await compare.button('Try the pipeline of Shadow miss shader on the open scene').click();
  await expect(compare.sentence).toHaveText(/(?=.*shared-miss)(?=.*shadow-miss).*95% interval/);
  await expect(compare.check).toContainText('Pass');
  const counters = await compare.counters();
  expect(counters.shadowMiss[1]).toBeGreaterThan(0);
  expect(counters.skyMiss[2]).toBe(-counters.shadowMiss[1]);
});
