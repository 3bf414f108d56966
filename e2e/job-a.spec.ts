import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { PlaneGeometry } from 'three';
import { GltfBuilder } from '../engine/formats/testing/gltf.ts';
import { ROOT, test } from './testing/app.ts';
import { choose, number, outliner, row, scrub, selectedRows, setNumber, unfold } from './testing/authoring.ts';
import { hue, write } from './testing/scenes.ts';

const png = (base64) => Buffer.from(base64, 'base64');
/** Two green pixels, the first with no alpha. */
const LEAF_PNG = png(
  'iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAD0lEQVR4nGNgOMHAAMT/AQjYApB7lvNzAAAAAElFTkSuQmCC',
);
const GREY_PNG = png(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGNoaGj4DwAFhAKAjM1mJgAAAABJRU5ErkJggg==',
);

/** A level green leaf, 2 m wide and 1 m up, in centimetres with Z up. Its left half has no alpha. */
function plant() {
  const { attributes, index } = new PlaneGeometry(200, 200, 32, 32).translate(0, 0, 100);
  const model = new GltfBuilder(attributes.position.array);
  model.primitive.attributes.TEXCOORD_0 = model.accessor(attributes.uv.array, 'VEC2');
  Object.assign(model.primitive, { indices: model.accessor(index.array, 'SCALAR'), material: 0 });
  const stem = { ...model.primitive, indices: model.accessor(index.array.slice(0, 3).fill(0), 'SCALAR'), material: 1 };
  model.json.meshes[0].primitives.push(stem);
  const NEAREST = 9728;
  return model
    .with({
      extensionsUsed: ['KHR_materials_unlit', 'ACME_wind'],
      images: [{ bufferView: model.view(LEAF_PNG), mimeType: 'image/png' }, { uri: 'veins.png' }],
      samplers: [{ magFilter: NEAREST }],
      textures: [{ source: 0, sampler: 0 }, { source: 1 }],
      materials: [
        {
          name: 'leaves',
          doubleSided: true,
          pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
          extensions: { KHR_materials_unlit: {} },
        },
        { name: 'stem', pbrMetallicRoughness: { baseColorTexture: { index: 1 } } },
      ],
    })
    .glb();
}

/** Black, but for a patch 45° above +X. A value is its first three bytes times 2 to the last less 136. */
function sunsetHdr() {
  const [width, height] = [32, 16];
  const isPatch = (i) => [15, 16].includes(i % width) && [3, 4].includes(Math.floor(i / width));
  const pixels = Array.from({ length: width * height }, (_, i) => (isPatch(i) ? [160, 160, 160, 134] : [0, 0, 0, 0]));
  return Buffer.concat([
    Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`),
    Buffer.from(pixels.flat()),
  ]);
}

const PIN = { width: 96, height: 64, samples: 1, seed: 1 };
const VIEW_HEIGHT = 6;

/** Where a point is in the shot, which looks down at 45° without perspective: in its heights from its centre. */
const inShot = ([x, y, z]) => [x / VIEW_HEIGHT, (Math.SQRT1_2 * (z - y)) / VIEW_HEIGHT];

const LEAF = { left: [-0.5, 1, 0], right: [0.5, 1, 0] };
const MIRRORED = { left: [-0.5, -1, 0], right: [0.5, -1, 0] };
const floorAt = (x) => [x, 0, 0.5];
const BEYOND_THE_FLOOR = [-4, 0, -3.5];

/** What the exported picture shows around each point: a hue, or for grey whether it is lit. */
async function looksAt(app, points) {
  const { width, height, at } = await app.decode(await app.exportPng());
  return points.map(inShot).map(([u, v]) => {
    const patch = [-1, 0, 1].flatMap((dx) =>
      [-1, 0, 1].map((dy) => at(width / 2 + u * height + dx, height / 2 + v * height + dy)),
    );
    const mean = [0, 1, 2].map((channel) => patch.reduce((sum, pixel) => sum + pixel[channel], 0) / patch.length);
    const [brightest, second] = mean.toSorted((a, b) => b - a);
    return brightest - second > 70 ? hue(mean) : mean[0] > 40 ? 'lit' : 'dark';
  });
}

async function onScreen(app, point) {
  const { x, y, width, height } = await app.viewport.boundingBox();
  const scale = Math.min(height, (width * PIN.height) / PIN.width);
  const [u, v] = inShot(point);
  return { x: x + width / 2 + u * scale, y: y + height / 2 + v * scale };
}

/** The count of kernels that the worker has asked for since this was first called. */
async function kernelsCompiled({ page }) {
  const counts = page.workers().map((worker) =>
    worker.evaluate(() => {
      if (self.kernels === undefined && self.GPUDevice) {
        const { createComputePipelineAsync: create } = GPUDevice.prototype;
        self.kernels = 0;
        GPUDevice.prototype.createComputePipelineAsync = function (descriptor) {
          self.kernels++;
          return create.call(this, descriptor);
        };
      }
      return self.kernels ?? 0;
    }),
  );
  return (await Promise.all(counts)).reduce((sum, count) => sum + count);
}

test('an artist builds, lights and shades a shot', async ({ launch }) => {
  test.slow();
  const app = await launch({ input: join(ROOT, 'scenes/templates/studio.scene.json') });
  const { page } = app;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const toggle = (name) => page.getByRole('switch', { name, exact: true }).click();
  const expectLooks = async (points, ...looks) => expect(await looksAt(app, points)).toEqual(looks);
  const drop = (...files) => app.dropAt({ x: 400, y: 200 }, ...files);
  const foldMaterial = () => page.getByRole('button', { name: 'Material', exact: true, expanded: true }).click();
  async function chooseForMaterial(name, label) {
    await unfold(app, 'Material');
    await choose(app, name, label);
    await foldMaterial();
  }
  async function clickAt(point) {
    const { x, y } = await onScreen(app, point);
    await app.viewport.press('Escape');
    await page.mouse.click(x, y);
  }

  await test.step('1: a new scene is lit, and shows no code', async () => {
    await expect(row(app, 'Floor')).toBeVisible();
    await expect(page.getByRole('combobox', { name: 'Environment light' })).toHaveValue('sky');
    await expect(page.getByRole('region', { name: 'No light' })).toBeHidden();
    await expect(app.editor).toBeHidden();
    // Each new kind of material would have a kernel compiled for its swatch.
    await row(app, 'Floor').click();
    await foldMaterial();
  });

  await test.step('2: a bad or cancelled model changes nothing; a good one is framed, with what it lacks', async () => {
    const glb = plant();
    await drop(write('cut.glb', glb.subarray(0, -300)));
    await expect(app.alert).toHaveText(/cut\.glb: [^\n]*(truncated|cut)/);

    // Clicked from inside the page as soon as it appears, so that a fast machine cannot finish first.
    await page.evaluate(() => {
      const observer = new MutationObserver(() => {
        const notice = document.querySelector('.notice.loading:has(progress)');
        if (!notice) return;
        observer.disconnect();
        window.cancelled = notice.textContent;
        notice.querySelector('button').click();
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });
    await drop(write('unwanted.glb', glb));
    expect(await (await page.waitForFunction(() => window.cancelled)).jsonValue()).toMatch(/^Adding unwanted\.glb/);

    await drop(write('plant.glb', glb));
    const added = page.getByRole('region', { name: 'Added model' });
    await expect(added).toContainText('200 × 200 × 0 m');
    await expect(added).toContainText('ACME_wind');
    await expect(added).toContainText('veins.png');
    await expect(outliner(app).getByRole('treeitem', { level: 1 })).toHaveText([/^Camera/, 'Floor', /^plant/]);
    await added.getByRole('combobox', { name: 'Units' }).selectOption('Centimetres');
    await added.getByRole('combobox', { name: 'Up axis' }).selectOption('Z up');
    await expect(added).toContainText('2 × 0 × 2 m');
    await expect(async () => {
      const { width, height, at } = await app.picture();
      expect([0.3, 0.7].map((share) => hue(at(share * width, height / 2)))).toEqual(['green', 'green']);
    }).toPass();
  });

  await test.step('the shot is set by its fields', async () => {
    await row(app, 'Camera').click();
    await button('Look Through It').click();
    await app.pin(PIN);
    await choose(app, 'Projection', 'Orthographic');
    for (const [name, value] of Object.entries({ 'View height': VIEW_HEIGHT, 'Eye X': 0, 'Eye Y': 6, 'Eye Z': 6 })) {
      await setNumber(app, name, value);
    }
    await button('Reset target').click();
    await row(app, 'Floor').click();
    await unfold(app, 'Shape');
    await setNumber(app, 'Radius', '350 cm');
  });

  await test.step('4: shadows follow an HDRI as it turns, and a sun; the background is apart', async () => {
    const sides = [floorAt(-1.5), floorAt(1.5)];
    await drop(write('sunset.hdr', sunsetHdr()));
    await expect(button('sunset.hdr')).toBeVisible();
    await expectLooks(sides, 'dark', 'lit');

    const rotation = number(app, 'Environment rotation');
    await scrub(app, rotation, -100, () => page.keyboard.press('Escape'));
    await expect(rotation).toHaveValue('0');
    await scrub(app, rotation, -360, () => expect(rotation).toHaveValue('-180'));
    await expectLooks(sides, 'lit', 'dark');
    await page.keyboard.press('ControlOrMeta+z');
    await expect(rotation).toHaveValue('0');
    await expect(button('Undo Light with sunset.hdr')).toBeEnabled();

    await choose(app, 'Background', 'A colour');
    await page.getByRole('textbox', { name: 'Background colour in sRGB' }).fill('#0000ff');
    await page.keyboard.press('Enter');
    await expectLooks([...sides, BEYOND_THE_FLOOR], 'dark', 'lit', 'blue');

    await setNumber(app, 'Strength', 0);
    await page.getByRole('region', { name: 'No light' }).getByRole('button', { name: 'Add a Sun' }).click();
    await expect(number(app, 'Intensity')).toHaveAttribute('aria-valuetext', '3 lux');
    await setNumber(app, 'Azimuth', -90);
    await expectLooks(sides, 'lit', 'dark');
  });

  await test.step('7: cut-out leaves have holes for the camera, for shadows and for a click', async () => {
    const points = [LEAF.left, LEAF.right, floorAt(0.5), floorAt(1.5)];
    await expectLooks(points, 'green', 'green', 'dark', 'dark');
    await clickAt(LEAF.left);
    await expect(selectedRows(app)).toHaveAccessibleName('plant');
    await chooseForMaterial('Alpha', 'Cut-out');
    await expectLooks(points, 'lit', 'green', 'lit', 'dark');
    await clickAt(LEAF.left);
    await expect(selectedRows(app)).toHaveText('Floor');
  });

  await test.step('9: hidden from the camera, it keeps its shadow, and the other way round', async () => {
    await row(app, 'plant').click();
    await unfold(app, 'Visibility');
    await toggle('Seen by camera');
    await expectLooks([[0.5, 1, -0.7], floorAt(1.5)], 'lit', 'dark');
    await toggle('Seen by camera');
    await toggle('Casts shadows');
    await expectLooks([LEAF.right, floorAt(1.5)], 'green', 'lit');
  });

  await test.step('8: brass mirrors the holes, and only the first use of glass compiles', async () => {
    const swatch = page.getByRole('img', { name: 'Material preview' });
    await row(app, 'Floor').click();
    await unfold(app, 'Material');
    await choose(app, 'Material', 'Brass');
    await expect(number(app, 'Metallic')).toHaveValue('1');
    await expect(swatch).toHaveAttribute('aria-busy', 'false');
    const before = await kernelsCompiled(app);
    await setNumber(app, 'Roughness', 0);
    await expectLooks([MIRRORED.left, MIRRORED.right], 'dark', 'green');
    expect(await kernelsCompiled(app)).toBe(before);
    await foldMaterial();

    await row(app, 'plant').click();
    await toggle('In reflections');
    await expectLooks([LEAF.right, MIRRORED.right], 'green', 'dark');
    await app.command('undo');

    await row(app, 'Floor').click();
    await chooseForMaterial('Material', 'Glass');
    await unfold(app, 'Glass');
    await setNumber(app, 'Index of refraction', 1);
    await expectLooks([MIRRORED.right], 'dark');
    const withGlass = await kernelsCompiled(app);
    expect(withGlass).toBeGreaterThan(before);
    await setNumber(app, 'Index of refraction', 50);
    await expectLooks([MIRRORED.right], 'green');
    expect(await kernelsCompiled(app)).toBe(withGlass);
    for (let step = 0; step < 3; step++) await page.keyboard.press('ControlOrMeta+z');
  });

  await test.step('6: 200 instances share their triangles, and one is picked and moved', async () => {
    await row(app, 'plant').click();
    await app.command('arrange');
    await choose(app, 'Pattern', 'Line');
    await setNumber(app, 'Count', 200);
    await app.answer('Make Instances');
    await expect(app.statusBar).toContainText(/Tree: 409,\d{3} triangles, 0\.\d+ MiB/);
    await clickAt([3, 1, 0]);
    await expect(selectedRows(app)).toHaveAccessibleName('plant 2');
    await setNumber(app, 'Position Y', 1.5);
    await expectLooks([LEAF.right, [3, 1, 0], [3, 2.5, 0]], 'green', 'dark', 'green');
  });

  await test.step('11: a wide lens, focused close, blurs the leaf', async () => {
    await row(app, 'Camera').click();
    await choose(app, 'Projection', 'Perspective');
    await setNumber(app, 'Focal length', 36);
    await expect(number(app, 'Field of view')).toHaveValue('36.87');
    await expectLooks([LEAF.right], 'green');
    await toggle('Depth of field');
    await setNumber(app, 'F-stop', 0.05);
    await setNumber(app, 'Focus distance', 0.5);
    expect(await looksAt(app, [LEAF.right])).not.toEqual(['green']);
  });

  await test.step('8: dropped maps are colour or data by their names, and all of it is saved', async () => {
    await row(app, 'Floor').click();
    await app.dropAt(
      await onScreen(app, [0, 0, 2]),
      write('tiles_color.png', GREY_PNG),
      write('tiles_rough.png', GREY_PNG),
    );
    await unfold(app, 'Material');
    await expect(page.locator('.property.map')).toHaveText(['Map, sRGBtiles_color.png', 'Map, Lineartiles_rough.png']);

    const path = test.info().outputPath('shot.scene.json');
    await app.saveTo(path);
    await expect(page).toHaveTitle('shot.scene.json – Rayscope');
    const { objects, environment, materials, cameras } = JSON.parse(readFileSync(path, 'utf8'));
    expect(objects.plant).toMatchObject({ scale: 0.01, materials: { leaves: { alphaMode: 'mask' } } });
    expect(environment.background).toEqual([0, 0, 1]);
    expect(cameras.Camera).toMatchObject({ fStop: 0.05, focusDistance: 0.5 });
    expect(readFileSync(join(path, '..', materials.Brass.roughnessTexture))).toEqual(GREY_PNG);
  });
});
