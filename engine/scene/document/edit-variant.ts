import { sameJson } from '../evaluation/memo.ts';
import { isRecord, lookUp, mapValues } from '../records.ts';
import { setField } from './edit.ts';
import { changedNames } from './entries.ts';
import type { FieldPath } from './field-error.ts';
import { completePipeline, withFiles } from './pipeline-defaults.ts';
import type { SceneDocument, Sections } from './schema/document.ts';
import type { PipelineEntry } from './schema/pipeline.ts';
import { resolveVariant, variantNames } from './variants.ts';

const withField = <T>(root: T, path: FieldPath, value: unknown): T =>
  setField(root as SceneDocument, path, value).document as T;

/** The smallest merge patch from `base` to `target`. Undefined if they are equal. */
export function mergePatchBetween(base: unknown, target: unknown): unknown {
  if (base === target) return undefined;
  if (target === undefined) return null;
  if (!isRecord(base) || !isRecord(target)) return sameJson(base, target) ? undefined : target;
  const changes = (changedNames(base, target) ?? [...new Set([...Object.keys(target), ...Object.keys(base)])])
    .map((name) => [name, mergePatchBetween(lookUp(base, name), lookUp(target, name))])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** A pipeline with every default written out, in a form that a scene file may hold. */
export function spelledOut(entry: PipelineEntry | undefined) {
  const pipeline = completePipeline(entry);
  return { ...pipeline, materialShaders: mapValues(pipeline.materialShaders, ({ name: _, ...shader }) => shader) };
}

/** Defaults derive from other fields, so those that the edit would shift are written out as they were. */
function editPipeline(entry: PipelineEntry | undefined, path: FieldPath, value: unknown): PipelineEntry {
  const wanted: Record<string, unknown> = withField(spelledOut(entry), path, value);
  let edited = withField(withFiles(entry), path.slice(0, 1), wanted[path[0]]);
  for (const field of ['materialShaders', 'rayTypes'] as const) {
    if (field === path[0] || sameJson(spelledOut(edited)[field], wanted[field])) continue;
    edited = withField(edited, [field], wanted[field]);
  }
  return edited;
}

function withSection(document: SceneDocument, variant: string, section: keyof Sections, value: unknown): SceneDocument {
  return withField(document, ['variants', variant, section], mergePatchBetween(document[section], value));
}

/** A merge patch cannot reorder names, so each variant gets ray types of its own. */
function unshareRayTypes(document: SceneDocument): SceneDocument {
  return variantNames(document).reduce(
    (result, name) => withSection(result, name, 'pipeline', resolveVariant(document, name).pipeline),
    withField(document, ['pipeline', 'rayTypes'], undefined),
  );
}

/**
 * Sets a field, or with `undefined` removes it, as one variant sees it. The other variants stay as they were. Paths into
 * the pipeline go by its spelled-out form.
 */
export function setVariantField(
  document: SceneDocument,
  variant: string | undefined,
  path: FieldPath,
  value: unknown,
): SceneDocument {
  const name = variant ?? variantNames(document).at(0);
  const seen = resolveVariant(document, name);
  const section = path[0] as keyof Sections;
  const isInPipeline = section === 'pipeline' && path.length > 1;
  const edited = isInPipeline
    ? editPipeline(seen.pipeline, path.slice(1), value)
    : withField(seen, path, value)[section];
  if (
    edited === seen[section] ||
    (isInPipeline && sameJson(spelledOut(edited as PipelineEntry), spelledOut(seen.pipeline)))
  ) {
    return document;
  }
  if (name === undefined) return withField(document, [section], edited);
  const result = withSection(document, name, section, edited);
  const isInOrder =
    section !== 'pipeline' ||
    sameJson(resolveVariant(result, name).pipeline?.rayTypes, (edited as PipelineEntry | undefined)?.rayTypes);
  return isInOrder ? result : withSection(unshareRayTypes(document), name, section, edited);
}
