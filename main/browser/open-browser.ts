import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Launcher } from 'chrome-launcher';
import open from 'open';
import type { GpuChoice } from '../../preload/host.ts';
import { chromiumSwitches, hasDisplay } from '../services/chromium-switches.ts';
import { temporaryFolder } from '../services/home.ts';

export interface OwnWindow {
  close(): Promise<void>;
}

/**
 * Opens the workbench in a Chromium window of its own. Switches reach only a new Chromium process, hence the separate
 * profile, which also keeps them away from the user's everyday browsing. Without Chromium it is the default browser,
 * and there is no window of ours.
 */
export async function openBrowser(address: string, choice: GpuChoice): Promise<OwnWindow | undefined> {
  const switches = await chromiumSwitches(choice);
  const advise = (why: string): undefined => {
    const started = switches.length > 0 ? ` On this machine, start Chromium with: ${switches.join(' ')}` : '';
    console.error(`${why} Open the address in a browser that has WebGPU.${started}`);
  };
  if (!hasDisplay()) return advise('There is no display.');

  const chromium = findChromium();
  if (!chromium) return void (await open(address).catch(() => advise('No browser was found.')));

  const browser = spawn(
    chromium,
    [
      ...switches,
      `--app=${address}`,
      `--user-data-dir=${temporaryFolder('rayscope-browser-')}`,
      '--window-size=1280,800',
      '--no-first-run',
      '--no-default-browser-check',
      '--disable-background-networking',
      // Hides the bar that warns of the switches.
      '--test-type',
    ],
    { stdio: 'ignore' },
  );
  process.prependOnceListener('exit', () => browser.kill());
  browser.once('error', (error) => advise(`Chromium did not start: ${error.message}.`));
  browser.once('exit', (status) => {
    if (status) advise(`Chromium ended with status ${status}.`);
  });
  return {
    async close() {
      if (browser.kill()) await once(browser, 'exit');
    },
  };
}

function findChromium(): string | undefined {
  try {
    return Launcher.getFirstInstallation();
  } catch {
    return undefined;
  }
}
