import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT, test } from './testing/app.ts';
import { meanDifference, render } from './testing/cli.ts';
import { write } from './testing/scenes.ts';

const PIN = { width: 64, height: 36, samples: 2, seed: 7 };

test('an engineer gives shadow rays a miss stage of their own, and the command line renders it', async ({ launch }) => {
  const app = await launch({ input: write('empty.scene.json', { version: 1 }), window: { width: 1200, height: 640 } });
  const { page } = app;
  const { keyboard } = page;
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

  await test.step('open the example', async () => {
    await expect(page).toHaveTitle(/^empty/);
    await page.getByRole('button', { name: 'Shadow miss shader', exact: true }).click();
    await expect(page).toHaveTitle(/^shadow-miss/);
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
    await replace('ptr<function, ShadowPayload>) {', 'ptr<function, ShadowPayload>) {\n  payload.lit = true;');
  });

  await test.step('a typing error is located, and the last good picture stays', async () => {
    await replace('shadow.depth == MISSED', 'shadow.lti');
    await expect(problems).toContainText(/lti.*shared_miss\.wgsl:\d+/);
    await expect(stale).toBeVisible();
    await expect(app.alert).toContainText('mine/shared_miss.wgsl:');
    await problems.getByRole('button').first().click();
    await expect(page.locator('.cm-activeLine')).toContainText('return shadow.lti');
    expect((await picture()).equals(original)).toBe(true);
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
    const path = test.info().outputPath('study/shadows.scene.json');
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
});
