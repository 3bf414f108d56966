import type { Model } from '../../engine/formats/model.ts';
import { branchOf } from '../../engine/scene/evaluation/branch.ts';
import { overrideKeysOf } from '../../engine/scene/evaluation/model-nodes.ts';
import type { Branch } from '../authoring/clip.ts';

function indicesUnder({ nodes }: Model, top: number | undefined): number[] {
  const found = new Set<number | undefined>();
  nodes.forEach(({ parent }, index) => {
    if (index === top || found.has(parent)) found.add(index);
  });
  return [...found] as number[];
}

/** Of node `index` in an object that shows `whole`, or only its branch `shownKey`. Namesakes are numbered anew in a branch. */
export function describeBranch(whole: Model, shownKey: string | undefined, index: number): Branch {
  const { keys, indices } = overrideKeysOf(whole);
  const shown = shownKey === undefined ? whole : branchOf(whole, shownKey);
  const node = keys[shownKey === undefined ? index : indicesUnder(whole, indices.get(shownKey))[index]];
  const [before, after] = [overrideKeysOf(shown).keys, overrideKeysOf(branchOf(whole, node)).keys];
  return { node, overrideKeys: indicesUnder(shown, index).map((each, at) => [before[each], after[at]]) };
}
