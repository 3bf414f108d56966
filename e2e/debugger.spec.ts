import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './testing/app.ts';
import { cornerScene, write } from './testing/scenes.ts';

/** The picture spans 4 m, seen along -Z, so the cube's front face fills its middle half. */
const STAGES = `struct Layer { tint: vec3f, visits: u32 }
struct Payload { color: vec3f, layers: array<Layer, 2> }

@ray_generation
fn look() -> vec4f {
  let uv = (vec2f(dispatchRaysIndex().xy) + 0.5) / vec2f(dispatchRaysDimensions().xy);
  let origin = vec3f(4 * uv.x - 2, 2 - 4 * uv.y, 5);
  var payload = Payload();
  traceRay(RAY_FLAG_NONE, 0xff, 0, 1, 0, Ray(origin, 0, vec3f(0, 0, -1), 100), &payload);
  let prints = select(0u, 30000u, sampleIndex() == 7);
  for (var i = 0u; i < prints; i++) { debugPrint(payload, payload, payload, payload); }
  return vec4f(payload.color, 1);
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  debugPrint(rayTCurrent());
  payload.color = vec3f(0.5, 0.25, 1) / rayTCurrent();
  payload.layers[1].visits += 1;
}

@miss
fn sky(payload: ptr<function, Payload>) {
  let isCorner = all(dispatchRaysIndex().xy == vec2u(2, 1));
  payload.color = normalize(vec3f(select(1.0, 0.0, isCorner), 0, 0));
}
`;

test('a picked sample is read, stepped through, explained, renewed, saved and restored', async ({ launch }) => {
  write('shots/stages.wgsl', STAGES);
  const pipeline = {
    files: ['stages.wgsl'],
    hitGroups: { surface: { closestHit: 'shade' } },
    miss: ['sky'],
  };
  const path = cornerScene({ pipeline });
  const app = await launch({ input: path, window: { width: 1280, height: 720 } });
  const { page } = app;
  const event = (name) => page.getByRole('treeitem', { name });
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click();
  const [x, y, sample] = ['Pixel x', 'Pixel y', 'Sample number'].map((name) => page.getByRole('textbox', { name }));
  const [radiance, step] = [page.getByLabel('Radiance'), page.getByLabel('Current step')];
  const hints = page.getByRole('list', { name: 'Hints' });
  async function enter(field, text) {
    await field.fill(text);
    await field.press('Enter');
  }
  await app.finish('corner.scene.json');
  await app.pin({ width: 20, height: 10, samples: 1, seed: 3 });

  await test.step('the debugger opens on the centre, and a click picks in the pinned film', async () => {
    await app.command('workspace-debug');
    await expect(
      event(/^Ray 1 hits 'Front' triangle \d at t = 4; path E; depth 1; mask 0xff; no flags$/),
    ).toBeVisible();
    await expect(radiance).toHaveText('(0.125, 0.0625, 0.25)');
    await expect(x).toHaveValue('10');

    const { width, height } = await app.viewport.boundingBox();
    await app.viewport.click({ position: { x: (17.5 * width) / 20, y: height / 2 + (1.5 * width) / 20 } });
    await expect(event('Ray 1 misses')).toBeVisible();
    await expect(x).toHaveValue('17');
    await expect(y).toHaveValue('6');
    await page.keyboard.press('Alt+Shift+ArrowLeft');
    await expect(x).toHaveValue('7');
    await expect(event('Print rayTCurrent() = 4')).toBeVisible();
  });

  await test.step('stepping keeps the graph, the source and the payload together', async () => {
    const node = page.getByRole('tabpanel', { name: 'Stage Graph' }).locator('.current');
    const line = page.getByRole('tabpanel', { name: 'Source' }).locator('[aria-current]');
    await expect(node).toContainText('traceRay');
    await expect(line).toContainText('traceRay(');
    await page.keyboard.press('i');
    await expect(step).toContainText('Closest-hit shade');
    await expect(node).toContainText('shade');
    await expect(line).toContainText('fn shade');
    const payload = page.getByRole('table', { name: 'Payload' });
    await expect(
      payload.getByRole('row', { name: 'color vec3f changed (0, 0, 0) (0.125, 0.0625, 0.25)' }),
    ).toBeVisible();
    await expect(payload.getByRole('row', { name: 'visits u32 changed 0 1' })).toBeVisible();
    await expect(app.fact('Hit record')).toContainText('0 = offset 0 + stride 1 × geometry 0');
    for (const width of [2560, 1280]) {
      await page.setViewportSize({ width, height: 720 });
      await expect(line).toBeInViewport();
    }
    await page.keyboard.press('u');
    await expect(step).toContainText('After Ray 1');
    await page.keyboard.press('Shift+I');
    await expect(step).toContainText('After Closest-hit shade');
    await page.getByRole('button', { name: 'Follow layers[1].visits' }).click();
    await expect(page.getByRole('listbox', { name: 'History of' }).getByRole('option')).toHaveText([
      /Ray 1 sends\s*0/,
      /shade sets\s*1/,
    ]);
    await expect(event('changes layers[1].visits to 1')).toBeVisible();
  });

  await test.step('with nothing to do, the page stops asking the worker', async () => {
    const messagesInAMoment = async () => {
      const { postMessage } = MessagePort.prototype;
      let messages = 0;
      MessagePort.prototype.postMessage = function (...args) {
        messages++;
        postMessage.apply(this, args);
      };
      await new Promise((resolve) => setTimeout(resolve, 500));
      MessagePort.prototype.postMessage = postMessage;
      return messages;
    };
    await expect.poll(() => page.evaluate(messagesInAMoment)).toBe(0);
  });

  await test.step('an object is asked about', async () => {
    await tab('Why');
    const findings = page.getByRole('list', { name: 'Findings' });
    await expect(findings).toContainText("The closest-hit stage 'shade' ran.");
    await expect(page.getByRole('listbox', { name: 'Objects' }).getByRole('option', { selected: true })).toHaveText(
      'Front',
    );
    await page.getByRole('option', { name: 'Right <b>' }).click();
    await expect(findings).toContainText("The ray does not meet 'Right <b>'");
  });

  await test.step('a long capture says that it is cut, and its end can be reached', async () => {
    await enter(sample, '7');
    await expect(hints).toContainText('The capture is cut');
    await page.getByRole('tree').press('End');
    await expect(step).toContainText(/Event (\d+,\d+) of \1$/);
    await expect(page.getByRole('treeitem', { selected: true })).toBeInViewport();
    expect(await page.getByRole('treeitem').count()).toBeLessThan(60);
  });

  await test.step('a fault leads to its pixel, and an edit renews the capture', async () => {
    await tab('Problems');
    await page.getByRole('list', { name: 'Problems' }).getByRole('button', { name: 'Inspect pixel' }).click();
    await expect(hints).toContainText("'sky' is the first to leave NaN or infinity in a payload.");
    await expect(x).toHaveValue('2');
    write('shots/stages.wgsl', STAGES.replace('select(1.0, 0.0,', 'select(1.0, 2.0,'));
    await expect(radiance).toHaveText('(1, 0, 0)');
    await expect(hints).toBeHidden();
  });

  await test.step('the pick is no edit, but is saved, and is the same sample without the pin', async () => {
    await enter(x, '12');
    await enter(y, '4');
    await expect(page).toHaveTitle('corner.scene.json – Rayscope');
    await app.command('save');
    await expect
      .poll(() => JSON.parse(readFileSync(path, 'utf8')).pick)
      .toEqual({ pixel: [12, 4], sample: 0, size: [20, 10], seed: 3 });
    await app.open(write('shots/handed-in.scene.json', readFileSync(path)));
    await expect(page).toHaveTitle('handed-in.scene.json – Rayscope');
    await expect(page.getByText('Picked in a picture of 20 × 10 px')).toBeVisible();
    await expect(app.fact('Origin')).toHaveText('(0.5, 0.2, 5)');
  });
});
