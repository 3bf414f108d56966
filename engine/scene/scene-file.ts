import { InputError } from '../errors.ts';
import type { ReadFile } from '../files.ts';
import { isJsonFile } from './assets.ts';
import { borrowPipeline, pipelineParts } from './borrow-pipeline.ts';
import { decodeText } from './document/json.ts';
import { rebaseDocument } from './document/paths.ts';
import { locateError, parseDocument } from './document/read.ts';
import type { SceneDocument } from './document/schema/document.ts';
import { resolveVariant } from './document/variants.ts';
import { loadAssets } from './load-assets.ts';
import type { OpenOptions, OpenScene } from './open.ts';
import { mapValues } from './records.ts';

/** Runs `use` on a scene file's document, and gives any fault in a field its line and column. */
async function withDocument<T>(path: string, read: ReadFile, use: (document: SceneDocument) => Promise<T>): Promise<T> {
  const text = decodeText(await read(path), path);
  const document = parseDocument(text, path);
  try {
    return await use(document);
  } catch (error) {
    throw locateError(error, text, path);
  }
}

export async function openSceneFile(path: string, read: ReadFile, options: OpenOptions): Promise<OpenScene> {
  return withDocument(path, read, async (document) => {
    const assets = await loadAssets(document, path, read, options);
    const warnings = [...assets.models].flatMap(([file, model]) => model.warnings.map((text) => `${file}: ${text}`));
    return { path, document, assets, warnings };
  });
}

export async function withPipelineOf(
  lenderPath: string,
  input: OpenScene,
  read: ReadFile,
  options: OpenOptions,
): Promise<OpenScene> {
  if (!isJsonFile(lenderPath))
    throw new InputError(`${lenderPath}: A pipeline comes from a scene file, NAME.scene.json.`);
  return withDocument(lenderPath, read, async (original) => {
    const lender = rebaseDocument(original, lenderPath, input.path);
    const lent: SceneDocument = {
      version: 1,
      ...pipelineParts(lender),
      variants: mapValues(lender.variants ?? {}, pipelineParts),
    };
    const assets = await loadAssets(lent, input.path, read, options, input.assets);
    const { objects } = resolveVariant(lender);
    const loadGeometry = () =>
      loadAssets({ version: 1, objects }, input.path, read, { ...options, textures: false }, assets);
    return { ...input, assets, document: await borrowPipeline(input, lender, loadGeometry) };
  });
}
