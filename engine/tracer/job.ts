import type { CompiledPipeline } from '../compiler/compile.ts';
import { FAULT_WORDS } from '../compiler/faults.ts';
import { checked, createStorage, readBuffer } from './buffers.ts';
import type { Film } from './film.ts';
import { dispatch, WORKGROUP_SIZE } from './kernels.ts';
import { Pacer } from './pacer.ts';
import type { Batch, SceneBuffers } from './scene-buffers.ts';

/** About as many as the largest GPUs run at once. Threads take pixels until there are none left. */
const MAX_THREADS = 2 ** 18;
/** For stages whose frames live in storage: the fewer threads, the less of it. */
const MAX_FRAME_BYTES = 2 ** 26;

export type SampleSettings = Pick<Batch, 'seed' | 'sampleBudget'>;

export interface BatchReport {
  rays: number;
  /** The faults since they were last cleared, as `readFaults` takes them. */
  faultWords: Uint32Array;
}

/** A pipeline's kernel with the buffers that it works in. */
export class Job {
  readonly work: GPUBuffer;
  private readonly diagnostics: GPUBuffer;
  private readonly groups: number;

  /** The work buffer has the pixel counter, then `reservedWords`, then any frames. */
  constructor(
    private readonly device: GPUDevice,
    readonly compiled: CompiledPipeline,
    readonly kernel: GPUComputePipeline,
    reservedWords = 0,
    readonly pacer = new Pacer(),
  ) {
    const groupBytes = 4 * compiled.storageFrameWords * WORKGROUP_SIZE;
    this.groups = Math.max(1, Math.min(MAX_THREADS / WORKGROUP_SIZE, Math.floor(MAX_FRAME_BYTES / groupBytes)));
    this.work = createStorage(device, 'work', 4 * (1 + reservedWords) + this.groups * groupBytes);
    this.diagnostics = createStorage(device, 'diagnostics', 4 * (1 + FAULT_WORDS * compiled.places.length));
  }

  /** Adds a batch of samples to the film. */
  async run(scene: SceneBuffers, film: GPUBuffer, batch: Batch): Promise<BatchReport> {
    const { device, work, diagnostics } = this;
    const report = await checked(device, () => {
      scene.setBatch(batch);
      const encoder = device.createCommandEncoder();
      encoder.clearBuffer(work, 0, 4);
      encoder.clearBuffer(diagnostics, 0, 4);
      const groups = Math.min(Math.ceil(batch.pixelCount / WORKGROUP_SIZE), this.groups);
      dispatch(encoder.beginComputePass(), this.kernel, scene.bind(this.kernel, { film, work, diagnostics }), groups);
      return readBuffer(device, diagnostics, 0, diagnostics.size, encoder);
    });
    const words = new Uint32Array(report);
    return { rays: words[0], faultWords: words.subarray(1) };
  }

  /** Runs the film's next portion, sized to take about `budgetMs`. */
  async advance(
    scene: SceneBuffers,
    film: Film,
    settings: SampleSettings,
    sampleLimit: number,
    budgetMs: number,
  ): Promise<BatchReport> {
    const started = performance.now();
    const portion = film.take(this.pacer.plan(budgetMs), sampleLimit);
    const report = await this.run(scene, film.buffer, {
      width: film.width,
      height: film.height,
      ...settings,
      ...portion,
    });
    this.pacer.record(portion.pixelCount * (portion.endSample - portion.firstSample), performance.now() - started);
    return report;
  }

  clearFaults(): void {
    this.device.queue.writeBuffer(this.diagnostics, 0, new ArrayBuffer(this.diagnostics.size));
  }

  destroy(): void {
    this.work.destroy();
    this.diagnostics.destroy();
  }
}
