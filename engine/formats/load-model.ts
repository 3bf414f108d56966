import { dirname, extname } from 'pathe';
import { InputError } from '../errors.ts';
import type { ReadFile } from '../files.ts';
import type { Decoders, MeshFormat } from './decoders.ts';
import { loadGltf } from './gltf/load-gltf.ts';
import type { Model } from './model.ts';
import { readSidecar } from './sidecar.ts';

export interface LoadOptions {
  /** False skips reading and decoding images. */
  textures?: boolean;
  /** Left out, everything is decoded on this thread. */
  decoders?: Decoders;
  onProgress?(step: string, fraction?: number): void;
}

type Loader = (bytes: Uint8Array, path: string, read: ReadFile, options: LoadOptions) => Promise<Model>;

const gltf: Loader = (bytes, path, read, options) =>
  loadGltf(bytes, (uri) => readSidecar(uri, dirname(path), read), options);

const meshFile =
  (format: MeshFormat): Loader =>
  async (...file) =>
    (await import('./meshes/load-mesh-file.ts')).loadMeshFile(format, ...file);

const LOADERS = new Map<string, Loader>([
  ['.glb', gltf],
  ['.gltf', gltf],
  ['.obj', meshFile('obj')],
  ['.ply', meshFile('ply')],
  ['.stl', meshFile('stl')],
]);

export const MODEL_EXTENSIONS: readonly string[] = [...LOADERS.keys()];

/** Rejects with an InputError that starts with `path`. */
export async function loadModel(path: string, read: ReadFile, options: LoadOptions = {}): Promise<Model> {
  options.onProgress?.('Reading the model');
  const bytes = await read(path);
  const load = LOADERS.get(extname(path).toLowerCase());
  if (!load) throw new InputError(`${path}: not a model format that Rayscope reads (${MODEL_EXTENSIONS.join(', ')})`);
  if (bytes.length === 0) throw new InputError(`${path}: the file is empty`);
  if (new TextDecoder().decode(bytes.subarray(0, 32)).startsWith('version https://git-lfs')) {
    throw new InputError(`${path}: this is a Git LFS pointer: run \`git lfs pull\``);
  }
  try {
    return await load(bytes, path, read, options);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`, { cause: error }) : error;
  }
}
