import { type Draft, enablePatches, Immer, type Patch } from 'immer';
import { isRecord, lookUp } from '../records.ts';
import { changedNames, withEntries } from './entries.ts';
import type { FieldPath } from './field-error.ts';
import type { SceneDocument } from './schema/document.ts';

export type { Patch };

export interface Edit {
  document: SceneDocument;
  /** From the old document to the new. Empty if nothing changed. */
  patches: Patch[];
  /** From the new document back to the old, the order of its names included. */
  inverse: Patch[];
}

enablePatches();
// Freezing would walk the whole of a large document at its first edit.
const immer = new Immer({ autoFreeze: false });

export function valueAt(root: unknown, path: FieldPath): unknown {
  return path.reduce((part, step) => lookUp(part as Record<string, unknown> | undefined, String(step)), root);
}

function applyPatch(target: unknown, patch: Patch, depth: number): unknown {
  if (depth === patch.path.length) return patch.value;
  const step = patch.path[depth];
  const op = depth === patch.path.length - 1 ? patch.op : 'replace';
  if (Array.isArray(target)) {
    const index = Number(step);
    if (op === 'replace') return target.with(index, applyPatch(target[index], patch, depth + 1));
    return op === 'add' ? target.toSpliced(index, 0, patch.value) : target.toSpliced(index, 1);
  }
  const value = op === 'remove' ? undefined : applyPatch(valueAt(target, [step]), patch, depth + 1);
  return withEntries((target ?? {}) as Record<string, unknown>, [[String(step), value]]);
}

/**
 * Redoes or undoes an edit. immer's own function refuses a path through a name such as `constructor`, and clones the
 * values, which would cost them their identity.
 */
export function applyPatches<T>(document: T, patches: readonly Patch[]): T {
  return patches.reduce<unknown>((target, patch) => applyPatch(target, patch, 0), document) as T;
}

/** The patches from one version to another. Parts that kept their identity are not looked into. */
export function patchesBetween(before: unknown, after: unknown, path: Patch['path'] = []): Patch[] {
  if (before === after) return [];
  const replace: Patch[] = [{ op: 'replace', path, value: after }];
  if (!isRecord(before) || !isRecord(after)) return replace;
  const changed = changedNames(before, after);
  if (changed) return changed.flatMap((name) => patchesBetween(before[name], after[name], [...path, name]));
  const [oldNames, names] = [Object.keys(before), Object.keys(after)];
  const kept = oldNames.filter((name) => Object.hasOwn(after, name));
  if (kept.some((name, index) => name !== names[index])) return replace;
  return [
    ...oldNames.flatMap((name): Patch[] =>
      Object.hasOwn(after, name) ? [] : [{ op: 'remove', path: [...path, name] }],
    ),
    ...names.flatMap((name) => patchesBetween(lookUp(before, name), after[name], [...path, name])),
  ];
}

/** A patch can only add a name at the end, so undoing a removal restores the whole record. */
function restoreOrder(before: SceneDocument, after: SceneDocument, patches: readonly Patch[]): [Patch[], Patch[]] {
  const redo: Patch[] = [];
  const undo: Patch[] = [];
  const parents = new Map(patches.map(({ path }) => [JSON.stringify(path.slice(0, -1)), path.slice(0, -1)]));
  for (const path of parents.values()) {
    const [old, current] = [valueAt(before, path), valueAt(after, path)];
    if (!isRecord(old) || !isRecord(current)) continue;
    const [oldNames, names] = [Object.keys(old), Object.keys(current)];
    if (oldNames.every((name, index) => name === names[index])) continue;
    undo.push({ op: 'replace', path, value: old });
    const kept = oldNames.filter((name) => Object.hasOwn(current, name));
    if (kept.some((name, index) => name !== names[index])) redo.push({ op: 'replace', path, value: current });
  }
  return [redo, undo];
}

/** Runs `recipe` on a draft. What it leaves alone keeps its identity. `checkDocument` says if the result is valid. */
export function editDocument(before: SceneDocument, recipe: (draft: Draft<SceneDocument>) => void): Edit {
  const [document, patches, inverse] = immer.produceWithPatches(before, (draft) => void recipe(draft));
  const [redo, undo] = restoreOrder(before, document, patches);
  // immer takes deleting an absent `constructor` for a change, as every object inherits one.
  const isReal = ({ path }: Patch) => valueAt(before, path) !== undefined || valueAt(document, path) !== undefined;
  return { document, patches: [...patches.filter(isReal), ...redo], inverse: [...inverse.filter(isReal), ...undo] };
}

/**
 * Sets one field or entry, making the records on the way to it; `undefined` removes it. Use it wherever the path holds
 * a name that the user chose, as a draft cannot assign to `__proto__`.
 */
export function setField(before: SceneDocument, path: FieldPath, value: unknown): Edit {
  const old = valueAt(before, path);
  if (old === value) return { document: before, patches: [], inverse: [] };
  const edit = (patch: Patch, inverse: Patch): Edit => ({
    document: applyPatches(before, [patch]),
    patches: [patch],
    inverse: [inverse],
  });
  const parent = path.slice(0, -1);
  if (value === undefined) {
    return edit({ op: 'remove', path: [...path] }, { op: 'replace', path: parent, value: valueAt(before, parent) });
  }
  if (old !== undefined)
    return edit({ op: 'replace', path: [...path], value }, { op: 'replace', path: [...path], value: old });
  if (valueAt(before, parent) === undefined) return setField(before, parent, { [path[parent.length]]: value });
  return edit({ op: 'add', path: [...path], value }, { op: 'remove', path: [...path] });
}
