import stringify from 'json-stringify-pretty-compact';
import * as z from 'zod';
import { isRecord, lookUp, mapValues } from '../records.ts';
import { documentSchema, type SceneDocument, sections } from './schema/document.ts';

/** The forms that a field may take, without their wrappers. */
function formsOf(schema: z.core.$ZodType): z.core.$ZodType[] {
  if (schema instanceof z.ZodOptional) return formsOf(schema.unwrap());
  if (schema instanceof z.ZodPipe) return formsOf(schema.out);
  return schema instanceof z.ZodUnion ? schema.options.flatMap(formsOf) : [schema];
}

/** Fields go in the schema's order. Named entries keep their own, which has meaning. */
function inSchemaOrder(value: unknown, schema: z.core.$ZodType | undefined): unknown {
  if (typeof value !== 'object' || value === null || !schema) return value;
  const forms = formsOf(schema);
  if (!isRecord(value)) {
    const element = forms.find((form) => form instanceof z.ZodArray)?.element;
    return element ? (value as unknown[]).map((item) => inSchemaOrder(item, element)) : value;
  }
  const entry = forms.find((form) => form instanceof z.ZodRecord)?.valueType;
  if (entry) return mapValues(value, (item) => inSchemaOrder(item, entry));
  const shapes = forms.filter((form) => form instanceof z.ZodObject).map((form) => form.shape);
  const shape = shapes.find(({ type }) => type?.safeParse(value.type).success) ?? Object.assign({}, ...shapes);
  const keys = new Set([...Object.keys(shape).filter((key) => Object.hasOwn(value, key)), ...Object.keys(value)]);
  return Object.fromEntries([...keys].map((key) => [key, inSchemaOrder(value[key], lookUp(shape, key))]));
}

/** A scene file's text. It does not depend on the order in which fields were set. */
export function writeDocument(document: SceneDocument): string {
  const variants = document.variants && mapValues(document.variants, (variant) => inSchemaOrder(variant, sections));
  return `${stringify(inSchemaOrder({ ...document, variants }, documentSchema), { maxLength: 120 })}\n`;
}

/** The JSON Schema that is published as `scenes/scene.schema.json`. */
export function writeJsonSchema(): string {
  return `${stringify(z.toJSONSchema(documentSchema, { target: 'draft-7' }), { maxLength: 120 })}\n`;
}
