// Makes the pictures in docs/images from the real app. The arguments are the samples to wait for, and which pictures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installChromium, installPackages, root, run } from './setup.js';

const SHOTS = {
  workbench: { scene: 'welcome', workspace: 'Scene', viewport: { width: 1280, height: 720 } },
  pipeline: {
    scene: 'shadow-miss',
    variant: 'shadow-miss',
    workspace: 'Pipeline',
    viewport: { width: 1600, height: 900 },
  },
};

const [samples = '64', ...names] = process.argv.slice(2);

installPackages();
await installChromium();
run('npm run build');
const { chromium } = await import('playwright');
const { runnerImport } = await import('vite');
const { module: switches } = await runnerImport(join(root, 'main/services/chromium-switches.ts'));

const browser = await chromium.launch({
  executablePath: process.env.CHROME_PATH,
  args: await switches.chromiumSwitches(),
});
for (const name of names.length > 0 ? names : Object.keys(SHOTS)) {
  const { scene, variant, workspace, viewport } = SHOTS[name];
  const input = join(root, `scenes/${scene}.scene.json`);
  const server = spawn(process.execPath, [join(root, 'out/cli/index.js'), 'serve', input, '--no-open', '--port', '0']);
  process.once('exit', () => server.kill());
  const [address] = await once(createInterface(server.stdout), 'line');
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(0);
  await page.goto(address);
  await page.getByRole('button', { name: workspace, exact: true }).click();
  if (variant) {
    await page.getByRole('combobox', { name: 'Variant' }).selectOption(variant);
    await page
      .getByRole('navigation', { name: 'Shader files' })
      .getByRole('button', { name: 'shadow_miss.wgsl' })
      .click();
    await page.getByRole('tab', { name: 'Shader Table' }).click();
  }
  await page.getByLabel('Sample limit').selectOption(samples);
  await page.getByText('Done', { exact: true }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(root, `docs/images/${name}.png`) });
  await page.close();
}
await browser.close();
process.exit();
