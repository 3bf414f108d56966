import type * as z from 'zod';
import { SHIPPED_PREFIX } from '../../shaders/index.ts';
import { collectSources } from '../compiler/sources.ts';
import { InputError } from '../errors.ts';
import type { ReadFile } from '../files.ts';
import { localDecoders } from '../formats/decoders.ts';
import { type LoadOptions, loadModel } from '../formats/load-model.ts';
import { type Assets, isJsonFile, NO_ASSETS, sourcePath } from './assets.ts';
import { checkFields } from './document/check-fields.ts';
import { FieldError } from './document/field-error.ts';
import { decodeText, parseJson } from './document/json.ts';
import { type FileKind, type FileReference, fileReferences, resolveFile } from './document/paths.ts';
import { locateError } from './document/read.ts';
import type { SceneDocument } from './document/schema/document.ts';
import { value } from './document/schema/fields.ts';
import { boxList } from './document/schema/shapes.ts';
import { count } from './wording.ts';

async function readJson<T>(path: string, read: ReadFile, schema: z.ZodType<T>): Promise<T> {
  const text = decodeText(await read(path), path);
  const json = parseJson(text, path);
  try {
    checkFields(schema, json);
    return json as T;
  } catch (error) {
    throw locateError(error, text, path);
  }
}

/** Copied, so that it starts on a word and owns its buffer. */
async function readRecords(path: string, read: ReadFile, size: number, what: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await read(path);
  if (bytes.length % size) {
    throw new InputError(
      `${path}: Its ${count(bytes.length)} bytes are not a whole number of ${what}, at ${size} bytes each.`,
    );
  }
  return new Uint8Array(bytes);
}

async function readBoxes(path: string, read: ReadFile): Promise<Float32Array> {
  if (isJsonFile(path)) return Float32Array.from((await readJson(path, read, boxList)).flat());
  return new Float32Array((await readRecords(path, read, 24, 'boxes')).buffer);
}

async function readData(path: string, read: ReadFile) {
  return isJsonFile(path)
    ? { value: await readJson(path, read, value) }
    : { bytes: await readRecords(path, read, 4, '32-bit values') };
}

/** Says which field asked for a file that could not be loaded. */
async function forField<T>({ field }: FileReference, loading: Promise<T>): Promise<T> {
  try {
    return await loading;
  } catch (error) {
    // A ShaderError has a place of its own.
    if (!(error instanceof InputError) || error.constructor !== InputError) throw error;
    throw new FieldError(field, `cannot be loaded: ${error.message.replace(/\.$/, '')}`);
  }
}

/**
 * Loads what the document at `scenePath` names, in all its variants. What `loaded` already holds is kept, with its
 * identity, so call this again after an edit that names a new file. A failure is a FieldError or a ShaderError.
 */
export async function loadAssets(
  document: SceneDocument,
  scenePath: string,
  read: ReadFile,
  options: LoadOptions = {},
  loaded: Assets = NO_ASSETS,
): Promise<Assets> {
  const { decoders = localDecoders } = options;
  const references = fileReferences(document);
  const ofKinds = (...kinds: FileKind[]) => references.filter(({ kind }) => kinds.includes(kind));

  async function loadAll<T>(
    wanted: FileReference[],
    known: ReadonlyMap<string, T>,
    load: (path: string) => Promise<T>,
  ) {
    const assets = new Map(known);
    const byPath = new Map([...known].map(([file, asset]) => [resolveFile(scenePath, file), asset]));
    for (const reference of wanted) {
      if (assets.has(reference.file)) continue;
      const path = resolveFile(scenePath, reference.file);
      const asset = byPath.get(path) ?? (await forField(reference, load(path)));
      byPath.set(path, asset);
      assets.set(reference.file, asset);
    }
    return assets.size === known.size ? known : assets;
  }

  let { sources } = loaded;
  const readSource = async (file: string) => {
    const path = resolveFile(scenePath, file);
    return Object.hasOwn(sources, file) ? sources[file] : decodeText(await read(path), path);
  };
  for (const reference of ofKinds('source')) {
    const file = sourcePath(reference.file);
    if (file.startsWith(SHIPPED_PREFIX) || Object.hasOwn(sources, file)) continue;
    sources = { ...sources, ...(await forField(reference, collectSources([file], readSource))) };
  }
  const images = options.textures === false ? ofKinds('dataTexture') : ofKinds('dataTexture', 'texture');
  return {
    sources,
    boxes: await loadAll(ofKinds('boxes'), loaded.boxes, (path) => readBoxes(path, read)),
    data: await loadAll(ofKinds('data'), loaded.data, (path) => readData(path, read)),
    images: await loadAll(images, loaded.images, async (path) =>
      decoders.image({ bytes: await read(path), name: path }),
    ),
    models: await loadAll(ofKinds('model'), loaded.models, (path) => loadModel(path, read, options)),
  };
}
