import { join } from 'node:path';
import { z } from 'zod';
import { type FileHost, type Host, START_SCENES, startSceneIn } from '../../preload/host.ts';
import { choiceHost, type Dialogs } from './choices.ts';
import { deskHost, type Shell } from './desk.ts';
import { listExamples } from './examples.ts';
import { StartFolder } from './folders.ts';
import { GpuSelection } from './gpu-selection.ts';
import { Grants } from './grants.ts';
import { JsonFile } from './home.ts';
import { Log } from './log.ts';
import { Outputs } from './outputs.ts';
import { toPagePath } from './paths.ts';
import { Recovery } from './recovery.ts';
import { Saving } from './saving.ts';
import { Watcher } from './watcher.ts';

/** The state behind a host, which the program around it shares. */
export interface Services {
  /** The folder that holds `scenes` and `out`. */
  root: string;
  home: string;
  /** What the next page opens first. */
  input?: string;
  grants: Grants;
  saving: Saving;
  outputs: Outputs;
  recovery: Recovery;
  gpu: GpuSelection;
  log: Log;
  start: StartFolder;
  settings: JsonFile<Record<string, unknown>>;
}

export function createServices({ root, home, input }: Pick<Services, 'root' | 'home' | 'input'>): Services {
  const grants = new Grants();
  const recovery = new Recovery(home);
  const saving = new Saving([join(root, 'scenes'), recovery.dropsFolder], grants);
  const [outputs, gpu, log] = [new Outputs(), new GpuSelection(home), new Log(home)];
  const settings = new JsonFile(join(home, 'settings.json'), z.record(z.string(), z.unknown()), {});
  return {
    root,
    home,
    input,
    grants,
    saving,
    outputs,
    recovery,
    gpu,
    log,
    settings,
    start: new StartFolder(root, home),
  };
}

export function createHost(services: Services, shell: Shell, dialogs?: Dialogs): Host {
  return { ...fileHost(services), ...choiceHost(services, dialogs), ...deskHost(services, shell) };
}

function fileHost(services: Services): FileHost {
  const { root, grants, saving, outputs, settings } = services;
  const watcher = new Watcher();
  const granted = (paths: string[]): string[] => paths.filter((path) => grants.isGranted(path));
  const startScene = (): string => join(root, 'scenes', START_SCENES[startSceneIn(settings.read())]);

  return {
    firstFile: async () => grants.open(services.input ?? startScene()),
    startScene: async () => grants.open(startScene()),

    async listExamples() {
      const examples = await listExamples(join(root, 'scenes'));
      return examples.map((example) => ({ ...example, path: grants.open(example.path) }));
    },

    newScene: async (template = 'untitled') => grants.open(join(root, `scenes/templates/${template}.scene.json`)),

    async read(path) {
      if (grants.isGranted(path)) await watcher.noteRead(path);
      return grants.read(path);
    },

    watch: (paths) => watcher.add(granted(paths)),
    nextChange: (seen) => watcher.nextCount(seen),
    changedSinceRead: (paths) => watcher.changedSinceRead(granted(paths)),

    placeOf: (path) => saving.placeOf(path),
    writeScene: (scenePath, files) => saving.write(scenePath, files),
    keepAssets: async (scenePath, assets, which) => (await saving.keepAssets(scenePath, assets, which)).map(toPagePath),

    listOutputs: (folder) => outputs.list(folder),
    writeOutput: (folder, name, bytes) => outputs.write(folder, name, bytes),
  };
}
