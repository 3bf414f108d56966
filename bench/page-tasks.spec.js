// The longest tasks of the page's main thread, by its own CPU time, which a busy machine does not stretch.
// After `npm run build`: `MODEL=model.glb npx playwright test -c bench`
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../e2e/testing/app.ts';
import { write } from '../e2e/testing/scenes.ts';
import { Viewer } from '../e2e/testing/viewing.ts';

const LIMIT_MS = 50;
const CAMERA = { eye: [-4, 5, 6], target: [0, 0, 0], fov: 40 };
const PATIENCE = { timeout: 600_000 };

async function measure({ browser, page }, label, work) {
  await browser.startTracing(page, { categories: ['toplevel', 'devtools.timeline'] });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  const onPage = traceEvents.filter(
    (event) => event.tdur && threads.some(({ pid, tid }) => pid === event.pid && tid === event.tid),
  );
  const tasks = onPage.filter(({ name }) => name === 'ThreadControllerImpl::RunTask').sort((a, b) => b.tdur - a.tdur);
  const long = tasks.filter(({ tdur }) => tdur > 1000 * LIMIT_MS);
  console.log(
    `${label}: ${tasks.length} tasks, the longest ${(tasks[0].tdur / 1000).toFixed(0)} ms, ${long.length} over ${LIMIT_MS} ms`,
  );
  for (const task of long) {
    const parts = onPage.filter(
      ({ cat, ts, tdur }) =>
        cat.includes('devtools') && ts >= task.ts && ts < task.ts + task.dur && tdur > task.tdur / 8,
    );
    const names = parts.map(({ name, tdur, args }) => `${args?.data?.type ?? name} ${(tdur / 1000).toFixed(0)}`);
    console.log(`  ${(task.tdur / 1000).toFixed(0)} ms: ${names.join(', ')}`);
  }
}

test('the longest tasks', async ({ launch }) => {
  test.setTimeout(0);
  const knots = Array.from({ length: 10_000 }, (_, i) => [
    `box ${i}`,
    { shape: 'box', position: [2 * (i % 100), 0, -2 * Math.floor(i / 100)] },
  ]);
  const many = write('many.scene.json', {
    version: 1,
    cameras: { main: CAMERA },
    params: { bounces: 1 },
    objects: Object.fromEntries(knots),
  });
  const app = await launch({ input: write('empty.scene.json', { version: 1 }) });
  const viewer = new Viewer(app, many, CAMERA);
  const finish = async (name) => {
    await expect(app.page).toHaveTitle(new RegExp(name), PATIENCE);
    await expect(app.statusBar).toContainText('Done', PATIENCE);
  };
  const sweep = async (from, keys) => {
    const meanwhile = () => viewer.mouse.move(from[0] + 60, from[1], { steps: 30 });
    await viewer.drag(from, [5, 0], { keys, meanwhile });
    await finish('many');
  };
  await finish('empty');
  await measure(app, 'Starting', () => app.page.reload().then(() => finish('empty')));
  if (process.env.MODEL)
    await measure(app, 'Opening the model', () => app.open(resolve(process.env.MODEL)).then(() => finish('glb')));
  await measure(app, 'Opening 10,000 objects', () => app.open(many).then(() => finish('many')));
  await measure(app, 'Selecting one', () =>
    viewer.click([0, 0, 0]).then(() => viewer.handle('Move freely').waitFor(PATIENCE)),
  );
  await measure(app, 'Dragging it', async () => sweep(await viewer.centreOf('Move freely'), []));
  await measure(app, 'Orbiting', async () => sweep(await viewer.onPage([0, 1, 0]), ['Alt']));
  await app.command('undo');
  const example = resolve('scenes/shadow-miss.scene.json');
  await measure(app, 'Opening an example', async () => {
    await app.open(example);
    await finish('shadow-miss');
  });
  await measure(app, 'Showing the Pipeline workspace', async () => {
    await app.command('workspace-pipeline');
    await app.editor.waitFor();
    await finish('shadow-miss');
  });
  await measure(app, 'Compiling an edit', async () => {
    await app.editor.press('Control+End');
    await app.page.keyboard.type('\nconst_assert 1 < 2;');
    await expect(app.statusBar).not.toContainText('Done');
    await finish('shadow-miss');
  });
});
