import { expect, test } from 'vitest';
import { changeView, useStore } from '../app/store.ts';
import { readNumber } from '../controls/number-text.ts';
import { matchingRows, openRows, treeOf } from '../outliner/tree.ts';
import { beginGesture, redo, undo } from '../project/history.ts';
import { arrange } from './arrange.ts';
import { duplicate, parcelOf, paste } from './clip.ts';
import { editFields, editScene, setItemFields } from './edit-scene.ts';
import { setFlag } from './flags.ts';
import { mapNamedBy } from './maps.ts';
import { setMaterialFields } from './materials.ts';
import { select } from './selection.ts';
import { deleteItems, group, renameItem, reparent } from './structure.ts';
import { openWorkbench } from './testing/workbench.ts';

const OBJECTS = {
  table: { shape: 'box', position: [1, 2, 3], rotation: [10, 50, -20], scale: 2 },
  cup: { shape: 'cone', parent: 'table', position: [0, 1, 0], material: 'china' },
  shelf: { position: [-4, 0, 1], rotation: [0, 90, 30], scale: -0.5 },
  garden: { model: 'garden.glb', parent: 'shelf', nodes: { 'leaf#2': { position: [3, 0, 0] } } },
  twig: { model: 'twig.glb' },
};
const YARD = {
  cameras: { main: { eye: [0, 0, 9] } },
  lights: { sun: { type: 'directional', direction: [0, -1, 0] } },
  materials: { china: { roughness: 0.1 } },
  objects: OBJECTS,
};

const near = (matrix) => matrix.map((value) => expect.closeTo(value, 6));
const worldOf = async ({ worker }, key) => (await worker.items([key]))[0].worldMatrix;
const moveCup = (x) => setItemFields('Move', [{ path: ['objects', 'cup'], fields: { position: [x, 0, 0] } }]);

test('a gesture is one step, and a cancelled one leaves even redo as it was', async () => {
  const bench = await openWorkbench(YARD);
  const drag = beginGesture('Drag');
  for (const x of [1, 2, 3]) drag.update(() => moveCup(x));
  drag.end();
  undo();
  expect(bench.document()).toBe(bench.first);

  const cancelled = beginGesture('Other drag');
  cancelled.update(() => moveCup(9));
  cancelled.cancel();
  expect(bench.document()).toBe(bench.first);
  expect(useStore.getState().history).toEqual({ undo: undefined, redo: 'Drag' });
  redo();
  expect(bench.document().objects.cup.position).toEqual([3, 0, 0]);
});

test('an undo in the middle of a gesture ends it', async () => {
  const bench = await openWorkbench(YARD);
  moveCup(1);
  const drag = beginGesture('Drag');
  drag.update(() => moveCup(2));
  undo();
  drag.update(() => moveCup(3));
  drag.cancel();
  expect(bench.document().objects.cup.position).toEqual([1, 0, 0]);
});

test('a new parent leaves an object where it is, at each of its keys', async () => {
  const keyframes = [0, 2].map((time) => ({ time, position: [time, 1, 0], rotation: [0, 40 * time, 0] }));
  const bench = await openWorkbench({
    ...YARD,
    objects: { ...OBJECTS, cup: { ...OBJECTS.cup, animation: { keyframes } } },
  });
  async function path() {
    const matrices = [];
    for (const time of [0, 2]) {
      changeView({ time });
      matrices.push(await worldOf(bench, ':cup'));
    }
    return matrices;
  }
  const before = await path();
  const [cup, shelf] = await bench.worker.wholes([':cup', ':shelf']);
  editScene('Parent', (scene) => reparent(scene, [cup], shelf));
  expect(bench.document().objects.cup.parent).toBe('shelf');
  expect(await path()).toEqual(before.map(near));
});

test('grouping moves nothing, and what cannot be a parent or a name is refused', async () => {
  const bench = await openWorkbench(YARD);
  const [table, cup, garden, sun] = await bench.worker.wholes([':table', ':cup', ':garden', 'light:sun']);
  expect(() => reparent(bench.first, [table], cup)).toThrow('cannot be their parent');
  expect(() => reparent(bench.first, [table], sun)).toThrow('Only an object');
  expect(() => renameItem(bench.first, ':cup', 'table')).toThrow('is taken');
  editScene('Group', (scene) => group(scene, [cup, garden]));
  expect(useStore.getState().selection).toEqual([':group']);
  for (const { key, worldMatrix } of [cup, garden]) expect(await worldOf(bench, key)).toEqual(near(worldMatrix));
});

test('deleting takes the children, hides a part of a model, and undo selects it all again', async () => {
  const bench = await openWorkbench(YARD);
  select([':table', '1:garden', '0:twig']);
  const items = await bench.worker.wholes(useStore.getState().selection);
  editScene('Delete', (scene) => deleteItems(scene, items));
  expect(Object.keys(bench.document().objects)).toEqual(['shelf', 'garden']);
  expect(bench.document().objects.garden.nodes.plant).toEqual({ hidden: true });
  undo();
  expect(useStore.getState().selection).toEqual([':table', '1:garden', '0:twig']);
});

test('a duplicate of a part of a model is that branch alone, with its overrides', async () => {
  const bench = await openWorkbench(YARD);
  const { outline } = await bench.evaluate();
  const [plant, leaf] = ['plant#2', 'leaf#2'].map((name) =>
    outline
      .rows()
      .map(({ key }) => outline.item(key))
      .find(({ path }) => path[3] === name),
  );
  const sources = await bench.worker.wholes([plant.key]);
  editScene('Duplicate', (scene) => duplicate(scene, sources));
  const { scene, warnings } = await bench.evaluate();
  const copies = scene.instances.filter(({ key }) => key.endsWith(':plant'));
  expect(copies.map(({ transform }) => transform)).toEqual([near(plant.worldMatrix), near(leaf.worldMatrix)]);
  expect(warnings).toEqual([]);
});

test('pasted objects keep their places and their look in a scene with the same names', async () => {
  const from = await openWorkbench(YARD);
  const [cup] = await from.worker.wholes([':cup']);
  const parcel = parcelOf(from.first, [cup]);
  const to = await openWorkbench({
    materials: { china: { roughness: 0.9 } },
    objects: { cup: { shape: 'box' }, table: {} },
  });
  editScene('Paste', (scene) => paste(scene, parcel));
  const [pasted] = await to.worker.items(useStore.getState().selection);
  expect(pasted).toMatchObject({ name: 'cup 2', parent: undefined, worldMatrix: near(cup.worldMatrix) });
  expect(pasted.materials[0].values.roughness).toBe(0.1);
  expect(to.document().materials.china).toEqual({ roughness: 0.9 });
});

test.each(['scatter', 'grid', 'line', 'circle'])(
  'a %s of 200 shares one mesh and keeps its distance',
  async (pattern) => {
    const bench = await openWorkbench({ objects: { twig: { model: 'twig.glb', position: [5, 1, 0] } } });
    const sources = await bench.worker.wholes(['0:twig']);
    const plan = { pattern, count: 200, spacing: 2, turn: 180, sizeSpread: 0.2, seed: 1 };
    editScene('Arrange', (scene) => arrange(scene, sources, [5, 1, 0], plan));
    const { instances } = (await bench.evaluate()).scene;
    expect(instances).toHaveLength(200);
    expect(new Set(instances.map(({ mesh }) => mesh)).size).toBe(1);
    const spots = instances.map(({ transform }) => transform.slice(12, 15));
    const gaps = spots.map((a) =>
      Math.min(...spots.filter((b) => b !== a).map((b) => Math.hypot(a[0] - b[0], a[2] - b[2]))),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(pattern === 'scatter' ? 0.3 : 1.999);
    expect(Math.max(...gaps)).toBeLessThan(pattern === 'scatter' ? 4 : 2.001);
    expect(spots.map((spot) => spot[1])).toEqual(near(spots.map(() => 1)));
  },
);

test('isolating leaves only the selection and the lights', async () => {
  const bench = await openWorkbench(YARD);
  const others = await bench.worker.others(['1:garden']);
  editScene('Isolate', (scene) => setFlag(scene, others, 'hidden', true));
  const { scene } = await bench.evaluate();
  const seen = scene.instances.filter(({ subMeshes }) => !subMeshes[0].dropped);
  expect(seen.map(({ name }) => name)).toEqual(['garden/plant', 'garden/leaf']);
  expect(scene.lights).toHaveLength(1);
});

test('an imported material gets an override, and resetting leaves no trace', async () => {
  const bench = await openWorkbench(YARD);
  const [
    {
      materials: [green],
    },
    {
      materials: [plain],
    },
  ] = await bench.worker.items(['1:garden', ':table']);
  editScene('Tune', (scene) => setMaterialFields(scene, green, { roughness: 0.2 }));
  expect(bench.document().objects.garden.materials).toEqual({ green: { roughness: 0.2 } });
  editScene('Reset', (scene) => setMaterialFields(scene, green, { roughness: undefined }));
  expect(bench.document()).toEqual(bench.first);

  // The second edit comes before the worker has seen the first.
  for (const fields of [{ metallic: 1 }, { roughness: 0 }])
    editScene('Tune', (scene) => setMaterialFields(scene, plain, fields));
  expect(bench.document().materials).toEqual({ ...YARD.materials, table: { metallic: 1, roughness: 0 } });
});

test('an edit reaches only the variant in view', async () => {
  const bench = await openWorkbench({ ...YARD, variants: { day: {}, dusk: {} } });
  changeView({ variant: 'dusk' });
  editFields('Dim', [[['lights', 'sun', 'intensity'], 0.1]]);
  expect(bench.document()).toEqual({
    ...bench.first,
    variants: { day: {}, dusk: { lights: { sun: { intensity: 0.1 } } } },
  });
});

test('a scene is unlit only without lamps, a sky and glowing materials', async () => {
  const dark = { environment: [0, 0, 0], objects: { box: { shape: 'box', material: 'm' } }, materials: { m: {} } };
  const isUnlit = async (more) => (await openWorkbench({ ...dark, ...more })).worker.hasNoLight();
  expect(await isUnlit({ lights: { sun: { ...YARD.lights.sun, hidden: true } } })).toBe(true);
  for (const more of [{ lights: YARD.lights }, { environment: {} }, { materials: { m: { emission: [1, 0, 0] } } }]) {
    expect(await isUnlit(more)).toBe(false);
  }
});

test('the outliner lists open rows, and matches under their ancestors', async () => {
  const { worker } = await openWorkbench(YARD);
  const tree = treeOf(worker.tree().shape);
  const names = (rows) => rows.map((row) => tree.names[row]).join();
  expect(
    names(
      openRows(
        tree,
        new Map([
          [':garden', false],
          [':twig', false],
        ]),
      ),
    ),
  ).toBe('main,sun,table,cup,shelf,garden,twig');
  expect(names(matchingRows(tree, 'CUP'))).toBe('table,cup');
});

test.each([
  ['1,5', '', 1.5],
  [' −2e-1 ', '', -0.2],
  ['45°', '°', 45],
  ['30 cm', 'm', 0.3],
  ['0,125', '', 0.125],
  ['1,000', '', Number.NaN],
  ['30 cm', 'lux', Number.NaN],
  ['1 2', '', Number.NaN],
  ['Infinity', '', Number.NaN],
])('typing %j in a field of %j gives %d', (text, unit, value) => expect(readNumber(text, unit)).toBe(value));

test.each([
  ['metal_plate_rough_2k', 'roughnessTexture'],
  ['Bricks075_1K-PNG_NormalGL', 'normalTexture'],
  ['Lantern_Metallic', 'metallicTexture'],
  ['metal_plate', 'baseColorTexture'],
  ['rough_wood_diff', 'baseColorTexture'],
  ['constructor', 'baseColorTexture'],
])('the image %s is a %s', (name, map) => expect(mapNamedBy(name)).toBe(map));
