import { dirname, isAbsolute, join, relative } from 'pathe';
import { SHIPPED_PREFIX } from '../../shaders/index.ts';
import { filesImportedBy, sourceText } from '../compiler/sources.ts';
import { type Assets, sourcePath } from './assets.ts';
import { withFiles } from './document/pipeline-defaults.ts';
import type { SceneDocument } from './document/schema/document.ts';
import { resolveVariant } from './document/variants.ts';

export const isShipped = (file: string): boolean => file.startsWith(SHIPPED_PREFIX);

export const SHIPPED_PIPELINES = `${SHIPPED_PREFIX}pipelines/`;

export function stageFilesOf(document: SceneDocument, variant: string | undefined): string[] {
  return (withFiles(resolveVariant(document, variant).pipeline).files ?? []).map(sourcePath);
}

/** The stage files and what they import, short of the library. */
export function filesReachedFrom(stageFiles: readonly string[], sources: Assets['sources']): string[] {
  const reached: string[] = [];
  const wanted = new Map(stageFiles.map((file) => [file, file]));
  for (const [file, stageFile] of wanted) {
    const text = sourceText(file, sources);
    if (text === undefined || (isShipped(file) && !file.startsWith(SHIPPED_PIPELINES))) continue;
    reached.push(file);
    for (const imported of filesImportedBy(file, text, stageFile)) {
      if (!wanted.has(imported)) wanted.set(imported, stageFile);
    }
  }
  return reached;
}

const isInside = (folder: string, path: string): boolean => {
  const way = relative(folder, path);
  return way.split('/')[0] !== '..' && !isAbsolute(way);
};

/** The innermost folder that holds all these absolute paths. Files that move with it still find their imports. */
export function commonFolder([first, ...others]: readonly string[]): string {
  let folder = dirname(first);
  while (dirname(folder) !== folder && !others.every((path) => isInside(folder, path))) folder = join(folder, '..');
  return folder;
}

/** `name`, or else `name_2` and so on: names that an import can spell. */
export function freeName(name: string, isTaken: (candidate: string) => boolean, separator = '_'): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}${separator}${number}`;
  return candidate;
}
