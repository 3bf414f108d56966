import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, normalize, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { type ChoiceHost, type Folder, hasExtension, WANTED, type Wanted } from '../../preload/host.ts';
import { writeAtomically } from './atomic-write.ts';
import type { Services } from './host.ts';
import { exists, toPagePath } from './paths.ts';
import { naming, spelledAsOnDisk } from './read-file.ts';

/** Each resolves to undefined when the user cancels. */
export interface Dialogs {
  chooseToOpen(wanted: Wanted): Promise<string | undefined>;
  chooseToSave(suggestedName: string): Promise<string | undefined>;
  chooseFolder(): Promise<string | undefined>;
}

/** Where there are native dialogs they are the only way to a file, so the picker's methods are refused. */
export function choiceHost({ grants, saving, outputs, recovery }: Services, dialogs?: Dialogs): ChoiceHost {
  function requireDialogs(): Dialogs {
    if (!dialogs) throw new InputError('This host has no native dialogs.');
    return dialogs;
  }

  function requirePicker(): void {
    if (dialogs) throw new InputError('This host opens files through native dialogs only.');
  }

  return {
    async chooseFile(wanted = 'open') {
      const path = await requireDialogs().chooseToOpen(wanted);
      return path && grants.open(path);
    },

    async chooseSavePath(suggestion) {
      const path = await requireDialogs().chooseToSave(normalize(suggestion));
      return path && toPagePath(await saving.choose(path));
    },

    async chooseFolder() {
      const path = await requireDialogs().chooseFolder();
      return path && outputs.choose(path);
    },

    async saveFile(suggestedName, contents) {
      const path = await requireDialogs().chooseToSave(suggestedName);
      if (!path) return undefined;
      await writeAtomically({ path, contents });
      return toPagePath(path);
    },

    async findBeside(chosen, names) {
      await grants.check(chosen);
      const find = async (name: string): Promise<string | null> => {
        const path = await naming(name, spelledAsOnDisk(join(dirname(chosen), name)));
        return (await exists(path)) && grants.grantNames(dirname(chosen), [name]).length > 0 ? toPagePath(path) : null;
      };
      return Promise.all(names.map(find));
    },

    async listFolder(path, wanted = 'open') {
      requirePicker();
      return naming(path, listFolder(resolve(path), WANTED[wanted].extensions));
    },

    async pickFile(path, wanted = 'open') {
      requirePicker();
      const { extensions } = WANTED[wanted];
      if (!hasExtension(path, extensions)) {
        const what = wanted === 'open' ? 'a scene or a model' : 'of a type that fits here';
        throw new InputError(`${path}: not ${what} (.${extensions.join(', .')})`);
      }
      if (wanted !== 'data') return grants.open(path);
      // Anyone with the address can pick, so data gets the checks of a file that a scene names.
      grants.grantNames(process.cwd(), [path]);
      await grants.check(path);
      return toPagePath(path);
    },

    async pickSavePath(path) {
      requirePicker();
      return toPagePath(await saving.choose(path));
    },

    async pickFolder(path) {
      requirePicker();
      return outputs.choose(path);
    },

    async storeDropped(drop, relativePath, bytes) {
      requirePicker();
      const path = join(recovery.ownDrops(), drop, relativePath);
      await naming(relativePath, mkdir(dirname(path), { recursive: true }));
      await naming(relativePath, writeFile(path, bytes));
      return grants.open(path);
    },
  };
}

async function listFolder(path: string, extensions: string[]): Promise<Folder> {
  const visible = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
  const entries = await Promise.all(
    visible.map(async (entry) => {
      const entryPath = toPagePath(join(path, entry.name));
      const target = entry.isSymbolicLink() ? await stat(entryPath).catch(() => entry) : entry;
      return { name: entry.name, path: entryPath, isFolder: target.isDirectory() };
    }),
  );
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return {
    path: toPagePath(path),
    parent: dirname(path) === path ? undefined : toPagePath(dirname(path)),
    entries: entries
      .filter(({ name, isFolder }) => isFolder || hasExtension(name, extensions))
      .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || compare(a.name, b.name)),
  };
}
