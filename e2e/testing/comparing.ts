import { expect } from '@playwright/test';

/** The Compare workspace. */
export class Comparing {
  constructor(app) {
    const { page } = app;
    Object.assign(this, { app, page });
    this.check = page.getByRole('region', { name: 'Picture check' });
    this.verdict = page.getByRole('tabpanel', { name: 'Verdict' });
    this.sentence = this.verdict.getByRole('status');
    this.progress = page.getByRole('progressbar', { name: 'Run' });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async tab(name) {
    await this.page.getByRole('tab', { name, exact: true }).click();
    return this.page.getByRole('tabpanel', { name, exact: true });
  }

  async select(choices) {
    for (const [name, label] of Object.entries(choices)) {
      await this.page.getByRole('combobox', { name, exact: true }).selectOption({ label });
    }
  }

  async useImage(side, path) {
    const click = this.button(`Use an image file as ${side}`).click();
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), click]);
    await chooser.setFiles(path);
  }

  /** Resolves when the run has ended, in whatever way. */
  async run(button = 'Run') {
    await this.button(button).click();
    await expect(this.progress).toBeHidden();
  }

  /** By row: A's count, B's and the change. */
  async counters() {
    const rows = await (await this.tab('Counters')).getByRole('row').allInnerTexts();
    const cells = rows.map((row) => row.split('\t'));
    return Object.fromEntries(
      cells.map(([name, ...counts]) => [name, counts.map((each) => +each.replaceAll(',', ''))]),
    );
  }

  async export(panel, format) {
    const button = panel.getByRole('button', { name: `Export ${format}` });
    return String(await this.app.saved(`report.${format.toLowerCase()}`, () => button.click()));
  }

  /** What the screen shows of a film's pixels, and a way to click them. */
  async view(name, { width, height }) {
    const box = await this.page.getByRole('application', { name, exact: true }).boundingBox();
    const scale = Math.min(box.width / width, box.height / height);
    const place = (x, y) => [
      box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.height / 2 + (y + 0.5 - height / 2) * scale,
    ];
    const shot = await this.app.decode(await this.page.screenshot({ clip: box, scale: 'css' }));
    return {
      at: (x, y) => shot.at(...place(x, y)),
      click: (x, y) => this.page.mouse.click(box.x + place(x, y)[0], box.y + place(x, y)[1]),
    };
  }
}
