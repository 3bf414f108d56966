import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from './app.ts';
import { write } from './scenes.ts';

export const exampleText = (name) => readFileSync(join(ROOT, 'scenes', name), 'utf8');
export const exampleScene = (name) => JSON.parse(exampleText(`${name}.scene.json`));

/** An example's file with each `[old, new]` replaced. */
export function editedText(name, ...edits) {
  return edits.reduce((text, [old, replacement]) => {
    expect(text).toContain(old);
    return text.replace(old, replacement);
  }, exampleText(name));
}

export function copyExamples(folder, ...names) {
  for (const name of names) write(join(folder, name), readFileSync(join(ROOT, 'scenes', name)));
}

/** The Debug workspace of an app whose picture is pinned to `film`. */
export class Debugging {
  constructor(app, film) {
    const { page } = app;
    Object.assign(this, { app, page, film });
    this.hints = page.getByRole('list', { name: 'Hints' });
    this.radiance = page.getByLabel('Radiance');
    this.step = page.getByLabel('Current step');
    this.tree = page.getByRole('tree', { name: 'Ray tree' });
  }

  event(name) {
    return this.tree.getByRole('treeitem', { name });
  }

  panel(name) {
    return this.page.getByRole('tabpanel', { name, exact: true });
  }

  tab(name) {
    return this.page.getByRole('tab', { name, exact: true }).click();
  }

  workspace(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  /** Clicks a pixel of the picture, and waits for its capture. */
  async pick(x, y) {
    const { width, height } = this.film;
    await expect(async () => {
      const box = await this.app.viewport.boundingBox();
      const scale = Math.min(box.width / width, box.height / height);
      const position = {
        x: box.width / 2 + scale * (x + 0.5 - width / 2),
        y: box.height / 2 + scale * (y + 0.5 - height / 2),
      };
      // The dock may still be moving, in which case the click is made again.
      await this.app.viewport.click({ position });
      await expect(this.page.getByRole('textbox', { name: 'Pixel x' })).toHaveValue(String(x), { timeout: 500 });
      await expect(this.page.getByRole('textbox', { name: 'Pixel y' })).toHaveValue(String(y), { timeout: 500 });
    }).toPass();
    await expect(this.page.locator('.ray-tree[aria-busy=false]')).toBeVisible();
  }

  /** The names of the events in view. */
  eventNames() {
    return this.tree.getByRole('treeitem').evaluateAll((rows) => rows.map((row) => row.ariaLabel));
  }

  async setParameters(values) {
    await this.tab('Parameters');
    for (const [name, value] of Object.entries(values)) {
      const role = { number: 'textbox', string: 'combobox', boolean: 'switch' }[typeof value];
      const control = this.panel('Parameters').getByRole(role, { name, exact: true });
      if (role === 'switch') await control.setChecked(value);
      else if (role === 'combobox') await control.selectOption({ label: value });
      else await control.fill(String(value));
    }
  }

  async picture() {
    await expect(this.app.statusBar).toContainText('Done');
    return this.app.decode(await this.app.exportPng());
  }

  /** The picture's pixels, most changed first, once it differs from `before`. */
  async changesFrom(before) {
    let changes = [];
    await expect(async () => {
      const after = await this.picture();
      changes = pixelChanges(before, after);
      expect(changes.length).toBeGreaterThan(0);
    }).toPass();
    return changes;
  }
}

/** Each pixel that differs by more than rounding, most changed first. */
export function pixelChanges(a, b) {
  return Array.from({ length: a.width * a.height }, (_, i) => {
    const [x, y] = [i % a.width, Math.floor(i / a.width)];
    return { x, y, by: Math.max(...a.at(x, y).map((value, channel) => Math.abs(value - b.at(x, y)[channel]))) };
  })
    .filter(({ by }) => by > 2)
    .sort((p, q) => q.by - p.by);
}
