import { InputError } from '../../engine/errors.ts';
import type { ReadFile } from '../../engine/files.ts';
import { type Assets, NO_ASSETS } from '../../engine/scene/assets.ts';
import { fileReferences, resolveFile } from '../../engine/scene/document/paths.ts';
import { loadAssets } from '../../engine/scene/load-assets.ts';
import type { OpenScene } from '../../engine/scene/open.ts';
import { LOADING } from './decode-pool.ts';
import type { Project } from './report.ts';

/** A project that the page holds, with its assets from the disk. */
export async function openProject(path: string, { document, sources }: Project, read: ReadFile): Promise<OpenScene> {
  const assets = await loadAssets(document, path, read, LOADING, { ...NO_ASSETS, sources });
  return { path, document, assets, warnings: [] };
}

/**
 * Loads the changed files again, and rejects if one that loaded before no longer does. A file that the document does
 * not name belongs to some model, so then all models are loaded.
 */
export async function reloadAssets(open: OpenScene, changed: string[], read: ReadFile): Promise<OpenScene> {
  const { path, document } = open;
  const { missing: wereMissing, ...before } = open.assets;
  const named = new Set(fileReferences(document).map(({ file }) => resolveFile(path, file)));
  const hasSidecar = changed.some((each) => !named.has(each));
  const isStale = (file: string, kind: string): boolean =>
    changed.includes(resolveFile(path, file)) || (kind === 'models' && hasSidecar);
  const kept = Object.entries(before).map(([kind, loaded]) => [
    kind,
    loaded instanceof Map ? new Map([...loaded].filter(([file]) => !isStale(file, kind))) : loaded,
  ]);
  const assets = await loadAssets(document, path, read, LOADING, Object.fromEntries(kept) as Assets);
  for (const [file, problem] of assets.missing ?? []) if (!wereMissing?.has(file)) throw new InputError(problem);
  return { ...open, assets };
}
