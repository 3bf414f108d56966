import { appendFileSync, renameSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { arch, homedir, release, type } from 'node:os';
import { dirname, join } from 'node:path';
import { version } from '../../package.json' with { type: 'json' };
import { makePrivateFolder } from './home.ts';
import { toPagePath } from './paths.ts';

const MAX_BYTES = 1_000_000;

/** For bug reports: versions, the adapter and errors. It holds no scene, and writes the user's own folder as `~`. */
export class Log {
  readonly #path: string;
  readonly #olderPath: string;

  constructor(home: string) {
    this.#path = join(home, 'rayscope.log');
    this.#olderPath = join(home, 'rayscope.old.log');
  }

  start(host: string): void {
    this.write(`Rayscope ${version} started: ${host}, Node ${process.versions.node}, ${type()} ${release()} ${arch()}`);
  }

  /** At once, since a crash may follow. */
  write(text: string): void {
    const spellings = dirname(homedir()) === homedir() ? [] : [homedir(), toPagePath(homedir())];
    const line = spellings.reduce((line, folder) => line.replaceAll(folder, '~'), text).replaceAll('\n', '\n  ');
    try {
      makePrivateFolder(dirname(this.#path));
      appendFileSync(this.#path, `${new Date().toISOString()} ${line}\n`);
      if (statSync(this.#path).size > MAX_BYTES) renameSync(this.#path, this.#olderPath);
    } catch {
      // A full disk must not turn one failure into two.
    }
  }

  async read(): Promise<string> {
    const parts = [this.#olderPath, this.#path].map((path) => readFile(path, 'utf8').catch(() => ''));
    return (await Promise.all(parts)).join('');
  }
}
