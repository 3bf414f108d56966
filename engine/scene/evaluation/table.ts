import { InputError } from '../../errors.ts';
import type { FullMaterialShader, FullPipeline } from '../document/pipeline-defaults.ts';
import type { RecordEntry } from '../document/schema/pipeline.ts';
import { lookUp } from '../records.ts';
import type { Geometry, ShaderTable, TableRecord } from '../scene.ts';
import { quote } from '../wording.ts';
import type { Prototype } from './graph.ts';
import type { Surface } from './materials.ts';
import { getOrMake } from './memo.ts';

export interface TableLayout {
  table: ShaderTable;
  /** By prototype. */
  offsets: number[];
}

export const toRecord = (entry: RecordEntry = {}): TableRecord =>
  typeof entry === 'string' ? { shader: entry } : entry;

/** `default` serves a material that names no material shader, or one that this pipeline lacks. */
export function shaderOf({ shader = 'default' }: Surface, pipeline: FullPipeline): FullMaterialShader {
  return lookUp(pipeline.materialShaders, shader) ?? pipeline.materialShaders.default;
}

/** One record for each ray type. */
function recordsOf(
  surface: Surface,
  kind: Geometry['kind'],
  objectName: string,
  pipeline: FullPipeline,
): TableRecord[] {
  const { passes, name } = shaderOf(surface, pipeline);
  return Object.values(pipeline.rayTypes).map((pass) => {
    const { shader, data } = toRecord(lookUp(passes, pass));
    if (shader === undefined) return {};
    const { intersection, closestHit, anyHit } = lookUp(pipeline.hitGroups, shader) ?? {};
    if (kind === 'triangles' ? intersection : !intersection && (closestHit || anyHit)) {
      const fault = kind === 'boxes' ? 'has no intersection shader' : 'has an intersection shader, which is for boxes';
      throw new InputError(
        `Object ${quote(objectName)} is made of ${kind}, but pass ${quote(pass)} of its material shader, ${quote(name)}, ` +
          `is hit group ${quote(shader)}, which ${fault}.`,
      );
    }
    const recordData = surface.record ?? data;
    return recordData === undefined ? { shader } : { shader, data: recordData };
  });
}

/**
 * Lays out the hit records so that a ray's is at `tableOffset + rayTypeCount * geometryIndex + rayType`. Prototypes
 * with equal records share them. Culling plays no part, so the table stays as it is while things come and go.
 */
export function layOutTable(
  prototypes: readonly Prototype[],
  surfaces: readonly Surface[],
  pipeline: FullPipeline,
): TableLayout {
  const hit: TableRecord[] = [];
  const runs = new Map<string, number>();
  const offsets = prototypes.map(({ mesh, parts, tableOffset, objectName }) => {
    if (tableOffset !== undefined) return tableOffset;
    const records = parts.flatMap(({ material }, index) =>
      recordsOf(surfaces[material], mesh.geometries[index].kind, objectName, pipeline),
    );
    return getOrMake(runs, JSON.stringify(records), () => {
      for (const record of records) hit.push(record);
      return hit.length - records.length;
    });
  });
  for (const [index, entry] of Object.entries(pipeline.hitRecords)) {
    while (hit.length < Number(index)) hit.push({});
    hit[Number(index)] = toRecord(entry);
  }
  const recordsIn = (entries: readonly RecordEntry[]) => entries.map((entry) => toRecord(entry));
  return { table: { hit, miss: recordsIn(pipeline.miss), callable: recordsIn(pipeline.callable) }, offsets };
}
