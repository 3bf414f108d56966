import { collectSources } from '../../engine/compiler/sources.ts';
import type { ReadFile } from '../../engine/files.ts';
import type { Assets } from '../../engine/scene/assets.ts';
import { applyPatches } from '../../engine/scene/document/edit.ts';
import { decodeText } from '../../engine/scene/document/json.ts';
import { resolveFile } from '../../engine/scene/document/paths.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { resolveVariant } from '../../engine/scene/document/variants.ts';
import { type Evaluation, SceneEvaluator } from '../../engine/scene/evaluate.ts';
import { sameItems } from '../../engine/scene/evaluation/memo.ts';
import { followEdit } from '../../engine/scene/follow-edit.ts';
import { loadAssets, missingFiles } from '../../engine/scene/load-assets.ts';
import type { OpenScene } from '../../engine/scene/open.ts';
import { lookUp } from '../../engine/scene/records.ts';
import type { Camera } from '../../engine/scene/scene.ts';
import { stageFilesOf } from '../../engine/scene/shader-files.ts';
import { widen, wideningFor } from '../viewport/camera-moves.ts';
import { LOADING } from './decode-pool.ts';
import type { Size } from './frame-loop.ts';
import { reloadAssets } from './reopen.ts';
import type { Pin, Project, Report, Update, VariantSummary, View } from './report.ts';
import { summariseVariant } from './variant-summary.ts';

const FILE_MAPS = ['models', 'images', 'environments', 'boxes', 'data'] as const;
/** A file that is gone must not keep the rest of the scene from being seen and mended. */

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
  /** What the stages' files were last looked for in. */
  #searched: readonly unknown[] = [];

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

  /** Takes in files that were loaded ahead of the edit which names them. */
  adopt(loaded: Assets): void {
    const { assets } = this.#open;
    this.#open = {
      ...this.#open,
      assets: withEachFileMap(assets, (kind) =>
        [loaded, assets].flatMap((each) => [...(each[kind] ?? [])] as [string, unknown][]),
      ),
    };
  }

  receive({ revision, path, patches, view }: Update): void {
    this.project = applyPatches(this.project, patches);
    this.path = path;
    this.revision = revision;
    this.view = view;
  }

  async evaluate(
    viewport: Size,
  ): Promise<{ evaluation: Evaluation } & Pick<Report, 'ownCamera' | 'foundSources' | 'missing'>> {
    const { project, path } = this;
    const { document } = project;
    const view = this.view;
    let { assets } = this.#open;
    const isMoved = path !== this.#open.path;
    if (isMoved) assets = byAbsolutePath(assets, this.#open.path);
    const searched = [project.sources, view.variant, document.pipeline, document.variants];
    const imported = sameItems(searched, this.#searched) ? undefined : await this.#findSources(project, path, view);
    assets = { ...assets, sources: imported ? { ...project.sources, ...imported } : project.sources };
    if (isMoved) assets = await loadAssets(document, path, this.#read, LOADING, assets);
    ({ assets } = await followEdit({ ...this.#open, path, assets }, document, this.#read, LOADING));
    const foundSources = beyond(project.sources, assets.sources);
    this.#open = { ...this.#open, path, document, assets };
    if (!foundSources) this.#searched = searched;
    const { width, height } = view.pin ?? viewport;
    const aspect = width / height;
    const evaluation = this.#evaluator.evaluate(this.#open, { ...view, aspect });
    const missing = missingFiles(document, assets);
    if (view.camera) return { evaluation, foundSources, missing };
    const camera = framedCamera(evaluation, aspect, view.pin);
    return {
      evaluation: { ...evaluation, scene: { ...evaluation.scene, camera } },
      ownCamera: camera,
      foundSources,
      missing,
    };
  }

  async reloadAssets(paths: string[]): Promise<void> {
    this.#open = await reloadAssets(this.#open, paths, this.#read);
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

/** After Save As the document spells its paths anew, and `loadAssets` finds what it has by where they lead. */
function byAbsolutePath(assets: Assets, scenePath: string): Assets {
  return withEachFileMap(assets, (kind) =>
    [...(assets[kind] ?? [])].map(([file, asset]) => [resolveFile(scenePath, file), asset]),
  );
}

function withEachFileMap(assets: Assets, entriesOf: (kind: (typeof FILE_MAPS)[number]) => [string, unknown][]): Assets {
  return { ...assets, ...Object.fromEntries(FILE_MAPS.map((kind) => [kind, new Map(entriesOf(kind))])) };
}
