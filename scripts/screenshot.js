// Makes the pictures in docs/images from the real app. The arguments are the samples to wait for, and which pictures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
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

const button = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function command(page, menu, name) {
  await page.getByRole('menuitem', { name: menu, exact: true }).click();
  await page.getByRole('menu').getByRole('menuitem', { name, exact: true }).click();
}

async function type(page, values) {
  for (const [name, value] of Object.entries(values)) {
    await page.getByRole('spinbutton', { name, exact: true }).fill(String(value));
    await page.keyboard.press('Enter');
  }
}

async function add(page, shape, [x, y, z], scale, label) {
  await command(page, 'Add', shape);
  await page.getByRole('heading', { name: shape, level: 2 }).waitFor();
  await type(page, { 'Position X': x, 'Position Y': y, 'Position Z': z, 'Scale X': scale });
  await page.getByRole('combobox', { name: 'Material', exact: true }).selectOption({ label });
}

/** The steps of docs/first-half-hour.md. Each picture builds on the one before. */
const TOUR = { scene: 'templates/studio', viewport: { width: 1280, height: 720 } };

const SHOTS = {
  workbench: {
    ...TOUR,
    async build(page) {
      await add(page, 'Cylinder', [0, 0.2, 0], 1, 'Terracotta');
      await button(page, 'Shape');
      await type(page, { Height: 0.4 });
      await button(page, 'Shape');
      await add(page, 'Sphere', [0.9, 0.3, 0.1], 0.6, 'Glass');
      await add(page, 'Knot', [0, 0.86, 0], 1, 'Brass');
      await type(page, { 'Rotation X': 90, 'Rotation Y': 25 });
    },
  },
  'first-instances': {
    ...TOUR,
    samples: '4',
    async build(page) {
      await add(page, 'Cone', [-3, 0.2, -1.2], 0.4, 'Porcelain');
      await command(page, 'Object', 'Array or Scatter Instances…');
      await page.getByRole('combobox', { name: 'Pattern' }).selectOption('line');
      await type(page, { Count: 10 });
    },
  },
  'first-light': {
    ...TOUR,
    async build(page) {
      await button(page, 'Make Instances');
      await button(page, 'Environment');
      await page.getByRole('switch', { name: 'Depth of field' }).click();
      await type(page, { 'Sun elevation': 12, 'Sun azimuth': -20, Strength: 1.6, 'Focal length': 55, 'F-stop': 0.5 });
      await button(page, 'Switch theme');
    },
  },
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
const isWanted = (name) => words.length === 0 || words.includes(name);
const names = Object.keys(SHOTS).filter(isWanted);
for (const scene of new Set(names.map((name) => SHOTS[name].scene))) {
  const input = join(root, `scenes/${scene}.scene.json`);
  // The user's own layouts, theme and autosaves stay out of it.
  const home = mkdtempSync(join(tmpdir(), 'rayscope-'));
  const args = [join(root, 'out/cli/index.js'), 'serve', input, '--no-open', '--port', '0'];
  const server = spawn(process.execPath, args, { env: { ...process.env, RAYSCOPE_HOME: home } });
  process.once('exit', () => {
    server.kill();
    rmSync(home, { recursive: true, force: true });
  });
  const [address] = await once(createInterface(server.stdout), 'line');
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(address);
  for (const [name, shot] of Object.entries(SHOTS).filter(([, each]) => each.scene === scene)) {
    await page.setViewportSize(shot.viewport);
    if (shot.build) {
      await page.getByLabel('Sample limit').selectOption('1');
      await page.locator('[role=treeitem]').first().waitFor();
      await shot.build(page);
      if (isWanted(name)) await page.getByText('1 / 1 sample').waitFor();
    }
    if (!isWanted(name)) continue;
    const limit = shot.samples ?? samples;
    await page.getByLabel('Sample limit').selectOption(limit);
    if (shot.variant) await page.getByRole('combobox', { name: 'Variant' }).selectOption(shot.variant);
    if (shot.workspace) await button(page, shot.workspace);
    await page.getByText('Done', { exact: true }).waitFor();
    if (shot.build) await page.getByText(`${limit} / ${limit} sample`).waitFor();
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
