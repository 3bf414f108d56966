import { mkdir, readdir, readlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { hasExtension } from '../../preload/host.ts';
import { writeAtomically } from './atomic-write.ts';
import { toPagePath } from './paths.ts';
import { naming } from './read-file.ts';

const isPicture = (name: string): boolean => hasExtension(name, ['png', 'exr', 'pfm']);

/** The folders that the user chose for rendered frames. The page may write pictures there, and nothing else. */
export class Outputs {
  readonly #folders = new Set<string>();

  async choose(folder: string): Promise<string> {
    await naming(folder, mkdir(folder, { recursive: true }));
    this.#folders.add(resolve(folder));
    return toPagePath(folder);
  }

  async list(folder: string): Promise<string[]> {
    this.#check(folder);
    return (await naming(folder, readdir(folder))).filter(isPicture);
  }

  async write(folder: string, name: string, contents: Uint8Array): Promise<void> {
    this.#check(folder);
    const path = join(folder, name);
    if (!isPicture(name)) throw new InputError(`${path}: not a PNG, EXR or PFM file, so it was not written`);
    if (await readlink(path).then(Boolean, () => false))
      throw new InputError(`${path}: it is a link, so it was not written`);
    await writeAtomically({ path, contents });
  }

  #check(folder: string): void {
    if (!this.#folders.has(resolve(folder))) throw new InputError(`${folder}: it was not chosen for saving`);
  }
}
