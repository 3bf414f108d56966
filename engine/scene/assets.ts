import { extname, normalize } from 'pathe';
import { InputError } from '../errors.ts';
import type { Model } from '../formats/model.ts';
import type { Bitmap, LinearImage, Value } from './scene.ts';

/** The contents of the files that a document names, by their paths as it writes them. */
export interface Assets {
  models: ReadonlyMap<string, Model>;
  images: ReadonlyMap<string, Bitmap>;
  environments: ReadonlyMap<string, LinearImage>;
  boxes: ReadonlyMap<string, Float32Array>;
  data: ReadonlyMap<string, { value: Value } | { bytes: Uint8Array }>;
  /** The stage files of every variant and all they import, by `sourcePath`. */
  sources: Readonly<Record<string, string>>;
  /** Why each file that could not be loaded was left out. Only `allowMissing` lets there be any. */
  missing?: ReadonlyMap<string, string>;
}

export const NO_ASSETS: Assets = {
  models: new Map(),
  images: new Map(),
  environments: new Map(),
  boxes: new Map(),
  data: new Map(),
  sources: {},
};

export function assetOf<T>(assets: ReadonlyMap<string, T>, path: string): T {
  const asset = assets.get(path);
  if (asset === undefined) throw new InputError(`${path} has not been loaded.`);
  return asset;
}

/** A file may be listed as missing for one use, and still serve for another. */
export const isMissing = (assets: Assets, kind: 'models' | 'boxes' | 'data', path: string): boolean =>
  !assets[kind].has(path) && assets.missing?.has(path) === true;

export const isJsonFile = (path: string): boolean => extname(path).toLowerCase() === '.json';

/** One spelling for each stage file, so that `./a.wgsl` is not compiled beside `a.wgsl`. */
export const sourcePath = (file: string): string => normalize(file);
