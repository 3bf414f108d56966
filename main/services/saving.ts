import { mkdir, readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { type Place, type TextFile, withSceneSuffix } from '../../preload/host.ts';
import { type FileContents, writeAtomically } from './atomic-write.ts';
import { copyTogether, withSidecars } from './collect.ts';
import { type Grants, isShader } from './grants.ts';
import { destination, exists, isInside } from './paths.ts';
import { naming, spelledAsOnDisk } from './read-file.ts';

/**
 * What the page may write: a scene that the user opened or chose to save, the shaders that it has read, and new shaders
 * and copies of assets in that scene's folder. Examples, models and the copies of a drop are never written.
 */
export class Saving {
  readonly #ourFolders: string[];
  readonly #grants: Grants;
  readonly #chosen = new Set<string>();

  constructor(ourFolders: string[], grants: Grants) {
    this.#ourFolders = ourFolders;
    this.#grants = grants;
  }

  /** Takes the place that the user chose, and returns it with the suffix of a scene. */
  async choose(chosen: string): Promise<string> {
    const isScene = withSceneSuffix(chosen) === chosen;
    const path = resolve(withSceneSuffix(chosen));
    // The dialog asked about replacing the name that was typed, not this one.
    if (!isScene && (await exists(path))) throw new InputError(`${path}: it exists. Choose it by its whole name.`);
    await this.#checkNotOurs(path);
    this.#chosen.add(path);
    return path;
  }

  async placeOf(path: string): Promise<Place> {
    if (!this.#isKnown(path)) throw new InputError(`${path}: it was not opened`);
    return {
      isOurs: await this.#isOurs(path),
      neighbours: await readdir(dirname(path)).catch(() => []),
    };
  }

  /** Checks every file before it writes any, and writes the scene last, so that it never names a missing shader. */
  async write(scenePath: string, files: readonly TextFile[]): Promise<void> {
    await this.#checkScene(scenePath);
    const isScene = ({ path }: TextFile): boolean => resolve(path) === resolve(scenePath);
    const shaders = files.filter((file) => !isScene(file));
    const targets = await Promise.all(
      shaders.map(async ({ path, text }) => ({ path: await this.#shaderTarget(scenePath, path), text })),
    );
    const all = [...targets, ...files.filter(isScene)];
    for (const { path } of all) await naming(path, mkdir(dirname(path), { recursive: true }));
    await writeAtomically(...(await Promise.all(all.map(inItsOwnStyle))));
    // Reading the scene grants what it now names.
    await this.#grants.read(this.#grants.open(scenePath));
    for (const { path } of shaders) this.#grants.noteShader(path);
  }

  /** As `Host.keepAssets`. One that is missing stays where the document says it is. */
  async keepAssets(scenePath: string, assets: string[], which: 'outside' | 'ours'): Promise<string[]> {
    await this.#checkScene(scenePath);
    const home = await destination(dirname(scenePath));
    const folder = join(dirname(scenePath), `${basename(scenePath).replace(/(\.scene)?\.json$/i, '')}-files`);
    const kept: string[] = [];
    const copies: string[] = [];
    for (const asset of assets) {
      const isDue = this.#grants.isGranted(asset) && (which === 'outside' || (await this.#isOurs(asset)));
      const files = isDue ? await withSidecars(asset, this.#grants) : [];
      const isAway = (await Promise.all(files.map(destination))).some((file) => !isInside(home, file));
      const copy = isAway ? await copyTogether(files, folder) : undefined;
      if (copy) copies.push(relative(dirname(scenePath), copy));
      kept.push(copy ?? asset);
    }
    // The page follows the new paths before the scene that names them is written.
    this.#grants.grantNames(dirname(scenePath), copies);
    return kept;
  }

  #isKnown(path: string): boolean {
    return this.#chosen.has(resolve(path)) || this.#grants.isOpened(path);
  }

  async #isOurs(path: string): Promise<boolean> {
    const target = await destination(path);
    return (await Promise.all(this.#ourFolders.map(destination))).some((folder) => isInside(folder, target));
  }

  async #checkNotOurs(path: string): Promise<void> {
    if (await this.#isOurs(path)) throw new InputError(`${path}: that folder is Rayscope's own. Save As to another.`);
  }

  async #checkScene(path: string): Promise<void> {
    if (!this.#isKnown(path) || !/\.json$/i.test(path)) throw new InputError(`${path}: it was not chosen for saving`);
    if (!/\.json$/i.test(await destination(path))) throw new InputError(`${path}: it links to a file that is no scene`);
    await this.#checkNotOurs(path);
  }

  async #shaderTarget(scenePath: string, path: string): Promise<string> {
    const isNear = this.#grants.knowsShader(path) || isInside(dirname(scenePath), path);
    if (!isNear) throw new InputError(`${path}: it is outside the scene's folder, so nothing was saved`);
    const target = await destination(await naming(path, spelledAsOnDisk(path)));
    if (!isShader(path) || !isShader(target)) throw new InputError(`${path}: not a shader, so nothing was saved`);
    await this.#checkNotOurs(target);
    if (this.#grants.knowsShader(path)) return target;
    if (await exists(target)) {
      throw new InputError(`${path}: another file has that name, so nothing was saved. Save As keeps both.`);
    }
    if (isInside(await destination(dirname(scenePath)), target)) return target;
    throw new InputError(`${path}: it is outside the scene's folder, so nothing was saved`);
  }
}

/** A file keeps its line ends and its byte order mark, so that only the edit shows in a diff. */
async function inItsOwnStyle({ path, text }: TextFile): Promise<FileContents> {
  const old = await readFile(path, 'utf8').catch(() => '');
  const mark = old.startsWith('\uFEFF') ? '\uFEFF' : '';
  return { path, contents: mark + (old.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text) };
}
