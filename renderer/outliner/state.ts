import { create } from 'zustand';
import { useStore } from '../app/store.ts';
import { query, useEvaluations } from '../authoring/evaluated.ts';
import { isOpen, NO_TREE, type Tree, treeOf } from './tree.ts';

interface OutlinerState {
  tree: Tree;
  /** `RowFlag` bits. */
  flags: Uint8Array;
  /** What the user opened or closed, by key. */
  opened: ReadonlyMap<string, boolean>;
  /** The key whose name is being typed. */
  renaming?: string;
}

export const useOutliner = create<OutlinerState>(() => ({ tree: NO_TREE, flags: new Uint8Array(), opened: new Map() }));

export function setOpen(keys: readonly string[], open: boolean): void {
  useOutliner.setState(({ opened }) => ({ opened: new Map([...opened, ...keys.map((key) => [key, open] as const)]) }));
}

/** Opens all above the active item. */
function reveal(): void {
  const { tree, opened } = useOutliner.getState();
  const closed: string[] = [];
  const active = tree.keys.indexOf(useStore.getState().selection.at(-1) ?? '');
  for (let row = tree.parents[active] ?? -1; row >= 0; row = tree.parents[row]) {
    if (!isOpen(tree, opened, row)) closed.push(tree.keys[row]);
  }
  if (closed.length > 0) setOpen(closed, true);
}

let knownId: string | undefined;
let fetching: Promise<void> = Promise.resolve();

async function fetchTree(evaluation: number): Promise<void> {
  if (evaluation !== useEvaluations.getState().edited) return;
  const { id, shape, flags } = (await query.tree(knownId)) ?? {};
  knownId = id;
  if (flags) useOutliner.setState(({ tree }) => ({ tree: shape ? treeOf(shape) : tree, flags }));
  if (shape) reveal();
}

useEvaluations.subscribe(({ edited }, before) => {
  // A worker that cannot answer has lost its device, and its successor evaluates anew.
  if (edited !== before.edited) fetching = fetching.then(() => fetchTree(edited)).catch(() => {});
});

useStore.subscribe(({ file, selection }, before) => {
  if (file?.serial !== before.file?.serial) useOutliner.setState({ opened: new Map(), renaming: undefined });
  if (selection.at(-1) !== before.selection.at(-1)) reveal();
});
