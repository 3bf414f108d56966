import { collectSources } from '../../engine/compiler/sources.ts';
import type { ReadFile } from '../../engine/files.ts';
import type { Assets } from '../../engine/scene/assets.ts';
import { applyPatches, patchesBetween } from '../../engine/scene/document/edit.ts';
import { decodeText } from '../../engine/scene/document/json.ts';
import { resolveFile } from '../../engine/scene/document/paths.ts';
import { checkDocument } from '../../engine/scene/document/read.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { resolveVariant } from '../../engine/scene/document/variants.ts';
import { type Evaluation, SceneEvaluator } from '../../engine/scene/evaluate.ts';
import { loadAssets } from '../../engine/scene/load-assets.ts';
import type { OpenScene } from '../../engine/scene/open.ts';
import { lookUp } from '../../engine/scene/records.ts';
import type { Camera } from '../../engine/scene/scene.ts';
import { stageFilesOf } from '../../engine/scene/shader-files.ts';
import { widen, wideningFor } from '../viewport/camera-moves.ts';
import type { Size } from './frame-loop.ts';
import type { Pin, Project, Report, Update, VariantSummary, View } from './report.ts';
import { summariseVariant } from './variant-summary.ts';

/** The worker's copy of the page's project. Only what an edit newly names is read from disk. */
export class Follower {
  project: Project;
  path: string;
  view: View;
  revision = 0;
  readonly #read: ReadFile;
  readonly #evaluator = new SceneEvaluator();
  /** The last version that was valid, with its assets. */
  #open: OpenScene;
  #searched?: { project: Project; variant?: string };

  constructor(open: OpenScene, view: View, read: ReadFile) {
    this.project = { document: open.document, sources: open.assets.sources };
    this.path = open.path;
    this.#open = open;
    this.view = view;
    this.#read = read;
  }

  get open(): OpenScene {
    return this.#open;
  }

  get warnings(): readonly string[] {
    return this.#open.warnings;
  }

  receive({ revision, path, patches, view }: Update): void {
    this.project = applyPatches(this.project, patches);
    this.path = path;
    this.revision = revision;
    this.view = view;
  }

  async evaluate(viewport: Size): Promise<{ evaluation: Evaluation } & Pick<Report, 'ownCamera' | 'foundSources'>> {
    const { project, path } = this;
    const { document } = project;
    const view = this.view;
    let { assets } = this.#open;
    if (path !== this.#open.path) assets = byAbsolutePath(assets, this.#open.path);
    const isReshaped = differsBeyondParams(this.#open.document, document);
    if (isReshaped) checkDocument(document);

    const isSearched = this.#searched?.project === project && this.#searched.variant === view.variant;
    const imported = isSearched ? undefined : await this.#findSources(project, path, view);
    assets = { ...assets, sources: imported ? { ...project.sources, ...imported } : project.sources };
    if (isReshaped || path !== this.#open.path) assets = await loadAssets(document, path, this.#read, {}, assets);
    const foundSources = beyond(project.sources, assets.sources);
    this.#open = { ...this.#open, path, document, assets };
    if (!foundSources) this.#searched = { project, variant: view.variant };
    const { width, height } = view.pin ?? viewport;
    const aspect = width / height;
    const evaluation = this.#evaluator.evaluate(this.#open, { ...view, aspect });
    if (view.camera) return { evaluation, foundSources };
    const camera = framedCamera(evaluation, aspect, view.pin);
    return { evaluation: { ...evaluation, scene: { ...evaluation.scene, camera } }, ownCamera: camera, foundSources };
  }

  summariseVariant(variant: string): VariantSummary {
    const { document, sources } = this.project;
    return summariseVariant({ ...this.#open, document, assets: { ...this.#open.assets, sources } }, variant);
  }

  /** The current variant keeps its objects. The sources are the lender's alone. */
  async borrowPipeline(lenderPath: string): Promise<Project> {
    const { variants: _, ...document } = resolveVariant(this.project.document, this.view.variant) as SceneDocument;
    const input = { ...this.#open, document, assets: { ...this.#open.assets, sources: {} } };
    const { withPipelineOf } = await import('../../engine/scene/scene-file.ts');
    const borrowed = await withPipelineOf(lenderPath, input, this.#read, {});
    return { document: borrowed.document, sources: borrowed.assets.sources };
  }

  /** The files that the stages name and the project does not hold yet. */
  async #findSources({ document, sources }: Project, path: string, { variant }: View) {
    const readSource = async (file: string): Promise<string> =>
      lookUp(sources, file) ?? decodeText(await this.#read(resolveFile(path, file)), file);
    return beyond(sources, await collectSources(stageFilesOf(document, variant), readSource));
  }
}

/**
 * A shot that was composed for a wider picture is shown whole, with more above and below. A pinned one is framed as
 * the command line frames it.
 */
export function framedCamera({ scene, render }: Evaluation, aspect: number, pin?: Pin): Camera {
  const excess = pin ? 1 : wideningFor(render.size, aspect);
  return excess > 1 ? widen(scene.camera, excess) : scene.camera;
}

function beyond(known: Project['sources'], all: Project['sources']): Project['sources'] | undefined {
  const more = Object.entries(all).filter(([file]) => !Object.hasOwn(known, file));
  return more.length > 0 ? Object.fromEntries(more) : undefined;
}

/** Checking a large document takes longer than a slider's step may. */
function differsBeyondParams(before: SceneDocument, after: SceneDocument): boolean {
  return patchesBetween(before, after).some(({ path }) => path[path[0] === 'variants' ? 2 : 0] !== 'params');
}

/** After Save As the document spells its paths anew, and `loadAssets` finds what it has by where they lead. */
function byAbsolutePath({ sources, models, images, boxes, data }: Assets, scenePath: string): Assets {
  const rekey = <T>(assets: ReadonlyMap<string, T>) =>
    new Map([...assets].map(([file, asset]) => [resolveFile(scenePath, file), asset]));
  return { sources, models: rekey(models), images: rekey(images), boxes: rekey(boxes), data: rekey(data) };
}
