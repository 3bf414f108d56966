import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { ROOT, test } from './testing/app.ts';
import { row } from './testing/authoring.ts';
import { write } from './testing/scenes.ts';

/** Each with something that shows once it has its content. */
const WORKSPACES = {
  Scene: '.track',
  Pipeline: '.react-flow__node',
  Debug: '.ray-tree [role=treeitem]',
  Compare: '[aria-label="Picture check"]',
};

const [width, height] = (process.env.RAYSCOPE_WINDOW ?? '1280x720').split('x').map(Number);

/** The template of New Pipeline, with a second variant and a keyframe so that no panel is empty. */
function starterScene() {
  const template = (name) => readFileSync(join(ROOT, 'scenes/templates', name), 'utf8');
  const scene = JSON.parse(template('untitled.scene.json'));
  scene.objects.ball.animation = { keyframes: [{ time: 1, scale: 1 }] };
  write('starter.wgsl', template('starter.wgsl'));
  return write('starter.scene.json', {
    ...scene,
    variants: { plain: {}, large: { objects: { box: { scale: 1.2 } } } },
  });
}

async function seriousFaults(page, rule) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (rule ? axe.withRules(rule) : axe).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
    );
}

/** Controls that lie on one another, or that the side of their panel or their own width cuts. */
function layoutFaults() {
  const nameOf = (element) => element.ariaLabel ?? element.textContent;
  const faults = [];
  for (const area of document.querySelectorAll(
    '.title-bar, .status-bar, .dv-tabs-and-actions-container, .dv-content-container',
  )) {
    const { left, right, top, bottom } = area.getBoundingClientRect();
    const boxes = [...area.querySelectorAll('button, select, input, [role=tab]')]
      // The graph pans, and handles stand where their lights and cameras do.
      .filter(
        (each) =>
          each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
          !each.closest('.react-flow, .scene-overlay, .flags'),
      )
      .map((element) => ({ element, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.top >= top && box.bottom <= bottom);
    boxes.forEach(({ element, box }, index) => {
      if (box.left < left - 1 || box.right > right + 1) faults.push(`${nameOf(element)} is outside its panel`);
      if (element.matches('input[type=text], .button:not(.clip)') && element.scrollWidth > element.clientWidth + 1) {
        faults.push(`${nameOf(element)} is cut off`);
      }
      for (const { element: other, box: next } of boxes.slice(index + 1)) {
        const overlap = Math.min(
          Math.min(box.right, next.right) - Math.max(box.left, next.left),
          Math.min(box.bottom, next.bottom) - Math.max(box.top, next.top),
        );
        if (overlap > 1 && !element.contains(other)) faults.push(`${nameOf(element)} overlaps ${nameOf(other)}`);
      }
    });
  }
  return faults;
}

test('no workspace has a serious fault for axe in either theme, or controls that overlap or are cut off', async ({
  launch,
}) => {
  const app = await launch({ input: starterScene(), window: { width, height } });
  const { page } = app;
  await row(app, 'ball').click();
  await app.pin({ width: 32, height: 18, samples: 1, seed: 0 });
  await expect(page.getByRole('region', { name: 'Material' })).toBeVisible();
  const faults = [];
  for (const [name, content] of Object.entries(WORKSPACES)) {
    await page.getByRole('navigation', { name: 'Workspaces' }).getByRole('button', { name }).click();
    if (name === 'Debug') await app.viewport.press('Enter');
    await expect(page.locator(content).first()).toBeVisible();
    const found = [...(await page.evaluate(layoutFaults)), ...(await seriousFaults(page))];
    // A theme changes nothing but colours.
    await page.getByRole('button', { name: 'Switch theme' }).click();
    found.push(...(await seriousFaults(page, 'color-contrast')));
    faults.push(...found.map((fault) => `${name}: ${fault}`));
  }
  expect(faults).toEqual([]);
});
