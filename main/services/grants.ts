import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { unescape as unescapeUri } from 'node:querystring';
import { InputError } from '../../engine/errors.ts';
import { fileError, readFile, spelledAsOnDisk } from './read-file.ts';

const DOCUMENT = /\.(scene\.json|gltf|glb)$/i;
const SHADER = /\.w[ge]sl$/i;
const DATA = /\.(json|bin|glbin|glbuf|dat|raw|png|jpe?g|webp|avif|ktx2|hdr|exr|pfm)$/i;

/** Longer strings are embedded data, not paths. */
const LONGEST_PATH = 4096;

const isAsset = (path: string): boolean => [DOCUMENT, SHADER, DATA].some((kind) => kind.test(path));

const isHidden = (path: string): boolean =>
  path.split(sep).some((part) => /^(\.[^.]|AppData$|Application Support$)/.test(part));

/** Files are found in any letter case or Unicode form, so they are granted in any. */
const keyOf = (path: string): string => resolve(path).normalize().toLowerCase();

/**
 * What the page may read: the files that the user opened, and the assets that those name. A stranger's scene may name
 * anything, so a named file must also be of an asset's type once links are followed.
 */
export class Grants {
  readonly #opened = new Set<string>();
  /** Each with the folder of the file that names it. */
  readonly #named = new Map<string, string>();
  /** Stages import each other by module path, so a scene that names one is granted the shaders of its folders. */
  readonly #shaderFolders = new Set<string>();
  /** Those that the page has read or written, and so may replace. */
  readonly #knownShaders = new Set<string>();

  /** Returns the path as the page should spell it. */
  open(path: string): string {
    this.#opened.add(resolve(path));
    return toPagePath(path);
  }

  isOpened(path: string): boolean {
    return this.#opened.has(resolve(path));
  }

  noteShader(path: string): void {
    this.#knownShaders.add(resolve(path));
  }

  knowsShader(path: string): boolean {
    return this.#knownShaders.has(resolve(path));
  }

  async read(path: string): Promise<Uint8Array> {
    const isOpened = this.isOpened(path);
    if (!isOpened) await this.#checkAsset(path);
    const bytes = await readFile(toPagePath(path));
    if (isOpened || DOCUMENT.test(path)) this.#grantNames(dirname(path), stringsIn(bytes));
    if (SHADER.test(path)) {
      this.noteShader(path);
      this.#grantParentImports(dirname(path), new TextDecoder().decode(bytes));
    }
    return bytes;
  }

  async #checkAsset(path: string): Promise<void> {
    const key = keyOf(path);
    const isImport = SHADER.test(key) && [...this.#shaderFolders].some((folder) => key.startsWith(join(folder, sep)));
    if (!isAsset(path)) throw new InputError(`${path}: not a model, image, buffer or shader, so it was not read`);
    if (!isImport && !this.#named.has(key) && !this.knowsShader(path))
      throw new InputError(`${path}: no opened file names it, so it was not read`);
    const target = await spelledAsOnDisk(path)
      .then((found) => realpath(found))
      .catch((error: unknown) => Promise.reject(fileError(path, error)));
    if (!isAsset(target)) throw new InputError(`${path}: it links to a file that is no asset, so it was not read`);
    // JSON is also how programs keep their settings and keys, and they keep them in hidden places.
    if (/\.json$/i.test(target) && isHidden(relative(await realpath(this.#named.get(key) ?? sep), target))) {
      throw new InputError(`${path}: it is hidden, so it was not read`);
    }
  }

  /** `super::` is the shader's own folder, and each further one goes up, as to a library that scenes share. */
  #grantParentImports(folder: string, source: string): void {
    for (const [chain] of source.matchAll(/(super\s*::\s*)+/g)) {
      this.#shaderFolders.add(keyOf(join(folder, '../'.repeat(chain.split('::').length - 2))));
    }
  }

  #grantNames(folder: string, names: string[]): void {
    for (const name of names.flatMap(spellings).filter(isAsset)) {
      // On Windows this is a share on the network.
      if (name.startsWith('//')) continue;
      this.#named.set(keyOf(resolve(folder, name)), folder);
      // Exporters write paths of their own machine, and the file then travels beside the model.
      this.#named.set(keyOf(resolve(folder, basename(name))), folder);
      if (SHADER.test(name)) this.#shaderFolders.add(keyOf(folder)).add(keyOf(resolve(folder, dirname(name))));
    }
  }
}

export function toPagePath(path: string): string {
  return resolve(path).replaceAll(sep, '/');
}

/** A name as written, and as a URI. */
function spellings(name: string): string[] {
  const path = name.replaceAll('\\', '/');
  return [path, unescapeUri(path.replace(/^file:\/\/(\/(?=\w:))?/i, ''))];
}

/** Every string of a JSON file, or of a GLB's JSON chunk. One that does not parse names nothing; its loader says why. */
function stringsIn(bytes: Uint8Array): string[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const strings: string[] = [];
  try {
    const json =
      buffer.toString('latin1', 0, 4) === 'glTF' ? buffer.subarray(20, 20 + buffer.readUint32LE(12)) : buffer;
    const pending: unknown[] = [JSON.parse(new TextDecoder().decode(json))];
    for (const value of pending) {
      if (typeof value === 'string' && value.length <= LONGEST_PATH) strings.push(value);
      if (typeof value === 'object' && value) for (const child of Object.values(value)) pending.push(child);
    }
    return strings;
  } catch {
    return [];
  }
}
