import { cp, lstat, mkdir, readdir, readFile, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../engine/errors.ts';
import { type Place, type TextFile, withSceneSuffix } from '../../preload/host.ts';
import type { Grants } from './grants.ts';
import { naming, spelledAsOnDisk } from './read-file.ts';

const SHADER = /\.w[ge]sl$/i;

const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Where a path leads once links are followed, whether or not its last parts exist yet. */
async function destination(path: string): Promise<string> {
  if (dirname(path) === path) return path;
  return realpath(path).catch(async () => join(await destination(dirname(path)), basename(path)));
}

/**
 * What the page may write: a scene that the user opened or chose to save, the shaders that it has read, and new shaders
 * in that scene's folder. Examples, models and the copies of a drop are never written.
 */
export class Saving {
  /** Holds a folder for each drop, once there has been one. */
  dropsFolder?: string;
  readonly #examplesFolder: string;
  readonly #grants: Grants;
  readonly #chosen = new Set<string>();

  constructor(examplesFolder: string, grants: Grants) {
    this.#examplesFolder = examplesFolder;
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
    for (const { path, text } of [...targets, ...files.filter(isScene)]) await naming(path, writeText(path, text));
    // Reading the scene grants what it now names.
    await this.#grants.read(this.#grants.open(scenePath));
    for (const { path } of shaders) this.#grants.noteShader(path);
  }

  /** Copies the models and images of the drop that `dropped` came in. Returns where `dropped` would be among them. */
  async keepDropped(dropped: string, scenePath: string, folderName: string): Promise<string> {
    if (!this.dropsFolder || !isInside(this.dropsFolder, dropped)) return dropped;
    await this.#checkScene(scenePath);
    const drop = join(this.dropsFolder, relative(this.dropsFolder, dropped).split(sep)[0]);
    const folder = join(dirname(scenePath), folderName);
    const filter = (path: string): boolean => !SHADER.test(path) && withSceneSuffix(path) !== path;
    await naming(folder, cp(drop, folder, { recursive: true, force: false, errorOnExist: true, filter }));
    return join(folder, relative(drop, dropped));
  }

  #isKnown(path: string): boolean {
    return this.#chosen.has(resolve(path)) || this.#grants.isOpened(path);
  }

  async #isOurs(path: string): Promise<boolean> {
    const target = await destination(path);
    const folders = [this.#examplesFolder, this.dropsFolder ?? []].flat();
    return (await Promise.all(folders.map(destination))).some((folder) => isInside(folder, target));
  }

  async #checkNotOurs(path: string): Promise<void> {
    if (await this.#isOurs(path)) throw new InputError(`${path}: that folder is Rayscope's own. Save As to another.`);
  }

  async #checkScene(path: string): Promise<void> {
    if (!this.#isKnown(path) || !/\.json$/i.test(path)) throw new InputError(`${path}: it was not chosen for saving`);
    await this.#checkNotOurs(path);
  }

  async #shaderTarget(scenePath: string, path: string): Promise<string> {
    const target = await destination(await naming(path, spelledAsOnDisk(path)));
    if (!SHADER.test(path) || !SHADER.test(target)) throw new InputError(`${path}: not a shader, so nothing was saved`);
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
async function writeText(path: string, text: string): Promise<void> {
  const old = await readFile(path, 'utf8').catch(() => '');
  const mark = old.startsWith('\uFEFF') ? '\uFEFF' : '';
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, mark + (old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text));
}
