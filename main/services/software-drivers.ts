import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This file is two folders below the project's root, both as source and when built. */
const PROJECT = join(fileURLToPath(import.meta.url), '../../..');

function list(folder: string, pattern = /./): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The manifests of the software Vulkan drivers on this machine. Lavapipe comes first: it is about nine times faster. */
export function findSoftwareDrivers(): string[] {
  const { CONDA_PREFIX, PLAYWRIGHT_BROWSERS_PATH = join(homedir(), '.cache/ms-playwright') } = process.env;
  const cached = list(join(PROJECT, '.cache'));
  const prefixes = [...(CONDA_PREFIX ? [CONDA_PREFIX] : []), ...cached, ...list('/opt'), '/usr/local', '/usr'];
  const browsers = [
    ...['/usr/lib', '/usr/lib64'].flatMap((folder) => list(folder, /^chromium/)),
    '/snap/chromium/current/usr/lib/chromium-browser',
    ...['/opt/google', '/opt/microsoft'].flatMap((folder) => list(folder)),
    ...[PLAYWRIGHT_BROWSERS_PATH, ...cached].flatMap((folder) => list(folder, /^chromium/)).flatMap((b) => list(b)),
    join(PROJECT, 'node_modules/electron/dist'),
    ...cached,
  ];
  return [
    ...prefixes.flatMap((prefix) => list(join(prefix, 'share/vulkan/icd.d'), /^lvp_icd.*\.json$/)),
    ...browsers.flatMap((folder) => list(folder, /^vk_swiftshader_icd\.json$/)),
  ];
}

/** False only where it is plain that there is no GPU: on Linux, with no graphics device under /dev. */
export function mayHaveGpu(): boolean {
  return process.platform !== 'linux' || list('/dev', /^(dri|dxg|kgsl|mali|nvhost|nvidia)/).length > 0;
}
