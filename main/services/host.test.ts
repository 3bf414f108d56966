import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { GltfBuilder } from '../../engine/formats/testing/gltf.ts';
import { temporaryFolder } from './home.ts';
import { answer } from './messages.ts';
import { testHost } from './testing/host.ts';

const folder = temporaryFolder('rayscope-host-test-');
let root = '';
beforeEach(() => {
  root = mkdtempSync(join(folder, 'case-'));
});

function write(name, contents = name) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

/** A host whose page has read a scene that names `names`. */
async function hostNaming(...names) {
  const host = testHost({ root, input: write('shot/a.scene.json', `\uFEFF${JSON.stringify({ names })}`) });
  await host.read(await host.firstFile());
  return { host, read: async (name) => Buffer.from(await host.read(join(root, name))).toString() };
}

describe('reading', () => {
  test('follows names from a scene to a model in a sibling folder, and on to its texture', async () => {
    write('models/car.glb', new GltfBuilder().with({ images: [{ uri: 'maps\\Red%20Paint.PNG' }] }).glb());
    write('models/maps/red paint.png', 'paint');
    const { read } = await hostNaming('../models/car.glb');
    await expect(read('models/maps/Red Paint.PNG')).rejects.toThrow('no opened file names it');
    await read('models/car.glb');
    expect(await read('models/maps/Red Paint.PNG')).toBe('paint');
  });

  test('grants the shaders that stages may import, and no others', async () => {
    for (const name of ['shot/main.wgsl', 'shot/lib/noise.wgsl', 'shot-2/other.wgsl']) write(name);
    const { read } = await hostNaming('main.wgsl');
    expect(await read('shot/lib/noise.wgsl')).toBe('shot/lib/noise.wgsl');
    await expect(read('shot-2/other.wgsl')).rejects.toThrow('no opened file names it');
    write('shot/main.wgsl', 'import super::super::common::sky::blue;');
    write('common/sky.wgsl', 'sky');
    await read('shot/main.wgsl');
    expect(await read('common/sky.wgsl')).toBe('sky');
  });

  test('refuses what is named but is no asset, by its name or behind a link', async () => {
    write('shot/boxes.json');
    write('.tool/config.json');
    symlinkSync(write('diary.txt'), join(root, 'shot/link.png'));
    const { read } = await hostNaming('../diary.txt', 'link.png', '../.tool/config.json', 'boxes.json', 'gone.png');
    expect(await read('shot/boxes.json')).toBe('shot/boxes.json');
    await expect(read('diary.txt')).rejects.toThrow('not a model, image, buffer or shader');
    await expect(read('shot/link.png')).rejects.toThrow('links to a file that is no asset');
    await expect(read('.tool/config.json')).rejects.toThrow('it is hidden');
    await expect(read('shot/gone.png')).rejects.toThrow('gone.png: no such file');
  });
});

test('the picker lists folders, then what can be opened, and grants nothing else', async () => {
  for (const name of ['b10.glb', 'b2.GLTF', 'a.scene.json', 'notes.txt', '.hidden.glb', 'z/inner.glb']) write(name);
  const host = testHost({ root });
  const { entries } = await host.listFolder(root);
  expect(entries.map(({ name }) => name)).toEqual(['z', 'a.scene.json', 'b2.GLTF', 'b10.glb']);
  await expect(host.pickFile(join(root, 'notes.txt'))).rejects.toThrow('not a scene');
  await expect(host.pickFile(join(root, 'typo.glb'))).rejects.toThrow('typo.glb: no such file');
  await host.pickFile(join(root, 'z/inner.glb'));
  expect((await host.listFolder('')).entries).toMatchObject([{ name: 'inner.glb' }]);
});

test('examples are listed by title, a broken one by its name', async () => {
  write('scenes/one.scene.json', '{ "title": "Zebra", "description": "Stripes." }');
  write('scenes/broken.scene.json', '{');
  write('scenes/one.wgsl');
  expect(await testHost({ root }).listExamples()).toMatchObject([
    { title: 'broken', description: '' },
    { title: 'Zebra', description: 'Stripes.' },
  ]);
});

test('a file is written where the dialog says, and nowhere when it is cancelled', async () => {
  const choices = [undefined, join(root, 'out.png'), join(root, 'no folder/out.png')];
  const host = testHost({ root, dialogs: { chooseToSave: async () => choices.shift() } });
  const save = () => host.saveFile('a.png', Uint8Array.of(1, 2));
  await save();
  expect(readdirSync(root)).toEqual([]);
  await save();
  expect([...readFileSync(join(root, 'out.png'))]).toEqual([1, 2]);
  await expect(save()).rejects.toThrow('out.png: no such file');
});

test.each([
  ['constructor', []],
  [7, []],
  ['read', 'text'],
  ['read', ['relative.glb']],
  ['firstFile', ['extra']],
  ['saveFile', ['../a.png', new Uint8Array()]],
  ['storeDropped', ['..', 'a.glb', new Uint8Array()]],
  ['storeDropped', [randomUUID(), 'a/../../b.glb', new Uint8Array()]],
  ['storeDropped', [randomUUID(), '..\\b.glb', new Uint8Array()]],
  ['storeDropped', [randomUUID(), 'a.glb', 'text']],
])('the bad message %j %j never reaches the host', async (method, args) => {
  expect(await answer({}, method, args)).toEqual({ error: expect.stringMatching(/^Bad message|no such method/) });
});
