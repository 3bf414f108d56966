import { valueAt } from '../../engine/scene/document/edit.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import { type Keyframed, trackOf as valuesOver } from '../../engine/scene/evaluation/keyframes.ts';
import type { Value } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';
import { setItemFields } from '../authoring/edit-scene.ts';
import { trackOf } from '../authoring/keyframes.ts';
import { resolvedDocument } from '../project/index.ts';

/** What the fields of one entry of the document show, and how they change it. */
export interface Editor<T = Record<string, unknown>> {
  values: T;
  /** What the document itself gives. Only these can be reset. */
  own: Partial<T>;
  /** `undefined` resets a field. */
  set(label: string, fields: Partial<T>): void;
  /** Where its keyframes are, and the fields that can have them. */
  keys?: { track: FieldPath; fields: readonly string[] };
}

export const useEntry = <T>(path: FieldPath | undefined): T | undefined =>
  useStore((state) => path && (valueAt(resolvedDocument(state), path) as T | undefined));

/** For an object, a node, a light or a camera. The document is shown at once, without waiting for the worker. */
export function useEditor<T extends object>(path: FieldPath, fallbacks: T, keyable: readonly string[] = []): Editor<T> {
  const entry = useEntry<Partial<T> & { animation?: Keyframed<Record<string, Value>> }>(path);
  const time = useStore((state) => (entry?.animation?.keyframes ? state.view.time : 0));
  const keyed = keyable.flatMap((field) => {
    const value = valuesOver(entry?.animation ?? {}, (key) => asTriple(field, key[field]))?.(time);
    return value === undefined ? [] : [[field, value]];
  });
  return {
    values: { ...fallbacks, ...entry, ...Object.fromEntries(keyed) },
    own: Object.fromEntries(
      Object.entries(entry ?? {}).filter(([field]) => !keyed.some(([name]) => name === field)),
    ) as Partial<T>,
    set: (label, fields) => setItemFields(label, [{ path, fields }]),
    keys: keyable.length > 0 ? { track: trackOf(path), fields: keyable } : undefined,
  };
}

/** A scale may be one number at one key and three at the next. */
const asTriple = (field: string, value: Value | undefined): Value | undefined =>
  field === 'scale' && typeof value === 'number' ? [value, value, value] : value;
