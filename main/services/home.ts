import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { z } from 'zod';

/** Where both hosts keep settings, autosaves, dropped files and the log. */
export function homeFolder(): string {
  return resolve(process.env.RAYSCOPE_HOME || envPaths('rayscope', { suffix: '' }).data);
}

/** Autosaves and dropped files are for their user alone. */
export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** A private folder that is removed when the process exits. */
export function temporaryFolder(prefix: string): string {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/**
 * A small file in the home folder. It is synchronous, since Electron needs some before it is ready and as it quits.
 * Rayscope works without any of them, so one that is damaged reads as the default.
 */
export class JsonFile<T> {
  readonly #path: string;
  readonly #schema: z.ZodType<T>;
  readonly #initial: T;

  constructor(path: string, schema: z.ZodType<T>, initial: T) {
    this.#path = path;
    this.#schema = schema;
    this.#initial = initial;
  }

  read(): T {
    try {
      return this.#schema.parse(JSON.parse(new TextDecoder().decode(readFileSync(this.#path))));
    } catch {
      return this.#initial;
    }
  }

  /** Returns whether it could. */
  write(value: T): boolean {
    const draft = `${this.#path}.${process.pid}`;
    try {
      makePrivateFolder(dirname(this.#path));
      writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`);
      renameSync(draft, this.#path);
      return true;
    } catch (error) {
      console.error(`${this.#path} was not written: ${(error as Error).message}`);
      return false;
    }
  }
}
