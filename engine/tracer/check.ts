import { compilePipeline } from '../compiler/compile.ts';
import type { ParamInfo } from '../compiler/params.ts';
import type { Scene } from '../scene/scene.ts';
import { shadingFeatures } from './features.ts';
import { Kernels } from './kernels.ts';
import { texturesOf } from './material-table.ts';
import { packData, packParams, paramsOf, unusedParamWarnings } from './pipeline-inputs.ts';
import { surveyInstances } from './scene-geometry.ts';

const TYPICAL_STACK_SIZE = 32;

/** Compiles a scene's pipeline and checks the values that it is given, without building trees or tracing. */
export async function checkScene(
  device: GPUDevice,
  scene: Scene,
): Promise<{ warnings: string[]; params: ParamInfo[] }> {
  const survey = surveyInstances(scene.instances);
  const textures = texturesOf(scene.materials, scene.data);
  const features = { ...survey.features, INSTANCES: true, ...shadingFeatures(scene) };
  const compiled = compilePipeline(scene.pipeline, scene.table, survey.uses, {
    features,
    stackSize: TYPICAL_STACK_SIZE,
  });
  packParams(compiled, scene.params, packData(compiled, scene.data, scene.table, textures));
  await Kernels.of(device).get(compiled);
  const params = paramsOf(compiled);
  return { warnings: unusedParamWarnings(params, scene.params), params };
}
