import type { PipelineFacts, Specialisation } from '../compiler/compile.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { TableUse } from '../compiler/lower/targets.ts';
import type { Bitmap, Scene, Texture } from '../scene/scene.ts';
import { byteLengthOf, expectFits, maxBindingBytes, type Words } from './buffers.ts';
import { Compilation } from './compilation.ts';
import { packLights } from './light-table.ts';
import { packMaterials } from './material-table.ts';
import { memoize, steadyList } from './memoize.ts';
import { packData, packParams } from './pipeline-inputs.ts';
import { GeometryBuilder, type SceneGeometry } from './scene-geometry.ts';
import { type AtlasPlan, packTextures, planAtlas } from './texture-atlas.ts';

/** The regions of the tables, in the order of their rows in `SceneUniforms`. Surfaces come first, at row 0. */
export const TABLE_REGIONS = [
  'surfaces',
  'instances',
  'geometries',
  'materials',
  'textures',
  'lights',
  'hit',
  'miss',
  'callable',
] as const;

/** The contents of a scene's buffers. What has not changed since the last scene is the same object. */
export interface SceneData {
  geometry: SceneGeometry;
  tables: Partial<Record<(typeof TABLE_REGIONS)[number], Words>>;
  userData: readonly Words[];
  atlas: AtlasPlan;
}

export interface PreparedScene extends SceneData {
  scene: Scene;
  compilation: Compilation;
  facts: PipelineFacts;
  paramWords: Uint32Array;
}

export function texturesOf(materials: Scene['materials'], data: Scene['data']): Texture[] {
  const maps = materials.flatMap(({ baseColorTexture, emissionTexture }) => [baseColorTexture, emissionTexture]);
  const handles = Object.values(data).map((each) => ('texture' in each ? each.texture : undefined));
  return [...new Set([...maps, ...handles])].filter((texture) => texture !== undefined);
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
  const [steadyTextures, steadyImages] = [steadyList<Texture>(), steadyList<Bitmap>()];
  const geometryOf = memoize((instances: Scene['instances']) => prepareGeometry(device, builder, instances));
  const textureListOf = memoize((materials: Scene['materials'], data: Scene['data']) =>
    steadyTextures(texturesOf(materials, data)),
  );
  const imagesOf = memoize((textures: readonly Texture[]) =>
    steadyImages([...new Set(textures.map(({ image }) => image))]),
  );
  const atlasOf = memoize((images: readonly Bitmap[]) => planAtlas(images, device.limits));
  const [textureRows, materialRows, lightRows, dataOf] = [
    memoize(packTextures),
    memoize(packMaterials),
    memoize(packLights),
    memoize(packData),
  ];
  // These two are new objects whenever an instance moves, so they are compared as text.
  const usesText = memoize(({ uses }: SceneGeometry) => JSON.stringify(uses));
  const compile = memoize(
    (pipeline: Scene['pipeline'], table: Scene['table'], uses: string, specialisation: string) =>
      new Compilation(pipeline, table, JSON.parse(uses) as TableUse[], JSON.parse(specialisation) as Specialisation),
  );

  return (scene, schedule) => {
    const geometry = geometryOf(scene.instances);
    const textures = textureListOf(scene.materials, scene.data);
    const atlas = atlasOf(imagesOf(textures));
    const features = { ...geometry.features, TEXTURES: textures.length > 0, LIGHTS: scene.lights.length > 0 };
    const specialisation = { features, stackSize: geometry.stackSize };
    const compilation = compile(scene.pipeline, scene.table, usesText(geometry), JSON.stringify(specialisation));
    const facts = compilation.facts(schedule);
    const data = dataOf(facts, scene.data, scene.table, textures);
    expectFits(device, byteLengthOf(data.regions), `the pipeline's data`, 'use less');
    const tables = {
      ...geometryTables(geometry),
      materials: materialRows(scene.materials, textures),
      textures: textureRows(textures, atlas),
      lights: lightRows(scene.lights),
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
      paramWords: packParams(facts, scene.params, data),
    };
  };
}

export function geometryTables({ surfaceRows, instanceRows, geometryTable }: SceneGeometry): SceneData['tables'] {
  return { surfaces: surfaceRows, instances: instanceRows, geometries: geometryTable.rows };
}
