import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect } from 'vitest';

/** Builds the command line as `npm run build` does, and runs it in an empty folder. */
export function buildCommandLine() {
  mkdirSync('.cache', { recursive: true });
  // Inside the project, where `webgpu` resolves.
  const outDir = resolve(mkdtempSync('.cache/cli-'));
  const folder = mkdtempSync(join(tmpdir(), 'rayscope-'));
  beforeAll(() => build({ configFile: 'vite.cli.config.ts', logLevel: 'error', build: { outDir } }));
  afterAll(() => {
    for (const path of [outDir, folder]) rmSync(path, { recursive: true });
  });

  const read = (name) => readFileSync(join(folder, name));
  /** Words are split at spaces; put one that holds spaces in a list. */
  const run = (words, env = {}) =>
    spawnSync(process.execPath, [join(outDir, 'index.js'), ...(Array.isArray(words) ? words : words.split(' '))], {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, ...env },
    });
  return {
    folder,
    entry: join(outDir, 'index.js'),
    run,
    read,
    json(words) {
      const { status, stdout, stderr } = run(Array.isArray(words) ? [...words, '--json'] : `${words} --json`);
      expect(status, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    write(name, content) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      const isRaw = typeof content === 'string' || ArrayBuffer.isView(content);
      writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
    },
    /** Red, green and blue, bottom row first. */
    readPfm(name) {
      const bytes = read(name);
      return [...new Float32Array(new Uint8Array(bytes.subarray(bytes.indexOf('-1.0\n') + 5)).buffer)];
    },
  };
}
