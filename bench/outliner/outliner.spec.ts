// Prints the CPU time of the page for each thing done in an outliner of 100,000 objects.
// Run: npm run build && npx playwright test -c bench/outliner
import { expect } from '@playwright/test';
import { test } from '../../e2e/testing/app.ts';
import { number, outliner, row, selectedRows } from '../../e2e/testing/authoring.ts';
import { CAMERA, write } from '../../e2e/testing/scenes.ts';

const OBJECTS = 100_000;

test('the outliner at 100,000 objects', async ({ launch }) => {
  test.slow();
  write('flat.wgsl', '@ray_generation fn flat() -> vec4f { return vec4f(0.5); }');
  const crates = Array.from({ length: OBJECTS }, (_, i) => [`Crate ${i}`, { shape: 'box', position: [2 * i, 0, 0] }]);
  const scene = {
    version: 1,
    cameras: { main: CAMERA },
    objects: Object.fromEntries(crates),
    pipeline: { files: ['flat.wgsl'] },
  };
  const app = await launch({ input: write('yard.scene.json', scene), window: { width: 1280, height: 720 } });
  const { page } = app;
  await row(app, 'Crate 1').click();
  await app.finish('yard.scene.json');

  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  async function measure(name, times, act) {
    const start = await cpuMs();
    await act(times);
    console.log(`${name}: ${(((await cpuMs()) - start) / times).toFixed(1)} ms`);
  }
  const scroll = (pixels) => (frames) =>
    outliner(app).evaluate(
      async (tree, [frames, pixels]) => {
        for (let frame = 0; frame < frames; frame++) {
          tree.scrollTop += pixels;
          await new Promise(requestAnimationFrame);
        }
      },
      [frames, pixels],
    );

  await measure('A frame of scrolling, 2 rows', 100, scroll(48));
  await measure('A frame of dragging the scroll bar, 900 rows', 100, scroll(21_600));
  await measure('Selecting the next row, with its Properties', 20, async (times) => {
    for (let i = 0; i < times; i++) await page.keyboard.press('ArrowDown');
    await expect(number(app, 'Position X')).toHaveValue(String(2 * (1 + times)));
  });
  await measure('Hiding one', 1, async () => {
    await page.keyboard.press('h');
    await expect(selectedRows(app)).toHaveAccessibleDescription(/hidden/);
  });
  await measure('Selecting all', 1, async () => {
    await page.keyboard.press('ControlOrMeta+a');
    await expect(page.getByText('+100,000')).toBeVisible();
  });
  await measure('A letter of a search', 5, async () => {
    await page.getByLabel('Search objects').pressSequentially('99999', { delay: 300 });
    await expect(outliner(app).getByRole('treeitem')).toHaveCount(1);
  });
});
