import type { ReadFile } from '../files.ts';
import { changedPart } from './document/changed-part.ts';
import { checkDocument } from './document/read.ts';
import type { SceneDocument } from './document/schema/document.ts';
import { loadAssets } from './load-assets.ts';
import type { OpenOptions, OpenScene } from './open.ts';

/** An open scene with an edited document. Only what the edit changed is checked, and only what it newly names is read. */
export async function followEdit(
  open: OpenScene,
  document: SceneDocument,
  read: ReadFile,
  options: OpenOptions = {},
): Promise<OpenScene> {
  if (document === open.document) return open;
  checkDocument(document, open.document);
  const changed = { ...changedPart(open.document, document), version: document.version };
  return { ...open, document, assets: await loadAssets(changed, open.path, read, options, open.assets) };
}
