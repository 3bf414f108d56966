import { SHIPPED_PREFIX } from '../../shaders/index.ts';
import { DEFAULT_SAMPLE_BUDGET, type Pipeline, type ShaderTable } from '../scene/scene.ts';

export const NO_TABLE: ShaderTable = { hit: [], miss: [], callable: [] };

/** A shipped pipeline that only makes ray queries, so it runs on any scene's buffers with `NO_TABLE`. */
export const queryPipeline = (name: string): Pipeline => ({
  files: [`${SHIPPED_PREFIX}pipelines/${name}.wgsl`],
  sources: {},
  rayTypes: [],
  hitGroups: {},
  maxRecursionDepth: 0,
  maxCallableDepth: 0,
  sampleBudget: DEFAULT_SAMPLE_BUDGET,
});
