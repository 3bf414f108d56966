import { type Fault, readFaults } from '../compiler/faults.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { ParamInfo } from '../compiler/params.ts';
import type { Bitmap, LinearImage, Scene } from '../scene/scene.ts';
import { checked } from './buffers.ts';
import { Display } from './display.ts';
import { Film } from './film.ts';
import { FusedJob } from './fused-job.ts';
import type { Job } from './job.ts';
import { Kernels } from './kernels.ts';
import { paramsOf, unusedParamWarnings } from './pipeline-inputs.ts';
import { makeScenePreparer, type PreparedScene } from './prepare-scene.ts';
import { SceneBuffers } from './scene-buffers.ts';
import type { TreeStatistics } from './scene-geometry.ts';
import { StagedJob } from './staged-job.ts';

export const DEFAULT_BUDGET_MS = 100;

/** A draft is thrown away for the fused kernel's picture, which is the less noticeable the noisier it was. */
const DRAFT_SAMPLES = 4;

export interface TracerOptions {
  schedule?: Schedule;
  /**
   * Shows an edited pipeline first in the staged schedule, where only the kernels of the stages that changed are
   * compiled, and compiles the fused kernel meanwhile.
   */
  draftsEdits?: boolean;
}

interface Loaded {
  prepared: PreparedScene;
  job: Job;
  isSubstitute?: boolean;
  /** Set while `job` is a draft. `fused` is the kernel that will replace it, once that has been asked for. */
  draft?: { fused?: Promise<GPUComputePipeline | undefined> };
}

export interface FilmSettings {
  width: number;
  height: number;
  seed?: number;
}

/** Renders a scene, a batch of samples at a time. It needs no canvas. Its methods must not overlap in time. */
export class Tracer {
  /** Traced since accumulation restarted. */
  rays = 0;
  /** The first fault at each place in the source since accumulation restarted. */
  faults: Fault[] = [];
  warnings: string[] = [];
  params: ParamInfo[] = [];
  trees: TreeStatistics = { triangles: 0, merged: 0, instanced: 0, bytes: 0, buildMs: 0 };
  /** If set, `setScene` asks it for a job to fill the film with in place of the scene's own, as the debugger does. */
  substitute?: (prepared: PreparedScene) => Promise<Job>;

  /** For the debugger and the profiler, which run other kernels on the same scene. */
  readonly kernels: Kernels;
  readonly buffers: SceneBuffers;
  loaded?: Loaded;

  private readonly prepare: ReturnType<typeof makeScenePreparer>;
  private readonly display: Display;
  private film: Film;
  private seed = 0;

  constructor(
    readonly device: GPUDevice,
    private readonly options: TracerOptions = {},
  ) {
    this.prepare = makeScenePreparer(device);
    this.kernels = Kernels.of(device);
    this.buffers = new SceneBuffers(device);
    this.display = new Display(device);
    this.film = new Film(device, 1, 1, 1);
  }

  /** The samples that every pixel has. */
  get samples(): number {
    return this.film.samples;
  }

  get filmSettings(): Required<FilmSettings> {
    return { width: this.film.width, height: this.film.height, seed: this.seed };
  }

  /** Whether a sample ran out of budget, which stops the tracing until something changes. */
  get halted(): boolean {
    return this.faults.some(({ kind }) => kind === 'budget');
  }

  /** Redoes only what the change needs. If the scene is refused, the last good one stays. */
  async setScene(scene: Scene): Promise<void> {
    const last = this.loaded;
    const { schedule = 'fused', draftsEdits } = this.options;
    const isEdit = last !== undefined && scene.pipeline !== last.prepared.scene.pipeline;
    const mayDraft = Boolean(draftsEdits && isEdit && schedule === 'fused' && !this.substitute);
    const prepared = this.prepare(scene, mayDraft ? 'staged' : schedule);
    const next = await this.load(prepared, mayDraft);
    this.fitFilm(this.film, 1 + prepared.facts.layers.length);
    await checked(this.device, () => {
      this.buffers.upload(prepared);
      this.switchTo(next);
    });
    if (prepared.facts !== last?.prepared.facts) this.params = paramsOf(prepared.facts);
    this.warnings = unusedParamWarnings(this.params, scene.params);
    this.trees = prepared.geometry.statistics;
  }

  setFilm(settings: FilmSettings): void {
    this.fitFilm(settings, this.film.layers);
    this.seed = settings.seed ?? 0;
    this.restart();
  }

  /** Traces for about `budgetMs`, and never past `sampleLimit` samples a pixel. */
  async advance(sampleLimit: number, budgetMs = DEFAULT_BUDGET_MS): Promise<void> {
    if (!this.loaded || this.halted || this.samples >= sampleLimit) return;
    // A draft never takes the last sample, so that a finished picture is always the fused kernel's.
    const draftLimit = Math.max(1, Math.min(DRAFT_SAMPLES, sampleLimit - 1));
    const { draft } = this.loaded;
    if (draft && (draft.fused || this.samples > 0))
      await this.finishDraft(this.loaded, this.samples < draftLimit ? 0 : budgetMs);
    const { job, prepared } = this.loaded;
    const limit = this.loaded.draft ? draftLimit : sampleLimit;
    if (this.samples >= limit) return;
    const { pipeline, table } = prepared.scene;
    const settings = { seed: this.seed, sampleBudget: pipeline.sampleBudget };
    const { rays, faultWords } = await job.advance(this.buffers, this.film, settings, limit, budgetMs);
    this.rays += rays;
    const faults = readFaults(faultWords, job.compiled, pipeline, table);
    if (faults.length > 0) this.faults = faults;
  }

  /** The mean of each pixel's samples. */
  readFilm(): Promise<LinearImage> {
    return checked(this.device, () => this.film.read(0));
  }

  /** The layers that stages wrote with `writeAov`. */
  async readAovs(): Promise<Record<string, LinearImage>> {
    const names = this.loaded?.prepared.facts.layers ?? [];
    return Object.fromEntries(await Promise.all(names.map(async (name, i) => [name, await this.film.read(1 + i)])));
  }

  /** The picture as `present` shows it. */
  readDisplay(): Promise<Bitmap> {
    return checked(this.device, () => this.display.read(this.film));
  }

  present(target: GPUTexture): void {
    this.display.draw(this.film, target);
  }

  /** Puts the scene's camera and parameters on the GPU, for this film. */
  restoreView(): void {
    const { prepared } = this.loaded ?? {};
    if (prepared) this.buffers.setView(prepared.scene, this.film.width / this.film.height, prepared.paramWords);
  }

  destroy(): void {
    for (const each of [this.buffers, this.display, this.film.buffer, this.loaded?.job]) each?.destroy();
    this.loaded = undefined;
  }

  private async load(prepared: PreparedScene, mayDraft: boolean): Promise<Loaded> {
    if (this.substitute) return { prepared, job: await this.substitute(prepared), isSubstitute: true };
    const last = this.loaded;
    const { compilation } = prepared;
    if (compilation === last?.prepared.compilation && !last.isSubstitute) return { ...last, prepared };
    if (mayDraft || this.options.schedule === 'staged') {
      return {
        prepared,
        job: await StagedJob.create(this.device, this.kernels, compilation.staged()),
        draft: mayDraft ? {} : undefined,
      };
    }
    return this.withFusedKernel(prepared, await this.kernels.get(compilation.fused()));
  }

  private withFusedKernel(prepared: PreparedScene, kernel: GPUComputePipeline): Loaded {
    const last = this.loaded?.job;
    const pacer = last instanceof FusedJob && last.kernel === kernel ? last.pacer : undefined;
    return { prepared, job: new FusedJob(this.device, prepared.compilation.fused(), kernel, pacer) };
  }

  /** Replaces a draft with the fused kernel, if that is ready within `waitMs`. */
  private async finishDraft({ prepared, draft = {} }: Loaded, waitMs: number): Promise<void> {
    // Stages that are too much for one kernel simply stay staged.
    draft.fused ??= this.kernels.get(prepared.compilation.fused()).catch(() => undefined);
    const kernel = await Promise.race([
      draft.fused,
      new Promise<'late'>((resolve) => setTimeout(resolve, waitMs, 'late')),
    ]);
    if (kernel === 'late') return;
    if (kernel) this.switchTo(this.withFusedKernel(prepared, kernel));
    else if (this.loaded) this.loaded.draft = undefined;
  }

  private switchTo(next: Loaded): void {
    if (next.job !== this.loaded?.job) this.loaded?.job.destroy();
    this.loaded = next;
    this.restart();
  }

  private fitFilm({ width, height }: FilmSettings, layers: number): void {
    const old = this.film;
    if (width === old.width && height === old.height && layers === old.layers) return;
    this.film = new Film(this.device, width, height, layers);
    old.buffer.destroy();
  }

  private restart(): void {
    this.film.clear();
    this.restoreView();
    this.rays = 0;
    if (this.faults.length === 0) return;
    this.loaded?.job.clearFaults();
    this.faults = [];
  }
}
