import { randomBytes } from 'node:crypto';
import { open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { destination } from './paths.ts';
import { naming } from './read-file.ts';

export interface FileContents {
  path: string;
  contents: string | Uint8Array;
}

const SUFFIX = '.rayscope-tmp';
/** Leaves room for the rest within the 255 bytes of a name. */
const draftPrefix = (path: string): string => `.${[...basename(path)].slice(0, 50).join('')}.`;

async function writeDraft(draft: string, target: string, contents: FileContents['contents']): Promise<void> {
  const old = await stat(target).catch(() => undefined);
  if (old && !old.isFile())
    throw new Error(old.isDirectory() ? 'it is a folder, not a file' : 'it is not a regular file');
  // A rename would replace a file that its owner made read-only.
  if (old) await (await open(target, 'r+')).close();
  const file = await open(draft, 'wx', old?.mode);
  try {
    await file.writeFile(contents);
    // Not every file system has owners and modes.
    if (old) await Promise.allSettled([file.chown(old.uid, old.gid), file.chmod(old.mode)]);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Those that a killed process left. */
async function removeDrafts(target: string): Promise<void> {
  const names = await readdir(dirname(target));
  const drafts = names.filter((name) => name.startsWith(draftPrefix(target)) && name.endsWith(SUFFIX));
  await Promise.all(drafts.map((name) => rm(join(dirname(target), name), { force: true })));
}

/**
 * Writes every file in full under another name, and only then renames each, in order. So a full disk or a read-only
 * folder changes none of them, and a crash leaves each old or new. A link is written through.
 */
export async function writeAtomically(...files: FileContents[]): Promise<void> {
  const drafts: { path: string; draft: string; target: string }[] = [];
  try {
    for (const { path, contents } of files) {
      const target = await destination(path);
      const draft = join(dirname(target), draftPrefix(target) + randomBytes(6).toString('hex') + SUFFIX);
      drafts.push({ path, draft, target });
      await naming(path, writeDraft(draft, target, contents));
    }
    for (const { path, draft, target } of drafts) await naming(path, rename(draft, target));
  } finally {
    await Promise.allSettled(drafts.map(({ target }) => removeDrafts(target)));
  }
}
