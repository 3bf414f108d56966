import { useSettings, useStore } from '../app/store.ts';
import { host } from '../host/host.ts';

/** A splitter that is dragged changes the layout at every frame. */
const DELAY_MS = 300;

/** The host keeps the settings, since a browser forgets what a page on another port stored. */
export async function rememberSettings(): Promise<void> {
  const defaults: Record<string, unknown> = { ...useSettings.getState() };
  const stored = Object.entries(await host.readSettings().catch(() => ({})));
  // The file may be of another version, or edited by hand.
  const fits = ([key, value]: [string, unknown]): boolean =>
    value !== null && Object.hasOwn(defaults, key) && typeof value === typeof (defaults[key] ?? value);
  useSettings.setState(Object.fromEntries(stored.filter(fits)));

  let written: Record<string, unknown> = { ...useSettings.getState() };
  let isDue = false;
  function write(): void {
    const changed = Object.entries(useSettings.getState()).filter(([key, value]) => value !== written[key]);
    written = { ...useSettings.getState() };
    isDue = false;
    host.writeSettings(JSON.parse(JSON.stringify(Object.fromEntries(changed)))).catch(() => {});
  }
  useSettings.subscribe(() => {
    if (!isDue) setTimeout(write, DELAY_MS);
    isDue = true;
  });
}

export function rememberRecentFiles(): void {
  useStore.subscribe(({ file }, before) => {
    if (file && file.path !== before.file?.path) host.addRecent(file.path).catch(() => {});
  });
}
