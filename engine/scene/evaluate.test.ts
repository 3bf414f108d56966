import { describe, expect, test } from 'vitest';
import { setField } from './document/edit.ts';
import { SceneEvaluator } from './evaluate.ts';
import {
  evaluate,
  modelOf,
  rounded,
  sceneOf,
  seededRandom,
  TRIANGLE,
  transformPoint,
  triangleNode,
} from './testing/scenes.ts';

describe('objects', () => {
  test('a point is scaled, turned about X, Y and Z, moved, and then handed to the parent', () => {
    const objects = {
      child: { shape: 'box', parent: 'group', scale: [1, 2, 1], rotation: [90, 90, 90], position: [0, 0, 5] },
      group: { scale: 10, position: [4e6 + 0.001, 0, 0] },
    };
    // (0, 2, 0) turns to (0, 0, 2), (2, 0, 0) and (0, 2, 0).
    const { transform } = evaluate({ objects }).scene.instances[0];
    expect(rounded(transformPoint(transform, [0, 1, 0]))).toEqual([4e6 + 0.001, 20, 50]);
  });

  test('a chain of 20,000 parents, children first, is followed', () => {
    const link = (_, index) => [
      `n${index}`,
      { parent: `n${index + 1}`, position: [1, 0, 0], ...(!index && { shape: 'box' }) },
    ];
    const objects = { ...Object.fromEntries(Array.from({ length: 20_000 }, link)), n20000: {} };
    expect(evaluate({ objects }).scene.instances[0].transform[12]).toBe(20_000);
  });

  test('objects with one model share its meshes and materials, under keys of their own', () => {
    const m = modelOf([{ translation: [0, 1, 0] }, triangleNode({ parent: 0, name: 'leaf' })]);
    const { scene, triangles, bounds } = evaluate(
      { objects: { a: { model: 'm' }, b: { model: 'm', scale: 2, id: 77 } } },
      {},
      { m },
    );
    const [a, b] = scene.instances;
    expect(a.mesh).toBe(b.mesh);
    expect(a.key).not.toBe(b.key);
    expect([a.name, a.id, b.name, b.id, triangles]).toEqual(['a/leaf', 0, 'b/leaf', 77, 2]);
    expect(scene.materials).toEqual(m.materials);
    expect(bounds).toEqual({ min: [0, 1, 0], max: [2, 4, 0] });
  });

  test('bounds leave out unused and inactive vertices', () => {
    const positions = new Float32Array([...TRIANGLE.positions, Number.NaN, 50, 0, 99, 99, 99]);
    const m = modelOf([
      triangleNode({
        mesh: { geometries: [{ ...TRIANGLE, positions, indices: new Uint32Array([0, 1, 2, 0, 1, 3]) }] },
      }),
    ]);
    expect(evaluate({ objects: { a: { model: 'm' } } }, {}, { m }).bounds).toEqual({ min: [0, 0, 0], max: [1, 1, 0] });
  });

  test('too many nodes are refused before any is placed', () => {
    const m = modelOf(Array(10_000).fill({}));
    const objects = Object.fromEntries(Array.from({ length: 10_000 }, (_, index) => [`o${index}`, { model: 'm' }]));
    expect(() => evaluate({ objects }, {}, { m })).toThrow('the limit is 2,000,000');
  });
});

describe('materials and lights', () => {
  test("a model's materials are changed or replaced by name, and the model is left alone", () => {
    const materials = [{ name: 'Paint', baseColor: [0, 0, 0, 0.5], ior: 2 }, { name: 'Trim' }, { name: 'Rest' }];
    const m = modelOf(
      [0, 1, 2].map((index) => triangleNode({ materials: [index] })),
      { materials },
    );
    const car = {
      model: 'm',
      material: 'grey',
      materials: { Paint: { baseColor: [1, 0, 0] }, Trim: 'gold', Tyre: {} },
    };
    const { scene, warnings } = evaluate(
      { materials: { gold: { metallic: 1 }, grey: {} }, objects: { car } },
      {},
      { m },
    );
    expect(scene.instances.map(({ subMeshes }) => scene.materials[subMeshes[0].material])).toMatchObject([
      { name: 'Paint', baseColor: [1, 0, 0, 0.5], ior: 2 },
      { name: 'gold', metallic: 1 },
      { name: 'grey' },
    ]);
    expect(m.materials[0].baseColor).toEqual([0, 0, 0, 0.5]);
    expect(warnings[0]).toContain('has no material "Tyre". The materials are "Paint", "Trim" and "Rest"');
  });

  test('an alpha below 1 blends unless the material says otherwise', () => {
    const modeOf = (a) =>
      evaluate({ materials: { a }, objects: { a: { shape: 'box', material: 'a' } } }).scene.materials[0].alphaMode;
    const baseColor = [1, 1, 1, 0.5];
    expect([{}, { baseColor }, { baseColor, alphaMode: 'mask' }].map(modeOf)).toEqual(['opaque', 'blend', 'mask']);
  });

  test('lights get unit directions and radians', () => {
    const lights = {
      sun: { type: 'directional', direction: [0, -3, 4], angle: 90 },
      spot: { type: 'spot', position: [1, 2, 3], direction: [0, -2, 0], innerCone: 30 },
    };
    const [sun, spot] = evaluate({ lights }).scene.lights;
    expect(rounded([...sun.direction, sun.angle, spot.innerCone, spot.outerCone])).toEqual(
      rounded([0, -0.6, 0.8, Math.PI / 2, Math.PI / 6, Math.PI / 4]),
    );
  });

  test('one colour is a constant environment, and the view wins over the document', () => {
    const white = { zenith: [1, 1, 1], horizon: [1, 1, 1], ground: [1, 1, 1] };
    expect(evaluate({ environment: [1, 1, 1] }).scene.environment).toEqual(white);
    const { scene } = evaluate(
      { environment: [0, 0, 0], params: { a: 1, b: 1 } },
      { environment: white, params: { b: 2 } },
    );
    expect([scene.environment, scene.params]).toEqual([white, { a: 1, b: 2 }]);
  });
});

test('clay is one opaque, two-sided grey on bare triangles, without roulette', () => {
  const sections = {
    materials: { leaf: { alphaMode: 'mask', emission: [5, 5, 5] } },
    objects: { a: { shape: 'cone', material: 'leaf', instanceFlags: ['forceNonOpaque'] }, b: { shape: 'cone' } },
  };
  const { materials, instances, params } = evaluate(sections, { clay: true }).scene;
  expect(materials).toMatchObject([
    { baseColor: [0.7, 0.7, 0.7, 1], emission: [0, 0, 0], alphaMode: 'opaque', doubleSided: true },
  ]);
  for (const instance of instances)
    expect(instance).toMatchObject({ flags: 1, subMeshes: [{ material: 0, flags: 1 }] });
  expect(Object.keys(instances[0].mesh.geometries[0])).toEqual(['kind', 'positions', 'indices']);
  expect(instances[0].mesh).toBe(instances[1].mesh);
  expect(params).toEqual({ roulette: false });
  expect(evaluate({ pipeline: { files: ['mine.wgsl'] } }, { clay: true }).scene.params).toEqual({});
});

describe('identity', () => {
  const sections = {
    cameras: { main: { eye: [0, 0, 9] } },
    lights: { lamp: { type: 'point', position: [0, 5, 0] } },
    materials: { red: { baseColor: [1, 0, 0] }, blue: { baseColor: [0, 0, 1] } },
    objects: {
      ground: { shape: 'plane', material: 'red' },
      rotor: { shape: 'box', material: 'blue', animation: { spin: [0, 90, 0] } },
    },
    pipeline: { data: { weights: { value: [1, 2] } } },
    variants: {
      plain: { objects: { ground: { scale: 4 } }, pipeline: { sampleBudget: 99 } },
      deep: { objects: { ground: { scale: 4 } }, pipeline: { sampleBudget: 99 }, params: { bounces: 30 } },
    },
  };

  function change(view, path, value) {
    const open = sceneOf(sections);
    const evaluator = new SceneEvaluator();
    const before = evaluator.evaluate(open, { clay: view.clay }).scene;
    const document = path ? setField(open.document, path.split('.'), value).document : open.document;
    const after = evaluator.evaluate({ ...open, document }, view).scene;
    return { before, after, changed: Object.keys(after).filter((part) => after[part] !== before[part]) };
  }

  test.each([
    [{}, []],
    [{ camera: { eye: [1, 2, 3] } }, ['camera']],
    [{ camera: { eye: [1, 2, 3] }, clay: true }, ['camera']],
    [{ aspect: 3 }, []],
    [{ params: { bounces: 1 } }, ['params']],
    [{ variant: 'deep' }, ['params']],
    [{ time: 1 }, ['instances', 'time']],
  ])('the view %j changes only %j', (view, parts) => expect(change(view).changed).toEqual(parts));

  test.each([
    ['title', 'New', []],
    ['cameras.main.fov', 20, ['camera']],
    ['lights.lamp.intensity', 3, ['lights']],
    ['materials.red.roughness', 0, ['materials']],
    ['materials.red.alphaMode', 'mask', ['instances', 'materials']],
    ['objects.ground.position', [0, 1, 0], ['instances']],
    ['pipeline.data.weights.value', [3, 4], ['data']],
    ['pipeline.maxRecursionDepth', 4, ['pipeline']],
    ['pipeline.callable', ['f'], ['table']],
  ])('editing %s to %j changes only %j', (path, value, parts) =>
    expect(change({}, path, value).changed).toEqual(parts),
  );

  test.each([[{ time: 1 }], [{}, 'objects.rotor.position', [1, 0, 0]]])('a move replaces one transform', (...edit) => {
    const { before, after } = change(...edit);
    expect(after.instances[0]).toBe(before.instances[0]);
    const fields = Object.keys(after.instances[1]);
    expect(fields.filter((field) => after.instances[1][field] !== before.instances[1][field])).toEqual(['transform']);
  });

  test.each([1, 2, 3])('after random edits and views, a kept evaluator agrees with a new one (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const place = () => [random() * 8, 0, 0];
    const edits = [
      () => [
        ['objects', pick(['a', 'b', 'c'])],
        pick([undefined, { shape: 'box', material: 'red', position: place() }]),
      ],
      () => [['objects', 'd'], pick([undefined, { shape: 'plane', parent: 'rotor', position: place() }])],
      () => [['objects', pick(['ground', 'rotor']), 'position'], place()],
      () => [['objects', 'arm'], pick([undefined, { shape: 'box', parent: 'ground', position: place() }])],
      () => [['materials', 'red', 'alphaMode'], pick(['opaque', 'mask', 'blend'])],
      () => [['materials', 'blue', 'record'], pick([undefined, 1, 2])],
      () => [['culling', 'sphere'], pick([undefined, { radius: 4 }, { center: place(), radius: 3 }])],
      () => [['culling', 'subMeshFlags'], pick([undefined, { transparent: [] }])],
    ];
    const open = sceneOf(sections);
    const evaluator = new SceneEvaluator();
    let view = {};
    for (let step = 0; step < 150; step++) {
      if (random() < 0.5) open.document = setField(open.document, ...pick(edits)()).document;
      else
        view = { ...view, ...pick([{ time: random() * 4 }, { camera: { eye: place() } }, { clay: random() < 0.3 }]) };
      expect(evaluator.evaluate(open, view)).toEqual(new SceneEvaluator().evaluate(open, view));
    }
  });
});

describe('maps', () => {
  const image = { width: 1, height: 1, pixels: new Uint8Array(4) };
  const normalTexture = { image, colorSpace: 'linear' };
  const m = modelOf([triangleNode()], { materials: [{ name: 'Paint', normalTexture, roughness: 0.2 }] });

  function materialOf(sections) {
    const open = sceneOf(sections, { m });
    return new SceneEvaluator().evaluate({ ...open, assets: { ...open.assets, images: new Map([['a', image]]) } }).scene
      .materials[0];
  }

  test('colour maps are sRGB and data maps linear, and each shows as it is', () => {
    const sheenColorTexture = { file: 'a', uvSet: 1, rotation: 90, scale: [2, 3] };
    const materials = { a: { roughnessTexture: 'a', sheenColorTexture, metallicTexture: 'a', metallic: 0.5 } };
    expect(materialOf({ materials, objects: { a: { shape: 'box', material: 'a' } } })).toMatchObject({
      roughness: 1,
      metallic: 0.5,
      sheenColor: [1, 1, 1],
      roughnessTexture: { image, colorSpace: 'linear' },
      sheenColorTexture: {
        colorSpace: 'srgb',
        uvSet: 1,
        transform: { offset: [0, 0], rotation: Math.PI / 2, scale: [2, 3] },
      },
    });
  });

  test("an override keeps a model's maps, unless it says false", () => {
    const overridden = (Paint) => materialOf({ objects: { a: { model: 'm', materials: { Paint } } } });
    expect(overridden({ clearcoat: 1 })).toMatchObject({ normalTexture, clearcoat: 1, roughness: 0.2 });
    expect(overridden({ normalTexture: false })).not.toHaveProperty('normalTexture');
  });
});

test('a rectangle has its height along `up`, whatever way it faces', () => {
  const panel = { type: 'rectangle', position: [0, 0, 0], size: [2, 3] };
  const lights = {
    wall: { ...panel, direction: [0, 0, -5] },
    ceiling: { ...panel, direction: [0, -1, 0] },
    turned: { ...panel, direction: [0, -1, 0], up: [1, 1, 0] },
    off: { ...panel, direction: [1, 0, 0], hidden: true },
  };
  expect(evaluate({ lights }).scene.lights.map(({ sides }) => rounded(sides.flat().map(Math.abs), 3))).toEqual([
    [2, 0, 0, 0, 3, 0],
    [2, 0, 0, 0, 0, 3],
    [0, 0, 2, 3, 0, 0],
  ]);
});

test('parameters follow their keyframes, between the document and the view', () => {
  const keys = (from, to) => [
    { time: 1, value: from },
    { time: 5, value: to },
  ];
  const paramAnimation = {
    tint: { keyframes: keys([0, 4], [4, 0]) },
    steps: { keyframes: keys(0, 3), whole: true },
    mode: { keyframes: keys('a', 'b') },
    pinned: { keyframes: keys(0, 1) },
  };
  const { scene, duration } = evaluate(
    { params: { steps: 9, still: 1 }, paramAnimation },
    { time: 2, params: { pinned: 7 } },
  );
  expect([scene.params, duration]).toEqual([{ tint: [1, 3], steps: 1, mode: 'a', pinned: 7, still: 1 }, 5]);
});
