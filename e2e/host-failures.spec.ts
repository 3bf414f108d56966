import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { seededRandom } from '../engine/scene/testing/scenes.ts';
import { home, ROOT } from './testing/app.ts';
import { cornerScene, write } from './testing/scenes.ts';

const CLI = join(ROOT, 'out/cli/index.js');
const KILLS = Number(process.env.RAYSCOPE_KILLS) || 8;

let server: ReturnType<typeof spawn> | undefined;
test.afterEach(() => server?.kill());

/** Starts the built host, and reads the scene and its shader as the page would. */
async function startHost({ scene, shader }, wrapper = []) {
  const [command, ...args] = [...wrapper, process.execPath, CLI, 'serve', '--no-open', scene];
  server = spawn(command, args, { env: { ...process.env, RAYSCOPE_HOME: home() } });
  const [address] = await once(createInterface(server.stdout), 'line');
  async function ask(method, ...args) {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`${address}host/${method}`, { method: 'POST', headers, body: JSON.stringify(args) });
    return method === 'read' ? response.text() : response.json();
  }
  await ask('firstFile');
  for (const path of [scene, shader]) await ask('read', path);
  return ask;
}

/** Large enough that much of a save is spent writing. */
const version = (number, padding = 300_000) => ({
  scene: JSON.stringify({ title: String(number), pipeline: { files: ['a.wgsl'] }, description: 'x'.repeat(padding) }),
  shader: `// ${number}\n${'y'.repeat(padding)}`,
});

const project = (texts) => ({
  scene: write('shot/a.scene.json', texts.scene),
  shader: write('shot/a.wgsl', texts.shader),
});
const onDisk = (paths) => ({ scene: readFileSync(paths.scene, 'utf8'), shader: readFileSync(paths.shader, 'utf8') });
const save = (ask, paths, texts) =>
  ask(
    'writeScene',
    paths.scene,
    ['shader', 'scene'].map((file) => ({ path: paths[file], text: texts[file] })),
  );

test('a host killed at random moments of saving leaves each file old or new, and offers the rest', async () => {
  test.setTimeout(KILLS * 20_000);
  const paths = project(version(0));
  const random = seededRandom(15);
  const id = randomUUID();
  let [latest, cutShort, torn] = [0, 0, 0];
  let ask = await startHost(paths);
  for (let kill = 0; kill < KILLS; kill++) {
    await save(ask, paths, version(latest));
    let saveMs = 0;
    let saving: Promise<unknown> | undefined;
    // The first save is timed, so that the kill falls within the second on a machine of any speed.
    for (const isKilled of [false, true]) {
      const { scene, shader } = version(++latest);
      const edited = { document: true, sources: ['a.wgsl'] };
      await ask('autosave', id, { path: paths.scene, document: scene, sources: { 'a.wgsl': shader }, edited });
      const started = performance.now();
      saving = save(ask, paths, { scene, shader }).catch(() => {});
      await (isKilled ? sleep(random() * saveMs) : saving);
      saveMs = performance.now() - started;
    }
    server.kill('SIGKILL');
    await Promise.all([once(server, 'exit'), saving]);

    const [left, old, wanted] = [onDisk(paths), version(latest - 1), version(latest)];
    for (const file of ['scene', 'shader']) expect([old[file], wanted[file]].includes(left[file]), file).toBe(true);
    // The scene goes last, so it never names what is not there yet.
    expect(left.scene === wanted.scene && left.shader !== wanted.shader).toBe(false);
    if (left.scene === old.scene) cutShort++;
    if (readdirSync(dirname(paths.scene)).length > 2) torn++;

    ask = await startHost(paths);
    expect((await ask('listAutosaves')).value).toMatchObject([{ id, path: paths.scene }]);
    const { document, sources } = (await ask('readAutosave', id)).value;
    expect(document === wanted.scene && sources['a.wgsl'] === wanted.shader).toBe(true);
  }
  expect(cutShort).toBeGreaterThan(0);
  await save(ask, paths, version(latest));
  expect(readdirSync(dirname(paths.scene))).toEqual(['a.scene.json', 'a.wgsl']);
  console.log(`${KILLS} kills: ${cutShort} before the save ended, ${torn} of them with a file half done`);
});

test('a disk that fills up in the middle of a file gives a message and changes nothing', async () => {
  test.skip(process.platform === 'win32', 'the limit is set by a shell');
  const old = version(0, 10);
  const paths = project(old);
  // As on a full disk, the write that reaches this limit is cut short, and only the next one fails.
  const ask = await startHost(paths, ['sh', '-c', 'ulimit -f 64 && exec "$@"', 'sh']);
  const reply = await save(ask, paths, { shader: version(1, 10).shader, scene: version(1).scene });
  expect(reply).toEqual({ error: `${paths.scene}: the file is too large for this disk` });
  expect([onDisk(paths), readdirSync(dirname(paths.scene))]).toEqual([old, ['a.scene.json', 'a.wgsl']]);
});

test('the command line renders on either of two software adapters', async () => {
  const { VK_ICD_FILENAMES: _, VK_DRIVER_FILES: __, ...env } = process.env;
  const json = async (...args) =>
    JSON.parse((await promisify(execFile)(process.execPath, [CLI, ...args, '--json'], { env })).stdout);
  const { adapters } = await json('adapters');
  const wanted = ['llvmpipe', 'swiftshader'].filter((word) =>
    adapters.some(({ name }) => name.toLowerCase().includes(word)),
  );
  test.skip(wanted.length < 2, 'it needs both lavapipe and Chromium');
  write('shots/flat.wgsl', '@ray_generation fn flat() -> vec4f { return vec4f(0.25, 0.5, 1, 1); }');
  const input = cornerScene({ pipeline: { files: ['flat.wgsl'] } });
  for (const word of wanted) {
    const output = test.info().outputPath(`${word}.pfm`);
    const { adapter } = await json('render', input, '--size', '1x1', '--spp', '1', '--adapter', word, '-o', output);
    expect(adapter.toLowerCase()).toContain(word);
    expect([...new Float32Array(new Uint8Array(readFileSync(output).subarray(-12)).buffer)]).toEqual([0.25, 0.5, 1]);
  }
});
