import { parseKey } from '../../engine/scene/keys.ts';
import { KINDS, shapeOf, type TreeShape } from '../worker/authoring-tree.ts';

/** Models and larger branches start closed, unless there is nothing else to see. */
const OPEN_UP_TO = 24;

/** Rows are indices into the columns, depth first. */
export interface Tree extends TreeShape {
  /** -1 at the top. */
  parents: Int32Array;
  /** The row after each one's last descendant. */
  ends: Int32Array;
  /** Counted from 1 among its siblings. */
  positions: Int32Array;
  /** By row + 1, so that the first is that of the top. */
  childCounts: Int32Array;
  /** The only object at the top, or -1. */
  trunk: number;
}

export function treeOf(shape: TreeShape): Tree {
  const { depths } = shape;
  const [parents, ends, positions] = [0, 1, 2].map(() => new Int32Array(depths.length).fill(depths.length));
  const childCounts = new Int32Array(depths.length + 1);
  const above: number[] = [];
  const objects: number[] = [];
  depths.forEach((depth, row) => {
    while (above.length > depth) ends[above.pop() as number] = row;
    parents[row] = above.at(-1) ?? -1;
    positions[row] = ++childCounts[parents[row] + 1];
    if (depth === 0 && parseKey(shape.keys[row]).section === 'objects') objects.push(row);
    above.push(row);
  });
  return { ...shape, parents, ends, positions, childCounts, trunk: objects.length === 1 ? objects[0] : -1 };
}

export const NO_TREE = treeOf(shapeOf([]));

export const hasChildren = ({ ends }: Tree, row: number): boolean => ends[row] > row + 1;

/** `opened` holds what the user opened or closed, by key. */
export function isOpen({ keys, kinds, ends, trunk }: Tree, opened: ReadonlyMap<string, boolean>, row: number): boolean {
  return (
    opened.get(keys[row]) ?? (row === trunk || (KINDS[kinds[row]] !== 'model' && ends[row] - row - 1 <= OPEN_UP_TO))
  );
}

export function openRows(tree: Tree, opened: ReadonlyMap<string, boolean>): number[] {
  const rows: number[] = [];
  for (let row = 0; row < tree.keys.length; ) {
    rows.push(row);
    row = hasChildren(tree, row) && !isOpen(tree, opened, row) ? tree.ends[row] : row + 1;
  }
  return rows;
}

/** Those whose names hold the text, under their ancestors. */
export function matchingRows({ names, parents }: Tree, text: string): number[] {
  const isShown = new Uint8Array(names.length);
  const wanted = text.toLowerCase();
  names.forEach((name, match) => {
    if (!name.toLowerCase().includes(wanted)) return;
    for (let row = match; row >= 0 && !isShown[row]; row = parents[row]) isShown[row] = 1;
  });
  const rows: number[] = [];
  for (let row = 0; row < isShown.length; row++) if (isShown[row]) rows.push(row);
  return rows;
}
