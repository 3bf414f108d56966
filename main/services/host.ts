import { mkdtempSync, rmSync } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../engine/errors.ts';
import { type Folder, type Host, isOpenable } from '../../preload/host.ts';
import { listExamples, WELCOME } from './examples.ts';
import { Grants, toPagePath } from './grants.ts';
import { fileError } from './read-file.ts';

export interface Dialogs {
  chooseToOpen(): Promise<string | undefined>;
  chooseToSave(suggestedName: string): Promise<string | undefined>;
}

export interface HostOptions {
  /** The folder that holds `scenes` and `out`. */
  root: string;
  input?: string;
  /** Where there are native dialogs they are the only way to a file, so the picker's methods are refused. */
  dialogs?: Dialogs;
  grants?: Grants;
}

export function createHost({ root, input, dialogs, grants = new Grants() }: HostOptions): Host {
  let dropsFolder: string | undefined;

  function requireDialogs(): Dialogs {
    if (!dialogs) throw new InputError('This host has no native dialogs.');
    return dialogs;
  }

  function requirePicker(): void {
    if (dialogs) throw new InputError('This host opens files through native dialogs only.');
  }

  return {
    async firstFile() {
      return grants.open(input ?? join(root, 'scenes', WELCOME));
    },

    async listExamples() {
      const examples = await listExamples(join(root, 'scenes'));
      return examples.map((example) => ({ ...example, path: grants.open(example.path) }));
    },

    read: (path) => grants.read(path),

    async chooseFile() {
      const path = await requireDialogs().chooseToOpen();
      return path && grants.open(path);
    },

    async saveFile(suggestedName, bytes) {
      const path = await requireDialogs().chooseToSave(suggestedName);
      if (!path) return undefined;
      await naming(path, writeFileAtomic(path, Buffer.from(bytes)));
      return toPagePath(path);
    },

    async listFolder(path) {
      requirePicker();
      return naming(path, listFolder(resolve(path)));
    },

    async pickFile(path) {
      requirePicker();
      if (!isOpenable(path)) throw new InputError(`${path}: not a scene or a glTF model`);
      return grants.open(path);
    },

    async storeDropped(drop, relativePath, bytes) {
      requirePicker();
      dropsFolder ??= temporaryFolder('rayscope-drops-');
      const path = join(dropsFolder, drop, relativePath);
      await naming(relativePath, mkdir(dirname(path), { recursive: true }));
      await naming(relativePath, writeFile(path, bytes));
      return grants.open(path);
    },
  };
}

/** A private folder that is removed when the process exits. */
export function temporaryFolder(prefix: string): string {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

function naming<T>(path: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => Promise.reject(fileError(path, error)));
}

async function listFolder(path: string): Promise<Folder> {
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
      .filter(({ name, isFolder }) => isFolder || isOpenable(name))
      .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || compare(a.name, b.name)),
  };
}
