import { InputError } from '../../errors.ts';
import { isRecord, lookUp } from '../records.ts';
import { choices, quote } from '../wording.ts';
import { withEntries } from './entries.ts';
import type { MergePatch, SceneDocument, Sections } from './schema/document.ts';

const lastMerges = new WeakMap<object, { base: unknown; result: unknown }>();

/**
 * JSON merge patch (RFC 7386). What the patch leaves alone keeps its identity, and so does a part of the result whose
 * base and patch are the same as last time.
 */
export function mergePatch<T>(base: T, patch: MergePatch<T>): T {
  if (!isRecord(patch)) return patch as T;
  const last = lastMerges.get(patch);
  if (last && last.base === base) return last.result as T;
  const record = isRecord(base) ? base : {};
  const changes = Object.entries(patch).flatMap(([key, change]): [string, unknown][] =>
    change === undefined ? [] : [[key, change === null ? undefined : mergePatch<unknown>(lookUp(record, key), change)]],
  );
  const result = withEntries(record, changes);
  lastMerges.set(patch, { base, result });
  return result as T;
}

/** In the document's order, so the default comes first. Empty if there are none. */
export function variantNames(document: SceneDocument): string[] {
  return Object.keys(document.variants ?? {});
}

/** The document as one variant sees it: the default one if no name is given. */
export function resolveVariant(
  document: SceneDocument,
  name: string | undefined = variantNames(document)[0],
): Sections {
  if (name === undefined) return document;
  const variant = lookUp(document.variants, name);
  if (!variant)
    throw new InputError(`There is no variant ${quote(name)}. ${choices('variants', variantNames(document))}.`);
  return mergePatch<Sections>(document, variant);
}
