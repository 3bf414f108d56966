import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { useStore } from '../app/store.ts';
import { rewriteHistory } from '../project/history.ts';
import type { Pick } from './pick.ts';

export function pickInDocument({ pick }: SceneDocument): Pick | undefined {
  if (!pick) return undefined;
  const { pixel, size, sample, seed } = pick;
  const film = { width: size[0], height: size[1], ...(seed !== undefined && { seed }) };
  return { x: pixel[0], y: pixel[1], sample, film };
}

/** A pick is no edit, so it enters the document only when that is about to be saved. */
export function putPickInDocument(): void {
  const { pick: picked, project } = useStore.getState();
  if (!picked || picked.isDefault) return;
  const { x, y, sample, film } = picked;
  const { width, height, seed } = film;
  const pick: SceneDocument['pick'] = {
    pixel: [x, y],
    sample,
    size: [width, height],
    ...(seed !== undefined && { seed }),
  };
  if (sameJson(pick, project?.document.pick)) return;
  useStore.setState({ project: rewriteHistory((each) => ({ ...each, document: { ...each.document, pick } })) });
}
