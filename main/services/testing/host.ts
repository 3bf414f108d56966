import { join } from 'node:path';
import { createHost, createServices } from '../host.ts';

/** A host without a window, whose home is a folder in `root`. */
export function testHost({ root, input, dialogs }) {
  const shell = { listGpus: async () => [], relaunch: async () => false };
  return createHost(createServices({ root, home: join(root, '.home'), input }), shell, dialogs);
}
