import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { type ChoiceHost, hasExtension, WANTED, type Wanted } from '../../preload/host.ts';
import { writeAtomically } from './atomic-write.ts';
import { listFolder } from './folders.ts';
import type { Services } from './host.ts';
import { exists, toPagePath } from './paths.ts';
import { naming, spelledAsOnDisk } from './read-file.ts';

/** Each resolves to undefined when the user cancels. */
export interface Dialogs {
  chooseToOpen(wanted: Wanted, folder: string): Promise<string | undefined>;
  chooseToSave(suggestion: string): Promise<string | undefined>;
  chooseFolder(folder: string): Promise<string | undefined>;
}

/** Where there are native dialogs they are the only way to a file, so the picker's methods are refused. */
export function choiceHost({ grants, saving, outputs, recovery, start }: Services, dialogs?: Dialogs): ChoiceHost {
  function requireDialogs(): Dialogs {
    if (!dialogs) throw new InputError('This host has no native dialogs.');
    return dialogs;
  }

  function requirePicker(): void {
    if (dialogs) throw new InputError('This host opens files through native dialogs only.');
  }

  return {
    async chooseFile(wanted = 'open') {
      const path = await requireDialogs().chooseToOpen(wanted, await start.get(!dialogs));
      return path && grants.open(start.noteChoice(path));
    },

    async chooseSavePath(suggestion) {
      const path = await requireDialogs().chooseToSave(resolve(await start.get(!dialogs), suggestion));
      return path && toPagePath(start.noteChoice(await saving.choose(path)));
    },

    async chooseFolder() {
      const path = await requireDialogs().chooseFolder(await start.get(!dialogs));
      return path && outputs.choose(path);
    },

    async saveFile(suggestedName, contents) {
      const path = await requireDialogs().chooseToSave(join(await start.get(!dialogs), suggestedName));
      if (!path) return undefined;
      await writeAtomically({ path, contents });
      return toPagePath(start.noteChoice(path));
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
      return naming(path, listFolder(resolve(path || (await start.get(!dialogs))), WANTED[wanted].extensions));
    },

    async pickFile(path, wanted = 'open') {
      requirePicker();
      const { extensions } = WANTED[wanted];
      if (!hasExtension(path, extensions)) {
        const what = wanted === 'open' ? 'a scene or a model' : 'of a type that fits here';
        throw new InputError(`${path}: not ${what} (.${extensions.join(', .')})`);
      }
      if (!(await exists(await naming(path, spelledAsOnDisk(path))))) throw new InputError(`${path}: no such file`);
      start.noteChoice(path);
      if (wanted !== 'data') return grants.open(path);
      // Anyone with the address can pick, so data gets the checks of a file that a scene names.
      grants.grantNames(process.cwd(), [path]);
      await grants.check(path);
      return toPagePath(path);
    },

    async pickSavePath(path) {
      requirePicker();
      return toPagePath(start.noteChoice(await saving.choose(path)));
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
