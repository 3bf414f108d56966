import { DesktopApp, home, launchChromium, ROOT, WINDOW } from './app.ts';
import { ElectronStandIn, runPreload } from './electron-stand-in.ts';

/** Chromium has no custom schemes, so this origin, which never leaves the browser, takes the place of ours. */
const ORIGIN = 'http://localhost';

/** The built main and preload on the stand-in, with Chromium as their window. */
export class StandInApp extends DesktopApp {
  electron = new ElectronStandIn();

  async start({ input, density }) {
    const { electron } = this;
    await electron.run(ROOT, { home: home(), args: [ROOT, ...(input ? [input] : [])] });
    this.browser = await launchChromium();
    const context = await this.browser.newContext({ viewport: WINDOW, deviceScaleFactor: density });
    await context.route('**/*', async (route) => {
      const response = await electron.fetch(new URL(new URL(route.request().url()).pathname, electron.url).href);
      const body = Buffer.from(await response.arrayBuffer());
      await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
    });
    await context.exposeFunction('invokeMain', (channel, args) => electron.invoke(channel, args));
    await context.addInitScript(`(${runPreload})((require) => {\n${electron.preload}\n})`);
    this.page = await context.newPage();
    electron.events.on('send', (message) => this.page.evaluate((message) => window.sendToPreload(message), message));
    await this.page.goto(ORIGIN);
  }

  async command(id) {
    this.electron.menuItem(id).click();
  }

  async answerDialog(method, result) {
    this.electron.dialogAnswers[method] = result;
  }

  async drop(...files) {
    await this.page.evaluate((droppedPaths) => void Object.assign(window, { droppedPaths }), files);
    await super.drop(...files);
  }

  async close() {
    await this.browser?.close();
    this.electron.end();
  }
}
