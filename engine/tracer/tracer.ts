import { WORLD_ORIGIN } from '../accel/origin.ts';
import type { PipelineInputs } from '../compiler/compile.ts';
import { type Fault, readFaults } from '../compiler/faults.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { ParamInfo } from '../compiler/params.ts';
import type { Bitmap, LinearImage, Scene, Vec3 } from '../scene/scene.ts';
import { checked } from './buffers.ts';
import { Display, type DisplayOptions, type Look } from './display.ts';
import { type DraftKernel, startOnDraft } from './draft.ts';
import { Film, type FilmPart, sizeOfPart } from './film.ts';
import { FusedJob } from './fused-job.ts';
import type { Job } from './job.ts';
import { Kernels } from './kernels.ts';
import { paramsOf, unusedParamWarnings } from './pipeline-inputs.ts';
import {
  makeScenePreparer,
  type PlannedScene,
  type PreparedScene,
  specialisationOf,
  withGeometry,
} from './prepare-scene.ts';
import { SceneBuffers } from './scene-buffers.ts';
import { GeometryBuilder, type GeometryOptions, type PendingGeometry, type TreeStatistics } from './scene-geometry.ts';
import { StagedJob } from './staged-job.ts';

export const DEFAULT_BUDGET_MS = 100;

export interface TracerOptions extends GeometryOptions {
  schedule?: Schedule;
  /** Runs `draftKernel` on another thread, for the first scene. */
  draftKernel?: DraftKernel;
}

interface Loaded {
  prepared: PreparedScene;
  job: Job;
  isSubstitute: boolean;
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
  trees: TreeStatistics = { triangles: 0, merged: 0, instanced: 0, bytes: 0, geometryBytes: 0, buildMs: 0 };
  /** Takes effect at the next `present`, and leaves the film alone. */
  look: Look = {};
  /** If set, `setScene` asks it for a job to fill the film with in place of the scene's own, as the debugger does. */
  substitute?: (prepared: PreparedScene) => Promise<Job>;

  /** For the debugger and the profiler, which run other kernels on the same scene. */
  readonly kernels: Kernels;
  readonly buffers: SceneBuffers;
  readonly display: Display;
  film: Film;
  loaded?: Loaded;

  private readonly prepare: ReturnType<typeof makeScenePreparer>;
  private readonly builder: GeometryBuilder;
  private seed = 0;

  constructor(
    readonly device: GPUDevice,
    private readonly options: TracerOptions = {},
  ) {
    this.prepare = makeScenePreparer(device);
    this.builder = new GeometryBuilder(device, options);
    this.kernels = Kernels.of(device);
    this.buffers = new SceneBuffers(device);
    this.display = new Display(device);
    this.film = new Film(device, 1, 1, 1);
  }

  /** The samples that every pixel has. */
  get samples(): number {
    return this.film.samples;
  }

  /** Add it to a position that the GPU gives. It is zero unless the scene is far away for its size. */
  get origin(): Vec3 {
    return this.loaded?.prepared.geometry.origin ?? WORLD_ORIGIN;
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
    const { prepared, job } = await this.buildAndCompile(scene);
    this.fitFilm(this.film, 1 + prepared.facts.layers.length);
    await checked(this.device, () => {
      this.buffers.upload(prepared);
      if (job !== last?.job) last?.job.destroy();
      this.loaded = { prepared, job, isSubstitute: this.substitute !== undefined };
      this.restart();
    });
    if (prepared.facts !== last?.prepared.facts) this.params = paramsOf(prepared.facts);
    this.warnings = unusedParamWarnings(this.params, scene.params);
    this.trees = prepared.geometry.statistics;
  }

  /**
   * After edits that left the trees slow, such as moving a model of many parts, builds those that a fresh load would
   * have. Unlike other methods it may overlap any, and changes no picture: if it says true, call `setScene` again.
   */
  improveTrees(): Promise<boolean> {
    return this.builder.improve();
  }

  /** Call it on selecting objects, so that the first step of a drag need not wait for their trees. It too may overlap. */
  expectMove(instances: Scene['instances']): Promise<void> {
    return this.builder.expectMove(instances);
  }

  setFilm(settings: FilmSettings, part: FilmPart = {}): void {
    this.fitFilm(sizeOfPart(settings, part), this.film.layers);
    this.film.place(settings, part);
    this.seed = settings.seed ?? 0;
    this.restart();
  }

  /** Traces for about `budgetMs`, and never past `sampleLimit` samples a pixel. */
  async advance(sampleLimit: number, budgetMs = DEFAULT_BUDGET_MS): Promise<void> {
    if (!this.loaded || this.halted || this.samples >= sampleLimit) return;
    const { job, prepared } = this.loaded;
    const { pipeline, table } = prepared.scene;
    const settings = { seed: this.seed, sampleBudget: pipeline.sampleBudget };
    const { rays, faultWords } = await job.advance(this.buffers, this.film, settings, sampleLimit, budgetMs);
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

  get displayOptions(): DisplayOptions {
    return { ...this.look, isTransparent: this.loaded?.prepared.scene.environment.background === 'transparent' };
  }

  /** The picture as `present` shows it. */
  readDisplay(): Promise<Bitmap> {
    return checked(this.device, () => this.display.read(this.film, this.displayOptions));
  }

  present(target: GPUTexture): void {
    this.display.draw(this.film, target, this.displayOptions);
  }

  /** Puts the scene's camera and parameters on the GPU, for this film. */
  restoreView(): void {
    const { prepared } = this.loaded ?? {};
    const { width, height } = this.film.picture;
    if (prepared) this.buffers.setView(prepared.scene, width / height, prepared.paramWords);
  }

  destroy(): void {
    for (const each of [this.buffers, this.display, this.film.buffer, this.loaded?.job]) each?.destroy();
    this.loaded = undefined;
  }

  /** The kernel compiles while other threads build the trees. */
  private async buildAndCompile(scene: Scene): Promise<{ prepared: PreparedScene; job: Job }> {
    const { plan, built } = this.builder.start(scene.instances);
    // Whatever fails first, the next scene must not overtake this one's trees.
    let settled: Promise<unknown> = built.catch(() => {});
    let job: Job | undefined;
    try {
      const { schedule = 'fused', draftKernel } = this.options;
      const wantsDraft = draftKernel && !this.loaded && schedule === 'fused';
      const inputs = (): PipelineInputs => [scene.pipeline, scene.table, plan.uses, specialisationOf(scene, plan)];
      const draft = wantsDraft ? await startOnDraft(this.kernels, draftKernel(inputs())) : undefined;
      const planned = this.prepare(scene, plan, schedule);
      const compile = () => (this.substitute ? undefined : this.jobFor(planned));
      const compiling = draft ? draft.compiled.then(compile) : compile();
      const ready = this.awaitTrees(planned, { plan, built });
      settled = Promise.allSettled([built, ready]);
      job = await compiling;
      const prepared = await ready;
      return { prepared, job: job ?? (await (this.substitute?.(prepared) ?? this.jobFor(prepared))) };
    } catch (error) {
      if (job !== this.loaded?.job) job?.destroy();
      await settled;
      throw error;
    }
  }

  /** With no picture to keep, each part is uploaded as soon as it is ready. */
  private async awaitTrees(planned: PlannedScene, { plan, built }: PendingGeometry): Promise<PreparedScene> {
    const { device, buffers, loaded } = this;
    if (!loaded) await checked(device, () => buffers.geometry.uploadVertices(plan));
    const prepared = withGeometry(planned, await built);
    if (!loaded) await checked(device, () => buffers.upload(prepared));
    return prepared;
  }

  private async jobFor({ compilation }: PlannedScene): Promise<Job> {
    const { device, kernels, loaded } = this;
    if (compilation === loaded?.prepared.compilation && !loaded.isSubstitute) return loaded.job;
    if (this.options.schedule === 'staged') return StagedJob.create(device, kernels, compilation.staged());
    const kernel = await kernels.get(compilation.fused());
    const isSameKernel = loaded?.job instanceof FusedJob && loaded.job.kernel === kernel;
    return new FusedJob(device, compilation.fused(), kernel, isSameKernel ? loaded.job.pacer : undefined);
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
