import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { type Folder, hasExtension } from '../../preload/host.ts';
import { JsonFile } from './home.ts';
import { toPagePath } from './paths.ts';

const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (entry) => entry.isDirectory(),
    () => false,
  );

/** Where a dialog opens: at the file that was last opened or chosen, or at first where the user started from. */
export class StartFolder {
  readonly #file: JsonFile<string | undefined>;
  readonly #root: string;
  #folder?: string;

  constructor(root: string, home: string) {
    this.#file = new JsonFile<string | undefined>(join(home, 'folder.json'), z.string(), undefined);
    this.#root = resolve(root);
  }

  /** An app that is started by a click has a working folder of no meaning. */
  async get(hasWorkingFolder: boolean): Promise<string> {
    const working = hasWorkingFolder && process.cwd() !== this.#root ? process.cwd() : undefined;
    for (const folder of [this.#folder, working, this.#file.read()])
      if (folder && (await isFolder(folder))) return folder;
    return homedir();
  }

  /** Returns the path. */
  noteChoice(path: string): string {
    this.#folder = dirname(resolve(path));
    this.#file.write(this.#folder);
    return path;
  }
}

async function listPlaces(): Promise<Folder['places']> {
  const usual = ['Desktop', 'Documents', 'Downloads'].map((name) => [name, join(homedir(), name)]);
  const all = [['Home', homedir()], ...usual, ['Working folder', process.cwd()]];
  const found = await Promise.all(
    all.map(async ([name, path]) => ((await isFolder(path)) ? { name, path: toPagePath(path) } : [])),
  );
  return found.flat();
}

export async function listFolder(path: string, extensions: string[]): Promise<Folder> {
  const visible = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
  const entries = await Promise.all(
    visible.map(async (entry) => {
      const entryPath = toPagePath(join(path, entry.name));
      return {
        name: entry.name,
        path: entryPath,
        isFolder: entry.isSymbolicLink() ? await isFolder(entryPath) : entry.isDirectory(),
      };
    }),
  );
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return {
    path: toPagePath(path),
    parent: dirname(path) === path ? undefined : toPagePath(dirname(path)),
    places: await listPlaces(),
    entries: entries
      .filter((entry) => entry.isFolder || hasExtension(entry.name, extensions))
      .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || compare(a.name, b.name)),
  };
}
