// Makes docs/images/workbench.png from the real app. The argument is the number of samples to wait for.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installChromium, installPackages, root, run } from './setup.js';

const samples = process.argv[2] ?? '64';

installPackages();
await installChromium();
run('npm run build');
const { chromium } = await import('playwright');
const { runnerImport } = await import('vite');
const { module: switches } = await runnerImport(join(root, 'main/services/chromium-switches.ts'));

const server = spawn(process.execPath, [join(root, 'out/cli/index.js'), 'serve', '--no-open']);
process.once('exit', () => server.kill());
const [address] = await once(createInterface(server.stdout), 'line');
const browser = await chromium.launch({
  executablePath: process.env.CHROME_PATH,
  args: await switches.chromiumSwitches(),
});
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(0);
await page.goto(address);
await page.getByLabel('Sample limit').selectOption(samples);
await page.getByText('Done', { exact: true }).waitFor();
await page.screenshot({ path: join(root, 'docs/images/workbench.png') });
await browser.close();
process.exit();
