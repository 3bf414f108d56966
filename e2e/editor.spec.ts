import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './testing/app.ts';
import { write } from './testing/scenes.ts';

test.use({ density: 0.5 });

const MAIN = `import super::tint::TINT;

struct Params {
  // How bright the picture is.
  @default(0.5) gain: f32,
}

@ray_generation
fn paint() -> vec4f {
  var color = TINT;
  return vec4f(color, 1);
}
`.replaceAll('\n', '\r\n');

test('a stage is written in the editor, with its help, its errors and one history', async ({ launch }) => {
  write('main.wgsl', MAIN);
  write('tint.wgsl', 'const TINT = vec3f(1, 0, 0);\n');
  const variants = { flat: { pipeline: { files: ['main.wgsl'] } }, shipped: {} };
  const input = write('flat.scene.json', { version: 1, variants });
  const app = await launch({ input, window: { width: 1100, height: 640 } });
  const { page, editor } = app;
  const { keyboard } = page;
  const refused = [];
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && refused.push(message.text()));
  const line = page.locator('.cm-activeLine');
  const tab = page.getByRole('tablist', { name: 'Open files' }).getByRole('tab', { selected: true });
  const files = page.getByRole('navigation', { name: 'Shader files' });
  const problems = page.getByRole('list', { name: 'Problems' });
  const suggestion = page.locator('.cm-tooltip-autocomplete').getByRole('option', { selected: true });
  const accept = async (typed, name) => {
    await keyboard.type(typed);
    await expect(suggestion).toContainText(name);
    await keyboard.press('Tab');
  };
  /** At the word's last occurrence. */
  const pointAt = async (word) => {
    const { x, y, height } = await editor.evaluate((content, word) => {
      const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
      const range = new Range();
      while (walker.nextNode()) {
        const index = walker.currentNode.textContent.indexOf(word);
        if (index < 0) continue;
        range.setStart(walker.currentNode, index + 1);
        range.collapse(true);
      }
      return range.getBoundingClientRect().toJSON();
    }, word);
    await page.mouse.move(x, y + height / 2);
  };
  await app.finish('flat.scene.json');
  await app.command('workspace-pipeline');

  await test.step('completion, signature help and hover', async () => {
    await editor.getByText('color').first().click();
    await keyboard.press('End');
    await keyboard.press('Enter');
    await accept('color *= params.', 'gain');
    await accept(' * unitFl', 'unitFloat');
    await keyboard.type('(');
    await expect(page.getByRole('status', { name: 'Signature' }).locator('mark')).toHaveText('bits: u32');
    await keyboard.type('seed);');
    expect(await line.textContent()).toBe('  color *= params.gain * unitFloat(seed);');
    await expect(editor).toContainText('import rayscope::random::unitFloat;');
    await expect(tab.getByRole('img', { name: 'Unsaved' })).toBeVisible();
    await pointAt('gain');
    await expect(page.locator('.cm-tooltip-hover')).toContainText('How bright the picture is.');
  });

  await test.step('an error is underlined, and Problems leads to it', async () => {
    await expect(page.locator('.cm-lintRange-error')).toHaveText('seed');
    await expect(files.getByRole('img', { name: '1 error' })).toBeVisible();
    await problems.getByRole('button', { name: "'seed' is not declared main.wgsl:12:36" }).press('Enter');
    await keyboard.press('ControlOrMeta+d');
    await keyboard.type('0u');
    await expect(line).toContainText('unitFloat(0u)');
    await expect(problems).toBeHidden();
  });

  await test.step('undo is the same inside the editor and outside', async () => {
    await keyboard.press('ControlOrMeta+/');
    await expect(line).toContainText('// color');
    await app.command('undo');
    await expect(line).toHaveText('color *= params.gain * unitFloat(0u);');
    await editor.focus();
    await keyboard.press('ControlOrMeta+y');
    await expect(line).toContainText('// color');
  });

  await test.step('definitions open in tabs, and the library is read-only', async () => {
    await editor
      .getByText('unitFloat')
      .first()
      .click({ position: { x: 200, y: 6 }, modifiers: ['ControlOrMeta'] });
    await expect(tab.getByRole('img', { name: 'Read-only' })).toBeVisible();
    await keyboard.type('x');
    await expect(line).toHaveText('fn unitFloat(bits: u32) -> f32 {');
    await keyboard.press('Alt+PageUp');
    await editor.getByText('TINT').last().click();
    await keyboard.press('F12');
    await expect(tab).toHaveText('tint.wgsl');
    await keyboard.press('ControlOrMeta+f');
    await keyboard.type('1, 0');
    await page.getByRole('textbox', { name: 'Replace' }).fill('0, 1');
    await page.getByRole('button', { name: 'Replace all' }).click();
    await expect(editor).toContainText('vec3f(0, 1, 0)');
  });

  await test.step('files are renamed, made and removed, and saved with their line ends', async () => {
    await files.getByRole('button', { name: /^tint/ }).press('F2');
    await keyboard.type('main');
    await expect(files.getByRole('alert')).toHaveText('There is already a main.wgsl.');
    await keyboard.type('_color\n');
    await expect(tab).toHaveText('main_color.wgsl');
    await files.getByRole('button', { name: 'New file' }).click();
    await keyboard.type('extra\n');
    await expect(tab).toHaveText('extra.wgsl');
    await files.getByRole('button', { name: /^extra/ }).press('Delete');
    await expect(tab).toHaveText('main_color.wgsl');
    await app.command('save');
    await expect(files.getByRole('img', { name: 'Unsaved' })).toHaveCount(0);
    const saved = readFileSync(join(dirname(input), 'main.wgsl'), 'utf8');
    expect(saved).toMatch(/^import super::main_color::TINT;\r\n/);
    expect(saved).not.toMatch(/[^\r]\n/);
  });

  await test.step('typing in a shipped stage makes a copy and loses no key', async () => {
    await app.command('toggle-pause');
    await app.palette('shipped');
    await files.getByRole('button', { name: /^path_tracer/ }).click();
    await expect(tab).toHaveAttribute('title', 'rayscope:pipelines/path_tracer.wgsl');
    await keyboard.press('ControlOrMeta+Home');
    await keyboard.type('//Mine');
    await expect(line).toHaveText(/^\/\/Mine\/\/ /);
    await expect(tab).toHaveAttribute('title', 'shipped/path_tracer.wgsl');
    await expect(async () => {
      await app.command('undo');
      expect(await tab.getAttribute('title')).toBe('rayscope:pipelines/path_tracer.wgsl');
    }).toPass();
    await expect(editor).not.toContainText('Mine');
  });
  expect(refused).toEqual([]);
});
