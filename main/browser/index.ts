import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { createHost } from '../services/host.ts';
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
  const { address, ticket, server } = await startServer(createHost({ root, input }), root, port);
  // A signal alone would skip the exit handlers that remove temporary folders.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());
  console.log(address);
  console.error('Rayscope is running. Press Ctrl+C to stop it.');
  if (open) await (await import('./open-browser.ts')).openBrowser(ticket);
  await new Promise((resolve) => server.once('close', resolve));
}
