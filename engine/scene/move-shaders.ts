import { isAbsolute, join, relative } from 'pathe';
import { isShipped } from './shader-files.ts';

/** Gives a shader file's new path from its scene's folder. */
export type Relocation = (file: string) => string;

/** Moves all that lies under `root` into `folder`, keeping the files' places among each other, and so their imports. */
export function relocation(sceneFolder: string, root: string, folder: string): Relocation {
  return (file) =>
    isShipped(file) ? file : join(folder, relative(root, isAbsolute(file) ? file : join(sceneFolder, file)));
}

export function moveSources(sources: Readonly<Record<string, string>>, move: Relocation): Record<string, string> {
  return Object.fromEntries(Object.entries(sources).map(([file, text]) => [move(file), text]));
}
