import { cpSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { IS_LONG } from '../scripts/long-tests.js';
import { ROOT, test } from './testing/app.ts';
import { copyExamples, Debugging, editedText, exampleScene, pixelChanges } from './testing/debugging.ts';
import { write } from './testing/scenes.ts';

/** Odd, so that it has a middle pixel. */
const FILM = { width: 65, height: 37, samples: 1, seed: 0 };
/** The tree keeps only the rows in view. */
const WINDOW = { width: 1200, height: 700 };
const AT = { screen: [50, 11], ball: [48, 24], mirror: [23, 16], glass: [13, 24] };

const numbersIn = (text) => text.match(/-?[\d.]+(e[-+]\d+)?/g).map(Number);

async function start(launch, input, film = FILM) {
  const app = await launch({ input, window: WINDOW });
  await expect(app.page).toHaveTitle(`${basename(input)} – Rayscope`);
  await app.pin(film);
  return new Debugging(app, film);
}

/** Plants a bug with a parameter, and finds it in two clicks: the workspace, and the pixel that it changes most. */
async function findPlanted(debug, planted, hint) {
  await debug.workspace('Scene');
  const before = await debug.picture();
  await debug.setParameters(planted);
  const changes = await debug.changesFrom(before);
  await debug.workspace('Debug');
  await debug.pick(changes[0].x, changes[0].y);
  await expect(debug.hints).toContainText(hint);
  return changes;
}

test.skip(!IS_LONG, 'long tests');

test('a student does the lab, and hands it in', async ({ launch }) => {
  // Two of the student's mistakes are behind switches, as a parameter costs no compile.
  copyExamples('lab', 'lab.wgsl', 'lab_solution.wgsl', 'textures/tiles.png');
  write(
    'lab/lab_common.wgsl',
    editedText('lab_common.wgsl', ['struct Params {', 'struct Params { unchecked: bool, wrongMiss: bool,']),
  );
  const answers = editedText(
    'lab_solution.wgsl',
    ['{ return Branch(); }', '{ return Branch(normalize(bent), select(0, 0.9, params.unchecked)); }'],
    ['RAY_TYPE_COUNT, 1,', 'RAY_TYPE_COUNT, select(1u, 0u, params.wrongMiss),'],
  );
  const input = write('lab/lab.scene.json', exampleScene('lab'));
  const debug = await start(launch, input);
  const { app, page, hints } = debug;

  await test.step('1: the starter shows something', async () => {
    const starter = await debug.picture();
    const [red, green] = starter.at(47, 24);
    expect(red).toBeGreaterThan(1.5 * green);
    expect(starter.at(0, 0)).not.toEqual(starter.at(47, 24));
    await debug.workspace('Pipeline');
    await expect(app.editor).toContainText('seven gaps');
    await app.editor.click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(answers);
    await debug.changesFrom(starter);
  });

  await test.step('2: the centre ray is the forward axis', async () => {
    await debug.workspace('Debug');
    await debug.pick(32, 18);
    // From (0.2, 2.2, 7) towards (0.2, 0.6, 0).
    await expect(app.fact('Origin')).toHaveText('(0.2, 2.2, 7)');
    await expect(app.fact('Direction')).toHaveText('(0, -0.2228, -0.9749)');
    await expect(debug.panel('Rays in 3D').getByRole('status').first()).toContainText('Ray 1 of');
  });

  await test.step('3: the triangle is hit head on, but not along it or backwards', async () => {
    await debug.setParameters({ testRay: 'alongTriangle' });
    await expect(debug.event('Ray 1 misses')).toBeVisible();
    await expect(debug.event('Intersection hitTriangle')).toBeVisible();
    await debug.setParameters({ testRay: 'fromTriangle' });
    await expect(debug.event('Report t = -0.05: outside the interval')).toBeVisible();
    await expect(debug.event('Ray 1 misses')).toBeVisible();
    await debug.setParameters({ testRay: 'atTriangle' });
    await debug.event('Report t = 1: accepted').click();
    await debug.tab('Payload');
    await expect(page.getByRole('table', { name: 'Hit attributes' })).toContainText('(0.25, 0.25)');
  });

  await test.step('4: each term can be read, and parameters are sliders', async () => {
    await debug.setParameters({ testRay: 'off' });
    await debug.pick(...AT.ball);
    const printed = async (name) => numbersIn(await debug.event(name).getAttribute('aria-label'));
    const normal = (await printed(/^Print surface.normal = .* ambient = /)).slice(1, 4);
    const [, ...terms] = await printed(/^Print light.direction = .* diffuse = .* specular = /);
    const cosine = normal.reduce((sum, value, axis) => sum + value * terms[axis], 0);
    expect(terms[3]).toBeCloseTo(0.82 * cosine, 3);
    await page.getByRole('slider', { name: 'diffuse' }).press('Home');
    await expect(debug.event('diffuse = (0, 0, 0)')).toBeVisible();
    await page.getByRole('button', { name: 'Reset diffuse' }).click();
    await expect(debug.event('diffuse = (0, 0, 0)')).toBeHidden();
  });

  await test.step('5: acne is a near-zero hit on the same surface, and an offset removes it', async () => {
    await findPlanted(debug, { offset: 0 }, 'the surface that it leaves');
    await expect(debug.tree.getByRole('treeitem', { selected: true })).toHaveAccessibleName(/hits .* at t = [\d.]+e-/);
    await debug.setParameters({ offset: 0.001 });
    await expect(hints).toBeHidden();
  });

  await test.step('a wrong miss index is found', async () => {
    await findPlanted(debug, { wrongMiss: true }, /passed ShadowPayload to .*'background'/);
    await debug.setParameters({ wrongMiss: false });
    await expect(hints).toBeHidden();
  });

  await test.step('6, 7: the tree branches at glass, grows with the limit, and marks its cut-off', async () => {
    await debug.setParameters({ testRay: 'intoGlass', bounces: 0 });
    await expect(debug.event('Print degrees(acos(cosines)) = (45, 28.13)')).toBeVisible();
    await expect(debug.event('Print isCutOff = true')).toHaveCount(2);
    await expect(debug.event(/path SE/)).toHaveCount(0);
    await debug.setParameters({ bounces: 1 });
    await expect(debug.event(/path SE; depth 2/)).toHaveCount(2);
    await debug.setParameters({ testRay: 'outOfGlass', testAngle: 41.8 });
    await expect(debug.event(/= \(41\.8, 8\d/).first()).toBeVisible();
    await debug.setParameters({ testAngle: 41.82 });
    await expect(debug.event(/path SE; depth 2/)).toHaveCount(1);
  });

  await test.step('8: a failed refraction is flagged with its stage and ray, and harms no other sample', async () => {
    await debug.setParameters({ testRay: 'off', bounces: 5 });
    await expect(debug.event(/= \(41\.82/)).toHaveCount(0);
    const changes = await findPlanted(debug, { unchecked: true }, "'shade' made this ray with NaN");
    await expect(debug.step).toContainText(/Ray \d/);
    await debug.tab('Payload');
    await expect(app.fact('Direction')).toContainText('NaN');
    // The cube and its reflection are in the left half.
    expect(changes.filter(({ x }) => x > 32)).toEqual([]);
    await debug.setParameters({ unchecked: false });
    await expect(hints).toBeHidden();
  });

  await test.step('9: the graph, the source, the 3D ray and the payload step together', async () => {
    await debug.tab('Payload');
    await debug.pick(...AT.mirror);
    const expectPlace = async (step, node, line, ray) => {
      await expect(debug.step).toContainText(step);
      await expect(debug.panel('Stage Graph').locator('.current').first()).toContainText(node);
      await expect(debug.panel('Source').locator('[aria-current=step]')).toContainText(line);
      await expect(debug.panel('Rays in 3D').getByRole('status').first()).toContainText(ray);
    };
    await debug.event(/path SE/).click();
    const atReflection = [/^Ray \d/, 'traceRay', 'ray, &next', 'hits floor'];
    await expectPlace(...atReflection);
    await page.keyboard.press('i');
    await expectPlace('Closest-hit shade', 'shade', 'fn shade', 'hits floor');
    const payload = page.getByRole('table', { name: 'Payload' });
    await expect(payload.getByRole('row', { name: /^color vec3f changed \(0, 0, 0\)/ })).toBeVisible();
    await expect(payload.getByRole('row', { name: 'bounce u32 1 1' })).toBeVisible();
    await page.keyboard.press('Shift+I');
    await expectPlace(...atReflection);
    await page.keyboard.press('Shift+U');
    await expectPlace('Closest-hit shade', 'shade', 'fn shade', 'hits mirror ball');
  });

  await test.step('10: a hint explains why the any-hit stage is never called', async () => {
    await debug.pick(...AT.screen);
    await expect(hints).toContainText("'perforate' is never called, because 'screen' is opaque");
  });

  await test.step('14: the folder opens elsewhere with its code and its picked pixel', async () => {
    const radiance = await debug.radiance.textContent();
    await app.command('save');
    await expect(page).toHaveTitle('lab.scene.json – Rayscope');
    const copy = test.info().outputPath('handed in');
    cpSync(dirname(input), copy, { recursive: true });
    await debug.pick(0, 0);
    await app.open(join(copy, 'lab.scene.json'));
    await expect(page.getByRole('textbox', { name: 'Pixel x' })).toHaveValue(String(AT.screen[0]));
    await expect(debug.radiance).toHaveText(radiance);
    await debug.event('Closest-hit shade').click();
    await expect(debug.panel('Source')).toContainText('refracted = refraction(surface)');
  });
});

test('any-hit stages: the opaque flag, three kinds of transparency, their order and their cost', async ({ launch }) => {
  const blend = 'if params.blends { payload.color = mix(payload.color, vec3f(rayTCurrent() / 9), 0.5); ignoreHit(); }';
  write(
    'any_hit.wgsl',
    editedText(
      'any_hit.wgsl',
      ['struct Params {', 'struct Params { blends: bool,'],
      ['  if coverage(', `  ${blend}\n  if coverage(`],
    ),
  );
  const panes = (geometryFlags) => ({
    version: 1,
    pipeline: exampleScene('any-hit').pipeline,
    params: { mode: 'accumulative', opacity: 1 },
    environment: [0.5, 0.5, 0.5],
    cameras: { main: { eye: [0.02, 9, 3], target: [0.02, 0, 3], up: [0, 0, -1], orthographicHeight: 0.001 } },
    materials: { pane: { baseColor: [0, 0, 0, 0.5] } },
    objects: Object.fromEntries(
      [1, 2, 3].map((y) => [
        `pane ${y}`,
        { shape: { type: 'plane', size: 20 }, position: [0, y, 0], material: 'pane', geometryFlags },
      ]),
    ),
  });
  const debug = await start(launch, write('panes.scene.json', panes(['opaque'])), { ...FILM, width: 9, height: 5 });
  const { app, page } = debug;

  await test.step('10: no calls, until the flag is cleared', async () => {
    await debug.workspace('Debug');
    await debug.pick(2, 3);
    await expect(debug.hints).toContainText("'cameraAnyHit' is never called");
    write('panes.scene.json', panes(['noDuplicateAnyHit']));
    await expect(debug.event('Any-hit cameraAnyHit').first()).toBeVisible();
    await expect(debug.hints).toBeHidden();
  });

  await test.step('10: three half-opaque panes pass an eighth', async () => {
    await expect(debug.radiance).toHaveText('(0.0625, 0.0625, 0.0625)');
    await debug.setParameters({ mode: 'cutout' });
    await expect(debug.radiance).toHaveText('(0.5, 0.5, 0.5)');
    await expect(debug.event('Any-hit cameraAnyHit: ignored')).toHaveCount(3);
    await debug.setParameters({ mode: 'stochastic' });
    await app.pin({ ...debug.film, samples: 999 });
    await debug.tab('Pixel');
    await debug.pick(4, 2);
    await expect(app.fact('Mean of')).toHaveText('999 samples');
    // Four standard deviations of the mean.
    const noise = 4 * Math.sqrt((0.125 * 0.875) / 999);
    expect(Math.abs(Number(await app.fact('Red').textContent()) / 0.5 - 0.125)).toBeLessThan(noise);
    await app.pin(debug.film);
  });

  await test.step('order-dependent blending is found', async () => {
    await findPlanted(debug, { blends: true }, 'depends on the order of any-hit calls');
    await debug.tab('Survey');
    await debug.tab('Any-hit order');
    await page.getByRole('button', { name: 'Check the order' }).click();
    await expect(debug.panel('Survey')).toContainText('45 pixels change');
  });
});

test('11: a tree gives the picture of brute force, with far fewer triangle tests', async ({ launch }) => {
  const film = { ...FILM, width: 33, height: 19 };
  const debug = await start(launch, join(ROOT, 'scenes/chopper.scene.json'), film);
  const { page } = debug;
  const counts = page.getByRole('table', { name: 'Counts' });
  const triangleTests = async () => {
    await expect(counts).toHaveAttribute('aria-busy', 'false');
    const text = await counts.getByRole('row', { name: 'Whole picture' }).getByRole('cell').nth(1).textContent();
    return Number(text.replaceAll(',', ''));
  };
  const still = await debug.picture();
  await page.getByRole('slider', { name: 'Time' }).fill('0.7');
  await debug.changesFrom(still);
  const bruteForce = await debug.picture();

  await debug.workspace('Debug');
  await debug.tab('Survey');
  await page.getByRole('group', { name: 'Heat map' }).getByRole('button', { name: 'Triangles' }).click();
  const everyTriangle = await triangleTests();
  expect(everyTriangle).toBeGreaterThan(2000 * film.width * film.height);
  await page.getByRole('combobox', { name: 'Variant' }).selectOption('bvh');
  await expect.poll(triangleTests, { timeout: 60_000 }).toBeLessThan(everyTriangle / 100);
  expect(pixelChanges(bruteForce, await debug.picture()).length).toBeLessThan(3);

  await page.getByLabel('Tree boxes').selectOption('all');
  await page.getByRole('slider', { name: 'Tree level' }).fill('1');
  await expect(page.getByLabel('Boxes shown')).toHaveText('Level 1: 2 boxes');
  await page.getByRole('slider', { name: 'Tree level' }).fill('2');
  await expect(page.getByLabel('Boxes shown')).toHaveText('Level 2: 4 boxes');
});

test('12: only path tracing bleeds colour, and it passes the white furnace', async ({ launch }) => {
  copyExamples('.', 'whitted.wgsl', 'whitted_optics.wgsl');
  const scene = exampleScene('whitted');
  const white = { baseColor: [1, 1, 1], roughness: 1, metallic: 0, transmission: 0 };
  const { reflections, 'path-traced': pathTraced } = scene.variants;
  const furnace = {
    ...pathTraced,
    params: { bounces: 29 },
    environment: [1, 1, 1],
    lights: { sun: { intensity: 0 }, lamp: { intensity: 0 } },
    materials: Object.fromEntries(Object.keys(scene.materials).map((name) => [name, white])),
  };
  // Without its one texture, the furnace has the same kernel.
  scene.materials.tiles = { roughness: 1 };
  const film = { ...FILM, width: 17, height: 9, samples: 16 };
  const debug = await start(
    launch,
    write('room.scene.json', { ...scene, variants: { reflections, pathTraced, furnace } }),
    film,
  );
  const { app, page } = debug;
  const variant = page.getByRole('combobox', { name: 'Variant' });
  const filter = async (pattern) => {
    await page.getByRole('textbox', { name: 'Light path pattern' }).fill(pattern);
    await page.keyboard.press('Enter');
  };
  const linear = () =>
    Promise.all(['Red', 'Green', 'Blue'].map(async (name) => Number(await app.fact(name).textContent())));

  await debug.workspace('Debug');
  await debug.pick(6, 5);
  await expect(debug.event(/^Ray \d.*path SE/)).toBeVisible();
  await expect(debug.event(/^Light LDSE/).first()).toBeVisible();

  await debug.tab('Survey');
  await debug.tab('Light paths');
  await filter('L.*DD.*E');
  await expect(async () =>
    expect(Math.max(...(await debug.picture()).pixels.filter((_, i) => i % 4 < 3))).toBe(0),
  ).toPass();
  await variant.selectOption('pathTraced');
  // The grey floor, at the foot of the red wall.
  await expect(async () => {
    const [red, green] = (await debug.picture()).at(1, 7);
    expect(red).toBeGreaterThan(1.2 * green);
  }).toPass();

  await page.getByRole('button', { name: 'All light', exact: true }).click();
  await variant.selectOption('furnace');
  await debug.tab('Pixel');
  await debug.pick(8, 7);
  await expect(app.fact('Mean of')).toHaveText('16 samples');
  await expect.poll(async () => Math.max(...(await linear()).map((value) => Math.abs(value - 1)))).toBeLessThan(0.01);
});

test('an engineer inspects shadow rays, and survives an endless loop', async ({ launch }) => {
  const scene = exampleScene('shadow-miss');
  copyExamples('.', 'shadow_common.wgsl', 'shared_miss.wgsl', 'shadow_miss.wgsl');
  const variants = { own: scene.variants['shadow-miss'] };
  const debug = await start(launch, write('shadows.scene.json', { ...scene, variants, params: { lights: 1 } }));
  const { app, page } = debug;

  await test.step('a lit pixel runs miss 1, and a shadowed one no stage at all', async () => {
    await debug.workspace('Debug');
    await debug.pick(2, 34);
    await debug.event('Miss shadowMiss').click();
    await expect(page.getByRole('row', { name: 'lit bool changed false true' })).toBeVisible();
    await expect(app.fact('Table')).toContainText('miss index 1');
    await expect(debug.hints).toBeHidden();

    await debug.pick(38, 27);
    await expect(debug.event(/^Ray 2 hits .*shadow ray.*accept first hit, skip closest hit/)).toBeVisible();
    expect((await debug.eventNames()).at(-1)).toMatch(/^Ray 2 hits/);
    await debug.tab('Pixel');
    const [recorded] = numbersIn(await debug.radiance.textContent());
    await expect.poll(async () => Number(await app.fact('Red').textContent())).toBeCloseTo(recorded, 3);
  });

  await test.step('an endless loop is stopped and named, and undoing it brings the picture back', async () => {
    const before = await debug.picture();
    await debug.workspace('Pipeline');
    await page
      .getByRole('navigation', { name: 'Shader files' })
      .getByRole('button', { name: 'shadow_miss.wgsl' })
      .click();
    await app.editor.click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(
      editedText('shadow_miss.wgsl', ['payload.lit = true;', 'while rayTMin() < 1 { payload.lit = !payload.lit; }']),
    );
    const problems = page.getByRole('list', { name: 'Problems' });
    await expect(problems).toContainText(/shadowMiss.* ran out of its budget.*shadow_miss\.wgsl:13/);
    await page.keyboard.press('ControlOrMeta+z');
    await expect(problems).toBeHidden();
    await expect(async () => expect(pixelChanges(before, await debug.picture())).toEqual([])).toPass();
  });
});
