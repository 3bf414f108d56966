import type { PipelineFacts } from '../compiler/compile.ts';
import { FAULT_WORDS } from '../compiler/faults.ts';
import { createStorage } from './buffers.ts';
import type { Film } from './film.ts';
import { Pacer } from './pacer.ts';
import type { Batch, SceneBuffers } from './scene-buffers.ts';

export type TimedBatch = Batch & { isTimed?: boolean };
export type SampleSettings = Pick<TimedBatch, 'seed' | 'sampleBudget' | 'isTimed'>;

export interface BatchReport {
  rays: number;
  /** The faults since they were last cleared, as `readFaults` takes them. */
  faultWords: Uint32Array;
  /** For a batch that `isTimed`, if the GPU has a clock. */
  gpuMs?: number;
}

/** A pipeline's kernels, in one schedule, with the buffers that they work in. */
export abstract class Job {
  protected readonly diagnostics: GPUBuffer;

  constructor(
    protected readonly device: GPUDevice,
    readonly compiled: PipelineFacts,
    readonly pacer = new Pacer(),
  ) {
    this.diagnostics = createStorage(device, 'diagnostics', 4 * (1 + FAULT_WORDS * compiled.places.length));
  }

  /** Adds a batch of samples to the film. */
  abstract run(scene: SceneBuffers, film: GPUBuffer, batch: TimedBatch): Promise<BatchReport>;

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
    const { width, height } = film;
    const batch = { width, height, window: film.window, ...settings, ...portion };
    const report = await this.run(scene, film.buffer, batch);
    this.pacer.record(portion.pixelCount * (portion.endSample - portion.firstSample), performance.now() - started);
    return report;
  }

  clearFaults(): void {
    this.device.queue.writeBuffer(this.diagnostics, 0, new ArrayBuffer(this.diagnostics.size));
  }

  destroy(): void {
    this.diagnostics.destroy();
  }
}

export const reportOf = (diagnostics: Uint32Array): BatchReport => ({
  rays: diagnostics[0],
  faultWords: diagnostics.subarray(1),
});
