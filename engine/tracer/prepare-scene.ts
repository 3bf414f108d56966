import type { PipelineFacts, Specialisation } from '../compiler/compile.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { TableUse } from '../compiler/lower/targets.ts';
import type { Scene } from '../scene/scene.ts';
import { byteLengthOf, expectFits, type Region, type Words } from './buffers.ts';
import { Compilation } from './compilation.ts';
import { shadingFeatures } from './features.ts';
import type { Lighting } from './lighting.ts';
import { memoize } from './memoize.ts';
import { packData, packParams } from './pipeline-inputs.ts';
import type { GeometryPlan, SceneGeometry } from './scene-geometry.ts';
import { makeShadingPreparer } from './shading.ts';
import type { AtlasPlan } from './texture-atlas.ts';

/** The regions of the tables, each with the uniform that gets the row after its last. Surfaces start at row 0. */
export const TABLE_REGIONS = {
  surfaces: 'instanceRow',
  instances: 'geometryRow',
  geometries: 'materialRow',
  materials: 'textureRow',
  textures: 'lightRow',
  lights: 'hitRow',
  hit: 'missRow',
  miss: 'callableRow',
  callable: 'endRow',
  environment: 'sunRow',
  suns: 'lightTreeRow',
  lightTree: 'rowCount',
} as const;

/** The contents of a scene's buffers. What has not changed since the last scene is the same object. */
export interface SceneData {
  geometry: SceneGeometry;
  tables: Partial<Record<keyof typeof TABLE_REGIONS, Region>>;
  userData: readonly Words[];
  atlas: AtlasPlan;
  lighting?: Lighting;
}

export interface PreparedScene extends SceneData {
  scene: Scene;
  compilation: Compilation;
  facts: PipelineFacts;
  paramWords: Uint32Array;
}

/** All that does not wait for the trees. */
export type PlannedScene = Omit<PreparedScene, 'geometry'>;

/**
 * Makes a function that does all the work on a scene that can fail, before anything on the GPU is touched. Each part
 * is redone only when what it depends on has changed.
 */
export function makeScenePreparer(
  device: GPUDevice,
): (scene: Scene, geometry: GeometryPlan, schedule: Schedule) => PlannedScene {
  const [shadingOf, dataOf] = [makeShadingPreparer(device.limits), memoize(packData)];
  // These two are often new objects that say the same, so they are compared as text.
  const usesText = memoize((uses: readonly TableUse[]) => JSON.stringify(uses));
  const compile = memoize(
    (pipeline: Scene['pipeline'], table: Scene['table'], uses: string, specialisation: string) =>
      new Compilation(pipeline, table, JSON.parse(uses) as TableUse[], JSON.parse(specialisation) as Specialisation),
  );

  return (scene, geometry, schedule) => {
    const { textures, atlas, lighting, ...shading } = shadingOf(scene, geometry.origin);
    const specialisation = specialisationOf(scene, geometry);
    const compilation = compile(scene.pipeline, scene.table, usesText(geometry.uses), JSON.stringify(specialisation));
    const facts = compilation.facts(schedule);
    const data = dataOf(facts, scene.data, scene.table, textures);
    expectFits(device, byteLengthOf(data.regions), `the pipeline's data`, 'use less');
    const tables = { ...shading.tables, ...data.records };
    return {
      scene,
      compilation,
      facts,
      tables,
      userData: data.regions,
      atlas,
      lighting,
      paramWords: packParams(facts, scene.params, data),
    };
  };
}

export function specialisationOf(scene: Scene, { features, stackSize }: GeometryPlan): Specialisation {
  return { features: { ...features, ...shadingFeatures(scene) }, stackSize };
}

export function withGeometry(planned: PlannedScene, geometry: SceneGeometry): PreparedScene {
  return { ...planned, geometry, tables: { ...planned.tables, ...geometry.tables } };
}
