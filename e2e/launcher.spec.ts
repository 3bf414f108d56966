import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from '@playwright/test';
import { ROOT } from './testing/app.ts';
import { write } from './testing/scenes.ts';

test.skip(process.platform !== 'linux', 'the mock programs are shell scripts, and only Linux can lack a display');

/** A mock program that records its arguments, one a line, beside itself. */
function program(name, status = 0) {
  const path = write(name, `#!/bin/sh\nprintf '%s\\n' "$@" > "$0.tmp" && mv "$0.tmp" "$0.args"\nexit ${status}\n`);
  chmodSync(path, 0o755);
  return {
    path,
    hasRun: () => existsSync(`${path}.args`),
    args: () => readFileSync(`${path}.args`, 'utf8').split('\n'),
  };
}

let child: ChildProcess;
test.afterEach(() => child.kill());

/** Runs bare `rayscope` from a copy of the package whose Electron, installer and Chromium are mocks. */
function rayscope(args = [], env = {}) {
  const root = join(write('package.json', { type: 'module' }), '..');
  cpSync(join(ROOT, 'out'), join(root, 'out'), { recursive: true });
  write('node_modules/electron/package.json', {});
  write('node_modules/electron/install.js', 'console.error("TypeError: fetch failed\\n    at stack"); process.exit(1)');
  symlinkSync(join(ROOT, 'node_modules/webgpu'), join(root, 'node_modules/webgpu'));
  const chromium = program('chromium');
  child = spawn(process.execPath, [join(root, 'out/cli/index.js'), ...args], {
    cwd: root,
    env: {
      ...process.env,
      RAYSCOPE_HOME: join(root, 'home'),
      DISPLAY: 'mock',
      WAYLAND_DISPLAY: '',
      CHROME_PATH: chromium.path,
      ...env,
    },
  });
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  return { root, chromium, stderr: () => stderr, firstLine: once(createInterface(child.stdout), 'line') };
}

function installElectron(status) {
  write('node_modules/electron/path.txt', 'electron');
  return program('node_modules/electron/dist/electron', status);
}

test('Electron is started on the package and the input', async () => {
  const electron = installElectron(0);
  const input = write('-a model.glb', '');
  const { root, chromium } = rayscope(['./-a model.glb']);
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(electron.args().filter((arg) => arg.startsWith('/'))).toEqual([root, input]);
  expect(chromium.hasRun()).toBe(false);
});

for (const [cause, prepare] of [
  ['Electron could not be downloaded (fetch failed)', () => {}],
  ['Electron ended as it started (status 3)', () => installElectron(3)],
]) {
  test(`a browser is opened instead when ${cause}`, async () => {
    prepare();
    const { chromium, stderr, firstLine } = rayscope();
    const [address] = await firstLine;
    await expect.poll(chromium.hasRun).toBe(true);
    expect(stderr()).toContain(`The desktop app cannot start: ${cause}. Serving`);
    expect(chromium.args()).toContain('--enable-unsafe-webgpu');
    const opened = chromium.args().find((arg) => arg.startsWith('--app='));
    expect(opened).not.toContain(address);
    expect((await fetch(opened.slice('--app='.length))).url).toBe(address);
  });
}

test('a choice of GPU relaunches that browser with its switch', async () => {
  const { chromium, firstLine } = rayscope();
  const [address] = await firstLine;
  await expect.poll(chromium.hasRun).toBe(true);
  const headers = { 'Content-Type': 'application/json' };
  await fetch(`${address}host/chooseGpu`, { method: 'POST', headers, body: '["low-power"]' });
  await fetch(`${address}host/relaunch`, { method: 'POST', headers, body: '[null]' });
  await expect.poll(chromium.args).toContain('--force_low_power_gpu');
  const opened = chromium.args().find((arg) => arg.startsWith('--app='));
  expect((await fetch(opened.slice('--app='.length))).url).toBe(address);
});

test('with no display it serves, and says how to open the address', async () => {
  const { stderr, firstLine } = rayscope([], { DISPLAY: '' });
  expect((await fetch((await firstLine)[0])).ok).toBe(true);
  await expect.poll(stderr).toMatch(/There is no display\. Open the address.*--enable-unsafe-webgpu/);
});

test('a missing input is one line and status 1', async () => {
  const { stderr } = rayscope(['gone.glb']);
  expect(await once(child, 'close')).toEqual([1, null]);
  expect(stderr()).toMatch(/^[^\n]*gone\.glb: no such file\n$/);
});
