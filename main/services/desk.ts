import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';
import type { DeskHost, Gpu } from '../../preload/host.ts';
import { JsonFile } from './home.ts';
import type { Services } from './host.ts';
import { stringsIn } from './named-files.ts';
import { exists, toPagePath } from './paths.ts';

const MOST_RECENT = 12;

/** What only the program around the page can do. */
export interface Shell {
  listGpus(): Promise<Gpu[]>;
  /** As `Host.relaunch`. */
  relaunch(path: string | undefined): Promise<boolean>;
  /** For the system's own list of recent files. */
  recent?: { add(path: string): void; clear(): void };
}

export function deskHost(
  { home, grants, saving, recovery, gpu, log, settings, start }: Services,
  shell: Shell,
): DeskHost {
  const recent = new JsonFile(join(home, 'recent.json'), z.array(z.string()), []);

  function requireOpened(path: string): void {
    if (!grants.isOpened(path)) throw new InputError(`${path}: it was not opened`);
  }

  return {
    readSettings: async () => settings.read(),
    writeSettings: async (changed) => void settings.write({ ...settings.read(), ...changed }),

    async listRecent() {
      const paths = await Promise.all(
        recent.read().map(async (path) => ((await exists(path)) ? grants.open(path) : [])),
      );
      return paths.flat();
    },

    async addRecent(given) {
      requireOpened(given);
      if ((await saving.placeOf(given)).isOurs) return;
      const path = toPagePath(start.noteChoice(given));
      recent.write([path, ...recent.read().filter((each) => each !== path)].slice(0, MOST_RECENT));
      shell.recent?.add(resolve(path));
    },

    async clearRecent() {
      recent.write([]);
      shell.recent?.clear();
    },

    async autosave(id, work) {
      requireOpened(work.path);
      const shaders = Object.keys(work.sources).map((name) => resolve(dirname(work.path), name));
      await recovery.keep(
        id,
        work,
        shaders.filter((path) => grants.knowsShader(path)),
      );
    },

    discardAutosave: (id) => recovery.discard(id),
    listAutosaves: async () => recovery.list(),

    async readAutosave(id) {
      const { work, shaders } = recovery.read(id);
      grants.open(work.path);
      grants.grantNames(dirname(work.path), stringsIn(work.document));
      for (const path of shaders) grants.noteShader(path);
      return work;
    },

    gpuStatus: async () => gpu.status,
    listGpus: () => shell.listGpus(),
    chooseGpu: async (choice) => gpu.choose(choice),
    reportGpu: async (hasStarted) => gpu.report(hasStarted),

    async relaunch(path) {
      if (path !== null) requireOpened(path);
      log.write(`Relaunching for the GPU choice ${gpu.status.chosen}`);
      return shell.relaunch(path ?? undefined);
    },

    log: async (text) => log.write(text),
    readLog: () => log.read(),
  };
}
