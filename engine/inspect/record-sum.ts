import { hitRecordIndex } from '../compiler/lower/targets.ts';
import type { ShaderTable } from '../scene/scene.ts';
import type { HitRecordSum, TraceEvent } from './capture.ts';

export function recordSum(
  trace: TraceEvent,
  geometry: number,
  instanceOffset: number,
  table: ShaderTable,
): HitRecordSum {
  const [offset, stride] = [trace.tableOffset & 15, trace.tableStride & 15];
  const index = hitRecordIndex(offset, stride, { geometryIndex: geometry, tableOffset: instanceOffset });
  return { index, offset, stride, geometry, instanceOffset, group: table.hit[index]?.shader };
}

export function describeSum({ index, offset, stride, geometry, instanceOffset }: HitRecordSum): string {
  return `record ${index} = offset ${offset} + stride ${stride} × geometry ${geometry} + instance offset ${instanceOffset}`;
}
