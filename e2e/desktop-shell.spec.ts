import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { SOFTWARE_SWITCHES } from '../main/services/chromium-switches.ts';
import { Channel } from '../preload/host.ts';
import { home, ROOT, test } from './testing/app.ts';
import { ElectronStandIn } from './testing/electron-stand-in.ts';
import { corner, cornerScene, hues, write } from './testing/scenes.ts';
import { StandInApp } from './testing/stand-in-app.ts';

test.use({ density: 0.5 });

const start = (options = {}, electron = new ElectronStandIn()) => electron.run(ROOT, { home: home(), ...options });

async function ask(electron, method, ...args) {
  const { value, error } = await electron.invoke(Channel.host, [method, args]);
  if (error) throw new Error(error);
  return value;
}

const pagePath = (path) => path.replaceAll('\\', '/');

for (const platform of ['linux', 'darwin', 'win32']) {
  test(`the built main opens a locked-down window with menus, as on ${platform}`, async () => {
    const electron = await start({ platform });
    expect(electron.preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    expect((await electron.fetch(electron.url)).headers.get('Content-Security-Policy')).toContain("default-src 'none'");
    expect((await electron.fetch(`${electron.url}assets/..%2F..%2Fmain%2Findex.cjs`)).status).toBe(404);
    expect(electron.openWindow({})).toEqual({ action: 'deny' });
    expect(await new Promise((resolve) => electron.askPermission({}, 'media', resolve))).toBe(false);
    expect([electron.checkPermission({}, 'geolocation'), electron.checksSpelling]).toEqual([false, false]);
    expect(electron.emit('will-navigate')).toBe(true);
    expect(await ask(electron, 'firstFile')).toMatch(/scenes\/showcase\.scene\.json$/);
    expect(electron.menuItem('open').accelerator).toBe('CmdOrCtrl+O');
    expect(electron.menu[0].role).toBe(platform === 'darwin' ? 'appMenu' : undefined);
  });

  test(`each choice of GPU is set before ready, lasts, and is given up after a failed start, as on ${platform}`, async () => {
    const base =
      platform === 'linux'
        ? ['--enable-unsafe-webgpu', '--enable-features=Vulkan,VulkanFromANGLE', '--use-angle=vulkan']
        : [];
    const choices = {
      'high-performance': [...base, '--force_high_performance_gpu'],
      'low-power': [...base, '--force_low_power_gpu'],
      software:
        platform === 'linux' ? SOFTWARE_SWITCHES : ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
    };
    const input = pagePath(cornerScene());
    const launch = (args) => start({ platform, hasGpu: true, args });
    let electron = await launch(['--no-sandbox', ROOT, input]);
    async function relaunch() {
      await ask(electron, 'relaunch', await ask(electron, 'firstFile'));
      expect(electron.hasEnded).toBe(true);
      electron = await launch(electron.relaunched.args);
    }
    const expectRunning = async (inUse, failed) => {
      expect(electron.switches).toEqual(choices[inUse] ?? base);
      expect(await ask(electron, 'gpuStatus')).toEqual({ inUse, chosen: inUse, failed });
    };

    for (const choice of Object.keys(choices)) {
      await ask(electron, 'chooseGpu', choice);
      await relaunch();
      await expectRunning(choice);
      expect(await ask(electron, 'firstFile')).toBe(input);

      // Once it has started, not even a crash counts against it.
      for (const stop of ['end', 'closeWindow']) {
        await ask(electron, 'reportGpu', true);
        electron[stop]();
        electron = await launch([ROOT, input]);
        await expectRunning(choice);
      }

      await ask(electron, 'reportGpu', false);
      await relaunch();
      await expectRunning('automatic', choice);

      await ask(electron, 'chooseGpu', choice);
      await relaunch();
      electron.end();
      electron = await launch([ROOT, input]);
      await expectRunning('automatic', choice);
      await relaunch();
      await expectRunning('automatic');
    }
  });
}

test('the GPUs are listed by name, without software ones, whatever Electron answers', async () => {
  const electron = await start();
  expect(await ask(electron, 'listGpus')).toEqual([]);
  electron.gpuInfo = {
    gpuDevice: [
      { vendorId: 0x8086, deviceId: 0x46a6, gpuPreference: 2, active: true },
      { vendorId: 0x10de, deviceId: 0x2520, gpuPreference: 3, deviceString: 'NVIDIA GeForce RTX 3060' },
      { vendorId: 0x1414, deviceId: 0x8c },
    ],
  };
  expect(await ask(electron, 'listGpus')).toEqual([
    { name: 'Intel GPU 0x46a6', choice: 'low-power' },
    { name: 'NVIDIA GeForce RTX 3060', choice: 'high-performance' },
  ]);
});

test('on Wayland an AppImage starts again on X11, once', async () => {
  const env = { WAYLAND_DISPLAY: 'mock', DISPLAY: 'mock', APPIMAGE: '/apps/Rayscope.AppImage' };
  const options = { platform: 'linux', hasGpu: true, isPackaged: true, env };
  const input = write('a.glb', '');
  const { relaunched } = await start({ ...options, args: [input] });
  expect(relaunched).toEqual({ execPath: env.APPIMAGE, args: ['--ozone-platform=x11', input] });
  expect(await ask(await start({ ...options, args: relaunched.args }), 'firstFile')).toBe(pagePath(input));
});

test('files from the system reach the one window, early or late, and are remembered', async () => {
  const [early, late] = ['early.glb', 'late.glb'].map((name) => pagePath(write(name, name)));
  const first = await start({ platform: 'darwin', early: (electron) => electron.emit('open-file', early) });
  expect(await ask(first, 'firstFile')).toBe(early);

  first.isMinimized = true;
  const sent = once(first.events, 'send');
  const second = await start({ args: [ROOT, late] });
  expect([second.hasEnded, second.window]).toEqual([true, undefined]);
  expect(await sent).toEqual([[Channel.request, { open: late }]]);
  expect(first).toMatchObject({ isMinimized: false, isFocused: true });
  expect(Buffer.from(await ask(first, 'read', late)).toString()).toBe('late.glb');

  for (const path of [early, late, await ask(first, 'newScene')]) await ask(first, 'addRecent', path);
  expect(first.recentDocuments.map(pagePath)).toEqual([early, late]);
  first.closeWindow();
  expect(await ask(await start(), 'listRecent')).toEqual([late, early]);
});

test('the window returns to its place, or onto a screen that is there', async () => {
  const bounds = { x: 900, y: 300, width: 1000, height: 700 };
  Object.assign(await start(), { bounds, isMaximized: true }).closeWindow();
  const again = await start();
  expect(again).toMatchObject({ bounds, isMaximized: true });
  again.closeWindow();
  const laptop = Object.assign(new ElectronStandIn(), { workArea: { x: 0, y: 30, width: 1280, height: 650 } });
  expect((await start({}, laptop)).bounds).toEqual({ x: 280, y: 30, width: 1000, height: 650 });
});

test('a page that crashed is loaded again, on the start scene, and its work is offered', async () => {
  const electron = await start({ args: [ROOT, cornerScene()] });
  const [id, path] = [randomUUID(), await ask(electron, 'firstFile')];
  await ask(electron, 'autosave', id, { path, document: '{}', sources: {}, edited: { document: true, sources: [] } });
  electron.dialogAnswers.showMessageBox = 'Start Again';
  electron.emit('render-process-gone', { reason: 'oom' });
  await once(electron.events, 'load');
  expect(await ask(electron, 'firstFile')).toMatch(/showcase/);
  expect(await ask(electron, 'listAutosaves')).toMatchObject([{ id, path }]);
  expect(await ask(electron, 'readLog')).toMatch(/Rayscope [\d.]+ started: Electron.*\n.*The page ended: oom/);
});

test('the built main answers only its own page, which reaches files only through the user', async () => {
  const electron = await start();
  const path = write('private.glb', corner().glb());
  for (const frame of [null, { url: 'about:blank', parent: null }, { url: electron.url, parent: {} }]) {
    expect(await electron.invoke(Channel.host, ['firstFile', []], frame)).toEqual({ error: 'Unknown sender.' });
  }
  const methods = ['read', 'pickFile', 'pickSavePath', 'pickFolder', 'placeOf', 'listFolder', 'addRecent', 'relaunch'];
  for (const method of methods) expect(await electron.invoke(Channel.host, [method, [path]])).toHaveProperty('error');
});

test('the built main, preload and page open, drop, decode, trace, save and export together', async ({ launch }) => {
  const app = await launch({ input: cornerScene() }, StandInApp);
  await app.finish('corner.scene.json');
  expect(hues(await app.decode(await app.exportPng()))).toEqual(['grey', 'red', 'grey']);
  await expect(app.page.getByRole('menubar')).toBeHidden();

  // The PNG decoder is WebAssembly, which the worker must compile under the handler's policy.
  write('sky.png', await app.exportPng());
  const materials = { paint: { baseColorTexture: 'sky.png' } };
  const objects = { ball: { shape: { type: 'sphere' }, material: 'paint' } };
  await app.open(write('by dialog.scene.json', { version: 1, materials, objects }));
  await app.finish('by dialog.scene.json');
  expect(await app.page.locator('.bar').or(app.alert).allTextContents()).toEqual([]);
  await expect(app.statusBar).not.toContainText('warning');

  const model = corner();
  write('corner.bin', model.binary);
  const input = write('by system.gltf', model.gltf('corner.bin'));
  await start({ args: [ROOT, input] });
  await app.finish('by system.gltf');
  await app.drop(write('by drop.scene.json', { version: 1, objects: { corner: { model: 'by system.gltf' } } }));
  await app.finish('by drop.scene.json');

  const saved = test.info().outputPath('shots/kept');
  await app.saveTo(saved);
  await app.finish('kept.scene.json');
  expect(readFileSync(`${saved}.scene.json`, 'utf8')).toContain('"model": "../by system.gltf"');

  await app.fork('dusk');
  await expect(app.page).toHaveTitle(/^• kept/);
  await app.page.evaluate(() => void Object.assign(window, { close: () => document.body.classList.add('closed') }));
  for (const answer of ['Cancel', 'Save']) {
    await expect(app.page.locator('body.closed').or(app.page.getByRole('dialog'))).toHaveCount(0);
    app.electron.closeWindow({ isUnsaved: true });
    await app.answer(answer);
  }
  await expect(app.page.locator('body')).toHaveClass('closed');
  expect(readFileSync(`${saved}.scene.json`, 'utf8')).toContain('"dusk"');
  expect(await ask(app.electron, 'listAutosaves')).toEqual([]);
});
