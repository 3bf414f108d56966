import { dirname, isAbsolute, join, normalize, relative } from 'pathe';
import { SHIPPED_PREFIX } from '../../../shaders/index.ts';
import { getOrMake } from '../evaluation/memo.ts';
import { isRecord } from '../records.ts';
import type { FieldPath } from './field-error.ts';
import type { SceneDocument, Variant } from './schema/document.ts';

export type FileKind = 'model' | 'texture' | 'boxes' | 'source' | 'data' | 'dataTexture';

export interface FileReference {
  kind: FileKind;
  /** As the document writes it. */
  file: string;
  field: FieldPath;
}

/** Every place that can name a file; `*` stands for any name or index. A texture may also hold its path in `file`. */
const FILE_FIELDS: readonly (readonly [FileKind, string])[] = [
  ['model', 'objects.*.model'],
  ['boxes', 'objects.*.boxes'],
  ['boxes', 'objects.*.subMeshes.*.boxes'],
  ['texture', 'materials.*.baseColorTexture'],
  ['texture', 'materials.*.emissionTexture'],
  ['texture', 'objects.*.materials.*.baseColorTexture'],
  ['texture', 'objects.*.materials.*.emissionTexture'],
  ['source', 'pipeline.files.*'],
  ['data', 'pipeline.data.*.file'],
  ['dataTexture', 'pipeline.data.*.texture'],
];

/** The files that a document names, in all its variants, once for each mention. */
export function fileReferences(document: SceneDocument): FileReference[] {
  const references: FileReference[] = [];
  const follow = (kind: FileKind, value: unknown, [step, ...steps]: string[], field: FieldPath): void => {
    if (typeof value === 'string' && step === undefined) references.push({ kind, file: value, field });
    else if (Array.isArray(value) && step === '*')
      for (const [index, item] of value.entries()) follow(kind, item, steps, [...field, index]);
    else if (isRecord(value)) {
      for (const key of step === '*' ? Object.keys(value) : [step ?? 'file']) {
        if (value[key] !== undefined) follow(kind, value[key], steps, [...field, key]);
      }
    }
  };
  const roots: [Variant, FieldPath][] = [
    [document, []],
    ...Object.entries(document.variants ?? {}).map(([name, variant]): [Variant, FieldPath] => [
      variant,
      ['variants', name],
    ]),
  ];
  for (const [root, field] of roots)
    for (const [kind, pattern] of FILE_FIELDS) follow(kind, root, pattern.split('.'), field);
  return references;
}

/** Where a file that the scene at `scenePath` names is, as `ReadFile` takes it. */
export function resolveFile(scenePath: string, file: string): string {
  return isAbsolute(file) ? normalize(file) : join(dirname(scenePath), file);
}

export type PathRewrite = (file: string, kind: FileKind | 'schema') => string;

/** Rewrites the paths at the end of `steps`. A part that it has seen is not looked into again. */
function rewriterAt([step, ...steps]: string[], rewrite: (file: string) => string): (value: unknown) => unknown {
  const inner =
    step === undefined
      ? (file: unknown) => (typeof file === 'string' ? rewrite(file) : file)
      : rewriterAt(steps, rewrite);
  const done = new WeakMap<object, unknown>();
  const rewriteIn = (parts: Record<string, unknown>): unknown => {
    const changes = (step === '*' ? Object.keys(parts) : [step ?? 'file'])
      .map((key): [string, unknown] => [key, inner(parts[key])])
      .filter(([key, part]) => part !== parts[key]);
    if (changes.length === 0) return parts;
    const changed = Object.fromEntries(changes);
    return Array.isArray(parts) ? Object.assign([...parts], changed) : { ...parts, ...changed };
  };
  return (value) => {
    if (typeof value !== 'object' || value === null) return step === undefined ? inner(value) : value;
    return getOrMake(done, value, () => rewriteIn(value as Record<string, unknown>));
  };
}

/** Rewrites every path in a document. Versions of a document that shared a part still share it afterwards. */
export function pathRewriter(rewrite: PathRewrite): (document: SceneDocument) => SceneDocument {
  const inVariants = FILE_FIELDS.map(([kind, pattern]) => [kind, `variants.*.${pattern}`] as const);
  const rewriters = [...FILE_FIELDS, ...inVariants, ['schema', '$schema'] as const].map(([kind, pattern]) =>
    rewriterAt(pattern.split('.'), (file) => rewrite(file, kind)),
  );
  return (document) => rewriters.reduce<unknown>((result, each) => each(result), document) as SceneDocument;
}

/** A path in the scene at `from`, as it leads to the same file from `to`. */
export function rebasePath(file: string, from: string, to: string): string {
  const isFixed = file.startsWith(SHIPPED_PREFIX) || isAbsolute(file) || file.includes('://');
  return isFixed ? file : relative(dirname(to), resolveFile(from, file));
}

export function rebaseDocument(document: SceneDocument, from: string, to: string): SceneDocument {
  return pathRewriter((file) => rebasePath(file, from, to))(document);
}
