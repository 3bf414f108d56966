import { InputError } from '../../errors.ts';
import { isRecord, lookUp } from '../records.ts';
import { quote } from '../wording.ts';
import { changedPart } from './changed-part.ts';
import { checkFields } from './check-fields.ts';
import { checkMeaning } from './check-meaning.ts';
import { FieldError } from './field-error.ts';
import { parseJson, placeOfField } from './json.ts';
import { documentSchema, FORMAT_VERSION, type SceneDocument, type Sections, sections } from './schema/document.ts';
import { resolveVariant, variantNames } from './variants.ts';

export const MAX_VARIANTS = 256;

function checkVersion(json: Record<string, unknown>): void {
  if (json.version === undefined) {
    const advice = 'asset' in json ? 'This looks like glTF: name it .gltf' : `A scene starts with "version": 1`;
    throw new FieldError(['version'], `is missing. ${advice}`);
  }
  if (Number.isInteger(json.version) && Number(json.version) > FORMAT_VERSION) {
    const problem = `is ${json.version}, and this Rayscope reads scenes up to version ${FORMAT_VERSION}. Update Rayscope`;
    throw new FieldError(['version'], problem);
  }
}

/** Points at the variant's own text if it has a hand in the faulty entry, and otherwise names the variant. */
export function blameVariant(error: FieldError, document: SceneDocument, name: string | undefined): FieldError {
  if (name === undefined) return error;
  const entry = error.path
    .slice(0, 2)
    .reduce<unknown>((part, step) => (isRecord(part) ? part[step] : part), document.variants?.[name]);
  if (entry !== undefined) return new FieldError(['variants', name, ...error.path], error.problem);
  return new FieldError(error.path, `${error.problem} (in variant ${quote(name)})`);
}

/**
 * Throws a FieldError unless `json` is a document in which every variant makes sense. What it shares with `valid`, a
 * document that passed, is not looked at again.
 */
export function checkDocument(json: unknown, valid?: SceneDocument): asserts json is SceneDocument {
  if (isRecord(json)) checkVersion(json);
  const document = json as SceneDocument;
  checkFields(documentSchema, valid ? { ...changedPart(valid, document), version: document.version } : json);
  const names = variantNames(document);
  if (names.length > MAX_VARIANTS) throw new FieldError(['variants'], `must hold at most ${MAX_VARIANTS} variants`);
  if (!names.length) checkMeaning(document, valid && !variantNames(valid).length ? valid : undefined);
  for (const name of names) {
    const known = valid && lookUp(valid.variants, name) && resolveVariant(valid, name);
    const scene = resolveVariant(document, name);
    const changed = known ? changedPart(known, scene) : scene;
    try {
      for (const section of Object.keys(document.variants?.[name] ?? {}) as (keyof Sections)[]) {
        checkFields(sections.shape[section], changed[section], [section]);
      }
      checkMeaning(scene, known);
    } catch (error) {
      throw error instanceof FieldError ? blameVariant(error, document, name) : error;
    }
  }
}

/** Puts the file, line and column before a FieldError's message. Other errors pass through. */
export function locateError(error: unknown, text: string, file: string): unknown {
  return error instanceof FieldError
    ? new InputError(`${placeOfField(text, file, error.path)}: ${error.message}`)
    : error;
}

/** Reads a scene file's text. `file` is for messages. */
export function parseDocument(text: string, file: string): SceneDocument {
  const json = parseJson(text, file);
  try {
    checkDocument(json);
    return json;
  } catch (error) {
    throw locateError(error, text, file);
  }
}
