import { describe, expect, test } from 'vitest';
import { setField } from './document/edit.ts';
import { SceneEvaluator } from './evaluate.ts';
import { localTransform, matrixOf } from './evaluation/transform.ts';
import { parseKey } from './keys.ts';
import { RayKind } from './scene.ts';
import { evaluate, modelOf, rounded, sceneOf, seededRandom, transformPoint, triangleNode } from './testing/scenes.ts';

const models = {
  m: {
    ...modelOf(
      [
        { name: 'axle', translation: [0, 1, 0] },
        triangleNode({ name: 'wheel', parent: 0, variantMaterials: [[2]] }),
        triangleNode({ name: 'wheel', parent: 0, translation: [2, 0, 0], materials: [1] }),
        { name: 'lamp', light: { type: 'point', color: [1, 1, 1], intensity: 1 } },
      ],
      { materials: [{ name: 'Rubber' }, { name: 'Steel' }, { name: 'Mud' }] },
    ),
    materialVariants: ['rally'],
  },
};
const sections = {
  cameras: { main: { eye: [0, 0, 5] } },
  lights: { 'a:b': { type: 'spot', position: [1, 2, 3], direction: [1, 0, 0], locked: true } },
  materials: { red: { baseColor: [1, 0, 0] } },
  objects: {
    crate: { parent: 'car', shape: 'box', material: 'red' },
    ground: { shape: 'plane' },
    car: { model: 'm', position: [10, 0, 0], scale: 2 },
  },
};

/** Evaluates the scene, then each edit in turn. */
function edited(...edits) {
  const open = sceneOf(sections, models);
  const evaluator = new SceneEvaluator();
  const before = evaluator.evaluate(open);
  const rows = before.outline.rows();
  for (const [path, value] of edits) open.document = setField(open.document, path, value).document;
  return { before, rows, after: evaluator.evaluate(open) };
}

describe('the outline', () => {
  test('lists everything depth first, and leads to the instances and back', () => {
    const { outline, scene } = evaluate(sections, {}, models);
    expect(outline.rows().map(({ depth, name, kind, childCount }) => `${depth} ${name} ${kind} ${childCount}`)).toEqual(
      [
        '0 main camera 0',
        '0 a:b light 0',
        '0 ground mesh 0',
        '0 car model 3',
        '1 axle group 2',
        '2 wheel mesh 0',
        '2 wheel mesh 0',
        '1 lamp light 0',
        '1 crate mesh 0',
      ],
    );
    expect(scene.instances.map(({ key }) => outline.row(key).instance)).toEqual([0, 1, 2, 3]);
    expect(outline.instancesOf(':car')).toEqual([2, 3, 0]);
    expect(outline.children(':car')).toEqual(['0:car', '3:car', ':crate']);
    expect(parseKey(outline.children()[1])).toEqual({ section: 'lights', name: 'a:b' });
    expect([':gone', '9:car', 'light:constructor'].map((key) => outline.item(key))).toEqual(Array(3).fill(undefined));
  });

  test('says where a thing is, and where it and its materials are edited', () => {
    const { outline } = evaluate(sections, {}, models);
    const wheel = outline.item('2:car');
    expect(wheel).toMatchObject({
      path: ['objects', 'car', 'nodes', 'wheel#2'],
      transform: { position: [2, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] },
      bounds: { min: [14, 2, 0], max: [16, 4, 0] },
      materials: [{ name: 'Steel', path: ['objects', 'car', 'materials', 'Steel'] }],
    });
    expect(transformPoint(wheel.parentMatrix, [0, 0, 0])).toEqual([10, 2, 0]);
    expect(outline.item(':crate').materials).toMatchObject([
      { path: ['materials', 'red'], assignPath: ['objects', 'crate', 'material'], values: { baseColor: [1, 0, 0, 1] } },
    ]);
    expect(outline.item(':car').materials.map(({ name }) => name)).toEqual(['Rubber', 'Steel']);
    const light = outline.item('light:a:b');
    expect([light.isLocked, rounded(transformPoint(light.worldMatrix, [0, 0, -1]))]).toEqual([true, [2, 2, 3]]);
  });

  test('keeps its rows while things move', () => {
    const { rows, after } = edited(
      [
        ['objects', 'car', 'position'],
        [0, 1, 0],
      ],
      [['lights', 'a:b', 'intensity'], 2],
    );
    expect(after.outline.rows()).toBe(rows);
    const locked = edited([['objects', 'car', 'locked'], true]).after.outline.rows();
    expect(locked.at(-1)).toMatchObject({ name: 'crate', locked: false, isLocked: true });
  });

  test('a world matrix turns back into the transform that made it', () => {
    const random = seededRandom(5);
    const vector = (low, high) => [0, 1, 2].map(() => low + (high - low) * random());
    for (let round = 0; round < 100; round++) {
      const parent = { position: vector(-9, 9), rotation: vector(-180, 180), scale: vector(1, 3) };
      const own = { position: vector(-9, 9), rotation: vector(-720, 720), scale: vector(1, 3) };
      const [{ transform }] = evaluate({ objects: { parent, a: { ...own, parent: 'parent', shape: 'box' } } }).scene
        .instances;
      const found = localTransform(matrixOf(parent), transform, own.rotation.map(Math.round));
      for (const field of Object.keys(own)) expect(rounded(found[field], 3)).toEqual(rounded(own[field], 3));
    }
  });
});

describe('edits', () => {
  const kept = ({ before, after }) =>
    after.scene.instances.filter((instance) => before.scene.instances.includes(instance)).map(({ key }) => key);

  test('hiding drops all under it and its lights, and leaves the rest as it was', () => {
    const change = edited([['objects', 'car', 'hidden'], true]);
    expect(kept(change)).toEqual([':ground']);
    expect(change.after.excluded.map(({ instance }) => instance)).toEqual([0, 2, 3]);
    expect(change.after.scene.lights.map(({ name }) => name)).toEqual(['a:b']);
    expect(change.after.scene.instances[2].transform).toBe(change.before.scene.instances[2].transform);
  });

  test('visibility adds up down the tree, and lets any-hit stages see the sub-meshes', () => {
    const { instances } = edited(
      [['objects', 'car', 'visibility'], { camera: false }],
      [['objects', 'car', 'nodes', 'wheel', 'visibility'], { shadow: false, camera: true }],
    ).after.scene;
    const { camera, shadow } = RayKind;
    expect(instances.map(({ hiddenFrom }) => hiddenFrom)).toEqual([camera, undefined, camera | shadow, camera]);
    expect(instances.map(({ subMeshes }) => subMeshes[0].flags)).toEqual([0, 1, 0, 0]);
  });

  test("a node's override replaces only the parts that it gives", () => {
    const change = edited([['objects', 'car', 'nodes', 'wheel#2', 'scale'], 3]);
    expect(kept(change)).toEqual([':crate', ':ground', '1:car']);
    expect(transformPoint(change.after.scene.instances[3].transform, [1, 0, 0])).toEqual([20, 2, 0]);
  });

  test.each([
    ['materialVariant', 'rally', ['Mud', 'Steel']],
    ['nodes', { axle: { material: 'red' } }, ['red', 'red']],
  ])('%s chooses materials', (field, value, names) => {
    const { instances, materials } = edited([['objects', 'car', field], value]).after.scene;
    expect(instances.slice(2).map(({ subMeshes }) => materials[subMeshes[0].material].name)).toEqual(names);
  });

  test('a copy of one node stands where its object does, shares its mesh, and disturbs nothing', () => {
    const change = edited([['objects', 'spare'], { model: 'm', node: 'wheel#2', position: [0, 0, 7] }]);
    const { instances } = change.after.scene;
    expect(kept(change)).toHaveLength(4);
    expect([instances.length, transformPoint(instances[4].transform, [0, 0, 0])]).toEqual([5, [0, 0, 7]]);
    expect(instances[4].mesh).toBe(instances[3].mesh);
  });

  test('deleting an object leaves the others their meshes and transforms', () => {
    const { before, after } = edited([['objects', 'crate'], undefined]);
    after.scene.instances.forEach(({ mesh, transform }, index) => {
      expect(mesh).toBe(before.scene.instances[index + 1].mesh);
      expect(transform).toBe(before.scene.instances[index + 1].transform);
    });
  });

  test('names that the model lacks are warned of', () => {
    const car = { model: 'm', materialVariant: 'city', nodes: { roof: {} } };
    expect(evaluate({ objects: { car, part: { model: 'm', node: 'door' } } }, {}, models).warnings).toEqual(
      ['node "roof"', 'material variant "city"', 'node "door"'].map((text) => expect.stringContaining(text)),
    );
  });
});
