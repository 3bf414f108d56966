import type { ReadFile } from '../../engine/files.ts';
import { assetOf } from '../../engine/scene/assets.ts';
import { PATH_TRACER_FILE } from '../../engine/scene/document/pipeline-defaults.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { resolveVariant } from '../../engine/scene/document/variants.ts';
import { objectKey, parseKey } from '../../engine/scene/keys.ts';
import { loadAssets } from '../../engine/scene/load-assets.ts';
import type { Outline, OutlineItem } from '../../engine/scene/outline.ts';
import { lookUp } from '../../engine/scene/records.ts';
import type { Bitmap, Vec3 } from '../../engine/scene/scene.ts';
import type { Branch, Source } from '../authoring/clip.ts';
import { othersThan } from '../authoring/flags.ts';
import { describeBranch } from './authoring-branch.ts';
import { type Evaluated, Lookahead, type Shown } from './authoring-lookahead.ts';
import { Swatches } from './authoring-swatch.ts';
import { TreePacker, type TreeUpdate } from './authoring-tree.ts';
import { decoders } from './decode-pool.ts';
import type { FrameLoop } from './frame-loop.ts';

interface Options {
  device: GPUDevice;
  loop: Pick<FrameLoop, 'caughtUp' | 'exclusive'>;
  read: ReadFile;
  shown(): Shown | undefined;
}

const PATIENCE_MS = 100;

export type AssetKind = 'model' | 'texture' | 'environment';

/** A document that names nothing but one file. */
function documentOf(kind: AssetKind, file: string): SceneDocument {
  if (kind === 'model') return { version: 1, objects: { added: { model: file } } };
  if (kind === 'environment') return { version: 1, environment: { image: file } };
  return { version: 1, materials: { added: { baseColorTexture: file } } };
}

const itemsOf = (outline: Outline, keys: readonly string[]): OutlineItem[] =>
  keys.flatMap((key) => outline.item(key) ?? []);

function branchAt({ open, variant }: Evaluated, key: string): Branch | undefined {
  const { name, node } = parseKey(key);
  if (node === undefined) return undefined;
  const object = lookUp(resolveVariant(open.document, variant).objects, name);
  return describeBranch(assetOf(open.assets.models, object?.model ?? ''), object?.node, node);
}

/** What the outliner, Properties and the editing commands ask of the evaluated scene. */
export class Authoring {
  readonly #options: Options;
  readonly #packer = new TreePacker();
  readonly #swatches: Swatches;
  readonly #lookahead: Lookahead;
  #loading?: AbortController;
  #settledVariant?: string;

  constructor(options: Options) {
    this.#options = options;
    this.#lookahead = new Lookahead(options.read);
    this.#swatches = new Swatches(options.device);
  }

  /** Only the parts that differ from the update that the page has. */
  tree(known?: string): TreeUpdate | undefined {
    const outline = this.#newest()?.evaluation.outline;
    return outline && this.#packer.pack(outline.rows(), known);
  }

  /** As last evaluated, which may be behind the page. */
  item(key: string): OutlineItem | undefined {
    return this.#newest()?.evaluation.outline.item(key);
  }

  /** Has `tree` and `item` answer for the latest edit, though the picture is behind. Resolves to whether they will. */
  async lookAhead(): Promise<boolean> {
    const shown = this.#options.shown();
    return shown !== undefined && !this.#isEvaluated() && this.#lookahead.run(shown);
  }

  items(keys: readonly string[]): Promise<OutlineItem[]> {
    return this.#afterEdits((outline) => itemsOf(outline, keys));
  }

  /** For copying, deleting and parenting, a node that is all that its model shows stands for its object. */
  wholes(keys: readonly string[]): Promise<(OutlineItem & Source)[]> {
    return this.#afterEdits((outline, evaluated) => {
      const { scene } = evaluated.evaluation;
      const wholes = keys.map((key) => {
        const { name, node } = parseKey(key);
        if (node === undefined) return key;
        const all = outline
          .instancesOf(objectKey(name))
          .filter((index) => parseKey(scene.instances[index].key).name === name);
        return all.length > 0 && outline.instancesOf(key).length === all.length ? objectKey(name) : key;
      });
      return itemsOf(outline, [...new Set(wholes)]).map((item) => ({ ...item, branch: branchAt(evaluated, item.key) }));
    });
  }

  /** The entries to hide so that only these are seen. */
  others(keys: readonly string[]): Promise<OutlineItem['path'][]> {
    return this.#afterEdits((outline) => itemsOf(outline, othersThan(outline.rows(), keys)).map(({ path }) => path));
  }

  /** Other pipelines than the path tracer may bring light of their own. */
  hasNoLight(): boolean {
    const scene = this.#options.shown()?.evaluation.scene;
    if (!scene?.pipeline.files.includes(PATH_TRACER_FILE)) return false;
    const { zenith, horizon, ground, map } = scene.environment;
    const shines = (color: Vec3): boolean => color.some(Boolean);
    return !(
      (map ? map.intensity > 0 : [zenith, horizon, ground].some(shines)) ||
      scene.lights.some(({ color, intensity }) => intensity > 0 && shines(color)) ||
      scene.materials.some(({ emission }) => shines(emission)) ||
      scene.materials.every(({ unlit }) => unlit)
    );
  }

  /**
   * Loads a file before any edit names it, so that a bad one changes nothing. Resolves to what loading left out or
   * repaired, or to undefined if it was cancelled.
   */
  async load(kind: AssetKind, file: string, progress: (step: string, fraction?: number) => void) {
    const { shown, read, loop } = this.#options;
    const follower = shown()?.follower;
    if (!follower) return undefined;
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const onProgress = (step: string, fraction?: number): void => {
      signal.throwIfAborted();
      progress(step, fraction);
    };
    try {
      const { path, assets: known } = follower.open;
      const assets = await loadAssets(documentOf(kind, file), path, read, { decoders, onProgress }, known);
      await loop.exclusive(async () => signal.aborted || follower.adopt(assets));
      return signal.aborted ? undefined : (assets.models.get(file)?.warnings ?? []);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  cancelLoad(): void {
    this.#loading?.abort();
  }

  /** `material` is an index into the scene's. */
  async swatch(material: number, size: number, samples: number): Promise<Bitmap | undefined> {
    const found = this.#options.shown()?.evaluation.scene.materials[material];
    return found && this.#swatches.render(found, size, samples);
  }

  #newest(): Evaluated | undefined {
    const shown = this.#options.shown();
    return shown && this.#lookahead.newest(shown);
  }

  async #afterEdits<T>(ask: (outline: Outline, evaluated: Evaluated) => T[]): Promise<T[]> {
    const { loop, shown } = this.#options;
    if (!this.#isEvaluated()) {
      const settled = loop.caughtUp().then(() =>
        loop.exclusive(async () => {
          this.#settledVariant = shown()?.follower.view.variant;
          return true;
        }),
      );
      const hasSettled = await Promise.race([settled, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
      if (!hasSettled && !this.#isEvaluated() && !(await this.lookAhead())) await settled;
    }
    const evaluated = this.#newest();
    return evaluated ? ask(evaluated.evaluation.outline, evaluated) : [];
  }

  #isEvaluated(): boolean {
    const { evaluation, follower } = this.#options.shown() ?? {};
    return (
      follower?.open.document === follower?.project.document &&
      follower?.view.time === evaluation?.scene.time &&
      follower?.view.variant === this.#settledVariant
    );
  }
}
