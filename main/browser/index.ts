import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { listAdapters } from '../services/adapters.ts';
import type { Shell } from '../services/desk.ts';
import { homeFolder } from '../services/home.ts';
import { createHost, createServices } from '../services/host.ts';
import { type OwnWindow, openBrowser } from './open-browser.ts';
import { startServer } from './server.ts';

export interface ServeOptions {
  root: string;
  input?: string;
  port: number;
  open: boolean;
}

/** Serves the workbench until the process is interrupted. */
export async function serve({ root, input, port, open }: ServeOptions): Promise<void> {
  if (!existsSync(join(root, 'out/renderer/index.html'))) {
    throw new InputError(`${join(root, 'out/renderer')}: the app is not built. Run npm run build.`);
  }
  const services = createServices({ root, home: homeFolder(), input });
  const { gpu, log, recovery } = services;
  let window: OwnWindow | undefined;
  const shell: Shell = {
    async listGpus() {
      const adapters = await listAdapters().catch(() => []);
      const names = new Set(adapters.filter(({ software }) => !software).map(({ name }) => name));
      return [...names].map((name) => ({ name }));
    },
    async relaunch(path) {
      services.input = path;
      const choice = gpu.launch();
      if (!window) return false;
      await window.close();
      window = await openBrowser(newTicket(), choice);
      return true;
    },
  };
  const { address, newTicket, server } = await startServer(createHost(services, shell), root, port);
  log.start('browser host');
  const choice = gpu.launch();
  process.once('exit', () => recovery.removeUnusedDrops());
  // A signal alone would skip the exit handlers that remove temporary folders.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());
  console.log(address);
  console.error('Rayscope is running. Press Ctrl+C to stop it.');
  if (open) window = await openBrowser(newTicket(), choice);
  // Only a window of ours gets switches, which are what can keep a page from loading.
  if (!window) gpu.report(true);
  await new Promise((resolve) => server.once('close', resolve));
}
