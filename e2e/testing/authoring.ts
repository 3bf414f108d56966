export const outliner = ({ page }) => page.getByRole('tree', { name: 'Scene' });
export const row = (app, name) => outliner(app).getByRole('treeitem', { name, exact: true });
export const selectedRows = (app) => outliner(app).getByRole('treeitem', { selected: true });
export const number = ({ page }, name) => page.getByRole('spinbutton', { name, exact: true });

export const choose = ({ page }, name, label) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });

export async function setNumber(app, name, value) {
  await number(app, name).fill(String(value));
  await app.page.keyboard.press('Enter');
}

/** Opens one of the groups in Properties. */
export const unfold = ({ page }, name) =>
  page.getByRole('region', { name, exact: true }).getByRole('button', { expanded: false }).first().click();

/** Drags something sideways. `meanwhile` runs before the button is released. */
export async function scrub({ page: { mouse } }, target, pixels, meanwhile) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 3 });
  await meanwhile?.();
  await mouse.up();
}
