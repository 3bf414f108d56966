import type { OutlineRow } from '../../engine/scene/outline.ts';

export const KINDS = ['group', 'model', 'mesh', 'boxes', 'light', 'camera'] as const satisfies OutlineRow['kind'][];
export const RowFlag = { hidden: 1, locked: 2, isHidden: 4, isLocked: 8 } as const;

/** The outline's rows, depth first, as columns: 100,000 objects would take the page far longer to unpack. */
export interface TreeShape {
  keys: readonly string[];
  names: readonly string[];
  /** Indices into `KINDS`. */
  kinds: Uint8Array;
  depths: Int32Array;
  /** Indices into the scene's instances, or -1. */
  instances: Int32Array;
}

export interface TreeUpdate {
  id: string;
  shape?: TreeShape;
  /** `RowFlag` bits. */
  flags?: Uint8Array;
}

const flagsOf = (row: OutlineRow): number =>
  (row.hidden ? RowFlag.hidden : 0) |
  (row.locked ? RowFlag.locked : 0) |
  (row.isHidden ? RowFlag.isHidden : 0) |
  (row.isLocked ? RowFlag.isLocked : 0);

const isSameRow = (a: OutlineRow, b: OutlineRow): boolean =>
  a.key === b.key && a.name === b.name && a.kind === b.kind && a.depth === b.depth && a.instance === b.instance;

export const shapeOf = (rows: readonly OutlineRow[]): TreeShape => ({
  keys: rows.map(({ key }) => key),
  names: rows.map(({ name }) => name),
  kinds: Uint8Array.from(rows.map(({ kind }) => KINDS.indexOf(kind))),
  depths: Int32Array.from(rows.map(({ depth }) => depth)),
  instances: Int32Array.from(rows.map(({ instance = -1 }) => instance)),
});

export class TreePacker {
  #sent?: { id: string; rows: readonly OutlineRow[] };

  /** `known` is the id of the last update that the page took in. */
  pack(rows: readonly OutlineRow[], known?: string): TreeUpdate {
    const sent = this.#sent?.id === known ? this.#sent : undefined;
    if (sent?.rows === rows) return { id: sent.id };
    const isSameShape = sent?.rows.length === rows.length && rows.every((row, i) => isSameRow(row, sent.rows[i]));
    const id = crypto.randomUUID();
    this.#sent = { id, rows };
    return { id, shape: isSameShape ? undefined : shapeOf(rows), flags: Uint8Array.from(rows.map(flagsOf)) };
  }
}
