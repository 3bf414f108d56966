import { InputError } from '../errors.ts';
import { type Assets, assetOf, isMissing, sourcePath } from './assets.ts';
import { completePipeline, type FullPipeline, PATH_TRACER_FILE } from './document/pipeline-defaults.ts';
import type { Culling } from './document/schema/culling.ts';
import type { Sections } from './document/schema/document.ts';
import type { DataEntry } from './document/schema/pipeline.ts';
import { resolveVariant } from './document/variants.ts';
import { cameraInUse, chooseCamera } from './evaluation/camera.ts';
import { CLAY_MATERIALS, inClay } from './evaluation/clay.ts';
import { environmentKey, type Surroundings, surroundingsOf } from './evaluation/environment.ts';
import { buildGraph, type Graph } from './evaluation/graph.ts';
import { type Binding, type Exclusion, InstanceList, listExclusions, shareBinding } from './evaluation/instances.ts';
import { durationOf } from './evaluation/keyframes.ts';
import { lightsOf } from './evaluation/lights.ts';
import { judgeMaterial, judgePrototype } from './evaluation/material-culling.ts';
import { type Surface, surfaceOf, textureOf, traitsOf } from './evaluation/materials.ts';
import { Memo, sameItems, sameJson } from './evaluation/memo.ts';
import { animatedParams } from './evaluation/params.ts';
import { patchGraph } from './evaluation/patch-graph.ts';
import { Pose } from './evaluation/pose.ts';
import { cullSpatially, cullsByCamera, type Drops } from './evaluation/spatial-culling.ts';
import { layOutTable, shaderOf, type TableLayout } from './evaluation/table.ts';
import type { OpenScene } from './open.ts';
import { Outline, type OutlineRow } from './outline.ts';
import { lookUp } from './records.ts';
import type { Bounds, Camera, Environment, Pipeline, Scene, ShaderTable } from './scene.ts';
import { SkyBaker } from './sky/bake-sky.ts';
import { quote } from './wording.ts';

/** How a document is looked at, without editing it. */
export interface View {
  /** Left out: the first. */
  variant?: string;
  /** Seconds of animation. */
  time?: number;
  /** These win over the document's. */
  params?: Scene['params'];
  /** Changes to the camera. With `eye`, `target` and `up` it is a view of its own, with no lens unless it gives one. */
  camera?: Partial<Camera>;
  /** In place of the document's, and of its sky's sun. */
  environment?: Environment;
  clay?: boolean;
  /** The picture's width over its height, which a framing camera fits. */
  aspect?: number;
}

export interface Evaluation {
  scene: Scene;
  /** Of all instances, dropped ones too, at this time. An empty scene has the box from -1 to 1. */
  bounds: Bounds;
  /** Of all instances, dropped ones too. */
  triangles: number;
  excluded: readonly Exclusion[];
  /** The objects, model nodes, lights and cameras as a tree. It holds until the evaluator's next evaluation. */
  outline: Outline;
  /** Where each of the scene's materials comes from. */
  slots: Graph['slots'];
  /** Seconds of animation; 0 if nothing moves. */
  duration: number;
  /** The variant's picture size and sample count, where it gives them. */
  render: NonNullable<Sections['render']>;
  /** Those of this variant. `OpenScene.warnings` has the ones from loading. */
  warnings: readonly string[];
}

const NONE = {};

/**
 * Turns documents into the scenes that the tracer takes. Each step is remembered with its inputs, so keep one evaluator
 * for each tracer: what a change leaves alone then costs nothing and keeps its identity.
 */
export class SceneEvaluator {
  private readonly pose = new Memo<Pose>();
  private readonly fullPipeline = new Memo<FullPipeline>();
  private readonly surfaces = new Memo<Surface[]>();
  private readonly traits = new Memo<unknown[]>(sameJson);
  private readonly rows = new Memo<readonly OutlineRow[]>();
  private readonly layout = new Memo<TableLayout>();
  private readonly bindings = new Memo<Binding[]>(sameItems);
  private readonly drops = new Memo<Drops>(sameItems);
  private readonly instances = new InstanceList();
  private readonly materials = new Memo<Scene['materials']>(sameItems);
  private readonly lights = new Memo<Scene['lights']>(sameJson);
  private readonly camera = new Memo<Camera>(sameJson);
  private readonly skies = new SkyBaker();
  private readonly surroundings = new Memo<Surroundings>();
  private readonly environment = new Memo<Environment>();
  private readonly pipeline = new Memo<Pipeline>(sameJson);
  private readonly table = new Memo<ShaderTable>(sameJson);
  private readonly params = new Memo<Scene['params']>(sameJson);
  private readonly data = new Memo<Scene['data']>(sameData);
  private readonly excluded = new Memo<Exclusion[]>();
  private readonly warnings = new Memo<string[]>(sameItems);

  evaluate(open: OpenScene, view: View = {}): Evaluation {
    try {
      return this.evaluateSections(resolveVariant(open.document, view.variant), open.assets, view);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${open.path}: ${error.message}`) : error;
    }
  }

  private evaluateSections(sections: Sections, assets: Assets, view: View): Evaluation {
    const { objects = NONE, culling = NONE as Culling, render = NONE as Evaluation['render'] } = sections;
    const { time = 0, clay = false, aspect = render.size ? render.size[0] / render.size[1] : 16 / 9 } = view;

    const sources = [assets.models, assets.boxes, assets.missing];
    const pose = this.pose.get([objects, ...sources], (last, [, ...lastSources]) => {
      const patched = last && sameItems(sources, lastSources) && patchGraph(last.graph, objects);
      return patched ? new Pose(patched, last) : new Pose(buildGraph(objects, assets));
    });
    pose.moveTo(time);
    const { graph } = pose;
    const camera = this.camera.get([sections, pose, time, aspect, JSON.stringify(view.camera)], () =>
      chooseCamera(sections, pose, aspect, view.camera, time),
    );

    const pipeline = this.fullPipeline.get([sections.pipeline], () => completePipeline(sections.pipeline));
    const surfaces = this.surfaces.get([graph.slots, sections.materials, assets.images], () =>
      graph.slots.map((slot) => surfaceOf(slot, sections.materials, assets)),
    );
    const traits = this.traits.get([surfaces], () => surfaces.map(traitsOf));
    const layout = this.layout.get([graph.prototypes, traits, pipeline], () =>
      layOutTable(graph.prototypes, surfaces, pipeline),
    );
    const bindings = this.bindings.get([layout, culling, clay], () => {
      const verdicts = surfaces.map((surface) => judgeMaterial(surface.material, shaderOf(surface, pipeline), culling));
      return graph.prototypes.map((prototype, index) => {
        const { mesh } = prototype;
        const binding = { mesh, ...judgePrototype(prototype, verdicts, culling), tableOffset: layout.offsets[index] };
        return shareBinding(clay ? inClay(binding) : binding);
      });
    });
    const drops = this.drops.get([culling, pose, pose.time, cullsByCamera(culling) && camera.eye.join()], () =>
      cullSpatially(culling, pose, camera.eye),
    );
    const instances = this.instances.update(pose, { bindings, drops, isClay: clay });
    const { environment, sun } = this.surroundings.get(
      [sections.environment, assets.environments, environmentKey(view.environment)],
      () =>
        view.environment
          ? { environment: { ...view.environment } }
          : surroundingsOf(sections.environment, assets, this.skies),
    );

    const { paramAnimation } = sections;
    const noRoulette = clay && pipeline.files.includes(PATH_TRACER_FILE);
    const scene: Scene = {
      instances,
      materials: clay ? CLAY_MATERIALS : this.materials.get([surfaces], () => surfaces.map(({ material }) => material)),
      lights: this.lights.get([sections.lights, pose, pose.time, sun], () =>
        lightsOf(sections.lights, pose).concat(sun ?? []),
      ),
      camera,
      environment: this.environment.get([environmentKey(environment)], () => environment),
      pipeline: this.pipeline.get([pipeline, assets.sources], () => stagesOf(pipeline, assets)),
      table: this.table.get([layout], () => layout.table),
      params: this.params.get(
        [sections.params, paramAnimation, paramAnimation && time, noRoulette, JSON.stringify(view.params)],
        () => ({
          ...sections.params,
          ...animatedParams(paramAnimation, time),
          ...(noRoulette && { roulette: false }),
          ...view.params,
        }),
      ),
      data: this.data.get([pipeline, assets.data, assets.images], () => dataOf(pipeline, assets)),
      time,
    };
    const { excluded } = this;
    return {
      scene,
      bounds: pose.bounds,
      triangles: graph.triangles,
      outline: new Outline({ sections, pose, scene, surfaces }, this.rows),
      slots: graph.slots,
      // Listed on demand, as culling by the camera can drop a million instances at every move.
      get excluded() {
        return excluded.get([surfaces, instances], () => listExclusions(instances, graph, surfaces));
      },
      duration: sections.duration ?? longestAnimation(sections, graph),
      render,
      warnings: this.warnings.get([layout], () => warningsOf(graph, surfaces, pipeline)),
    };
  }
}

function longestAnimation(sections: Sections, graph: Graph): number {
  const camera = cameraInUse(sections)?.animation;
  return Object.values(sections.paramAnimation ?? {}).reduce(
    (longest, animation) => Math.max(longest, durationOf(animation)),
    Math.max(graph.duration, durationOf(camera, camera?.orbit)),
  );
}

export function stagesOf(
  pipeline: Omit<FullPipeline, 'materialShaders'>,
  { sources }: Pick<Assets, 'sources'>,
): Pipeline {
  const { files, rayGeneration, rayTypes, hitGroups, maxRecursionDepth, maxCallableDepth, sampleBudget } = pipeline;
  const limits = { maxRecursionDepth, maxCallableDepth, sampleBudget };
  return {
    files: files.map(sourcePath),
    sources,
    rayGeneration,
    rayTypes: Object.keys(rayTypes),
    hitGroups,
    ...limits,
  };
}

function dataOf({ data }: FullPipeline, assets: Assets): Scene['data'] {
  const contentOf = (entry: DataEntry): Scene['data'][string] | undefined => {
    if ('file' in entry) return isMissing(assets, 'data', entry.file) ? undefined : assetOf(assets.data, entry.file);
    if (!('texture' in entry)) return entry;
    const texture = textureOf(entry.texture, assets);
    return texture && { texture };
  };
  return Object.fromEntries(
    Object.entries(data).flatMap(([name, entry]) => {
      const content = contentOf(entry);
      return content ? [[name, content]] : [];
    }),
  );
}

function sameData(a: Scene['data'], b: Scene['data']): boolean {
  const flatten = (data: Scene['data']) =>
    Object.entries(data).flatMap(([name, entry]) => [name, ...Object.values(entry)]);
  return sameItems(flatten(a), flatten(b));
}

function warningsOf(graph: Graph, surfaces: readonly Surface[], pipeline: FullPipeline): string[] {
  const lacking = new Set(
    surfaces.flatMap(({ shader }) => (shader && !lookUp(pipeline.materialShaders, shader) ? shader : [])),
  );
  const fallbacks = [...lacking].map(
    (shader) => `The pipeline has no material shader ${quote(shader)}, so "default" serves for it.`,
  );
  return [...graph.warnings, ...fallbacks];
}
