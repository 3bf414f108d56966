import { basename, isAbsolute, join } from 'pathe';
import { InputError } from '../errors.ts';
import type { ReadFile } from '../files.ts';
import { dataUrlBytes } from './data-url.ts';

/** A scheme of two letters or more, as one letter is a drive, or a Windows share. */
const REMOTE = /^([a-z][a-z\d+.-]+:|[\\/]{2})/i;

function percentDecoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** Reads what a model in `folder` names by `uri`. */
export async function readSidecar(uri: string, folder: string, read: ReadFile): Promise<Uint8Array> {
  if (/^data:/i.test(uri)) return dataUrlBytes(uri);
  // Exporters disagree on whether to encode names, so "a%20b.bin" may mean either.
  const names = [percentDecoded(uri), uri].map((name) => name.replace(/^file:\/\/(\/(?=[a-z]:)|(?=\/))/i, ''));
  if (names.some((name) => REMOTE.test(name))) {
    throw new InputError(`${uri} is not a local file, and Rayscope fetches nothing from a network`);
  }
  // An absolute path is usually from the author's machine, and the file has since moved next to the model.
  const paths = names.flatMap((name) =>
    isAbsolute(name) ? [join(name), join(folder, basename(name))] : join(folder, name),
  );
  let firstError: unknown;
  for (const path of new Set(paths)) {
    try {
      return await read(path);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}
