import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT, test } from './testing/app.ts';
import { meanDifference, rayscope, render } from './testing/cli.ts';
import { Comparing } from './testing/comparing.ts';
import { write } from './testing/scenes.ts';

const PIN = { width: 64, height: 36, samples: 2, seed: 7 };
/** A pixel of sunlit snow, and one of sky. */
const [SNOW, SKY] = [
  [8, 30],
  [56, 7],
];
const SLOW_AND_WRONG =
  'var x = rayTMin() + worldRayDirection().x; for (var i = 0; i < 3000; i++) { x = cos(x); } payload.lit = x > 1;';

test('an engineer gives shadow rays a miss stage of their own, and learns whether it pays', async ({ launch }) => {
  test.slow();
  const app = await launch({ input: write('empty.scene.json', { version: 1 }), window: { width: 1200, height: 640 } });
  const { page } = app;
  const { keyboard } = page;
  const compare = new Comparing(app);
  const path = test.info().outputPath('study/shadows.scene.json');
  const graph = page.getByRole('tabpanel', { name: 'Stage Graph' });
  const node = (name) => graph.getByRole('group', { name, exact: true });
  const edge = (name) => graph.getByRole('img', { name });
  const problems = page.getByRole('list', { name: 'Problems' });
  const variant = page.getByRole('combobox', { name: 'Variant' });
  const stale = page.getByText('Stale picture');
  const picture = async () => {
    await expect(app.statusBar).toContainText('Done');
    return app.exportPng();
  };
  /** Selects a text with the editor's search, and types over it. */
  const replace = async (old, text) => {
    await app.editor.click();
    await keyboard.press('ControlOrMeta+f');
    await keyboard.insertText(old);
    await keyboard.press('End');
    await keyboard.press('Enter');
    await keyboard.press('Escape');
    await keyboard.insertText(text);
  };
  const differences = async (check) => {
    await page.getByRole('button', { name: 'Show differences' }).click();
    await check((name) => page.getByRole('dialog').getByRole('region', { name }));
    await keyboard.press('Escape');
  };

  await test.step('one click shows the example, and ends with a verdict', async () => {
    await expect(page).toHaveTitle(/^empty/);
    await page.getByRole('button', { name: 'Shadow miss shader', exact: true }).click();
    await expect(page).toHaveTitle(/^shadow-miss/);
    await expect(compare.sentence).toHaveText(
      /^In the fused schedule, (?=.*shared-miss)(?=.*shadow-miss).*95% interval/,
    );
    await expect(compare.check).toContainText('Pass');
    await expect(compare.verdict).toContainText('Traversal does the same work in both');
    await expect(compare.verdict).toContainText(
      /Timed by (GPU timestamps|the wall clock).*not of ray tracing hardware/,
    );
    await compare.select({ Seconds: '0.5 s' });
    await app.pin(PIN);
    await page.getByRole('button', { name: 'Pipeline', exact: true }).click();
    await expect(variant).toHaveValue('shared-miss');
    await expect(node('Ray generation stage traceCamera')).toBeVisible();
    await expect(node('Hit group camera')).toContainText('shade');
    await expect(edge('traceRay in isLit to Miss stage skyMiss: Payload, 20 B packed · 32 B WGSL')).toBeAttached();
    await expect(app.statusBar).toContainText(/swiftshader.*Timer: (GPU timestamps|wall clock), [\d.]+ [nµm]s steps/i);
  });

  const original = await picture();
  await test.step('a pinned picture comes out the same each time', async () => {
    await app.viewport.press('ArrowLeft');
    await app.pin({ ...PIN, samples: 3, seed: 8 });
    expect((await picture()).equals(original)).toBe(false);
    await app.pin(PIN);
    expect((await picture()).equals(original)).toBe(true);
  });

  await test.step('fork', async () => {
    await app.fork('mine');
    await expect(variant).toHaveValue('mine');
    await differences(async (section) => {
      await expect(section('shared_miss.wgsl → mine/shared_miss.wgsl')).toContainText('Same');
      await expect(page.getByRole('insertion')).toHaveCount(0);
    });
  });

  await test.step('add a shadow payload and a second miss stage', async () => {
    await page.getByRole('button', { name: 'Add stage' }).click();
    await page.getByRole('textbox', { name: 'Stage name' }).fill('shadowMiss');
    await page.getByRole('combobox', { name: 'Payload' }).selectOption('A new struct');
    await page.getByRole('textbox', { name: 'Struct name' }).fill('ShadowPayload');
    await page.getByRole('textbox', { name: 'Fields' }).fill('lit: bool');
    await keyboard.press('Enter');
    await expect(node('Miss stage shadowMiss')).toContainText(/record 1.*ShadowPayload/);
    await page.getByRole('tab', { name: 'Shader Table' }).click();
    await expect(page.getByRole('combobox', { name: 'Miss 1 runs' })).toHaveValue('shadowMiss');
    await page.getByRole('tab', { name: 'Problems' }).click();
  });

  await test.step('a typing error is located, and the last good picture stays', async () => {
    await replace('shadow.depth == MISSED', 'shadow.lti');
    await expect(problems).toContainText(/lti.*shared_miss\.wgsl:\d+/);
    await expect(stale).toBeVisible();
    await expect(app.alert).toContainText('mine/shared_miss.wgsl:');
    await problems.getByRole('button').first().click();
    await expect(page.locator('.cm-activeLine')).toContainText('return shadow.lti');
    expect((await picture()).equals(original)).toBe(true);
    await compare.button('Compare').click();
    await expect(compare.verdict).toContainText('Out of date');
    await expect(compare.check).toContainText('B has an error');
    await compare.run();
    await expect(compare.verdict.getByRole('alert')).toHaveText(/Nothing was timed.*mine\/shared_miss\.wgsl:\d+.*lti/);
    await compare.button('Pipeline').click();
  });

  await test.step('miss index 0 has the wrong payload, and 7 is outside the table', async () => {
    await replace('shadow.lti', 'shadow.lit');
    await replace('var shadow = Payload(vec3f(0), 1, 0)', 'var shadow = ShadowPayload(false)');
    await expect(problems).toContainText(/(?=.*ShadowPayload)(?=.*skyMiss)(?=.*\bPayload)/);
    await replace('RAY_TYPE_COUNT, 0, ray', 'RAY_TYPE_COUNT, 7, ray');
    await expect(problems).toContainText(/miss.* 7.* 2/);
    await expect(node('miss record 7, outside the table')).toBeVisible();
  });

  await test.step('dragging the miss edge mends the source', async () => {
    await page.getByRole('button', { name: 'Fit graph' }).click();
    await node('traceRay in isLit')
      .getByTitle('Drag to choose the miss record')
      .dragTo(node('Miss stage shadowMiss'), { steps: 4 });
    await expect(app.editor).toContainText('RAY_TYPE_COUNT, 1, ray');
    await expect(
      edge('traceRay in isLit to Miss stage shadowMiss: ShadowPayload, 4 B packed · 4 B WGSL'),
    ).toBeAttached();
    await expect(stale).toBeHidden();
    await differences(async (section) => {
      await expect(section('Shader table').getByRole('insertion')).toHaveText('Miss 1: shadowMiss');
      await expect(section('Trace calls').getByRole('insertion')).toHaveText([
        /isLit.*missIndex: 1/,
        /isLit.*payload: ShadowPayload/,
      ]);
      await expect(section('mine/shared_miss.wgsl').getByRole('deletion').first()).toBeVisible();
    });
  });

  await test.step('the saved files render the same picture, and the first variant is as it was', async () => {
    const built = await app.decode(await picture());
    expect(meanDifference(built, await app.decode(original))).toBeLessThan(0.01);
    await app.saveTo(path, 'save');
    await expect(page).toHaveTitle('shadows.scene.json – Rayscope');
    for (const name of ['shadow_common.wgsl', 'shared_miss.wgsl']) {
      expect(readFileSync(join(dirname(path), name), 'utf8')).toBe(readFileSync(join(ROOT, 'scenes', name), 'utf8'));
    }
    const { variants } = JSON.parse(readFileSync(path, 'utf8'));
    expect(variants['shared-miss'].pipeline).toBeUndefined();
    expect(variants.mine.pipeline.miss).toEqual(['skyMiss', 'shadowMiss']);
    expect(meanDifference(await app.decode(await render(path, PIN, '--variant', 'mine')), built)).toBeLessThan(0.25);
  });

  await test.step('the pictures agree, and the counters differ by the unblocked shadow rays', async () => {
    await compare.button('Compare').click();
    await expect(compare.check).toContainText(/Pass.*SSIM 1\.0000.*Linear, 2 samples/);
    await compare.run();
    await expect(compare.sentence).toContainText('mine');
    await expect(compare.verdict).not.toContainText('Out of date');
    const counters = await compare.counters();
    const [unblocked] = counters['traceRay in isLit: misses'];
    expect(unblocked).toBeGreaterThan(0);
    expect(counters['traceRay in traceCamera: rays']).toEqual([64 * 36, 64 * 36, 0]);
    expect(counters.Rays[2]).toBe(0);
    expect([counters.skyMiss[2], counters.shadowMiss[1]]).toEqual([-unblocked, unblocked]);
    for (const side of [0, 1]) expect(counters.Hits[side] + counters.Misses[side]).toBe(counters.Rays[side]);
    expect(counters['Payload bytes'][2]).toBe((4 - 20) * counters['traceRay in isLit: rays'][0]);
    const audit = (await compare.tab('Payloads')).getByRole('row', { name: 'traceRay in isLit' });
    await expect(audit).toHaveText([/Payload, 20 B.*color$/, /ShadowPayload, 4 B–––$/]);

    await compare.select({ 'Side B': 'shared-miss' });
    await compare.run();
    await expect(
      compare.verdict.getByRole('img', { name: /shared-miss again [\d.]+ \([\d.]+ to [\d.]+\)/ }),
    ).toBeVisible();
    const again = await compare.counters();
    for (const name of ['Rays', 'Box tests', 'Triangle tests', 'skyMiss']) {
      expect(again[name]).toEqual([counters[name][0], counters[name][0], 0]);
    }
  });

  await test.step('a sweep of the lights tells the two causes apart, and can be cancelled', async () => {
    await compare.select({ 'Side B': 'miss-only' });
    await page.getByRole('checkbox', { name: 'payload-only' }).check();
    const sweep = await compare.tab('Sweep');
    await expect(sweep.getByRole('textbox', { name: 'Values' })).toHaveValue('1, 4, 16');
    await compare.button('Sweep').click();
    await expect(page.getByText('Paused while timing')).toBeVisible();
    await compare.run('Cancel');
    await expect(compare.verdict.getByRole('alert')).toHaveText('The run was cancelled.');
    await compare.run('Sweep');
    await expect(sweep.getByRole('cell')).toHaveText(Array(6).fill(/^[\d.]+ \([\d.]+ to [\d.]+\)$/));
    await expect(sweep.locator('svg [aria-label=dot] > *')).toHaveCount(6);
    const { points } = JSON.parse(await compare.export(sweep, 'JSON'));
    expect(points.map(({ comparison }) => comparison.variants.map(({ params }) => params.lights))).toEqual(
      [1, 4, 16].map((lights) => [lights, lights, lights]),
    );
    await page.getByRole('checkbox', { name: 'payload-only' }).uncheck();
  });

  await test.step('a planted shadow bug fails the picture check, and each view shows it', async () => {
    await compare.button('Pipeline').click();
    await replace('payload.lit = true;', SLOW_AND_WRONG);
    await compare.button('Compare').click();
    await compare.select({ 'Side A': 'shadow-miss', 'Side B': 'mine' });
    await expect(compare.check).toContainText(/Fail.*Linear, 2 samples/);
    const [lit, dark] = [await compare.view('Picture A', PIN), await compare.view('Picture B', PIN)].map((view) =>
      view.at(...SNOW),
    );
    expect(lit[0] - dark[0]).toBeGreaterThan(40);
    const snow = async () => (await compare.view('Picture A', PIN)).at(...SNOW);
    await compare.button('Wipe').click();
    expect(await snow()).toEqual(lit);
    await page.getByRole('slider', { name: 'Wipe' }).press('Home');
    expect(await snow()).toEqual(dark);
    await compare.button('Flicker').click();
    for (const colour of [lit, dark]) await expect.poll(snow, { intervals: [100] }).toEqual(colour);
    await compare.button('Difference').click();
    const difference = await compare.view('Difference', PIN);
    expect(difference.at(...SKY)).toEqual([0, 0, 0]);
    expect(difference.at(...SNOW)[0]).toBeGreaterThan(100);
    await difference.click(...SNOW);
    const trees = page.getByRole('tabpanel', { name: 'Ray Trees' });
    await expect(trees.getByRole('status')).toHaveText(
      'Pixel 8, 30, sample 0. They part at lit after shadowMiss: true in A, false in B.',
    );
    await expect(trees.getByRole('treeitem', { name: 'Miss shadowMiss', selected: true })).toHaveCount(2);
  });

  await test.step('its slowdown is found, exported, and found again from the command line', async () => {
    await compare.select({ Seconds: '1 s' });
    await compare.run();
    await expect(compare.sentence).toHaveText(/shadow-miss is [\d.]+% faster than mine/);
    await expect(compare.verdict).toContainText('mine gives another picture');
    await app.command('save');
    await expect(page).toHaveTitle('shadows.scene.json – Rayscope');
    const { timings, variants, settings, adapter, note } = JSON.parse(await compare.export(compare.verdict, 'JSON'));
    const source = readFileSync(join(dirname(path), 'mine/shared_miss.wgsl'));
    expect(variants[1].sources['mine/shared_miss.wgsl']).toBe(createHash('sha256').update(source).digest('hex'));
    expect(settings).toMatchObject({ schedule: 'fused', width: 64, height: 36, seed: 7 });
    expect(`${adapter} ${note}`).toMatch(/swiftshader.*not of ray tracing hardware/i);
    const csv = (await compare.export(compare.verdict, 'CSV')).trim().split('\r\n');
    expect(csv.slice(1).map((row) => Number(row.split(',')[2]))).toEqual(timings.trials.map(({ ms }) => ms));
    await expect((await compare.tab('Timings')).locator('circle')).toHaveCount(timings.trials.length);

    const options = '--size 16x9 --seconds 0.1 --no-counts --max-difference 1e-5'.split(' ');
    await expect(rayscope('compare', path, 'shadow-miss', 'mine', ...options)).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining('mine differs from shadow-miss'),
    });
  });
});
