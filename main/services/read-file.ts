import { readFile as readBytes, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import type { ReadFile } from '../../engine/files.ts';

const MAX_FILE_BYTES = 2 ** 31 - 1;

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large for this disk',
  EBUSY: 'another program has it locked',
  EISDIR: 'it is a folder, not a file',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'the name is too long',
};

/** Turns a failure of Node's file functions into a line for the user. */
export function fileError(path: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`${path}: ${CAUSES[code] ?? message}`, { cause: error });
}

export function naming<T>(path: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => Promise.reject(fileError(path, error)));
}

const fold = (name: string): string => name.normalize().toLowerCase();

/** Files made on Windows and macOS name each other with no regard for letter case or Unicode form. */
export async function spelledAsOnDisk(path: string): Promise<string> {
  if (dirname(path) === path || (await stat(path).then(Boolean, () => false))) return path;
  const folder = await spelledAsOnDisk(dirname(path));
  const names = await readdir(folder).catch((): string[] => []);
  const wanted = basename(path);
  const matches = names.includes(wanted) ? [wanted] : names.filter((name) => fold(name) === fold(wanted));
  if (matches.length > 1) throw new Error(`it could mean ${matches.join(' or ')}, which differ only in letter case`);
  return join(folder, matches[0] ?? wanted);
}

/** Reads from the disk, relative to the working directory. */
export const readFile: ReadFile = async (path) => {
  try {
    const found = await spelledAsOnDisk(path);
    const entry = await stat(found);
    if (entry.isDirectory()) throw new Error(CAUSES.EISDIR);
    // A device or a pipe might never end.
    if (!entry.isFile()) throw new Error('it is not a regular file');
    if (entry.size > MAX_FILE_BYTES) throw new Error('it is larger than the limit of 2 GiB');
    const { buffer, byteOffset, length } = await readBytes(found);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw fileError(path, error);
  }
};
