import type { PipelineInputs } from '../compiler/compile.ts';
import { NO_ASSETS } from '../scene/assets.ts';
import { SceneEvaluator } from '../scene/evaluate.ts';
import { surveyInstances } from './scene-geometry.ts';

/** The path tracer on a plain scene, which takes the compiler through most of what any scene will. */
export function rehearsalInputs(): PipelineInputs {
  const document = { version: 1, objects: { box: { shape: 'box' } } } as const;
  const { scene } = new SceneEvaluator().evaluate({ path: '', document, assets: NO_ASSETS, warnings: [] });
  const { uses, features } = surveyInstances(scene.instances);
  return [
    scene.pipeline,
    scene.table,
    uses,
    { features: { ...features, TEXTURES: true, SPECULAR: true }, stackSize: 8 },
  ];
}
