import { setVariantField, spelledOut } from '../../engine/scene/document/edit-variant.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import { resolveVariant, variantNames } from '../../engine/scene/document/variants.ts';
import { Memo } from '../../engine/scene/evaluation/memo.ts';
import type { State } from '../app/store.ts';
import { changeProject, currentVersion } from './history.ts';

export type ResolvedDocument = Sections & { pipeline: ReturnType<typeof spelledOut> };

const NO_SECTIONS: Sections = {};
const pipelines = new Memo<ResolvedDocument['pipeline']>();
const documents = new Memo<ResolvedDocument>();

/** The name of the variant in view. Undefined if the scene has none. Also a selector. */
export function currentVariant(state?: State): string | undefined {
  const version = currentVersion(state);
  return version && (version.variant ?? variantNames(version.project.document)[0]);
}

/** The document as the current variant sees it, with the pipeline's defaults filled in. Also a selector. */
export function resolvedDocument(state?: State): ResolvedDocument {
  const version = currentVersion(state);
  const sections = version ? resolveVariant(version.project.document, version.variant) : NO_SECTIONS;
  const pipeline = pipelines.get([sections.pipeline], () => spelledOut(sections.pipeline));
  return documents.get([sections], () => ({ ...sections, pipeline }));
}

/** Sets a field of `resolvedDocument()`, or with `undefined` removes it. Other variants stay as they were. */
export function setInVariant(path: FieldPath, value: unknown): void {
  changeProject(`Set ${path.at(-1)}`, ({ project, variant }) => ({
    document: setVariantField(project.document, variant, path, value),
  }));
}
