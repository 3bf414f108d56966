import type * as z from 'zod';
import { SHIPPED_PREFIX } from '../../shaders/index.ts';
import { collectSources } from '../compiler/sources.ts';
import { InputError } from '../errors.ts';
import type { ReadFile } from '../files.ts';
import { localDecoders } from '../formats/decoders.ts';
import { loadModel } from '../formats/load-model.ts';
import { type Assets, isJsonFile, NO_ASSETS, sourcePath } from './assets.ts';
import { checkFields } from './document/check-fields.ts';
import { FieldError, type FieldPath } from './document/field-error.ts';
import { decodeText, parseJson } from './document/json.ts';
import { type FileKind, type FileReference, fileReferences, resolveFile } from './document/paths.ts';
import { locateError } from './document/read.ts';
import type { SceneDocument } from './document/schema/document.ts';
import { value } from './document/schema/fields.ts';
import { boxList } from './document/schema/shapes.ts';
import { getOrMake } from './evaluation/memo.ts';
import type { OpenOptions } from './open.ts';
import { groupBy } from './records.ts';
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

export interface MissingFile extends Pick<FileReference, 'kind' | 'file'> {
  /** Why it could not be loaded. */
  problem: string;
  /** All that name it. */
  fields: FieldPath[];
}

/** The files that a document still names, of those that `allowMissing` left out. */
export function missingFiles(document: SceneDocument, { missing }: Assets): MissingFile[] {
  if (!missing) return [];
  return [...groupBy(fileReferences(document), ({ file }) => file)].flatMap(([file, references]) => {
    const problem = missing.get(file);
    return problem ? { kind: references[0].kind, file, problem, fields: references.map(({ field }) => field) } : [];
  });
}

/**
 * Loads what the document at `scenePath` names, in all its variants. What `loaded` already holds is kept, with its
 * identity, so call this again after an edit that names a new file. What it lists as missing is not tried again. A
 * failure is a FieldError or a ShaderError.
 */
export async function loadAssets(
  document: SceneDocument,
  scenePath: string,
  read: ReadFile,
  options: OpenOptions = {},
  loaded: Assets = NO_ASSETS,
): Promise<Assets> {
  const { decoders = localDecoders } = options;
  const references = fileReferences(document);
  const ofKinds = (...kinds: FileKind[]) => references.filter(({ kind }) => kinds.includes(kind));

  let { missing } = loaded;

  /** Says which field asked for a file that could not be loaded, or notes that it is missing. */
  async function attempt<T>({ file, field }: FileReference, load: () => Promise<T>): Promise<T | undefined> {
    if (options.allowMissing && missing?.has(file)) return undefined;
    try {
      return await load();
    } catch (error) {
      // A ShaderError has a place of its own.
      if (!(error instanceof InputError) || error.constructor !== InputError) throw error;
      if (!options.allowMissing) throw new FieldError(field, `cannot be loaded: ${error.message.replace(/\.$/, '')}`);
      missing = new Map(missing).set(file, error.message);
      return undefined;
    }
  }

  /** Starts every load, so that they are decoded side by side. Collecting them reports failures in their order. */
  function startAll<T>(wanted: FileReference[], known: ReadonlyMap<string, T>, load: (path: string) => Promise<T>) {
    const fresh = wanted.filter(({ file }) => !known.has(file) && !(options.allowMissing && missing?.has(file)));
    if (fresh.length === 0) return async () => known;
    const byPath = new Map([...known].map(([file, asset]) => [resolveFile(scenePath, file), Promise.resolve(asset)]));
    const loads = fresh.map(({ file }) => {
      const path = resolveFile(scenePath, file);
      return getOrMake(byPath, path, () => load(path));
    });
    void Promise.allSettled(loads);
    return async () => {
      const assets = new Map(known);
      for (const [i, reference] of fresh.entries()) {
        const asset = await attempt(reference, () => loads[i]);
        if (asset !== undefined) assets.set(reference.file, asset);
      }
      return assets.size === known.size ? known : assets;
    };
  }

  let { sources } = loaded;
  const readSource = async (file: string) => {
    const path = resolveFile(scenePath, file);
    return Object.hasOwn(sources, file) ? sources[file] : decodeText(await read(path), path);
  };
  for (const reference of ofKinds('source')) {
    const file = sourcePath(reference.file);
    if (file.startsWith(SHIPPED_PREFIX) || Object.hasOwn(sources, file)) continue;
    const found = await attempt(reference, () => collectSources([file], readSource));
    if (found) sources = { ...sources, ...found };
  }
  const images = options.textures === false ? ofKinds('dataTexture') : ofKinds('dataTexture', 'texture');
  const environments = options.textures === false ? [] : ofKinds('environment');
  const collect = {
    boxes: startAll(ofKinds('boxes'), loaded.boxes, (path) => readBoxes(path, read)),
    data: startAll(ofKinds('data'), loaded.data, (path) => readData(path, read)),
    images: startAll(images, loaded.images, async (path) => decoders.image({ bytes: await read(path), name: path })),
    environments: startAll(environments, loaded.environments, async (path) =>
      decoders.linearImage({ bytes: await read(path), name: path }),
    ),
    models: startAll(ofKinds('model'), loaded.models, (path) => loadModel(path, read, options)),
  };
  const assets = {
    sources,
    boxes: await collect.boxes(),
    data: await collect.data(),
    images: await collect.images(),
    environments: await collect.environments(),
    models: await collect.models(),
  };
  return missing ? { ...assets, missing } : assets;
}
