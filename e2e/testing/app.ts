import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { _electron, test as base, chromium, expect } from '@playwright/test';
import { getChromePath } from 'chrome-launcher';
import { KEEP_WEBGPU, SOFTWARE_SWITCHES } from '../../main/services/chromium-switches.ts';
import { findElectron } from '../../main/services/desktop.ts';
import { MENUS } from '../../preload/menus.ts';
import { write } from './scenes.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Small, since every pixel is traced in software. */
export const WINDOW = { width: 900, height: 520 };

/** The test's own folder for settings and autosaves. */
export const home = () => base.info().outputPath('home');

export function launchChromium(switches = SOFTWARE_SWITCHES) {
  return chromium.launch({ executablePath: getChromePath(), args: [...switches, KEEP_WEBGPU] });
}

/** The workbench as a user meets it. A host adds `page`, `command`, `open`, `saved` and `close`. */
class App {
  get viewport() {
    return this.page.getByRole('application', { name: 'Viewport' });
  }

  get alert() {
    return this.page.getByRole('tabpanel', { name: 'Viewport' }).getByRole('alert');
  }

  get progress() {
    return this.page.getByRole('tabpanel', { name: 'Viewport' }).getByRole('status');
  }

  get editor() {
    return this.page.locator('.cm-content');
  }

  get statusBar() {
    return this.page.getByRole('contentinfo');
  }

  fact(label) {
    return this.page.locator('.fact', { has: this.page.getByText(label, { exact: true }) }).getByRole('definition');
  }

  /** Waits until `name` is the open file and its picture has all its samples. */
  async finish(name, samples = 1) {
    await expect(this.page).toHaveTitle(`${name} – Rayscope`);
    await this.page.getByLabel('Sample limit').selectOption(String(samples));
    await expect(this.statusBar).toContainText('Done');
  }

  /** Runs the first entry of the command palette that has these words. */
  async palette(words) {
    await this.command('palette');
    await this.page.getByRole('combobox', { name: 'Command' }).fill(words);
    await expect(this.page.getByRole('dialog').getByRole('option').first()).toContainText(words.split(' ').at(-1));
    await this.page.keyboard.press('Enter');
  }

  open(path) {
    return this.choose(path, () => this.command('open'));
  }

  exportPng() {
    return this.saved('export.png', () => this.command('export-png'));
  }

  /** Ends what serves the page, where that is a process of its own, and with it the copies of dropped files. */
  async stopHost() {
    if (this.server?.kill()) await once(this.server, 'exit');
  }

  /** Ends the host with no warning, as a crash or a force-quit does. */
  async kill() {
    const host = this.server ?? this.electron.process();
    host.kill('SIGKILL');
    await once(host, 'exit');
  }

  /** One of the messages under the title bar. */
  bar(text) {
    return this.page.locator('.bar', { hasText: text });
  }

  /** Answers the open question by one of its buttons. */
  answer(name) {
    return this.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  }

  async fork(name) {
    await this.command('fork-variant');
    await this.page.getByRole('textbox', { name: 'Name' }).fill(name);
    await this.page.keyboard.press('Enter');
  }

  /** Resolves when the pinned picture has all its samples. */
  async pin({ width, height, samples, seed }) {
    await this.page.getByRole('button', { name: 'Pin the picture' }).click();
    for (const [label, value] of Object.entries({ Width: width, Height: height, Samples: samples, Seed: seed })) {
      await this.page.getByRole('dialog').getByRole('spinbutton', { name: label }).fill(String(value));
    }
    await this.page.keyboard.press('Enter');
    await expect(this.statusBar).toContainText(
      new RegExp(`${width} × ${height} px.*${samples} / ${samples} sample.*Done`),
    );
  }

  /** Drags real files from the desktop onto the window. */
  drop(...files) {
    return this.dropAt({ x: 450, y: 20 }, ...files);
  }

  /** Below the band along the top, which opens a model, a drop adds to the scene. */
  async dropAt({ x, y }, ...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x, y, data });
    }
  }

  /** What the screen shows in the viewport, without the notices and the focus ring that lie over it. */
  async picture() {
    const hide = (visibility) =>
      this.viewport.evaluate((canvas, visibility) => {
        canvas.style.outline = 'none';
        for (const cover of document.querySelectorAll('.viewport-notices, .viewport-marks')) {
          cover.style.visibility = visibility;
        }
      }, visibility);
    await hide('hidden');
    // The dock follows the window's size a frame late.
    for (let i = 0; i < 2; i++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const png = await this.page.screenshot({ clip: await this.viewport.boundingBox(), scale: 'css' });
    await hide('');
    return this.decode(png);
  }

  async decode(png) {
    const { width, height, pixels } = await this.page.evaluate(async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([bytes]));
      const { width, height } = bitmap;
      const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      context.drawImage(bitmap, 0, 0);
      return { width, height, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data) };
    }, new Uint8Array(png));
    const at = (x, y) => [...pixels.subarray(4 * (Math.floor(y) * width + Math.floor(x))).subarray(0, 3)];
    return { width, height, pixels, at };
  }
}

export class BrowserApp extends App {
  async start({ input, switches, window = WINDOW, density, cwd }) {
    const args = [join(ROOT, 'out/cli/index.js'), 'serve', '--no-open', '--port', '0', ...(input ? [input] : [])];
    this.server = spawn(process.execPath, args, {
      cwd,
      env: { ...process.env, RAYSCOPE_HOME: home() },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [address] = await once(createInterface(this.server.stdout), 'line');
    this.browser = await launchChromium(switches);
    this.page = await this.browser.newPage({ viewport: window, deviceScaleFactor: density });
    await this.page.goto(address);
  }

  async command(id) {
    const menu = MENUS.find(({ items }) => items.some((item) => item.id === id));
    await this.page.getByRole('menuitem', { name: menu.label, exact: true }).click();
    const { label } = menu.items.find((item) => item.id === id);
    await this.page
      .getByRole('menu')
      .getByRole('menuitem', { name: new RegExp(`^${label}( ?Ctrl.*)?$`) })
      .click();
  }

  /** Does what asks for a file, and answers it. */
  async choose(path, ask) {
    await ask();
    await this.page.getByRole('textbox', { name: 'Path' }).fill(path);
    await this.page.keyboard.press('Enter');
  }

  /** Runs a command that asks where to save, and answers it. */
  async saveTo(path, command = 'save-as') {
    await this.command(command);
    await this.page.getByRole('textbox', { name: 'Name' }).fill(path);
    await this.page.keyboard.press('Enter');
  }

  /** The file that an action exports. */
  async saved(_name, action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return readFile(await download.path());
  }

  async close() {
    await this.browser?.close();
    this.server?.kill();
  }
}

/** Its subclasses add `answerDialog`. */
export class DesktopApp extends App {
  async choose(path, ask) {
    await this.answerDialog('showOpenDialog', { canceled: false, filePaths: [path] });
    await ask();
  }

  async saveTo(filePath, command = 'save-as') {
    await this.answerDialog('showSaveDialog', { canceled: false, filePath });
    await this.command(command);
  }

  async saved(name, action) {
    const filePath = base.info().outputPath(name);
    await rm(filePath, { force: true });
    await this.answerDialog('showSaveDialog', { canceled: false, filePath });
    await action();
    await expect(() => readFile(filePath)).toPass();
    return readFile(filePath);
  }
}

class ElectronApp extends DesktopApp {
  async start({ input, switches = SOFTWARE_SWITCHES, cwd }) {
    const args = [...switches, '--force-device-scale-factor=1', ROOT, ...(input ? [input] : [])];
    this.electron = await _electron.launch({
      executablePath: findElectron(ROOT),
      args,
      cwd,
      env: { ...process.env, RAYSCOPE_HOME: home() },
    });
    this.page = await this.electron.firstWindow();
    await this.page.setViewportSize(WINDOW);
  }

  command(id) {
    return this.electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);
  }

  answerDialog(method, result) {
    return this.electron.evaluate(
      ({ dialog }, [method, result]) => {
        dialog[method] = async () => result;
      },
      [method, result],
    );
  }

  async close() {
    // Closing the window would ask about unsaved work.
    const destroy = ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.destroy();
    if (this.electron?.process().signalCode === null)
      await this.electron.evaluate(destroy).finally(() => this.electron.close());
  }
}

/**
 * `launch` starts the project's host, or the given one, after closing the last. The test fails if a page throws. The
 * sample limit starts at 1, as a picture that refines in the background takes the cores from both workers.
 */
export const test = base.extend({
  /** Tracing the viewport is most of a test's time. `test.use({ density: 0.5 })` leaves a quarter of its pixels. */
  density: [1, { option: true }],
  launch: async ({ density }, use, { project }) => {
    const isElectron = project.name === 'electron';
    base.skip(isElectron && !findElectron(ROOT), "Electron's binary is not installed");
    let app: App | undefined;
    async function close() {
      const errors = await app?.page
        ?.pageErrors()
        .catch(() => [])
        .finally(() => app.close());
      expect(errors ?? []).toEqual([]);
    }
    await use(async (options = {}, Host = isElectron ? ElectronApp : BrowserApp) => {
      if (app) await close();
      else write('home/settings.json', { sampleLimit: 1, startScene: 'welcome', ...options.settings });
      app = new Host();
      await app.start({ density, ...options });
      return app;
    });
    await close();
  },
});
