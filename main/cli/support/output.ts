import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../../engine/errors.ts';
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

/** An earlier file stays whole until the new one is. */
export async function writeOutput(path: string, bytes: Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    throw fileError(path, error);
  }
}
