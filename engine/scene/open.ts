import type { ReadFile } from '../files.ts';
import { type LoadOptions, loadModel } from '../formats/load-model.ts';
import { type Assets, isJsonFile } from './assets.ts';
import type { SceneDocument } from './document/schema/document.ts';

export interface OpenScene {
  /** The scene file or bare model. The document's paths are relative to its folder. */
  path: string;
  document: SceneDocument;
  assets: Assets;
  /** What loading left out or repaired. */
  warnings: readonly string[];
}

export interface OpenOptions extends LoadOptions {
  /** A scene file whose pipeline, parameters, culling rules and variants replace the input's. */
  pipeline?: string;
  /** A scene file opens without the files that cannot be loaded, and `missingFiles` lists them. */
  allowMissing?: boolean;
}

// A bare model reaches its first picture sooner without the schema and its libraries.
const sceneFiles = () => import('./scene-file.ts');

async function openBareModel(path: string, read: ReadFile, options: OpenOptions): Promise<OpenScene> {
  const model = await loadModel(path, read, options);
  // Not imported above, so that decoding does not wait for three.js to load.
  return (await import('./bare-model.ts')).bareModelScene(path, model);
}

/** Opens a scene file (any `.json`) or a bare model, with the assets and shader sources of all its variants. */
export async function openScene(path: string, read: ReadFile, options: OpenOptions = {}): Promise<OpenScene> {
  const input = isJsonFile(path)
    ? await (await sceneFiles()).openSceneFile(path, read, options)
    : await openBareModel(path, read, options);
  if (options.pipeline === undefined) return input;
  return (await sceneFiles()).withPipelineOf(options.pipeline, input, read, options);
}
