import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './testing/app.ts';
import { CAMERA, hue, write } from './testing/scenes.ts';

test.use({ density: 0.5 });

const STAGES = `import rayscope::camera::cameraRay;

struct Paint { color: vec3f, weight: f32, depth: i32 }

@ray_generation
fn main() -> vec4f {
  const flags = RAY_FLAG_FORCE_OPAQUE; // kept
  var paint = Paint();
  traceRay(flags, 0xff - sampleIndex() / 9999, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, cameraRay(vec2f(0.5)), &paint);
  return vec4f(paint.color, 1);
}

@closest_hit fn red(paint: ptr<function, Paint>) { paint.color.r = 1; }
@closest_hit fn green(paint: ptr<function, Paint>) { paint.color.g = 1; }
@miss fn grey(paint: ptr<function, Paint>) { paint.color = vec3f(0.2); }
@miss fn blue(paint: ptr<function, Paint>) { paint.color.b = 1; }
`;

test('the graph, the shader table and the culling rules edit the picture and its files', async ({ launch }) => {
  const source = write('stages.wgsl', STAGES);
  const input = write('paint.scene.json', {
    version: 1,
    render: { size: [32, 18] },
    cameras: { main: CAMERA },
    materials: { clay: {} },
    objects: { ball: { shape: { type: 'box', size: 1.5 }, material: 'clay' } },
    pipeline: {
      files: ['stages.wgsl'],
      hitGroups: { warm: { closestHit: 'red' }, cool: { closestHit: 'green' } },
      materialShaders: { default: { passes: { camera: 'warm' } } },
      miss: ['grey'],
    },
  });
  const app = await launch({ input, window: { width: 1280, height: 720 } });
  const { page } = app;
  await app.command('workspace-pipeline');
  await app.finish('paint.scene.json');

  const graph = page.getByRole('tabpanel', { name: 'Stage Graph' });
  const node = (name) => graph.getByRole('group', { name, exact: true });
  const call = node('traceRay in main');
  const dialog = page.getByRole('dialog');
  const shows = (...expected) =>
    expect(async () => {
      const { at, width, height } = await app.picture();
      expect([hue(at(width / 2, height / 2)), hue(at(width / 2, height / 6))]).toEqual(expected);
    }).toPass();
  const drag = async (from, to) => {
    await from.hover();
    await page.mouse.down();
    const { x, y, width, height } = await to.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    await page.mouse.up();
  };
  const missSocket = call.locator('[data-handleid=miss]');

  await test.step('edges carry the payload, and dragging one changes the miss index', async () => {
    await expect(graph.getByRole('img', { name: 'to Miss stage grey: Paint, 20 B packed · 32 B WGSL' })).toBeAttached();
    await shows('red', 'grey');
    await drag(missSocket, node('Miss stage blue'));
    await expect(page.locator('.cm-activeLine')).toContainText('RAY_TYPE_COUNT, 1, cameraRay');
    await shows('red', 'blue');
    await app.command('undo');
    await expect(node('Miss stage blue')).toContainText('no record');
    await drag(graph.locator('.role-miss .react-flow__edgeupdater'), node('Miss stage blue'));
    await expect(node('Miss stage blue')).toContainText('record 1');
  });

  await test.step('a stage with another payload is refused, and a bad index shows its reason', async () => {
    await page.getByRole('button', { name: 'Add stage' }).click();
    await dialog.getByLabel('Stage name').fill('shadowMiss');
    await dialog.getByLabel('Payload').selectOption('A new struct');
    await dialog.getByLabel('Struct name').fill('Shadow');
    await page.keyboard.press('Enter');
    await drag(missSocket, node('Miss stage shadowMiss'));
    await expect(graph.getByRole('alert')).toContainText('shadowMiss takes Shadow. Make the call pass a Shadow first');

    await call.press('Enter');
    await dialog.getByLabel('Miss index').fill('7');
    await page.keyboard.press('Enter');
    await expect(graph.getByRole('img', { name: /selects miss record 7, but the shader table has 3/ })).toBeAttached();
    await dialog.getByLabel('Miss stage').selectOption('blue');
    await expect(node('miss record 7, outside the table')).toBeHidden();
  });

  await test.step('flags change the constant, and a run-time argument opens the source', async () => {
    await dialog.getByLabel('Force non opaque').click();
    await expect(dialog.getByRole('alert')).toContainText('exclude each other');
    await dialog.getByLabel('Cull back facing triangles').check();
    await dialog.getByRole('button', { name: 'Mask: computed at run time' }).click();
    await expect(page.locator('.cm-activeLine')).toContainText('traceRay(flags');
    await expect(app.editor).toContainText('RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_BACK_FACING_TRIANGLES; // kept');
  });

  await test.step('a syntax error leaves the last graph, stale', async () => {
    await page.keyboard.insertText('@');
    await expect(graph.getByRole('status')).toContainText('Stale');
    await expect(page.getByRole('button', { name: 'Add stage' })).toBeDisabled();
    await app.command('undo');
    await expect(graph.getByRole('status')).toBeHidden();
  });

  await test.step('assign, rename and delete by keyboard', async () => {
    await node('Hit group cool').press('Enter');
    await dialog.getByLabel('clay').press('Space');
    await dialog.getByLabel('Hit group name').fill('lawn');
    await page.keyboard.press('Enter');
    await expect(node('Hit group lawn')).toContainText('clay');
    await page.keyboard.press('Escape');
    await shows('green', 'blue');
    await node('Miss stage blue').press('Enter');
    await dialog.getByLabel('Stage name').fill('sky');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
    await node('Miss stage shadowMiss').press('Delete');
    await expect(node('Miss stage shadowMiss')).toBeHidden();
    await node('Miss stage sky').dblclick();
    await expect(page.locator('.cm-activeLine')).toContainText('@miss fn sky(');
  });

  await test.step('a record is overridden and reset', async () => {
    await page.getByRole('tab', { name: 'Shader Table' }).click();
    await expect(page.getByRole('region', { name: 'Index sum' })).toContainText(
      'offset 0 + stride 1 × geometry 0 + instance offset 0 = Hit 0',
    );
    await expect(page.getByRole('listitem', { name: 'Hit 0' })).toContainText('camera rays on clay');
    await page.getByLabel('Hit 0 runs').selectOption('warm');
    await shows('red', 'blue');
    await page.getByRole('button', { name: 'Reset Hit 0' }).click();
    await expect(page.getByLabel('Hit 0 runs')).toHaveValue('lawn');
  });

  await test.step('a culling rule says what it drops', async () => {
    await node('Scene trees').dblclick();
    const sphere = page.getByRole('region', { name: 'Sphere' });
    await sphere.getByLabel('Sphere').check();
    await expect(sphere.getByLabel('Radius')).toBeInViewport({ ratio: 1 });
    await sphere.getByLabel('Radius').fill('-1');
    await page.keyboard.press('Enter');
    await expect(sphere.getByRole('alert')).toContainText('radius');
    await sphere.getByLabel('Radius').fill('2');
    await page.keyboard.press('Enter');
    await expect(sphere.getByRole('button', { name: 'ball it is more than 2 m from the camera' })).toBeAttached();
    await shows('blue', 'blue');
  });

  await test.step('a moved node is saved, and leaves the picture alone', async () => {
    await expect(app.statusBar).toContainText('Done');
    await app.command('toggle-pause');
    const finished = await app.statusBar.textContent();
    await drag(node('Film').locator('header'), node('Hit group warm'));
    await app.command('save');
    await expect(() => expect(JSON.parse(readFileSync(input, 'utf8')).graph.positions.film).toHaveLength(2)).toPass();
    await expect(app.statusBar).toHaveText(finished);
    expect(JSON.parse(readFileSync(input, 'utf8'))).toMatchObject({
      materials: { clay: { shader: 'clay' } },
      pipeline: { miss: ['grey', 'sky'], materialShaders: { clay: { passes: { camera: 'lawn' } } } },
      culling: { sphere: { radius: 2 } },
    });
    expect(readFileSync(source, 'utf8')).not.toContain('shadowMiss');
  });
});
