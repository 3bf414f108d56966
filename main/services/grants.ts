import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { EXTENSIONS, hasExtension, kindOf, WANTED } from '../../preload/host.ts';
import { namesIn, spellings } from './named-files.ts';
import { isInside, toPagePath } from './paths.ts';
import { naming, readFile, spelledAsOnDisk } from './read-file.ts';

export const isShader = (path: string): boolean => /\.w[ge]sl$/i.test(path);
const isData = (path: string): boolean => hasExtension(path, WANTED.data.extensions);
/** Loaders report those that they cannot decode. */
const isImage = (path: string): boolean => hasExtension(path, [...WANTED.texture.extensions, 'avif', 'bmp']);
const isMaterialLibrary = (path: string): boolean => /\.mtl$/i.test(path);
const isModel = (path: string): boolean => hasExtension(path, EXTENSIONS.model);
const isAsset = (path: string): boolean =>
  [isShader, isData, isImage, isMaterialLibrary, isModel].some((isKind) => isKind(path));

/** git-annex keeps large files in a hidden folder, and puts links to them in their place. */
const isHidden = (path: string): boolean =>
  path
    .replace(/\.git[\\/]annex[\\/]objects[\\/]/, '')
    .split(sep)
    .some((part) => /^(\.(?!\.?$)|AppData$|Application Support$)/i.test(part));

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
  /** For each model or material library that was read, the files that it may need. */
  readonly #sidecars = new Map<string, Set<string>>();
  /** Loaders search a model's folder for what it misnames. The latest model comes last. */
  readonly #models = new Set<string>();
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

  /** Grants what a file in `folder` names, as far as that is an asset. Returns the paths. */
  grantNames(folder: string, names: string[]): string[] {
    return names
      .flatMap(spellings)
      .filter(isAsset)
      .flatMap((name) => {
        if (isShader(name)) this.#shaderFolders.add(keyOf(folder)).add(keyOf(resolve(folder, dirname(name))));
        // Exporters write paths of their own machine, and the file then travels beside the model.
        const paths = [resolve(folder, name), resolve(folder, basename(name))];
        for (const path of paths) this.#named.set(keyOf(path), folder);
        return paths;
      });
  }

  noteShader(path: string): void {
    this.#knownShaders.add(resolve(path));
  }

  knowsShader(path: string): boolean {
    return this.#knownShaders.has(resolve(path));
  }

  /** By its name alone, whether or not it exists. */
  isGranted(path: string): boolean {
    if (this.isOpened(path) || this.knowsShader(path)) return true;
    const key = keyOf(path);
    const isImport = isShader(key) && [...this.#shaderFolders].some((folder) => isInside(folder, key));
    return isImport || this.#named.has(key) || this.#modelAround(path) !== undefined;
  }

  /** Some may not exist. */
  sidecarsOf(path: string): string[] {
    return [...(this.#sidecars.get(keyOf(path)) ?? [])];
  }

  /** Rejects unless the page may read it. */
  async check(path: string): Promise<void> {
    if (this.isOpened(path)) return;
    if (!isAsset(path)) throw new InputError(`${path}: not a model, image, buffer or shader, so it was not read`);
    if (!this.isGranted(path)) throw new InputError(`${path}: no opened file names it, so it was not read`);
    const target = await naming(
      path,
      spelledAsOnDisk(path).then((found) => realpath(found)),
    );
    if (!isAsset(target)) throw new InputError(`${path}: it links to a file that is no asset, so it was not read`);
    if (!isData(target)) return;
    // These types are also how programs keep their settings and keys, and they keep them in hidden places.
    const origin = await realpath(this.#named.get(keyOf(path)) ?? sep).catch(() => sep);
    if (isHidden(relative(origin, target))) throw new InputError(`${path}: it is hidden, so it was not read`);
  }

  async read(path: string): Promise<Uint8Array> {
    await this.check(path);
    const bytes = await readFile(toPagePath(path));
    const model = this.#named.has(keyOf(path)) || this.isOpened(path) ? undefined : this.#modelAround(path);
    if (model) this.#addSidecars(model, [resolve(path)]);
    if (isModel(path) || isMaterialLibrary(path)) {
      this.#addSidecars(path, this.grantNames(dirname(path), namesIn(path, bytes)));
      this.#models.delete(resolve(path));
      this.#models.add(resolve(path));
    } else if (kindOf(path) === 'scene' || (this.isOpened(path) && /\.json$/i.test(path))) {
      this.grantNames(dirname(path), namesIn(path, bytes));
    } else if (isShader(path)) {
      this.noteShader(path);
      this.#grantParentImports(dirname(path), new TextDecoder().decode(bytes));
    }
    return bytes;
  }

  #addSidecars(owner: string, paths: string[]): void {
    const sidecars = this.#sidecars.get(keyOf(owner)) ?? new Set();
    for (const path of paths) sidecars.add(path);
    this.#sidecars.set(keyOf(owner), sidecars);
  }

  #modelAround(path: string): string | undefined {
    if (!isImage(path) && !isMaterialLibrary(path)) return undefined;
    return [...this.#models].findLast((model) => isInside(keyOf(dirname(model)), keyOf(path)));
  }

  /** `super::` is the shader's own folder, and each further one goes up, as to a library that scenes share. */
  #grantParentImports(folder: string, source: string): void {
    for (const [chain] of source.matchAll(/(super\s*::\s*)+/g)) {
      this.#shaderFolders.add(keyOf(join(folder, '../'.repeat(chain.split('::').length - 2))));
    }
  }
}
