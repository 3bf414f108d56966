import { FAULT_WORDS, type Fault, readFaults } from '../compiler/faults.ts';
import type { ParamInfo } from '../compiler/params.ts';
import type { Bitmap, LinearImage, Scene } from '../scene/scene.ts';
import { checked, createStorage, readBuffer } from './buffers.ts';
import { Display } from './display.ts';
import { Film } from './film.ts';
import { Kernels, WORKGROUP_SIZE } from './kernels.ts';
import { Pacer } from './pacer.ts';
import { paramsOf, unusedParamWarnings } from './pipeline-inputs.ts';
import { makeScenePreparer, type PreparedScene } from './prepare-scene.ts';
import { SceneBuffers } from './scene-buffers.ts';
import type { TreeStatistics } from './scene-geometry.ts';

const DEFAULT_BUDGET_MS = 100;
/** About as many as the largest GPUs run at once. Threads take pixels until there are none left. */
const MAX_THREADS = 2 ** 18;
/** For stages whose frames live in storage: the fewer threads, the less of it. */
const MAX_FRAME_BYTES = 2 ** 27 - 16;

export interface FilmSettings {
  width: number;
  height: number;
  seed?: number;
}

/** A kernel with the buffers that it works in. */
interface Job {
  kernel: GPUComputePipeline;
  pacer: Pacer;
  threads: number;
  work: GPUBuffer;
  diagnostics: GPUBuffer;
}

/** Renders a scene, a batch of samples at a time. It needs no canvas. */
export class Tracer {
  /** Traced since accumulation restarted. */
  rays = 0;
  /** The first fault at each place in the source since accumulation restarted. */
  faults: Fault[] = [];
  warnings: string[] = [];
  params: ParamInfo[] = [];
  trees: TreeStatistics = { triangles: 0, merged: 0, instanced: 0, bytes: 0, buildMs: 0 };

  private readonly prepare: (scene: Scene) => PreparedScene;
  private readonly kernels: Kernels;
  private readonly buffers: SceneBuffers;
  private readonly display: Display;
  private film: Film;
  private seed = 0;
  private current?: { prepared: PreparedScene; job: Job };
  private bindGroup?: GPUBindGroup;

  constructor(private readonly device: GPUDevice) {
    this.prepare = makeScenePreparer(device);
    this.kernels = new Kernels(device);
    this.buffers = new SceneBuffers(device);
    this.display = new Display(device);
    this.film = new Film(device, 1, 1, 1);
  }

  /** The samples that every pixel has. */
  get samples(): number {
    return this.film.samples;
  }

  /** Whether a sample ran out of budget, which stops the tracing until something changes. */
  get halted(): boolean {
    return this.faults.some(({ kind }) => kind === 'budget');
  }

  /** Redoes only what the change needs. If the scene is refused, the last good one stays. */
  async setScene(scene: Scene): Promise<void> {
    const prepared = this.prepare(scene);
    const { compiled } = prepared;
    const last = this.current;
    const kernel = compiled === last?.prepared.compiled ? last.job.kernel : await this.kernels.get(compiled);
    this.fitFilm(this.film, 1 + compiled.layers.length);
    await checked(this.device, () => {
      this.buffers.upload(prepared);
      this.current = {
        prepared,
        job: compiled === last?.prepared.compiled ? last.job : this.replaceJob(kernel, prepared),
      };
      this.restart();
    });
    if (compiled !== last?.prepared.compiled) this.params = paramsOf(compiled);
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
    if (!this.current || this.halted || this.samples >= sampleLimit) return;
    const { device, film, seed } = this;
    const { scene, compiled } = this.current.prepared;
    const { kernel, pacer, threads, work, diagnostics } = this.current.job;
    const started = performance.now();
    const portion = film.take(pacer.plan(budgetMs), sampleLimit);
    const report = await checked(device, () => {
      this.buffers.setBatch({
        width: film.width,
        height: film.height,
        seed,
        sampleBudget: scene.pipeline.sampleBudget,
        ...portion,
      });
      this.bindGroup ??= this.buffers.bind(this.kernels.bindGroupLayout, { film: film.buffer, work, diagnostics });
      const encoder = device.createCommandEncoder();
      encoder.clearBuffer(work, 0, 4);
      encoder.clearBuffer(diagnostics, 0, 4);
      const pass = encoder.beginComputePass();
      pass.setPipeline(kernel);
      pass.setBindGroup(0, this.bindGroup);
      pass.dispatchWorkgroups(Math.ceil(Math.min(portion.pixelCount, threads) / WORKGROUP_SIZE));
      pass.end();
      return readBuffer(device, diagnostics, 0, diagnostics.size, encoder);
    });
    pacer.record(portion.pixelCount * (portion.endSample - portion.firstSample), performance.now() - started);
    const words = new Uint32Array(report);
    this.rays += words[0];
    const faults = readFaults(words.subarray(1), compiled, scene.pipeline, scene.table);
    if (faults.length > 0) this.faults = faults;
  }

  /** The mean of each pixel's samples. */
  readFilm(): Promise<LinearImage> {
    return checked(this.device, () => this.film.read(0));
  }

  /** The layers that stages wrote with `writeAov`. */
  async readAovs(): Promise<Record<string, LinearImage>> {
    const names = this.current?.prepared.compiled.layers ?? [];
    return Object.fromEntries(await Promise.all(names.map(async (name, i) => [name, await this.film.read(1 + i)])));
  }

  /** The picture as `present` shows it. */
  readDisplay(): Promise<Bitmap> {
    return checked(this.device, () => this.display.read(this.film));
  }

  present(target: GPUTexture): void {
    this.display.draw(this.film, target);
  }

  destroy(): void {
    const job = this.current?.job;
    for (const each of [this.buffers, this.display, this.film.buffer, job?.work, job?.diagnostics]) each?.destroy();
    this.current = undefined;
  }

  private fitFilm({ width, height }: FilmSettings, layers: number): void {
    const old = this.film;
    if (width === old.width && height === old.height && layers === old.layers) return;
    this.film = new Film(this.device, width, height, layers);
    old.buffer.destroy();
  }

  private replaceJob(kernel: GPUComputePipeline, { compiled }: PreparedScene): Job {
    const old = this.current?.job;
    old?.work.destroy();
    old?.diagnostics.destroy();
    const groupBytes = 4 * compiled.storageFrameWords * WORKGROUP_SIZE;
    const groups = Math.max(1, Math.min(MAX_THREADS / WORKGROUP_SIZE, Math.floor(MAX_FRAME_BYTES / groupBytes)));
    return {
      kernel,
      pacer: kernel === old?.kernel ? old.pacer : new Pacer(),
      threads: groups * WORKGROUP_SIZE,
      work: createStorage(this.device, 'work', 4 + groups * groupBytes),
      diagnostics: createStorage(this.device, 'diagnostics', 4 * (1 + FAULT_WORDS * compiled.places.length)),
    };
  }

  private restart(): void {
    this.film.clear();
    this.bindGroup = undefined;
    this.rays = 0;
    if (!this.current) return;
    const { prepared, job } = this.current;
    this.buffers.setView(prepared.scene, this.film.width / this.film.height, prepared.paramWords);
    if (this.faults.length === 0) return;
    this.device.queue.writeBuffer(job.diagnostics, 0, new ArrayBuffer(job.diagnostics.size));
    this.faults = [];
  }
}
