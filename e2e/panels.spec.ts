import { expect } from '@playwright/test';
import { IS_LONG } from '../scripts/long-tests.js';
import { test } from './testing/app.ts';
import { number, outliner, row, scrub, selectedRows, setNumber, unfold } from './testing/authoring.ts';
import { CAMERA, cornerScene, hue, hues, write } from './testing/scenes.ts';

async function centreHue(app) {
  const { width, height, at } = await app.picture();
  return hue(at(width / 2, height / 2));
}

const FLAT_COLOR = `
struct Params {
  @default(0.0) @range(0.0, 1.0) red: f32,
  @default(0.5) @range(0.0, 1.0) blue: f32,
  @default(false) spin: bool,
}

@ray_generation
fn flat() -> vec4f {
  var turns = 0.0;
  while params.spin { turns += 1.0; }
  return vec4f(params.red, turns, params.blue, 1.0);
}
`;

function flatScene(variants) {
  write('flat.wgsl', FLAT_COLOR);
  return write('flat.scene.json', { version: 1, pipeline: { files: ['flat.wgsl'], sampleBudget: 1000 }, variants });
}

test('parameters and variants change the picture', async ({ launch }) => {
  const app = await launch({ input: flatScene({ cool: {}, warm: { params: { red: 1, blue: 0 } } }) });
  await app.finish('flat.scene.json');
  expect(await centreHue(app)).toBe('blue');

  await app.page.getByRole('tab', { name: 'Parameters' }).click();
  await app.page.getByRole('slider', { name: 'red' }).fill('0.5');
  await expect.poll(() => centreHue(app)).toBe('red');
  await app.page.getByRole('button', { name: 'Reset red' }).click();
  await expect.poll(() => centreHue(app)).toBe('blue');

  await app.page.getByRole('combobox', { name: 'Variant' }).selectOption('warm');
  await expect.poll(() => centreHue(app)).toBe('red');
  await expect(app.page.getByRole('slider', { name: 'blue' })).toHaveValue('0');
});

test('an endless loop is a located fault that keeps the picture and leads to its line', async ({ launch }) => {
  const app = await launch({ input: flatScene() });
  await app.finish('flat.scene.json');
  await app.page.getByRole('tab', { name: 'Parameters' }).click();
  await app.page.getByRole('switch', { name: 'spin' }).check();
  await expect(app.alert).toContainText('flat.wgsl:11');
  await expect(app.statusBar).toContainText('Stopped by a fault');
  expect(await centreHue(app)).toBe('blue');

  await app.page.getByRole('tab', { name: 'Problems' }).click();
  await app.page.getByRole('button', { name: 'Run-time fault' }).click();
  await expect(app.page.locator('.cm-activeLine')).toContainText('while params.spin');

  await app.page.getByRole('tab', { name: 'Parameters' }).click();
  await app.page.getByRole('switch', { name: 'spin' }).uncheck();
  await expect(app.alert).toBeHidden();
});

test('a broken shader, in a variant or after a reload, is located and keeps the picture', async ({ launch }) => {
  const broken = FLAT_COLOR.replace('params.red', 'params.rad');
  write('broken.wgsl', broken);
  const app = await launch({ input: flatScene({ good: {}, bad: { pipeline: { files: ['broken.wgsl'] } } }) });
  await app.finish('flat.scene.json');
  const [alert, variant] = [app.alert, app.page.getByRole('combobox', { name: 'Variant' })];

  await variant.selectOption('bad');
  await expect(alert).toContainText('broken.wgsl:12:');
  await expect(app.page.getByText('Stale picture')).toBeVisible();
  expect(await centreHue(app)).toBe('blue');
  await variant.selectOption('good');
  await expect(alert).toBeHidden();

  write('flat.wgsl', broken);
  await app.command('reload');
  await expect(alert).toContainText('flat.wgsl:12:');
  expect(await centreHue(app)).toBe('blue');
});

test('the timeline scrubs, plays, keys a field and turns the camera', async ({ launch }) => {
  const objects = { corner: { model: '../models #1/cörner 100%.glb', animation: { spin: [0, -90, 0] } } };
  const app = await launch({ input: cornerScene({ objects, duration: 100 }) });
  await app.finish('corner.scene.json');
  const button = (name) => app.page.getByRole('button', { name, exact: true });
  const time = app.page.getByRole('slider', { name: 'Time' });
  const expectHues = (...wanted) => expect.poll(async () => hues(await app.picture())).toEqual(wanted);

  await time.fill('1');
  await expectHues('grey', 'green', 'grey');

  await button('Play').click();
  await expect.poll(async () => Number(await time.inputValue())).toBeGreaterThan(1.5);
  await button('Pause').click();
  await expect(app.statusBar).toContainText('Done');

  await button('Go to start').click();
  await expectHues('grey', 'red', 'grey');

  await setNumber(app, 'Length', 8);
  await row(app, 'corner').click();
  await button('Key position').click();
  await time.fill('4');
  await setNumber(app, 'Position Y', 20);
  await expectHues('grey');
  await time.fill('1');
  await expect(number(app, 'Position Y')).toHaveValue('5');
  const lane = await time.boundingBox();
  await scrub(app, button('Key of corner at 4.00 s'), -(lane.width - 12) / 4);
  await expect(number(app, 'Position Y')).toHaveValue('10');
  await button('Key of corner at 2.00 s').press('Delete');
  await expect(number(app, 'Position Y')).toHaveValue('0');

  // In two thirds of a second the model turns 60° one way, and the camera 30° the other.
  await button('Environment').click();
  await button('Turntable').click();
  await expect(number(app, 'Turntable')).toHaveValue('45');
  await time.fill('0.6666');
  await expectHues('grey', 'green', 'grey');
});

test('the outliner holds 20,000 objects, says why one is culled, and shows names as text', async ({ launch }) => {
  test.skip(!IS_LONG, 'a long test');
  const crates = Array.from({ length: 19_999 }, (_, i) => [`Crate ${i}`, { shape: 'box', position: [2 * i, 0, 0] }]);
  const objects = { ...Object.fromEntries(crates), '<b>Ghost</b>': { shape: 'box', layer: 3, scale: [1, 2, 3] } };
  const culling = { instanceTests: { solid: { layers: [0] } } };
  write('flat.wgsl', FLAT_COLOR);
  const pipeline = { files: ['flat.wgsl'] };
  const app = await launch({
    input: write('yard.scene.json', { version: 1, cameras: { main: CAMERA }, objects, culling, pipeline }),
  });
  const { keyboard } = app.page;
  const rows = outliner(app).getByRole('treeitem');
  await row(app, 'Crate 1').click();
  await expect(number(app, 'Position X')).toHaveValue('2');
  expect(await rows.count()).toBeLessThan(50);

  await keyboard.press('End');
  await expect(selectedRows(app)).toHaveText(/^<b>Ghost<\/b>Culled: .*layer/);
  await unfold(app, 'Details');
  await expect(app.fact('Size')).toHaveText('1 × 2 × 3 m');
  await expect(app.fact('Culled')).toContainText('layer');

  await app.page.getByLabel('Search objects').fill('crate 1999');
  await expect(rows).toHaveCount(10);

  await test.step('a drag and a key give a parent, and the object stays in place', async () => {
    await row(app, 'Crate 1999').scrollIntoViewIfNeeded();
    await row(app, 'Crate 19990').dragTo(row(app, 'Crate 1999'));
    await expect(row(app, 'Crate 19990')).toHaveAttribute('aria-level', '2');
    await expect(number(app, 'Position X')).toHaveValue(String(2 * (19_990 - 1999)));
    await row(app, 'Crate 19991').click();
    await keyboard.press('Shift+ArrowDown');
    await expect(selectedRows(app)).toHaveCount(2);
    await keyboard.press('p');
    await expect(row(app, 'Crate 19991')).toHaveAttribute('aria-level', '2');
  });

  await test.step('keys rename, hide and lock', async () => {
    await row(app, 'Crate 1999').click();
    await keyboard.press('F2');
    await expect(app.page.getByRole('textbox', { name: 'New name' })).toBeFocused();
    await keyboard.type('Big crate 1999\n');
    await expect(selectedRows(app)).toHaveAccessibleName('Big crate 1999');
    await keyboard.press('h');
    await keyboard.press('l');
    await expect(row(app, 'Crate 19990')).toHaveAccessibleDescription('mesh, hidden, locked');
  });

  await test.step('a copy outlives its scene', async () => {
    await keyboard.press('ControlOrMeta+c');
    await app.open(flatScene());
    await app.answer('Don’t Save');
    await app.finish('flat.scene.json');
    await app.viewport.press('ControlOrMeta+v');
    await expect(rows).toHaveText(['Big crate 1999', 'Crate 19990']);
    await keyboard.press('ControlOrMeta+d');
    await expect(app.page.getByLabel('Search objects')).toHaveAttribute('placeholder', 'Search 4 objects');
  });
});

test('each workspace has content, a moved panel stays moved, and the theme switches', async ({ launch }) => {
  const app = await launch({ input: cornerScene() });
  const { page } = app;
  await app.finish('corner.scene.json');

  const tab = (name) => page.getByRole('tab', { name });
  const isBesideOutliner = async () =>
    (await tab('Problems').boundingBox()).y === (await tab('Outliner').boundingBox()).y;
  await tab('Problems').dragTo(outliner(app));
  await expect.poll(isBesideOutliner).toBe(true);

  await app.command('workspace-pipeline');
  await expect(app.editor).toContainText('The path tracer');
  await app.palette('panel Table');
  await expect(page.getByRole('combobox', { name: 'Miss 1 runs' })).toHaveValue('shadowMiss');
  await app.command('workspace-compare');
  await expect(page.getByText('This scene has no second variant')).toBeVisible();
  await app.palette('panel Pixel');
  await expect(app.fact('Mean of')).toHaveText('1 sample');

  await app.command('workspace-scene');
  await expect.poll(isBesideOutliner).toBe(true);
  await app.command('reset-layout');
  await expect.poll(isBesideOutliner).toBe(false);

  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(20, 20, 20)');
  await app.command('toggle-theme');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(228, 228, 228)');
});
