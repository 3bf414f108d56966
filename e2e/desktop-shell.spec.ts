import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { Channel } from '../preload/host.ts';
import { ROOT, test } from './testing/app.ts';
import { ElectronStandIn } from './testing/electron-stand-in.ts';
import { corner, cornerScene, hues, write } from './testing/scenes.ts';
import { StandInApp } from './testing/stand-in-app.ts';

for (const platform of ['linux', 'darwin', 'win32']) {
  test(`the built main opens a locked-down window with menus, as on ${platform}`, async () => {
    const electron = new ElectronStandIn();
    await electron.run(ROOT, [], platform);
    expect(electron.preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    expect((await electron.fetch(electron.url)).headers.get('Content-Security-Policy')).toContain("default-src 'none'");
    expect((await electron.fetch(`${electron.url}assets/..%2F..%2Fmain%2Findex.cjs`)).status).toBe(404);
    expect(electron.openWindow({})).toEqual({ action: 'deny' });
    expect(await new Promise((resolve) => electron.askPermission({}, 'media', resolve))).toBe(false);
    const navigation = new Event('will-navigate', { cancelable: true });
    electron.events.emit('will-navigate', navigation);
    expect(navigation.defaultPrevented).toBe(true);
    for (const [answer, closes] of [
      ['Keep Editing', false],
      ['Close Without Saving', true],
    ]) {
      const unload = new Event('will-prevent-unload', { cancelable: true });
      electron.dialogAnswers.showMessageBoxSync = answer;
      electron.events.emit('will-prevent-unload', unload);
      expect(unload.defaultPrevented).toBe(closes);
    }
    expect(electron.menuItem('open').accelerator).toBe('CmdOrCtrl+O');
    expect(electron.menu[0].role).toBe(platform === 'darwin' ? 'appMenu' : undefined);
  });
}

test('the built main answers only its own page, which reaches files only through the user', async () => {
  const electron = new ElectronStandIn();
  await electron.run(ROOT);
  const path = write('private.glb', corner().glb());
  for (const frame of [null, { url: 'about:blank', parent: null }, { url: electron.url, parent: {} }]) {
    expect(await electron.invoke(Channel.host, ['firstFile', []], frame)).toEqual({ error: 'Unknown sender.' });
  }
  for (const method of ['read', 'pickFile', 'pickSavePath', 'placeOf', 'listFolder']) {
    expect(await electron.invoke(Channel.host, [method, [path]])).toHaveProperty('error');
  }
});

test('the built main, preload and page open, drop, trace, save and export together', async ({ launch }) => {
  const app = await launch({ input: cornerScene() }, StandInApp);
  await app.finish('corner.scene.json');
  expect(hues(await app.decode(await app.exportPng()))).toEqual(['grey', 'red', 'grey']);
  await expect(app.page.getByRole('menubar')).toBeHidden();

  await app.open(write('by dialog.glb', corner().glb()));
  await app.finish('by dialog.glb');

  const model = corner();
  write('corner.bin', model.binary);
  await app.drop(write('by drop.gltf', model.gltf('corner.bin')));
  await app.finish('by drop.gltf');

  const saved = test.info().outputPath('shots/kept');
  await app.saveTo(saved, 'save');
  await app.finish('kept.scene.json');
  expect(readFileSync(`${saved}.scene.json`, 'utf8')).toContain('"model": "../by drop.gltf"');
});
