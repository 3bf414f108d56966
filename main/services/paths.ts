import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

export const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Where a path leads once links are followed, whether or not its last parts exist yet. */
export async function destination(path: string): Promise<string> {
  if (dirname(path) === path) return path;
  return realpath(path).catch(async () => join(await destination(dirname(path)), basename(path)));
}

export function toPagePath(path: string): string {
  return resolve(path).replaceAll(sep, '/');
}
