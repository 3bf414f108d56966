import type { RecordEntry } from '../../../engine/scene/document/schema/pipeline.ts';
import { toRecord } from '../../../engine/scene/evaluation/table.ts';

/** The record with another shader, keeping its data; without one, a null record. */
export function withShader(entry: RecordEntry | undefined, shader: string | undefined): RecordEntry {
  const { data } = toRecord(entry);
  return shader === undefined ? {} : data === undefined ? shader : { shader, data };
}

export const replacing =
  (old: string, shader: string | undefined) =>
  (entry: RecordEntry): RecordEntry =>
    toRecord(entry).shader === old ? withShader(entry, shader) : entry;
