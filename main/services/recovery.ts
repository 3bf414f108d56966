import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';
import type { Autosave, UnsavedWork } from '../../preload/host.ts';
import { writeAtomically } from './atomic-write.ts';
import { JsonFile, makePrivateFolder } from './home.ts';
import { fileError } from './read-file.ts';

export const unsavedWork = z.strictObject({
  path: z.string(),
  document: z.string(),
  sources: z.record(z.string(), z.string()),
  edited: z.strictObject({ document: z.boolean(), sources: z.array(z.string()) }),
});

const entry = z.object({
  pid: z.int().positive(),
  savedAt: z.number(),
  work: unsavedWork,
  /** The shaders that the page had the right to replace. */
  shaders: z.array(z.string()),
});
type Entry = z.infer<typeof entry>;

/** A process id from before the machine started is someone else's now. */
function isAnotherHost(pid: number, at: number): boolean {
  try {
    return pid !== process.pid && at > Date.now() - uptime() * 1000 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Autosaves, and the copies of dropped files, which must last as long as an autosave names them. */
export class Recovery {
  readonly dropsFolder: string;
  readonly #folder: string;
  #ownDrops?: string;
  #busy: Promise<unknown> = Promise.resolve();

  constructor(home: string) {
    this.#folder = join(home, 'autosaves');
    this.dropsFolder = join(home, 'drops');
  }

  keep(id: string, work: UnsavedWork, shaders: string[]): Promise<void> {
    const contents = JSON.stringify({ pid: process.pid, savedAt: Date.now(), work, shaders } satisfies Entry);
    return this.#inTurn(async () => {
      this.#make(this.#folder);
      await writeAtomically({ path: this.#pathOf(id), contents });
    });
  }

  discard(id: string): Promise<void> {
    return this.#inTurn(() => rm(this.#pathOf(id), { force: true }));
  }

  list(): Autosave[] {
    const ids = namesIn(this.#folder).flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
    const autosaves = ids.flatMap((id) => {
      const found = this.#read(id);
      return found && !isAnotherHost(found.pid, found.savedAt)
        ? { id, path: found.work.path, savedAt: found.savedAt }
        : [];
    });
    return autosaves.sort((a, b) => b.savedAt - a.savedAt);
  }

  read(id: string): Entry {
    const found = this.#read(id);
    if (!found) throw new InputError('That autosave is gone: another window has restored or discarded it.');
    return found;
  }

  /** This process's folder for the copies of dropped files. */
  ownDrops(): string {
    if (!this.#ownDrops) {
      this.#make(this.dropsFolder);
      this.#ownDrops = mkdtempSync(join(this.dropsFolder, `${process.pid}-`));
    }
    return this.#ownDrops;
  }

  /** For a host that ends: removes the drops that no autosave names and no other host uses. */
  removeUnusedDrops(): void {
    try {
      const autosaves = namesIn(this.#folder).map((name) => readFileSync(join(this.#folder, name), 'utf8'));
      for (const name of namesIn(this.dropsFolder)) {
        const folder = join(this.dropsFolder, name);
        const isUsed = isAnotherHost(Number.parseInt(name, 10), statSync(folder).mtimeMs);
        if (!isUsed && !autosaves.some((text) => text.includes(name))) rmSync(folder, { recursive: true });
      }
    } catch {
      // Another host is at work in these folders, and tidies them when it ends.
    }
  }

  #make(folder: string): void {
    try {
      makePrivateFolder(folder);
    } catch (error) {
      throw fileError(folder, error);
    }
  }

  #pathOf(id: string): string {
    return join(this.#folder, `${id}.json`);
  }

  #read(id: string): Entry | undefined {
    return new JsonFile<Entry | undefined>(this.#pathOf(id), entry, undefined).read();
  }

  /** Otherwise a slow autosave could land after the discard that followed it. */
  #inTurn(job: () => Promise<void>): Promise<void> {
    const result = this.#busy.then(job);
    this.#busy = result.catch(() => {});
    return result;
  }
}
