import { mkdtempSync, rmSync } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, normalize, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../engine/errors.ts';
import { type Folder, type Host, isOpenable } from '../../preload/host.ts';
import { listExamples, WELCOME } from './examples.ts';
import { Grants, toPagePath } from './grants.ts';
import { naming, spelledAsOnDisk } from './read-file.ts';
import { Saving } from './saving.ts';
import { Watcher } from './watcher.ts';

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
  const saving = new Saving(join(root, 'scenes'), grants);
  const watcher = new Watcher();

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

    newScene: async () => grants.open(join(root, 'scenes/templates/untitled.scene.json')),

    read: (path) => grants.read(path),

    async watch(paths) {
      const known = paths.filter((path) => grants.isOpened(path) || grants.knowsShader(path));
      watcher.add(await Promise.all(known.map(spelledAsOnDisk)));
    },

    nextChange: (seen) => watcher.nextCount(seen),

    placeOf: (path) => saving.placeOf(path),

    writeScene: (scenePath, files) => saving.write(scenePath, files),

    keepDropped: async (path, scenePath, folderName) =>
      toPagePath(await saving.keepDropped(path, scenePath, folderName)),

    async chooseSavePath(suggestion) {
      const path = await requireDialogs().chooseToSave(normalize(suggestion));
      return path && toPagePath(await saving.choose(path));
    },

    async pickSavePath(path) {
      requirePicker();
      return toPagePath(await saving.choose(path));
    },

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
      saving.dropsFolder ??= temporaryFolder('rayscope-drops-');
      const path = join(saving.dropsFolder, drop, relativePath);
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
