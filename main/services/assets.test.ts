import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { temporaryFolder } from './home.ts';
import { spellings } from './named-files.ts';
import { Recovery } from './recovery.ts';
import { testHost } from './testing/host.ts';

const folder = temporaryFolder('rayscope-assets-test-');
let root = '';
beforeEach(() => {
  root = mkdtempSync(join(folder, 'case-'));
});

const at = (name) => join(root, name);

function write(name, contents = name) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), typeof contents === 'string' ? contents : JSON.stringify(contents));
  return at(name);
}

const filesIn = (name) =>
  readdirSync(at(name), { recursive: true })
    .filter((file) => /\.\w+$/.test(file))
    .sort();

async function hostNaming(...names) {
  const host = testHost({ root, input: write('shot/a.scene.json', { names }) });
  await host.read(await host.firstFile());
  return host;
}

test('an OBJ leads to its materials and their maps, as exporters name them', async () => {
  write('models/Old Chair.obj', '\uFEFF# chair\r\nmtllib ..\\shared\\wood work.mtl\r\n');
  write('shared/wood work.mtl', 'map_Kd -s 2 2 1 ..\\maps\\Oak Grain.TGA\r\nbump C:\\Users\\me\\bump.png\r\n');
  const granted = ['shared/wood work.mtl', 'maps/Oak Grain.TGA', 'shared/bump.png', 'models/Old Chair.mtl'];
  for (const name of [...granted.slice(1), 'maps/other.png', 'models/keys.json']) write(name);
  const host = await hostNaming('../models/Old Chair.obj');
  for (const name of ['models/Old Chair.obj', ...granted]) expect(await host.read(at(name))).not.toHaveLength(0);
  for (const name of ['maps/other.png', 'models/keys.json'])
    await expect(host.read(at(name))).rejects.toThrow('names it');
});

test.each([
  '//host/share/a.png',
  '\\\\host\\share\\a.png',
  '/\\host/a.png',
  '%5C%5Chost%5Cshare%5Ca.png',
  '%2F%2Fhost/a.png',
  'file:////host/share/a.png',
  '\\\\?\\UNC\\host\\a.png',
  '\\??\\UNC\\host\\a.png',
])('%s is not granted as a share on the network', (name) => {
  expect(spellings(name).filter((path) => /^[\\/]([\\/]|\?\?)/.test(path))).toEqual([]);
});

test('collecting copies a model with what it names, keeps names that clash apart, and takes nothing else', async () => {
  const uris = ['car.bin', '../maps/Paint%20%231.PNG', 'gone.png', '../diary.txt', '../.keys/wallet.dat'];
  write('library/car/car.gltf', { images: uris.map((uri) => ({ uri })), extras: 'photo.png' });
  for (const name of ['car/car.bin', 'car/photo.png', 'maps/paint #1.png', 'diary.txt', '.keys/wallet.dat']) {
    write(`library/${name}`);
  }
  const assets = [
    at('library/car/car.gltf'),
    write('a/sky.hdr'),
    write('b/SKY.hdr'),
    write('shot/own.png'),
    at('lost.glb'),
  ];
  const host = await hostNaming(...assets);
  const scene = await host.firstFile();
  expect(await host.keepAssets(scene, assets, 'ours')).toEqual(assets);

  const kept = await host.keepAssets(scene, [...assets, write('unnamed.png')], 'outside');
  expect(kept.map((path) => relative(at('shot'), path))).toEqual([
    'a-files/car/car.gltf',
    'a-files/sky.hdr',
    'a-files/SKY-2/SKY.hdr',
    'own.png',
    '../lost.glb',
    '../unnamed.png',
  ]);
  const copies = ['SKY-2/SKY.hdr', 'car/car.bin', 'car/car.gltf', 'maps/paint #1.png', 'sky.hdr'];
  expect(filesIn('shot/a-files')).toEqual(copies);
  expect(readFileSync(kept[2], 'utf8')).toBe('b/SKY.hdr');
  await host.keepAssets(scene, assets, 'outside');
  expect(filesIn('shot/a-files')).toEqual(copies);
});

test('a buffer that git-annex keeps is read through its link', async () => {
  const host = await hostNaming('mesh.bin');
  symlinkSync(write('.git/annex/objects/ab/SHA256E.bin', 'mesh'), at('shot/mesh.bin'));
  expect(Buffer.from(await host.read(at('shot/mesh.bin'))).toString()).toBe('mesh');
});

test('a link that came with a scene leads no copy and no picture elsewhere', async () => {
  const host = await hostNaming(write('sky.hdr'));
  symlinkSync(dirname(write('elsewhere/notes.txt')), at('shot/a-files'), 'junction');
  await expect(host.keepAssets(await host.firstFile(), [at('sky.hdr')], 'outside')).rejects.toThrow('a link leads');

  const bytes = Uint8Array.of(1);
  await expect(host.writeOutput(at('shot'), 'a.png', bytes)).rejects.toThrow('not chosen');
  const frames = await host.pickFolder(at('shot'));
  symlinkSync(at('elsewhere/notes.txt'), at('shot/linked.png'));
  await expect(host.writeOutput(frames, 'linked.png', bytes)).rejects.toThrow('it is a link');
  await expect(host.writeOutput(frames, 'run.sh', bytes)).rejects.toThrow('not a PNG');
  await host.writeOutput(frames, 'a.0001.exr', bytes);
  expect(await host.listOutputs(frames)).toEqual(['a.0001.exr', 'linked.png']);
  expect([filesIn('elsewhere'), readFileSync(at('elsewhere/notes.txt'), 'utf8')]).toEqual([
    ['notes.txt'],
    'elsewhere/notes.txt',
  ]);
});

test('a dropped model outlives its host while an autosave names it, and is then saved beside the scene', async () => {
  const first = await hostNaming();
  const [drop, id, path] = [randomUUID(), randomUUID(), await first.firstFile()];
  await first.storeDropped(drop, 'tree.bin', Buffer.from('leaves'));
  const model = await first.storeDropped(drop, 'tree.gltf', Buffer.from('{ "buffers": [{ "uri": "tree.bin" }] }'));
  const document = JSON.stringify({ model: relative(dirname(path), model) });
  await first.autosave(id, { path, document, sources: {}, edited: { document: true, sources: [] } });
  const endHost = () => new Recovery(at('.home')).removeUnusedDrops();
  endHost();

  const second = testHost({ root });
  await expect(second.read(model)).rejects.toThrow('names it');
  expect(await second.readAutosave(id)).toMatchObject({ path, document });
  const [copy] = await second.keepAssets(path, [model], 'ours');
  expect(await second.read(copy)).toEqual(await second.read(model));
  expect(filesIn('shot/a-files')).toEqual(['tree.bin', 'tree.gltf']);
  await second.discardAutosave(id);
  endHost();
  expect(existsSync(model)).toBe(false);
});

test('an asset counts as changed when it is rewritten or appears', async () => {
  const paths = [write('shot/a.png'), at('shot/late.png'), write('shot/same.png')];
  const host = await hostNaming(...paths);
  await Promise.allSettled(paths.map((path) => host.read(path)));
  expect(await host.changedSinceRead(paths)).toEqual([]);
  for (const name of ['shot/a.png', 'shot/LATE.png']) write(name, 'new');
  expect(await host.changedSinceRead(paths)).toEqual(paths.slice(0, 2));
  expect(await host.changedSinceRead(paths)).toEqual([]);
});

test('damaged files in the home folder read as the defaults', async () => {
  for (const name of ['settings', 'recent', 'gpu', `autosaves/${randomUUID()}`]) write(`.home/${name}.json`, '{ "cut');
  const host = testHost({ root });
  expect([await host.readSettings(), await host.listRecent(), await host.listAutosaves()]).toEqual([{}, [], []]);
  expect(await host.gpuStatus()).toMatchObject({ chosen: 'automatic' });
  write('.home/settings.json', '\uFEFF{ "theme": "light" }\r\n');
  await host.writeSettings({ sampleLimit: 4 });
  expect(await host.readSettings()).toEqual({ theme: 'light', sampleLimit: 4 });
});
