import { expect } from '@playwright/test';
import { test } from './testing/app.ts';
import { hue, write } from './testing/scenes.ts';
import { Viewer } from './testing/viewing.ts';

const CAMERA = { eye: [0, 0, 8], target: [0, 0, 0], fov: 40 };
const LANTERN = [-1.2, -1, 0];
/** Two pixels: a clear one, then a green one. */
const LEAF_PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAD0lEQVR4nGNgAAKNExr/AQRQAhgaMbiaAAAAAElFTkSuQmCC';
const WALL_Z = -1;
const copyAt = (i) => [0.7 + 0.12 * (i % 20), -0.7 - 0.12 * Math.floor(i / 20), 0];

function courtyard() {
  write('leaf.png', Buffer.from(LEAF_PNG, 'base64'));
  // A dim sky: red for half of the way round, and blue for the rest.
  const row = [0, 0, 0, 0, 1, 1, 1, 1].flatMap((isBlue) => (isBlue ? [0, 0, 200, 124] : [200, 0, 0, 124]));
  write(
    'sky.hdr',
    Buffer.concat([Buffer.from('#?RADIANCE\n\n-Y 4 +X 8\n'), ...[0, 1, 2, 3].map(() => Buffer.from(row))]),
  );
  const slab = (size, position, more) => ({ shape: { type: 'box', size }, position, ...more });
  const copies = Array.from({ length: 200 }, (_, i) => [`plant ${i}`, slab(0.1, copyAt(i))]);
  return write('courtyard.scene.json', {
    version: 1,
    cameras: { shot: CAMERA },
    environment: { image: 'sky.hdr' },
    lights: {
      sun: { type: 'directional', direction: [-0.5, 0, -1], intensity: 3 },
      lamp: { type: 'point', position: [-2, 1, 0], intensity: 0 },
    },
    params: { bounces: 1 },
    materials: {
      brass: { baseColor: [0.1, 0.6, 0.1] },
      leaf: { baseColorTexture: { file: 'leaf.png', filter: 'nearest' }, alphaMode: 'mask' },
    },
    objects: {
      lantern: slab(0.5, LANTERN, { material: 'brass' }),
      wall: slab([3.4, 1.6, 0.2], [-1.4, -1, WALL_Z - 0.1]),
      leaves: { shape: { type: 'plane', size: 1 }, position: [1.5, 0.8, 0], rotation: [90, 0, 0], material: 'leaf' },
      trunk: slab([1.6, 1.4, 0.2], [1.7, 0.9, -1]),
      pane: slab([0.3, 0.3, 0.05], [...copyAt(190).slice(0, 2), 0.1], { locked: true }),
      ...Object.fromEntries(copies),
    },
  });
}

const isOrange = ([red, green, blue]) => red > 240 && Math.abs(green - 143) < 20 && blue < 60;
const hasOrange = ({ pixels }) => pixels.some((_, i) => i % 4 === 0 && isOrange(pixels.subarray(i, i + 3)));

test('job A in the viewport: place, pick, light, focus, explain and look around', async ({ launch }) => {
  const path = courtyard();
  const app = await launch({ input: path });
  const { page } = app;
  page.setDefaultTimeout(45_000);
  const viewer = new Viewer(app, path, CAMERA);
  const { keyboard, mouse } = viewer;
  const readout = page.locator('.overlay-readout');
  const undo = page.getByRole('button', { name: /^Undo/ });
  const objects = async () => (await viewer.document()).objects;
  /** Waits until the gizmo stands at a point. */
  const gizmoAt = (point, handle = 'Move freely') =>
    expect(async () => {
      const [found, wanted] = [await viewer.centreOf(handle), await viewer.onPage(point)];
      expect(Math.hypot(found[0] - wanted[0], found[1] - wanted[1])).toBeLessThan(1.5);
    }).toPass();
  await app.finish('courtyard.scene.json');
  const metre = (await viewer.inPicture([1, 0, 0]))[0] - (await viewer.inPicture([0, 0, 0]))[0];

  await test.step('5: the lantern is placed with the gizmo', async () => {
    await viewer.click(LANTERN);
    await gizmoAt(LANTERN);
    await expect(page.getByRole('treeitem', { selected: true })).toContainText('lantern');
    await expect.poll(async () => hasOrange(await viewer.screen())).toBe(true);
    expect(hasOrange(await app.decode(await app.exportPng()))).toBe(false);

    await viewer.drag(await viewer.centreOf('Move along X'), [metre, 0], { meanwhile: () => keyboard.press('Escape') });
    await expect(undo).toBeDisabled();

    await viewer.choose('Snapping steps', '0.5 m');
    await viewer.drag(await viewer.centreOf('Move along X'), [-0.4 * metre, 9], { keys: ['Control'] });
    expect((await objects()).lantern.position).toEqual([-1.5, -1, 0]);
    await gizmoAt([-1.5, -1, 0]);
    await expect(page.getByRole('tabpanel', { name: 'Properties' }).getByLabel('Position X')).toHaveValue(/^-1\.5/);
    await keyboard.press('ControlOrMeta+z');
    await expect(undo).toBeDisabled();
    await gizmoAt(LANTERN);
  });

  await test.step('6 and 7: copies, holes and locks', async () => {
    await viewer.click([1.25, 0.8, 0]);
    await gizmoAt([1.7, 0.9, -1]);
    await keyboard.press('Escape');
    await expect(viewer.handle('Move freely')).toBeHidden();
    await viewer.click([1.75, 0.8, 0]);
    await gizmoAt([1.5, 0.8, 0]);
    await viewer.click(copyAt(190));
    await gizmoAt(copyAt(190));

    await keyboard.press('q');
    await viewer.click(copyAt(0));
    await viewer.click(copyAt(2), 'Shift');
    await keyboard.press('w');
    await gizmoAt(copyAt(1));
    await viewer.drag(await viewer.centreOf('Move along Y'), [0, -0.25 * metre], { keys: ['Control'] });
    const moved = await objects();
    expect([0, 1, 2].map((i) => moved[`plant ${i}`].position[1])).toEqual([-0.5, -0.7, -0.5]);

    await keyboard.press('Escape');
    await viewer.drag(await viewer.onPage([0.5, 0.1, 0]), [2 * metre, -1.3 * metre]);
    await gizmoAt([1.6, 0.85, -0.5]);
    await keyboard.press('Escape');
  });

  await test.step('4: shadows follow the sun, and the sky follows a drag', async () => {
    const [x, y] = await viewer.centreOf('sun');
    const { x: left, width } = await app.viewport.boundingBox();
    await viewer.drag([x, y], [2 * (left + width / 2 - x), 0]);
    const { direction } = (await viewer.document()).lights.sun;
    expect(direction[0] / direction[2]).toBeCloseTo(-0.5, 1);
    await keyboard.press('Escape');
    const [shaded, lit] = await Promise.all([0.55, -0.55].map((dx) => viewer.inPicture([LANTERN[0] + dx, -1, WALL_Z])));
    const sky = await viewer.inPicture([-1.5, 1.8, 0]);
    const before = hue((await app.picture()).at(...sky));
    await viewer.drag([x, y - 60], [-width / 2, 0], { button: 'right', keys: ['Shift', 'Control'] });
    expect(Math.abs((await viewer.document()).environment.rotation)).toBe(180);
    await expect(async () => {
      const picture = await app.picture();
      expect(picture.at(...shaded)[1]).toBeLessThan(20);
      expect(picture.at(...lit)[1]).toBeGreaterThan(150);
      expect([before, hue(picture.at(...sky))].sort()).toEqual(['blue', 'red']);
    }).toPass();

    await viewer.drag(await viewer.centreOf('lamp'), [metre, 0], { keys: ['Control'] });
    expect((await viewer.document()).lights.lamp.position).toEqual([-1, 1, 0]);
    await keyboard.press('Escape');
  });

  await test.step('10: a pixel is explained', async () => {
    await viewer.tool('Explain this pixel');
    await viewer.click(LANTERN);
    await expect(page.getByRole('region', { name: 'Explanation' })).toContainText(/lantern.*brass.*sun/);
    await viewer.click([LANTERN[0] + 0.55, -1, WALL_Z]);
    await expect(page.getByRole('region', { name: 'Explanation' })).toContainText(/wall.*shadow of.*lantern.*sun/);
    await keyboard.press('Escape');
  });

  await test.step('depth is shown, with the value under the pointer', async () => {
    await viewer.choose('Layers and overlays', 'Depth');
    await mouse.move(...(await viewer.onPage(LANTERN)));
    await expect(readout).toContainText('Depth 7.750 m');
    await viewer.choose('Layers and overlays', 'Picture');
  });

  await test.step('3: orbit, pan, fly and frame leave the shot alone', async () => {
    const start = await viewer.onPage([-1, 1.6, 0]);
    await viewer.click(LANTERN);
    await gizmoAt(LANTERN);
    await viewer.drag(start, [0.5 * metre, 0], { button: 'middle' });
    await gizmoAt([LANTERN[0] + 0.5, -1, 0]);
    const meanwhile = () => expect(app.statusBar).not.toContainText('Done');
    await viewer.drag(start, [30, 20], { keys: ['Alt'], meanwhile });
    await keyboard.press('f');
    await gizmoAt([0, 0, 0]);

    await keyboard.press('c');
    await mouse.dblclick(...(await viewer.onPage(LANTERN)));
    await expect(readout).toContainText('orbits about this point');
    await gizmoAt(LANTERN);
    const [before] = await viewer.centreOf('Move freely');
    const isPassed = async () => (await viewer.centreOf('Move freely'))[0] > before + 5;
    await viewer.drag(start, [0, 0], {
      button: 'right',
      meanwhile: () => viewer.holding(['a'], () => expect.poll(isPassed).toBe(true)),
    });

    await page.getByRole('button', { name: 'Front view' }).click();
    await expect(page.getByRole('button', { name: 'Cameras and views' })).toHaveText('Front, orthographic');
    // Two fingers on a trackpad orbit, which ends an axis view.
    await mouse.move(...start);
    await mouse.wheel(30, 5);
    await expect(page.getByRole('button', { name: 'Cameras and views' })).toHaveText('Working view');
    await page.getByRole('button', { name: 'Top view' }).click();
    await expect(page.getByRole('button', { name: 'Cameras and views' })).toHaveText('Top, orthographic');
    await viewer.choose('Cameras and views', 'Bookmark this view…');
    await app.answer('Save');
    expect((await viewer.document()).cameras).toEqual({ shot: CAMERA });
  });

  await test.step('11: a camera is saved, recalled and focused', async () => {
    await viewer.choose('Cameras and views', 'New camera from this view…');
    await app.answer('Save');
    await viewer.choose('Cameras and views', 'Look through shot');
    await gizmoAt(LANTERN);
    await viewer.choose('Cameras and views', 'View 1');
    await expect(page.getByRole('button', { name: 'Cameras and views' })).toHaveText('Top, orthographic');
    await keyboard.press('c');

    await viewer.tool('Click to focus');
    await viewer.click(LANTERN);
    await expect(readout).toContainText('Focused at 7.75 m');
    const { cameras, bookmarks } = await viewer.document();
    expect(cameras.shot).toEqual({ ...CAMERA, focusDistance: 7.75, fStop: 2.8 });
    expect(cameras['Camera 2']).toEqual(bookmarks['View 1']);
    await keyboard.press('Escape');
  });

  await test.step("Blender's keys", async () => {
    await viewer.choose('Layers and overlays', 'Blender keymap');
    await gizmoAt(LANTERN);
    for (const key of [
      'g',
      'y',
      '2',
      'Enter',
      'r',
      'z',
      '9',
      '0',
      'Enter',
      's',
      '3',
      'Enter',
      'g',
      'x',
      '5',
      'Escape',
    ]) {
      await keyboard.press(key);
    }
    expect((await objects()).lantern).toMatchObject({ position: [-1.2, 1, 0], rotation: [0, 0, 90], scale: [3, 3, 3] });
  });
});
