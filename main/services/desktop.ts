import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../engine/errors.ts';
import { findsGpu, hasDisplay, launchSwitches, NO_GPU_FOUND } from './chromium-switches.ts';

const DOWNLOAD_TIMEOUT_MS = 300_000;
/** An Electron that fails sooner than this never showed a window. */
const STARTUP_MS = 10_000;

function electronPackage(root: string): string | undefined {
  try {
    return dirname(createRequire(join(root, 'package.json')).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** Electron's binary, if it has been downloaded. Importing the package to ask would start the download. */
export function findElectron(root: string): string | undefined {
  const folder = electronPackage(root);
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

async function downloadElectron(root: string): Promise<string> {
  const folder = electronPackage(root);
  if (!folder) throw new InputError('the electron package, which needs Node 22.12 or later, is not installed');
  console.error('Downloading Electron…');
  const cause = await promisify(execFile)(process.execPath, [join(folder, 'install.js')], {
    timeout: DOWNLOAD_TIMEOUT_MS,
  }).then(
    () => 'nothing was installed',
    ({ stderr }: { stderr: string }) => /^\w*Error.*?: (.*)/m.exec(stderr)?.[1] ?? 'no answer',
  );
  const binary = findElectron(root);
  if (!binary) throw new InputError(`Electron could not be downloaded (${cause})`);
  return binary;
}

/** Runs the desktop app to its end and gives its exit status. Rejects with the reason when it cannot start. */
export async function runDesktop(root: string, input: string | undefined): Promise<number> {
  if (!hasDisplay()) throw new InputError('there is no display');
  const binary = findElectron(root) ?? (await downloadElectron(root));
  // Editors built on Electron set this in their terminals, and it would make ours a plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const hasGpu = await findsGpu();
  const args = [...launchSwitches(hasGpu), ...(hasGpu ? [] : [NO_GPU_FOUND]), root, ...(input ? [resolve(input)] : [])];
  const started = performance.now();
  const electron = spawn(binary, args, { env, stdio: 'inherit' });
  const [status, signal] = await once(electron, 'exit').catch((error: Error) => {
    throw new InputError(`Electron did not run (${error.message})`);
  });
  const crashed = status !== 0 && signal !== 'SIGINT' && signal !== 'SIGTERM';
  if (crashed && performance.now() - started < STARTUP_MS) {
    throw new InputError(`Electron ended as it started (${signal ?? `status ${status}`})`);
  }
  return status ?? 1;
}
