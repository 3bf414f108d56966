import { describe, expect, test } from 'vitest';
import { encodePng } from '../formats/encode-image.ts';
import { GltfBuilder } from '../formats/testing/gltf.ts';
import { bareModelScene } from './bare-model.ts';
import { setField } from './document/edit.ts';
import { checkDocument } from './document/read.ts';
import { SceneEvaluator } from './evaluate.ts';
import { loadAssets } from './load-assets.ts';
import { openScene } from './open.ts';
import { memoryFiles, modelOf, rounded, triangleNode } from './testing/scenes.ts';

const glb = new GltfBuilder().glb();
const evaluated = (open, view) => new SceneEvaluator().evaluate(open, view).scene;

describe('a bare model', () => {
  test('becomes a valid document with the path tracer and a sky', async () => {
    const open = await openScene('/art/My Car.GLB', memoryFiles({ '/art/My Car.GLB': glb }));
    expect(open.document).toEqual({
      version: 1,
      title: 'My Car',
      objects: { 'My Car': { model: 'My Car.GLB' } },
    });
    checkDocument(open.document);
    expect(Math.min(...evaluated(open).environment.zenith)).toBeGreaterThan(0.5);
  });

  const lamp = (type, intensity, node = {}) => ({
    translation: [0.5, 0.5, 2],
    light: { type, intensity, color: [1, 1, 1], innerCone: 0, outerCone: 0.2, angle: 0 },
    ...node,
  });

  test.each([
    ['a sun', lamp('directional', Math.PI), false],
    ['a candle 2 m away', lamp('point', 1), false],
    ['a spot on one corner', lamp('spot', 10, { translation: [0.1, 0.1, 0.5] }), false],
    ['a light that is off', lamp('directional', 0), true],
    ['a candle 200 m away', lamp('point', 1, { translation: [0, 0, 200] }), true],
    ['a headlamp that points away', lamp('spot', 1000, { translation: [0.5, 0.5, -0.1] }), true],
  ])('with %s', (_, light, hasSky) => {
    const open = bareModelScene('a.glb', modelOf([triangleNode(), light]));
    expect(evaluated(open).environment.zenith[0] > 0).toBe(hasSky);
    expect(open.warnings).toHaveLength(hasSky ? 1 : 0);
  });
});

describe('a scene file', () => {
  const scene = {
    version: 1,
    materials: { leaf: { baseColorTexture: { file: 'maps/leaf.png', wrap: 'clamp' } } },
    objects: { a: { model: '..\\models\\a.glb', material: 'leaf' }, b: { model: '../models/./a.glb' } },
    pipeline: { files: ['.\\main.wgsl'], data: { raw: { file: 'raw.bin' }, table: { file: 'table.JSON' } } },
    variants: {
      plain: {},
      boxes: {
        objects: { c: { boxes: 'boxes.bin' }, d: { boxes: 'boxes.json' } },
        pipeline: { files: ['other.wgsl'] },
      },
    },
  };
  const files = async (changes = {}) =>
    memoryFiles({
      '/art/shot/a.scene.json': `\uFEFF${JSON.stringify(scene, null, 2).replaceAll('\n', '\r\n')}`,
      '/art/models/a.glb': glb,
      '/art/shot/maps/leaf.png': await encodePng({ width: 1, height: 1, pixels: new Uint8Array([1, 2, 3, 4]) }),
      '/art/shot/main.wgsl': '\uFEFFconst a = 1;\r\n',
      '/art/shot/other.wgsl': 'const b = 2;\n',
      '/art/shot/raw.bin': new Uint32Array([7]),
      '/art/shot/table.JSON': [{ x: 1 }],
      '/art/shot/boxes.bin': new Uint8Array([
        0,
        ...new Uint8Array(new Float32Array([0, 0, 0, 1, 2, 3]).buffer),
      ]).subarray(1),
      '/art/shot/boxes.json': [[0, 0, 0, 1, 2, 3]],
      ...changes,
    });
  const open = async (changes, options) => openScene('/art/shot/a.scene.json', await files(changes), options);

  test('brings the files of every variant, each read once', async () => {
    const read = await files();
    const opened = await openScene('/art/shot/a.scene.json', read);
    expect(new Set(read.reads).size).toBe(read.reads.length);
    const { instances, materials, pipeline, data } = evaluated(opened);
    expect(instances[0].mesh).toBe(instances[1].mesh);
    expect(materials[0]).toMatchObject({
      baseColor: [1, 1, 1, 1],
      baseColorTexture: { colorSpace: 'srgb', wrap: ['clamp', 'clamp'] },
    });
    expect([...materials[0].baseColorTexture.image.pixels]).toEqual([1, 2, 3, 4]);
    expect(pipeline.files).toEqual(['main.wgsl']);
    expect(pipeline.sources).toEqual({ 'main.wgsl': 'const a = 1;\n', 'other.wgsl': 'const b = 2;\n' });
    expect(data).toEqual({ raw: { bytes: new Uint8Array([7, 0, 0, 0]) }, table: { value: [{ x: 1 }] } });
    for (const { mesh } of evaluated(opened, { variant: 'boxes' }).instances.slice(2)) {
      expect([...mesh.geometries[0].boxes]).toEqual([0, 0, 0, 1, 2, 3]);
    }
  });

  test('can skip its textures', async () => {
    const opened = await open({ '/art/shot/maps/leaf.png': undefined }, { textures: false });
    expect(evaluated(opened).materials[0].baseColorTexture).toBeUndefined();
  });

  test.each([
    [
      { '/art/models/a.glb': undefined },
      'a.scene.json:13:7: objects.a.model cannot be loaded: /art/models/a.glb: no such file.',
    ],
    [{ '/art/shot/other.wgsl': undefined }, 'other.wgsl: no such file'],
    [{ '/art/shot/boxes.bin': new Uint8Array(25) }, '25 bytes are not a whole number of boxes'],
    [{ '/art/shot/boxes.json': '[\n[1, 2, 3]]' }, 'boxes.json:2:1: [0] must hold at least 6 values, not 3'],
    [{ '/art/shot/table.JSON': '[1 2]' }, 'table.JSON:1:4: A comma is missing'],
  ])('names the asset that is at fault (%#)', (changes, message) => expect(open(changes)).rejects.toThrow(message));

  test('after an edit, only what is new is loaded', async () => {
    const { document, path, assets } = await open();
    const read = memoryFiles({ '/art/shot/new.bin': new Uint8Array(4) });
    const edited = setField(document, ['pipeline', 'data', 'raw', 'file'], 'new.bin').document;
    const next = await loadAssets(edited, path, read, {}, assets);
    expect(Object.keys(next).filter((kind) => next[kind] !== assets[kind])).toEqual(['data']);
  });
});

describe('a borrowed pipeline', () => {
  const lesson = {
    version: 1,
    cameras: { main: { eye: [0, 1, 1], target: [0, 1, 0], fov: 90 } },
    environment: [9, 9, 9],
    lights: { lamp: { type: 'point', position: [0, 3, 0], intensity: 8 } },
    materials: { unused: { baseColorTexture: 'absent.png' } },
    objects: { ground: { shape: { type: 'plane', size: 1000 } } },
    pipeline: { files: ['lesson.wgsl'], hitGroups: { lit: { closestHit: 'lit' } }, data: { d: { file: 'd.bin' } } },
    params: { mode: 0 },
    culling: { instanceTests: { all: { mask: 4 } } },
    variants: {
      first: {},
      second: { params: { mode: 1 }, lights: { lamp: { intensity: 16 } }, objects: { ground: { scale: 2 } } },
    },
  };
  const borrow = (input, own = {}) => {
    const read = memoryFiles({
      '/lessons/a.scene.json': lesson,
      '/lessons/lesson.wgsl': 'const a = 1;',
      '/lessons/d.bin': new Uint8Array(4),
      '/art/a.glb': new GltfBuilder([0, 0, 0, 12, 0, 0, 0, 16, 0]).glb(),
      '/art/a.scene.json': { version: 1, ...own },
    });
    return openScene(input, read, { pipeline: '/lessons/a.scene.json' });
  };

  test('brings stages, data, parameters, culling and variants, and nothing of its own set', async () => {
    const open = await borrow('/art/a.glb');
    checkDocument(open.document);
    const scene = evaluated(open, { variant: 'second' });
    expect(scene.pipeline).toMatchObject({
      files: ['../lessons/lesson.wgsl'],
      sources: { '../lessons/lesson.wgsl': 'const a = 1;' },
    });
    expect(scene).toMatchObject({
      params: { mode: 1 },
      instances: [{ mask: 4 }],
      data: { d: { bytes: { length: 4 } } },
    });
    expect(scene.camera.target).toEqual([6, 8, 0]);
    expect(scene.environment.zenith).not.toEqual([9, 9, 9]);
  });

  test('fits its lights from what its camera sees to the model', async () => {
    // The lamp is two radii above a subject of radius 1. The model's radius is 10.
    const open = await borrow('/art/a.glb');
    const [first, second] = ['first', 'second'].map((variant) => evaluated(open, { variant }).lights[0]);
    expect(rounded([...first.position, first.intensity])).toEqual([6, 28, 0, 800]);
    expect(rounded([...second.position, second.intensity])).toEqual([6, 28, 0, 1600]);
  });

  test("keeps the input's own lights and default variant, but not what was meant for its table", async () => {
    const open = await borrow('/art/a.scene.json', {
      lights: { sun: { type: 'directional', direction: [0, -1, 0] } },
      materials: { a: { record: 5 } },
      objects: { a: { shape: 'box', material: 'a', tableOffset: 9 } },
      params: { bounces: 3 },
      variants: { big: { objects: { a: { scale: 3 } } } },
    });
    const { lights, instances, table, params } = evaluated(open, { variant: 'second' });
    expect(lights).toMatchObject([{ type: 'directional' }]);
    expect([instances[0].transform[0], instances[0].tableOffset, table.hit, params]).toEqual([
      3,
      0,
      [{ shader: 'lit' }],
      { mode: 1 },
    ]);
  });
});
