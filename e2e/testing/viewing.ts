import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PerspectiveCamera, Vector3 } from 'three';

/** The Scene workspace's viewport, used by pointer and keys. three.js does the projecting. */
export class Viewer {
  constructor(app, path, camera) {
    Object.assign(this, { app, path, camera, page: app.page, mouse: app.page.mouse, keyboard: app.page.keyboard });
  }

  /** Where a point of the world shows in the picture, through the scene's camera. */
  async inPicture(point) {
    const { width, height } = await this.app.viewport.boundingBox();
    const camera = new PerspectiveCamera(this.camera.fov, width / height);
    camera.position.set(...this.camera.eye);
    camera.lookAt(...this.camera.target);
    camera.updateMatrixWorld();
    const { x, y } = new Vector3(...point).project(camera);
    return [((1 + x) * width) / 2, ((1 - y) * height) / 2];
  }

  async onPage(point) {
    const [[x, y], box] = [await this.inPicture(point), await this.app.viewport.boundingBox()];
    return [box.x + x, box.y + y];
  }

  async holding(keys, action) {
    for (const key of keys) await this.keyboard.down(key);
    await action();
    for (const key of keys) await this.keyboard.up(key);
  }

  async click(point, ...keys) {
    const place = await this.onPage(point);
    await this.holding(keys, () => this.mouse.click(...place));
  }

  /** A gizmo's part or a light's icon, by its tooltip. */
  handle(name) {
    return this.page.locator('.grabbable').filter({ has: this.page.locator(`title:text-is("${name}")`) });
  }

  async centreOf(name) {
    const { x, y, width, height } = await this.handle(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** `meanwhile` runs before the button is let go. */
  async drag([x, y], [dx, dy], { button = 'left', keys = [], meanwhile } = {}) {
    await this.mouse.move(x, y);
    await this.holding(keys, async () => {
      await this.mouse.down({ button });
      await this.mouse.move(x + dx, y + dy, { steps: 2 });
      await meanwhile?.();
      await this.mouse.up({ button });
    });
  }

  async choose(menu, item) {
    await this.page.getByRole('button', { name: menu }).click();
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
    await expect(this.page.getByRole('menu')).toBeHidden();
  }

  tool(name) {
    return this.page.getByRole('toolbar', { name: 'Viewport tools' }).getByRole('button', { name }).click();
  }

  /** Saves, and reads the file back. */
  async document() {
    await this.keyboard.press('ControlOrMeta+s');
    await expect(this.page).not.toHaveTitle(/•/);
    return JSON.parse(readFileSync(this.path, 'utf8'));
  }

  /** The picture with all that lies over it. */
  async screen() {
    return this.app.decode(await this.page.screenshot({ clip: await this.app.viewport.boundingBox(), scale: 'css' }));
  }
}
