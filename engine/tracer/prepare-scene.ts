import type { PipelineFacts, Specialisation } from '../compiler/compile.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { TableUse } from '../compiler/lower/targets.ts';
import type { Scene, Vec3 } from '../scene/scene.ts';
import { byteLengthOf, expectFits, maxBindingBytes, type Words } from './buffers.ts';
import { Compilation } from './compilation.ts';
import { shadingFeatures } from './features.ts';
import type { Lighting } from './lighting.ts';
import { memoize } from './memoize.ts';
import { packData, packParams } from './pipeline-inputs.ts';
import { GeometryBuilder, type SceneGeometry } from './scene-geometry.ts';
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

const ORIGIN: Vec3 = [0, 0, 0];

/** The contents of a scene's buffers. What has not changed since the last scene is the same object. */
export interface SceneData {
  geometry: SceneGeometry;
  tables: Partial<Record<keyof typeof TABLE_REGIONS, Words>>;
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

/** Builds the trees, and refuses them if the device could not hold them. */
export function prepareGeometry(
  device: GPUDevice,
  builder: GeometryBuilder,
  instances: Scene['instances'],
): SceneGeometry {
  const geometry = builder.build(instances);
  const { layout, geometryTable, surfaceRows, instanceRows } = geometry;
  expectFits(device, byteLengthOf(layout.leaves), `the scene's triangles`, 'use fewer, or instance those that repeat');
  expectFits(device, byteLengthOf(layout.nodes), `the scene's trees`, 'use fewer triangles or instances');
  expectFits(device, byteLengthOf(geometryTable.vertexData), `the scene's vertices`, 'use fewer');
  expectFits(device, byteLengthOf([surfaceRows, instanceRows]), `the scene's instances`, 'use fewer');
  return geometry;
}

/**
 * Makes a function that does all the work on a scene that can fail, before anything on the GPU is touched. Each part
 * is redone only when what it depends on has changed.
 */
export function makeScenePreparer(device: GPUDevice): (scene: Scene, schedule: Schedule) => PreparedScene {
  const builder = new GeometryBuilder(maxBindingBytes(device));
  const geometryOf = memoize((instances: Scene['instances']) => prepareGeometry(device, builder, instances));
  const [shadingOf, dataOf] = [makeShadingPreparer(device.limits), memoize(packData)];
  // These two are new objects whenever an instance moves, so they are compared as text.
  const usesText = memoize(({ uses }: SceneGeometry) => JSON.stringify(uses));
  const compile = memoize(
    (pipeline: Scene['pipeline'], table: Scene['table'], uses: string, specialisation: string) =>
      new Compilation(pipeline, table, JSON.parse(uses) as TableUse[], JSON.parse(specialisation) as Specialisation),
  );

  return (scene, schedule) => {
    const geometry = geometryOf(scene.instances);
    const { textures, atlas, lighting, ...shading } = shadingOf(scene, ORIGIN);
    const features = { ...geometry.features, ...shadingFeatures(scene) };
    const specialisation = { features, stackSize: geometry.stackSize };
    const compilation = compile(scene.pipeline, scene.table, usesText(geometry), JSON.stringify(specialisation));
    const facts = compilation.facts(schedule);
    const data = dataOf(facts, scene.data, scene.table, textures);
    expectFits(device, byteLengthOf(data.regions), `the pipeline's data`, 'use less');
    const tables = {
      ...geometryTables(geometry),
      ...shading.tables,
      ...data.records,
    };
    return {
      scene,
      compilation,
      facts,
      geometry,
      tables,
      userData: data.regions,
      atlas,
      lighting,
      paramWords: packParams(facts, scene.params, data),
    };
  };
}

export function geometryTables({ surfaceRows, instanceRows, geometryTable }: SceneGeometry): SceneData['tables'] {
  return { surfaces: surfaceRows, instances: instanceRows, geometries: geometryTable.rows };
}
