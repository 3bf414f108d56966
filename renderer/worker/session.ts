import { type ProxyMarked, proxy } from 'comlink';
import type { Diagnostic } from '../../engine/compiler/diagnostic.ts';
import { InputError } from '../../engine/errors.ts';
import type { ReadFile } from '../../engine/files.ts';
import { encodePng } from '../../engine/formats/encode-image.ts';
import { Guides } from '../../engine/render/guides.ts';
import type { Evaluation } from '../../engine/scene/evaluate.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { type OpenScene, openScene } from '../../engine/scene/open.ts';
import type { Camera, Scene } from '../../engine/scene/scene.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import { Authoring } from './authoring.ts';
import { ChangedFacts } from './changed-facts.ts';
import { Comparer, type Subject } from './comparison.ts';
import { Debugger } from './debugger.ts';
import { LOADING } from './decode-pool.ts';
import { diagnosticsOf } from './diagnostics.ts';
import { type Drops, dropsByRule } from './drops.ts';
import { objectFacts } from './facts.ts';
import { Follower } from './follower.ts';
import { FrameLoop, type FrameStatus, type Size, TEMPOS } from './frame-loop.ts';
import { PixelReader } from './pixel-reader.ts';
import { Renders } from './render.ts';
import { openProject } from './reopen.ts';
import type { ObjectFacts, PixelFacts, Project, Report, Update, VariantSummary, View } from './report.ts';
import { SceneQueries } from './scene-queries.ts';
import { type Present, Screen } from './screen.ts';
import { Surveys } from './surveys.ts';

export interface SessionOptions {
  tracer: Tracer;
  adapter: string;
  isSoftware: boolean;
  read: ReadFile;
  report(update: Partial<Report>): void;
  present: Present;
}

export interface OpenRequest {
  /** The page counts files, since a session ends with its device. */
  serial?: number;
  /** Stands in for what the file holds, as after a lost device. */
  project?: Project;
  /** Runs none of its shaders until `release`. */
  isHeld?: boolean;
}

interface Shown {
  isHeld?: boolean;
  serial: number;
  follower: Follower;
  facts: ChangedFacts;
  /** The latest that evaluated, whether it compiled or not. */
  evaluation: Evaluation;
  /** What the picture is of. */
  traced?: Scene;
  /** The latest that did not compile, until one does. */
  refused?: Scene;
  ownCamera: Camera;
  /** Why the last edit did not evaluate. */
  errors?: readonly Diagnostic[];
}

const STATUS_INTERVAL_MS = { gpu: 200, software: 1000 };
/** How long edits must rest before the trees that they loosened are built anew. */
const TREES_REST_MS = 1000;

const HELD = 'The shaders wait after the reset of the GPU. Run Again, above, starts them.';

/** By identity. */
function agreeBesideCamera(a: Scene, b: Scene): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof Scene)[];
  return keys.every((key) => key === 'camera' || a[key] === b[key]);
}

const warningsOf = ({ follower, evaluation }: Shown, more: readonly string[] = []): string[] => [
  ...new Set([...follower.warnings, ...evaluation.warnings, ...more]),
];

/** The open file and its picture. Whatever fails, the last good scene stays. */
export class Session {
  readonly debugger: Debugger & ProxyMarked;
  readonly surveys: Surveys & ProxyMarked;
  readonly comparer: Comparer & ProxyMarked;
  readonly renders: Renders & ProxyMarked;
  readonly authoring: Authoring & ProxyMarked;
  readonly screen: Screen & ProxyMarked;
  readonly queries: SceneQueries & ProxyMarked;
  readonly #options: SessionOptions;
  readonly #loop: FrameLoop;
  readonly #pixels: PixelReader;
  #shown?: Shown;
  #opening?: AbortController;
  #status?: { phase: FrameStatus['phase']; at: number; text: string };
  #treesTimer?: ReturnType<typeof setTimeout>;
  #reportedFilm?: FrameLoop['fullFilm'];
  readonly #whenSharp: (() => void)[] = [];

  constructor(options: SessionOptions) {
    this.#options = options;
    const tempo = TEMPOS[options.isSoftware ? 'software' : 'gpu'];
    const fail = (error: Error): void => options.report({ fatal: `Tracing stopped: ${error.message}` });
    const status = (each: FrameStatus): void => {
      this.#reportStatus(each);
      this.screen.denoised.consider(each);
    };
    this.#loop = new FrameLoop(options.tracer, { picture: () => this.screen.draw(), status }, tempo);
    this.#pixels = new PixelReader(options.tracer);
    const guided = { ...options, loop: this.#loop, guides: new Guides(options.tracer) };
    this.queries = proxy(new SceneQueries({ ...guided, shown: () => this.#shown }));
    this.screen = proxy(new Screen({ ...guided, marksOf: (selection) => this.queries.marksOf(selection), fail }));
    this.debugger = proxy(new Debugger(options.tracer, this.#loop));
    this.surveys = proxy(
      new Surveys({
        inspect: (job) => this.debugger.inspect(job),
        scene: () => this.#shown?.traced,
        onProgress: (surveyProgress) => options.report({ surveyProgress }),
        onFilter: () => this.#renewPicture(),
      }),
    );
    const shared = {
      device: options.tracer.device,
      loop: this.#loop,
      tempo,
      status: (each: FrameStatus) => this.#reportStatus(each),
      fail,
    };
    this.authoring = proxy(new Authoring({ ...options, ...shared, shown: () => this.#shown }));
    this.comparer = proxy(new Comparer({ ...options, ...shared, subject: () => this.#subject() }));
    this.renders = proxy(new Renders({ ...guided, denoised: this.screen.denoised, subject: () => this.#subject() }));
    this.#loop.run().catch(fail);
  }

  /** Resolves to what kept the file from opening: nothing, when it opened or was cancelled. */
  async open(path: string, view: View, request: OpenRequest = {}): Promise<readonly Diagnostic[]> {
    const { read, report } = this.#options;
    this.#opening?.abort();
    this.comparer.stop('The run was stopped, as another file was opened.');
    const opening = new AbortController();
    this.#opening = opening;
    const onProgress = (step: string, fraction?: number): void => {
      opening.signal.throwIfAborted();
      report({ loading: { path, step, fraction } });
    };
    try {
      onProgress('Reading');
      const file = await (request.project
        ? openProject(path, request.project, read)
        : openScene(path, read, { ...LOADING, onProgress }));
      // A build or a compile cannot be cut short.
      onProgress('Waiting for the last scene to stop');
      await this.#loop.exclusive(async () => {
        onProgress('Building trees and compiling');
        await this.#replace(file, view, opening.signal, request);
      });
      return [];
    } catch (error) {
      return opening.signal.aborted ? [] : diagnosticsOf(error, path);
    } finally {
      if (this.#opening === opening) report({ loading: undefined });
    }
  }

  cancel(): void {
    this.#opening?.abort();
    this.#options.report({ loading: undefined });
  }

  /** Returns at once. Updates that come faster than they can be compiled are joined. */
  follow(update: Update): void {
    if (this.#shown?.serial !== update.serial) return;
    this.#shown.follower.receive(update);
    this.comparer.stop('The run was stopped, as the scene changed.');
    this.#loop.change(() => this.#update());
  }

  release(): void {
    if (this.#shown) Object.assign(this.#shown, { isHeld: false, refused: undefined });
    this.#loop.change(() => this.#update());
  }

  /** For files that changed on disk. If one does not load, the scene stays as it is. */
  async reloadAssets(paths: string[]): Promise<void> {
    await this.#loop.exclusive(async () => this.#shown?.follower.reloadAssets(paths));
    this.#loop.change(() => this.#update());
  }

  resize(size: Size): void {
    if (this.#loop.resize(size)) this.#loop.change(() => this.#update());
  }

  pace(sampleLimit: number, isPaused: boolean): void {
    this.#loop.pace(sampleLimit, isPaused);
    this.comparer.pace(sampleLimit, isPaused);
  }

  describe(key: string): ObjectFacts | undefined {
    const scene = this.#shown?.evaluation.scene;
    const instance = scene?.instances.find((candidate) => candidate.key === key);
    return scene && instance && objectFacts(scene, instance);
  }

  summariseVariant(variant: string): VariantSummary | undefined {
    return this.#shown?.follower.summariseVariant(variant);
  }

  /** The project with another scene's pipeline, and that pipeline's sources. */
  borrowPipeline(lenderPath: string): Promise<Project | undefined> {
    return this.#loop.exclusive(async () => this.#shown?.follower.borrowPipeline(lenderPath));
  }

  drops(): Drops[] {
    return dropsByRule(this.#shown?.evaluation.excluded ?? []);
  }

  /** Undefined until the picture is at full size. */
  pixel(u: number, v: number): Promise<PixelFacts | undefined> {
    return this.#loop.exclusive(async () =>
      this.#loop.isSharp ? this.#pixels.at(u, v, this.#status?.phase === 'refining') : undefined,
    );
  }

  /** Waits for the latest edit at full size, so that neither a preview nor an older picture is exported. */
  async exportPng(): Promise<Uint8Array> {
    const { tracer } = this.#options;
    await this.#loop.caughtUp();
    for (;;) {
      const picture = await (this.comparer.isOpen ? this.comparer.readDisplay() : this.screen.read());
      if (picture) return encodePng(picture);
      if (!this.#shown?.traced || tracer.halted || this.comparer.isOpen)
        throw new InputError('There is no whole picture to export.');
      await new Promise<void>((resolve) => this.#whenSharp.push(resolve));
    }
  }

  stop(): void {
    clearTimeout(this.#treesTimer);
    this.screen.denoised.forget();
    this.#loop.stop();
  }

  /** A scene whose shaders do not compile still opens, so that they can be mended. A reload keeps its picture. */
  async #replace(file: OpenScene, view: View, signal: AbortSignal, { serial, isHeld }: OpenRequest): Promise<void> {
    const { tracer, read, report } = this.#options;
    const follower = new Follower(file, view, read);
    const {
      evaluation,
      missing,
      ownCamera = evaluation.scene.camera,
    } = await follower.evaluate(this.#loop.viewportSize);
    const traced = file.path === this.#shown?.follower.path ? this.#shown.traced : undefined;
    const shown: Shown = {
      serial: serial ?? (this.#shown?.serial ?? 0) + 1,
      isHeld,
      follower,
      facts: new ChangedFacts(),
      evaluation,
      traced,
      ownCamera,
    };
    const traceFacts = await this.#trace(shown);
    // Building blocks this thread, so a cancel may still be waiting in its queue.
    await new Promise((resolve) => setTimeout(resolve));
    if (!signal.aborted) {
      this.#loop.pin(view.pin);
      this.#shown = shown;
      this.#status = undefined;
      this.comparer.follow();
      const blank = { faults: [], status: undefined, followedRevision: 0 };
      const opened = { file: { serial: shown.serial, path: file.path }, saved: follower.project, ownCamera, missing };
      report({ ...blank, ...opened, ...shown.facts.of(evaluation), ...traceFacts, ...this.#picture() });
    } else if (this.#shown?.traced) await tracer.setScene(this.#shown.traced);
    if (this.#shown?.traced) this.#loop.restart();
    else this.#loop.clear();
  }

  async #update(): Promise<boolean> {
    const { report } = this.#options;
    const shown = this.#shown;
    if (!shown) return false;
    const followedRevision = shown.follower.revision;
    try {
      this.#loop.pin(shown.follower.view.pin);
      const { evaluation, ...found } = await shown.follower.evaluate(this.#loop.viewportSize);
      // Sent ahead of the compile, so that the graph and the table do not wait for it.
      report({ ...shown.facts.of(evaluation), ...found });
      shown.evaluation = evaluation;
      shown.ownCamera = found.ownCamera ?? shown.ownCamera;
      shown.errors = undefined;
    } catch (error) {
      shown.errors = diagnosticsOf(error, shown.follower.path);
      shown.refused = undefined;
      report({ viewErrors: shown.errors, followedRevision });
      return this.#moveStalePicture(shown);
    } finally {
      this.comparer.follow();
    }
    const { scene } = shown.evaluation;
    // As after an edit of the exposure, a lock or a bookmark. The samples stay.
    if (shown.traced && agreeBesideCamera(shown.traced, scene) && this.#isViewOf(shown.traced, scene.camera)) {
      report({ ...this.#accept(shown), followedRevision });
      this.screen.redraw();
      return false;
    }
    // A scene that differs in more than its camera is worth compiling again.
    const isRefused = shown.refused && shown.refused.camera !== scene.camera && agreeBesideCamera(shown.refused, scene);
    const traceFacts = isRefused ? {} : await this.#trace(shown);
    const isTraced = shown.traced === shown.evaluation.scene;
    report({ ...traceFacts, ...(isTraced && this.#picture()), followedRevision });
    return isTraced || this.#moveStalePicture(shown);
  }

  /** The last good scene still follows the camera and the picture's size. Resolves to whether either changed. */
  async #moveStalePicture(shown: Shown): Promise<boolean> {
    const camera = shown.follower.view.camera ?? shown.ownCamera;
    if (!shown.traced || this.#isViewOf(shown.traced, camera)) return false;
    shown.traced = { ...shown.traced, camera };
    await this.#options.tracer.setScene(shown.traced);
    this.#forgetPicture();
    this.#options.report(this.#picture());
    return true;
  }

  #isViewOf(traced: Scene, camera: Camera): boolean {
    return sameJson([camera, this.#loop.fullFilm], [traced.camera, this.#reportedFilm]);
  }

  #forgetPicture(): void {
    this.#pixels.forget();
    this.screen.denoised.forget();
    clearTimeout(this.#treesTimer);
    // It fails only with the device, or for want of memory, and then the trees serve as they are.
    this.#treesTimer = setTimeout(() => this.#improveTrees().catch(() => {}), TREES_REST_MS);
  }

  /** Not for a pinned picture, whose samples must repeat exactly. */
  async #improveTrees(): Promise<void> {
    const { tracer, report } = this.#options;
    const scene = tracer.loaded?.prepared.scene;
    if (!scene || this.#shown?.follower.view.pin || !(await tracer.improveTrees())) return;
    await this.#loop.exclusive(async () => {
      if (tracer.loaded?.prepared.scene !== scene || this.#shown?.follower.view.pin) return;
      await tracer.setScene(scene);
      this.#forgetPicture();
      this.#loop.resample();
      report({ trees: tracer.trees });
    });
  }

  #renewPicture(): void {
    if (!this.#shown?.traced) return;
    this.#forgetPicture();
    this.#loop.restart();
    this.#options.report(this.#picture());
  }

  #subject(): Subject | undefined {
    const { follower, errors = [], isHeld } = this.#shown ?? {};
    return follower && !isHeld ? { open: follower.open, view: follower.view, errors } : undefined;
  }

  #picture(): Pick<Report, 'picture'> {
    this.#reportedFilm = this.#loop.fullFilm;
    return { picture: this.#shown?.traced && { film: this.#reportedFilm } };
  }

  /** Gives the tracer the latest scene. If it refuses, it keeps the last good one. */
  async #trace(shown: Shown): Promise<Partial<Report>> {
    const { follower, evaluation } = shown;
    try {
      if (shown.isHeld) throw new InputError(HELD);
      await this.#options.tracer.setScene(evaluation.scene);
    } catch (error) {
      shown.refused = evaluation.scene;
      const absent = shown.traced ? {} : { hasPicture: false, params: [], trees: undefined };
      return { ...absent, viewErrors: diagnosticsOf(error, follower.path), warnings: warningsOf(shown) };
    }
    this.#forgetPicture();
    return this.#accept(shown);
  }

  /** For a scene that the tracer holds. */
  #accept(shown: Shown): Partial<Report> {
    const { tracer } = this.#options;
    shown.traced = shown.evaluation.scene;
    shown.refused = undefined;
    if (tracer.look !== shown.evaluation.render) this.#pixels.forget();
    tracer.look = shown.evaluation.render;
    this.screen.denoised.turn(shown.evaluation.render.denoise ?? false);
    const { params, trees, warnings } = tracer;
    return { viewErrors: [], hasPicture: true, params, trees, warnings: warningsOf(shown, warnings) };
  }

  #reportStatus(status: FrameStatus): void {
    const { tracer, isSoftware, report } = this.#options;
    const interval = STATUS_INTERVAL_MS[isSoftware ? 'software' : 'gpu'];
    if (status.phase !== 'preview') for (const resolve of this.#whenSharp.splice(0)) resolve();
    const isBusy = status.phase === 'preview' || status.phase === 'refining';
    const at = performance.now();
    if (isBusy && status.phase === this.#status?.phase && at - this.#status.at < interval) return;
    // The loop reports after every job, and the page answers a new status with a job, so a repeat would never end.
    const update = { status, faults: tracer.faults };
    const text = JSON.stringify(update);
    if (text === this.#status?.text) return;
    this.#status = { phase: status.phase, at, text };
    report(update);
  }
}
