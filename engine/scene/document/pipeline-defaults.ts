import { mapValues } from '../records.ts';
import { DEFAULT_SAMPLE_BUDGET } from '../scene.ts';
import type { MaterialShader, PipelineEntry } from './schema/pipeline.ts';
import { mergePatch } from './variants.ts';

export const PATH_TRACER_FILE = 'rayscope:pipelines/path_tracer.wgsl';

const PATH_TRACER: PipelineEntry = {
  files: [PATH_TRACER_FILE],
  rayTypes: { surface: 'surface', shadow: 'shadow' },
  hitGroups: { surface: { closestHit: 'surfaceHit', anyHit: 'surfaceAlpha' }, shadow: { anyHit: 'shadowAlpha' } },
  miss: ['environmentMiss', 'shadowMiss'],
};

export type FullMaterialShader = MaterialShader & Required<Pick<MaterialShader, 'passes'>> & { name: string };

export interface FullPipeline extends Required<Omit<PipelineEntry, 'rayGeneration' | 'materialShaders'>> {
  rayGeneration?: string;
  /** Always holds `default`. */
  materialShaders: Record<string, FullMaterialShader>;
}

/** A pipeline that names no files adds to the shipped path tracer. */
export const withFiles = (entry: PipelineEntry = {}): PipelineEntry =>
  entry.files ? entry : mergePatch(PATH_TRACER, entry);

/** Fills in what a document's pipeline leaves out. */
export function completePipeline(entry: PipelineEntry = {}): FullPipeline {
  const pipeline = withFiles(entry);
  const ownNames = (record: object) => mapValues({ ...record }, (_, name) => name);
  const passes = ownNames(pipeline.hitGroups ?? {});
  const shaders: Record<string, MaterialShader> = { default: {}, ...pipeline.materialShaders };
  const materialShaders = mapValues(shaders, (shader, name): FullMaterialShader => ({ passes, ...shader, name }));
  return {
    files: [],
    rayTypes: ownNames(materialShaders.default.passes),
    hitGroups: {},
    miss: [],
    callable: [],
    hitRecords: {},
    maxRecursionDepth: 1,
    maxCallableDepth: 1,
    sampleBudget: DEFAULT_SAMPLE_BUDGET,
    data: {},
    ...pipeline,
    materialShaders,
  };
}
