import { dirname, isAbsolute, join, normalize, relative } from 'pathe';
import { SHIPPED_PREFIX } from '../../../shaders/index.ts';
import { isRecord } from '../records.ts';
import { applyPatches } from './edit.ts';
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

/** The document of the scene at `from`, with its relative paths rewritten to lead to the same files from `to`. */
export function rebaseDocument(document: SceneDocument, from: string, to: string): SceneDocument {
  const movable = fileReferences(document).filter(({ file }) => !file.startsWith(SHIPPED_PREFIX) && !isAbsolute(file));
  const { $schema } = document;
  const schema = $schema && !/^(\w+:|[\\/])/.test($schema) ? [{ file: $schema, field: ['$schema'] }] : [];
  return applyPatches(
    document,
    [...movable, ...schema].map(({ file, field }) => ({
      op: 'replace',
      path: [...field],
      value: relative(dirname(to), resolveFile(from, file)),
    })),
  );
}
