import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT, test } from './testing/app.ts';

const PIN = { width: 64, height: 36, samples: 1, seed: 0 };

test('an engineer surveys the foliage, and culls it to see its any-hit calls go', async ({ launch }) => {
  const app = await launch({ input: join(ROOT, 'scenes/foliage.scene.json'), window: { width: 1280, height: 600 } });
  const { page } = app;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const tab = (name) => page.getByRole('tab', { name, exact: true });
  const survey = page.getByRole('tabpanel', { name: 'Survey' });
  const table = survey.getByRole('table', { name: 'Counts' });
  const row = (name) => table.getByRole('row', { name: new RegExp(`^${name}`) });
  const counts = async (name) => {
    await expect(table).toHaveAttribute('aria-busy', 'false');
    const cells = await row(name).getByRole('cell').allTextContents();
    const [boxes, triangles, anyHits, rays, depth] = cells.map((text) => Number(text.replaceAll(',', '')));
    return { boxes, triangles, anyHits, rays, depth };
  };
  const legend = page.getByRole('figure', { name: 'Legend' });
  const type = async (name, text) => {
    await page.getByLabel(name, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  /** Where a pixel's centre is in the window. A pinned picture fits inside the viewport. */
  const placeOf = async (x, y) => {
    const box = await app.viewport.boundingBox();
    const scale = Math.min(box.width / PIN.width, box.height / PIN.height);
    return [
      box.x + box.width / 2 + scale * (x + 0.5 - PIN.width / 2),
      box.y + box.height / 2 + scale * (y + 0.5 - PIN.height / 2),
    ];
  };

  await expect(page).toHaveTitle(/^foliage/);
  await app.pin(PIN);
  const plain = await app.exportPng();
  await button('Debug').click();
  await tab('Survey').click();

  await test.step('the any-hit heat map has a legend, and totals that add up', async () => {
    await button('Any-hit').click();
    await expect(legend).toContainText(/Any-hit calls a sample.*0.*\d/);
    const whole = await counts('Whole picture');
    const ferns = [await counts('large fern'), await counts('small fern')];
    expect(whole.anyHits).toBeGreaterThan(100);
    expect(ferns[0].anyHits + ferns[1].anyHits).toBe(whole.anyHits);
    await type('Region', '0, 0, 64, 36');
    expect(await counts('Region')).toEqual(whole);

    await button('Drag a region in the picture').click();
    await page.mouse.move(...(await placeOf(0, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(31, 35)));
    await page.mouse.up();
    await expect(page.getByLabel('Region', { exact: true })).toHaveValue('0, 0, 32 × 36');
    const left = await counts('Region');
    await type('Region', '32 0 32 36');
    expect(left.anyHits + (await counts('Region')).anyHits).toBe(whole.anyHits);

    await type('Region', '19, 14, 1, 1');
    const { anyHits } = await counts('Region');
    expect(anyHits).toBeGreaterThan(0);
    await page.mouse.move(...(await placeOf(19, 14)));
    await expect(legend.getByLabel('Under the pointer')).toHaveText(String(anyHits));
    await type('Region', '');
    expect((await app.exportPng()).equals(plain)).toBe(true);
  });

  await test.step('the rays in 3D follow a pick, and a click on one selects it', async () => {
    const panel = page.getByRole('tabpanel', { name: 'Rays in 3D' });
    const view = panel.getByRole('application');
    const caption = panel.getByRole('status').first();
    await page.mouse.click(...(await placeOf(40, 33)));
    await expect(caption).toHaveText('Ray 1 of 3 hits floor');
    await page.getByRole('treeitem', { name: /Ray 2/ }).click();
    await expect(caption).toContainText('Ray 2 of 3');
    await expect(panel.locator('[aria-busy]')).toHaveAttribute('aria-busy', 'false');
    // Framing a ray puts its middle at the centre.
    await view.press('f');
    await page.getByRole('treeitem', { name: /Ray generation/ }).click();
    await expect(caption).toHaveText('The eye, the image plane and 3 rays');
    await view.click();
    await expect(caption).toContainText('Ray 2 of 3');
    await page.getByLabel('Tree boxes').selectOption('all');
    await expect(page.getByLabel('Boxes shown')).toHaveText(/^Level 1: [2-8] boxes$/);
    await page.getByLabel('Tree boxes').selectOption('none');
  });

  await test.step('a material rule drops the foliage, whose count falls to zero under its name', async () => {
    await tab('Culling').click();
    await page.getByRole('checkbox', { name: 'Material test' }).check();
    await type('Denied passes', 'ShadowCaster');
    await expect(legend).toContainText('0 in every pixel');
    expect((await counts('Whole picture')).anyHits).toBe(0);
    for (const name of ['large fern', 'small fern']) {
      await expect(row(name)).toContainText(/Material test.*ShadowCaster/);
      expect(await counts(name)).toMatchObject({ anyHits: 0, rays: 0 });
    }
    await page.getByLabel('Count by').selectOption('By material');
    await expect(row('fronds')).toContainText('Material test');
    await table.getByRole('button', { name: 'Name' }).click();
    await expect(table.getByRole('rowheader').nth(1)).toHaveText('chalk');
    await app.command('undo');
    await expect(legend).not.toContainText('0 in every pixel');
    await tab('Payload').click();
  });

  await test.step('a search says when nothing matches, and opens what does', async () => {
    await tab('Search').click();
    await expect(legend).toBeHidden();
    await page.getByLabel('Samples to survey').selectOption('1');
    await button('NaN or infinity').click();
    await expect(survey.getByRole('status')).toHaveText('No pixel has a NaN or an infinity in sample 0.');
    await type('Payload condition', 'colour > 0');
    await expect(survey.getByRole('alert')).toContainText(/named colour.*color/);
    await type('Payload condition', 'color.r > 0');
    await expect(survey.getByRole('status')).toContainText(/^2,304 pixels have.*pixel 0, 0, sample 0/);
    await expect(page.getByRole('treeitem', { selected: true })).toContainText('shade');
  });

  await test.step('an alpha test does not depend on order', async () => {
    await tab('Any-hit order').click();
    await button('Check the order').click();
    await expect(survey.getByRole('status')).toContainText('No pixel changes');
  });

  await test.step('the light path filter shows that it is on, and ends with the workspace', async () => {
    const mark = page.getByText('Only the light of');
    await tab('Light paths').click();
    await type('Light path pattern', 'L(DE');
    await expect(survey.getByRole('alert')).toContainText('does not close its (');
    await expect(mark).toBeHidden();
    await button('Whitted').click();
    await expect(mark).toContainText('LD?S*E');
    await expect(survey.getByRole('status')).toContainText('No stage marks its light');
    await button('Scene').click();
    await expect(app.viewport).toBeVisible();
    await expect(mark).toBeHidden();
  });
});
