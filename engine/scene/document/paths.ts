import { dirname, isAbsolute, join, normalize, relative } from 'pathe';
import { SHIPPED_PREFIX } from '../../../shaders/index.ts';
import { getOrMake } from '../evaluation/memo.ts';
import { MAP_NAMES } from '../material.ts';
import { isRecord, lookUp } from '../records.ts';
import type { FieldPath } from './field-error.ts';
import type { SceneDocument } from './schema/document.ts';

export type FileKind = 'model' | 'texture' | 'environment' | 'boxes' | 'source' | 'data' | 'dataTexture';

export interface FileReference {
  kind: FileKind;
  /** As the document writes it. */
  file: string;
  field: FieldPath;
}

/** Where files are named, as a tree of fields. `*` stands for any name or index. A texture may hold its path in `file`. */
type FileFields = FileKind | 'schema' | { readonly [field: string]: FileFields };

const MAPS: FileFields = Object.fromEntries(MAP_NAMES.map((map) => [map, 'texture']));
const SECTIONS = {
  objects: {
    '*': { model: 'model', boxes: 'boxes', subMeshes: { '*': { boxes: 'boxes' } }, materials: { '*': MAPS } },
  },
  materials: { '*': MAPS },
  environment: { image: 'environment' },
  pipeline: { files: { '*': 'source' }, data: { '*': { file: 'data', texture: 'dataTexture' } } },
} as const;
const FILE_FIELDS: FileFields = { ...SECTIONS, variants: { '*': SECTIONS }, $schema: 'schema' };

/** The parts of `value` that may hold a path, each with where it holds one. */
function partsOf(value: unknown, fields: FileFields): [step: string | number, part: unknown, fields: FileFields][] {
  if (typeof value !== 'object' || value === null) return [];
  if (typeof fields === 'string') return isRecord(value) ? [['file', value.file, fields]] : [];
  return [...(Array.isArray(value) ? value.entries() : Object.entries(value))].flatMap(([step, part]) => {
    const inner = fields['*'] ?? lookUp(fields, String(step));
    return inner ? [[step, part, inner]] : [];
  });
}

/** The files that a document names, in all its variants, once for each mention. */
export function fileReferences(document: SceneDocument): FileReference[] {
  const references: FileReference[] = [];
  const follow = (value: unknown, fields: FileFields, field: FieldPath): void => {
    if (typeof value === 'string' && typeof fields === 'string' && fields !== 'schema')
      references.push({ kind: fields, file: value, field });
    for (const [step, part, inner] of partsOf(value, fields)) follow(part, inner, [...field, step]);
  };
  follow(document, FILE_FIELDS, []);
  return references;
}

/** Where a file that the scene at `scenePath` names is, as `ReadFile` takes it. */
export function resolveFile(scenePath: string, file: string): string {
  return isAbsolute(file) ? normalize(file) : join(dirname(scenePath), file);
}

export type PathRewrite = (file: string, kind: FileKind | 'schema') => string;

/** Rewrites every path in a document. Versions of a document that shared a part still share it afterwards. */
export function pathRewriter(rewrite: PathRewrite): (document: SceneDocument) => SceneDocument {
  const done = new Map<FileFields, WeakMap<object, unknown>>();
  const rewriteParts = (value: object, fields: FileFields): unknown => {
    const changes = partsOf(value, fields).flatMap(([step, part, inner]) => {
      const rewritten = rewriteIn(part, inner);
      return rewritten === part ? [] : [[step, rewritten]];
    });
    if (changes.length === 0) return value;
    const changed = Object.fromEntries(changes);
    return Array.isArray(value) ? Object.assign([...value], changed) : { ...value, ...changed };
  };
  const rewriteIn = (value: unknown, fields: FileFields): unknown => {
    if (typeof value === 'string' && typeof fields === 'string') return rewrite(value, fields);
    if (typeof value !== 'object' || value === null) return value;
    return getOrMake(
      getOrMake(done, fields, () => new WeakMap()),
      value,
      () => rewriteParts(value, fields),
    );
  };
  return (document) => rewriteIn(document, FILE_FIELDS) as SceneDocument;
}

/** A path in the scene at `from`, as it leads to the same file from `to`. */
export function rebasePath(file: string, from: string, to: string): string {
  const isFixed = file.startsWith(SHIPPED_PREFIX) || isAbsolute(file) || file.includes('://');
  return isFixed ? file : relative(dirname(to), resolveFile(from, file));
}

export function rebaseDocument(document: SceneDocument, from: string, to: string): SceneDocument {
  return pathRewriter((file) => rebasePath(file, from, to))(document);
}
