import * as z from 'zod';
import { integer, name, named, names, path, texture, value } from './fields.ts';

export const queue = integer(0, 5000);

const tableRecord = z.union([name, z.strictObject({ shader: name, data: value }).partial()]).meta({
  id: 'tableRecord',
  description: 'A stage or hit group, with data for its @record variable. {} runs nothing.',
});

const materialShader = z
  .strictObject({
    tags: named(z.string()),
    keywords: names,
    queue,
    passes: named(tableRecord).describe('The hit group of each pass.'),
  })
  .partial();

const data = z.union([z.strictObject({ value }), z.strictObject({ file: path }), z.strictObject({ texture })]);
const recordIndex = z.string().regex(/^(0|[1-9]\d{0,5})$/, 'must be a record index from 0 to 999999');

export const pipeline = z
  .strictObject({
    files: z.array(path).min(1).describe('The WGSL files that hold the stages. Left out: the shipped path tracer.'),
    rayGeneration: name,
    rayTypes: named(name).describe('The pass that each ray type picks, in order from 0.'),
    hitGroups: named(z.strictObject({ closestHit: name, anyHit: name, intersection: name }).partial()),
    materialShaders: named(materialShader),
    miss: z.array(tableRecord).max(0x10000),
    callable: z.array(tableRecord),
    hitRecords: named(tableRecord, recordIndex).describe('Overrides of single hit records, by index.'),
    maxRecursionDepth: integer(0, 31),
    maxCallableDepth: integer(0, 31),
    sampleBudget: integer(1, 2 ** 31 - 1),
    data: named(data).describe('The values of @data variables.'),
  })
  .partial();

export type RecordEntry = z.infer<typeof tableRecord>;
export type MaterialShader = z.infer<typeof materialShader>;
export type DataEntry = z.infer<typeof data>;
export type PipelineEntry = z.infer<typeof pipeline>;
