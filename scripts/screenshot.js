// Makes the pictures in docs/images from the real app. The arguments are the samples to wait for, and which pictures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installChromium, installPackages, root, run } from './setup.js';

const tab = (page, name) => page.getByRole('tab', { name, exact: true }).click();

async function setOffset(page, metres) {
  await tab(page, 'Parameters');
  await page.getByRole('textbox', { name: 'offset' }).fill(String(metres));
  await tab(page, 'Payload');
}

/** `x` and `y` are from the viewport's centre, in shares of its width. */
async function pick(page, x, y) {
  const viewport = page.getByRole('application', { name: 'Viewport' });
  const { width, height } = await viewport.boundingBox();
  await viewport.click({ position: { x: (0.5 + x) * width, y: height / 2 + y * width } });
  await page.locator('.ray-tree[aria-busy=false]').waitFor();
}

const LAB = { scene: 'lab', variant: 'solution', workspace: 'Debug', viewport: { width: 1600, height: 900 } };

const SHOTS = {
  workbench: { scene: 'welcome', workspace: 'Scene', viewport: { width: 1280, height: 720 } },
  pipeline: {
    scene: 'shadow-miss',
    variant: 'shadow-miss',
    workspace: 'Pipeline',
    viewport: { width: 1600, height: 900 },
    async arrange(page) {
      const files = page.getByRole('navigation', { name: 'Shader files' });
      await files.getByRole('button', { name: 'shadow_miss.wgsl' }).click();
      await tab(page, 'Shader Table');
    },
  },
  compare: {
    scene: 'shadow-miss',
    workspace: 'Compare',
    viewport: { width: 1280, height: 720 },
    async arrange(page) {
      await page.getByRole('region', { name: 'Picture check' }).getByText('Pass').waitFor();
      await page.getByRole('button', { name: 'Run', exact: true }).click();
      await page.getByRole('table', { name: 'Ranking' }).waitFor();
    },
  },
  'debugger-acne': {
    ...LAB,
    // More would average the speckles away.
    samples: '1',
    async arrange(page) {
      await setOffset(page, 0);
      const hint = page.getByRole('list', { name: 'Hints' }).getByText('acne');
      for (let x = 0.2; !(await hint.isVisible()); x += 0.003) await pick(page, x, 0.07);
    },
  },
  'debugger-glass': {
    ...LAB,
    async arrange(page) {
      await setOffset(page, 0.001);
      await pick(page, -0.27, 0.08);
      await page.getByRole('treeitem', { name: /hits 'glass cube'.*path SE/ }).click();
      await page.keyboard.press('i');
    },
  },
  'debugger-heat': {
    ...LAB,
    async arrange(page) {
      await setOffset(page, 0.001);
      await tab(page, 'Survey');
      await page.getByRole('group', { name: 'Heat map' }).getByRole('button', { name: 'Triangles' }).click();
      await page.locator('[aria-label=Counts][aria-busy=false]').waitFor();
    },
  },
};

const words = process.argv.slice(2);
const samples = /^\d+$/.test(words[0]) ? words.shift() : '64';
if (!words.every((name) => Object.hasOwn(SHOTS, name))) {
  console.error(`Usage: npm run screenshot -- [SAMPLES] [${Object.keys(SHOTS).join(' | ')}]...`);
  process.exit(2);
}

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
// Pictures of one scene share a page, and so its compiled kernels.
const names = words.length > 0 ? words : Object.keys(SHOTS);
for (const scene of new Set(names.map((name) => SHOTS[name].scene))) {
  const input = join(root, `scenes/${scene}.scene.json`);
  const server = spawn(process.execPath, [join(root, 'out/cli/index.js'), 'serve', input, '--no-open', '--port', '0']);
  process.once('exit', () => server.kill());
  const [address] = await once(createInterface(server.stdout), 'line');
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(address);
  for (const name of names.filter((each) => SHOTS[each].scene === scene)) {
    const shot = SHOTS[name];
    await page.setViewportSize(shot.viewport);
    await page.getByLabel('Sample limit').selectOption(shot.samples ?? samples);
    if (shot.variant) await page.getByRole('combobox', { name: 'Variant' }).selectOption(shot.variant);
    await page.getByRole('button', { name: shot.workspace, exact: true }).click();
    await page.getByText('Done', { exact: true }).waitFor();
    await shot.arrange?.(page);
    await page.getByText('Done', { exact: true }).waitFor();
    await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
    await page.mouse.move(0, 0);
    await page.screenshot({ path: join(root, `docs/images/${name}.png`) });
  }
  await page.close();
}
await browser.close();
process.exit();
