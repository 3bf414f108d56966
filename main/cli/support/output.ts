import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { writeAtomically } from '../../services/atomic-write.ts';
import { fileError, spelledAsOnDisk } from '../../services/read-file.ts';

const entryAt = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/** Fails now, and not after the long work, if `path` cannot be written or is one of the files that the work reads. */
export async function checkOutput(path: string, inputs: Iterable<string> = []): Promise<void> {
  const folder = dirname(path);
  if (!(await entryAt(folder))?.isDirectory()) throw new InputError(`${path}: the folder ${folder} does not exist`);
  const existing = await entryAt(path);
  if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new InputError(`${path}: it is a folder, not a file`);
  // Writing replaces the file, which must not happen to a device or a pipe.
  if (existing && !existing.isFile()) throw new InputError(`${path}: it is not a regular file`);
  try {
    await access(folder, constants.W_OK);
    if (existing) await access(path, constants.W_OK);
  } catch (error) {
    throw fileError(path, error);
  }
  for (const input of existing ? inputs : []) {
    const entry = await entryAt(await spelledAsOnDisk(input));
    if (entry?.ino === existing?.ino && entry?.dev === existing?.dev) {
      throw new InputError(`${path}: it is one of the inputs, so it is not overwritten`);
    }
  }
}

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** An earlier file stays whole until the new one is. An interrupt waits for that, so it leaves no draft behind. */
export async function writeOutput(path: string, contents: Uint8Array): Promise<void> {
  let interrupt: NodeJS.Signals | undefined;
  const postpone = (signal: NodeJS.Signals): void => {
    interrupt = signal;
  };
  for (const signal of INTERRUPTS) process.on(signal, postpone);
  try {
    await writeAtomically({ path, contents });
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, postpone);
    if (interrupt) process.kill(process.pid, interrupt);
  }
}
