import { describe, expect, test } from 'vitest';
import { InputError } from '../errors.ts';
import { GltfBuilder, geometryOf, loadFiles, TRIANGLE } from './testing/gltf.ts';

const plain = new GltfBuilder();

async function refusal(loading) {
  const error = await loading.catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/^\S+\.\w+: [^\n]+$/);
  return error.message;
}

describe('files as people save them', () => {
  test.each([
    ['a byte order mark', { 'a.gltf': Buffer.concat([Buffer.from('\ufeff\r\n'), plain.gltf()]) }],
    ['an upper-case extension', { 'A.GLB': plain.glb() }],
    ['a GLB named .gltf', { 'a.gltf': plain.glb() }],
    ['JSON padded with zeros', { 'a.glb': plain.glb('\0') }],
    ['an encoded name', { 'm/a.gltf': plain.gltf('my%20data.bin'), 'm/my data.bin': plain.binary }],
    ['a name that only looks encoded', { 'm/a.gltf': plain.gltf('a%20b.bin'), 'm/a%20b.bin': plain.binary }],
    ['a bare percent sign', { 'm/a.gltf': plain.gltf('100%.bin'), 'm/100%.bin': plain.binary }],
    ['backslashes', { 'm/a.gltf': plain.gltf('..\\data\\a.bin'), 'data/a.bin': plain.binary }],
    ["the author's own path", { 'm/a.gltf': plain.gltf('C:\\Users\\me\\a.bin'), 'm/a.bin': plain.binary }],
    ['a file URL', { 'm/a.gltf': plain.gltf('file:///data/a.bin'), '/data/a.bin': plain.binary }],
  ])('%s', async (_, files) => {
    expect([...geometryOf(await loadFiles(files)).positions]).toEqual(TRIANGLE);
  });

  test('a file with no meshes is an empty model', async () => {
    const model = await loadFiles({ 'a.gltf': Buffer.from('{"asset":{"version":"2.0"}}') });
    expect(model).toEqual({ nodes: [], materials: [], animations: [], warnings: [] });
  });
});

describe('bad files are refused in one line', () => {
  test.each([
    ['not a model format', { 'a.fbx': plain.glb() }],
    ['the file is empty', { 'a.glb': Buffer.alloc(0) }],
    ['not a glTF file', { 'a.glb': Buffer.from('<html>') }],
    ['no asset.version', { 'a.gltf': Buffer.from('{}') }],
    ['Git LFS', { 'a.glb': Buffer.from('version https://git-lfs.github.com/spec/v1\n') }],
    ['JSON is truncated', { 'a.gltf': plain.gltf().subarray(0, 50) }],
    ['a.bin: no such file', { 'a.gltf': plain.gltf('a.bin') }],
    ['a.bin is truncated', { 'a.gltf': plain.gltf('a.bin'), 'a.bin': plain.binary.subarray(0, 8) }],
    ['not valid base64', { 'a.gltf': plain.gltf('data:;base64,!') }],
    ['fetches nothing', { 'a.gltf': plain.gltf('https://example.invalid/a.bin') }],
    ['fetches nothing', { 'a.gltf': plain.gltf('\\\\example.invalid\\share\\a.bin') }],
    ['fetches nothing', { 'a.gltf': plain.gltf('%2F%2Fexample.invalid/a.bin') }],
  ])('%s', async (cause, files) => {
    expect(await refusal(loadFiles(files))).toContain(cause);
  });

  test.each([
    ['only glTF 2', (f) => f.with({ asset: { version: '1.0' } })],
    ['requires the extension ACME_geometry', (f) => f.with({ extensionsRequired: ['ACME_geometry'] })],
    ['uses vertex 3, but has 3', (f) => (f.primitive.indices = f.accessor(new Uint8Array([0, 1, 3]), 'SCALAR'))],
    ['3 positions, but 1 of NORMAL', (f) => (f.primitive.attributes.NORMAL = f.accessor([0, 0, 1], 'VEC3'))],
    ['refers to materials[2]', (f) => (f.primitive.material = 2)],
    ['nodes[0] refers to meshes[1]', (f) => (f.json.nodes[0].mesh = 1)],
    ['nodes[0].translation[1]', (f) => (f.json.nodes[0].translation = [0, null, 0])],
    ['accessors[0] needs 48 bytes', (f) => (f.json.accessors[0].count = 4)],
    ['the limit for one array', (f) => Object.assign(f.json.accessors[0], { count: 2 ** 40, bufferView: undefined })],
    [
      'more data than the file can hold',
      (f) => Object.assign(f.json.accessors[0], { count: 3e7, bufferView: undefined }),
    ],
    ['requires glTF 2.1', (f) => f.with({ asset: { version: '2.1', minVersion: '2.1' } })],
    ['cycle', (f) => f.with({ nodes: [{ children: [1] }, { children: [0] }] })],
    ['child of both', (f) => f.with({ nodes: [{ children: [2] }, { children: [2] }, {}] })],
  ])('%s', async (cause, damage) => {
    const file = new GltfBuilder();
    damage(file);
    expect(await refusal(file.load())).toContain(cause);
  });

  test('a GLB cut at any length', async () => {
    const bytes = plain.glb();
    for (let length = 4; length < bytes.length; length++) {
      expect(await refusal(loadFiles({ 'a.glb': bytes.subarray(0, length) }))).toContain('truncated');
    }
  });

  test('a GLB with any one byte changed loads, or is refused', async () => {
    for (let at = 0; at < plain.glb().length; at++) {
      for (const value of [0, 0x39, 0xff]) {
        const loading = loadFiles({ 'a.glb': plain.glb().fill(value, at, at + 1) });
        if (await loading.then(() => false, Boolean)) await refusal(loading);
      }
    }
  });
});
