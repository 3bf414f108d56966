import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

export interface AdapterInfo {
  name: string;
  backend: string;
  software: boolean;
  /** The Vulkan manifest that provides it, where that is a software driver which we found ourselves. */
  driver?: string;
}

/** Dawn names its adapters only when it is asked for one that does not exist. */
const PROBE = `
  const { create } = await import(process.argv[1]);
  const listing = await (async () => create(['adapter=?']).requestAdapter())().catch((error) => error.message);
  const adapters = [];
  for (const [, backend, name] of String(listing).matchAll(/backend: '(.*)', name: '(.*)'/g)) {
    const adapter = await create(['backend=' + backend, 'adapter=' + name]).requestAdapter();
    if (adapter && backend !== 'null') adapters.push({ name, backend, software: adapter.info.isFallbackAdapter });
  }
  process.stdout.write(JSON.stringify(adapters), () => process.exit());
`;

/** What makes Vulkan load one driver and no other. */
export function driverEnvironment(driver: string | undefined): Record<string, string> {
  return driver ? { VK_DRIVER_FILES: driver, VK_ICD_FILENAMES: driver } : {};
}

/**
 * The adapters of one driver, or of the system's. Another process asks, because a driver that Dawn refuses writes to
 * stderr, may crash, and leaves libraries loaded that break the next one.
 */
export async function probeAdapters(driver?: string): Promise<AdapterInfo[]> {
  const webgpu = pathToFileURL(createRequire(import.meta.url).resolve('webgpu')).href;
  const env = { ...process.env, ...driverEnvironment(driver), ELECTRON_RUN_AS_NODE: '1' };
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', PROBE, webgpu], {
      env,
      timeout: 30_000,
    });
    return (JSON.parse(stdout) as AdapterInfo[]).map((adapter) => ({ ...adapter, driver }));
  } catch {
    return [];
  }
}
