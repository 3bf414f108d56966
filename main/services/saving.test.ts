import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { temporaryFolder } from './home.ts';
import { testHost } from './testing/host.ts';

const folder = temporaryFolder('rayscope-saving-test-');
let root = '';
let host = testHost({ root: folder });
let scene = '';

const at = (name) => join(root, name);
const read = (name) => readFileSync(at(name), 'utf8');
const save = (...names) =>
  host.writeScene(
    scene,
    names.map((name) => ({ path: at(name), text: 'new\n' })),
  );

function write(name, contents = 'old') {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), contents);
  return at(name);
}

beforeEach(async () => {
  root = mkdtempSync(join(folder, 'case-'));
  const names = ['a.wgsl', '../lib/b.wgsl', '../scenes/c.wgsl'];
  for (const name of names) write(join('shot', name), '\uFEFFold\r\n');
  host = testHost({ root, input: write('shot/a.scene.json', JSON.stringify({ names })) });
  scene = await host.firstFile();
  await host.read(scene);
  for (const name of names) await host.read(join(root, 'shot', name));
});

test('the scene, the shaders that were read and new ones beside it are written, in their own line ends', async () => {
  await save('shot/a.wgsl', 'lib/b.wgsl', 'shot/B/a.wgsl', 'shot/a.scene.json');
  expect(['lib/b.wgsl', 'shot/B/a.wgsl', 'shot/a.scene.json'].map(read)).toEqual(['\uFEFFnew\r\n', 'new\n', 'new\n']);
  await save('shot/B/a.wgsl');
});

test.each([
  ['shot/unread.wgsl', 'another file has that name'],
  ['shot/UNREAD.wgsl', 'another file has that name'],
  ['lib/new.wgsl', "outside the scene's folder"],
  ['shot/link/new.wgsl', "outside the scene's folder"],
  ['shot/notes.txt', 'not a shader'],
  ['scenes/c.wgsl', "Rayscope's own"],
])('%s is refused, and then nothing is written', async (name, cause) => {
  write('shot/unread.wgsl');
  symlinkSync(at('lib'), at('shot/link'), 'junction');
  await expect(save('shot/first.wgsl', name)).rejects.toThrow(cause);
  expect(existsSync(at('shot/first.wgsl'))).toBe(false);
});

test('a scene is written only where the user chose, and never over an example or a model', async () => {
  const model = await host.pickFile(write('car.glb'));
  const example = await host.pickFile(write('scenes/example.scene.json'));
  for (const path of [at('elsewhere.scene.json'), model, example]) {
    await expect(host.writeScene(path, [{ path, text: 'new' }])).rejects.toThrow(/not chosen|own/);
  }
  await expect(host.pickSavePath(example)).rejects.toThrow("Rayscope's own");
  await expect(host.pickSavePath(at('shot/a'))).rejects.toThrow('it exists');
  expect(await host.pickSavePath(at('shot/b.json'))).toMatch(/shot\/b\.scene\.json$/);
});

test('a shader that is replaced by a rename counts as changed', async () => {
  await host.watch([at('shot/a.wgsl')]);
  const watching = await host.nextChange(0);
  renameSync(write('shot/a.wgsl.tmp', 'newer'), at('shot/a.wgsl'));
  expect(await host.nextChange(watching)).toBeGreaterThan(watching);
});

/** Permissions do not bind root. */
async function asOrdinaryUser(job) {
  if (process.geteuid() !== 0) return job();
  const NOBODY = 65534;
  for (const name of ['..', '.', ...readdirSync(root, { recursive: true })]) chownSync(at(name), NOBODY, NOBODY);
  process.seteuid(NOBODY);
  return job().finally(() => process.seteuid(0));
}

test.skipIf(process.platform === 'win32').each(['lib', 'lib/b.wgsl', 'shot/a.scene.json'])(
  'with %s read-only, a save says so and changes no file',
  async (name) => {
    const names = ['shot/a.wgsl', 'lib/b.wgsl', 'shot/a.scene.json'];
    const state = () => [names.map(read), readdirSync(root, { recursive: true })];
    const before = state();
    chmodSync(at(name), 0o555);
    await expect(asOrdinaryUser(() => save(...names))).rejects.toThrow(/(b\.wgsl|scene\.json): permission denied$/);
    expect(state()).toEqual(before);
    chmodSync(at(name), 0o750);
    await save(...names);
    expect(statSync(at(name)).mode & 0o777).toBe(0o750);
  },
);
