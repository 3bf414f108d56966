import type { CompiledPipeline } from '../compiler/compile.ts';
import { checked, createStorage, readBuffer } from './buffers.ts';
import { type BatchReport, Job, reportOf, type TimedBatch } from './job.ts';
import { dispatch, WORKGROUP_SIZE } from './kernels.ts';
import type { Pacer } from './pacer.ts';
import type { SceneBuffers } from './scene-buffers.ts';
import { PassTimer } from './timing.ts';

/** About as many as the largest GPUs run at once. Threads take pixels until there are none left. */
const MAX_THREADS = 2 ** 18;
/** For stages whose frames live in storage: the fewer threads, the less of it. */
const MAX_FRAME_BYTES = 2 ** 26;

/** One kernel, one dispatch a batch. */
export class FusedJob extends Job {
  protected readonly work: GPUBuffer;
  private readonly groups: number;

  /** The work buffer has the pixel counter, then `reservedWords`, then any frames. */
  constructor(
    device: GPUDevice,
    compiled: CompiledPipeline,
    readonly kernel: GPUComputePipeline,
    pacer?: Pacer,
    reservedWords = 0,
  ) {
    super(device, compiled, pacer);
    const groupBytes = 4 * compiled.storageFrameWords * WORKGROUP_SIZE;
    this.groups = Math.max(1, Math.min(MAX_THREADS / WORKGROUP_SIZE, Math.floor(MAX_FRAME_BYTES / groupBytes)));
    this.work = createStorage(device, 'work', 4 * (1 + reservedWords) + this.groups * groupBytes);
  }

  async run(scene: SceneBuffers, film: GPUBuffer, batch: TimedBatch): Promise<BatchReport> {
    const { device, kernel, work, diagnostics } = this;
    const timer = new PassTimer(device, batch.isTimed ? 1 : 0);
    const bytes = await checked(device, () => {
      scene.setBatch(batch);
      const encoder = device.createCommandEncoder();
      encoder.clearBuffer(work, 0, 4);
      encoder.clearBuffer(diagnostics, 0, 4);
      const groups = Math.min(Math.ceil(batch.pixelCount / WORKGROUP_SIZE), this.groups);
      dispatch(timer.beginPass(encoder), kernel, scene.bind(kernel, { film, work, diagnostics }), groups);
      return readBuffer(device, diagnostics, 0, diagnostics.size, encoder);
    });
    const [gpuMs] = await timer.read();
    return { ...reportOf(new Uint32Array(bytes)), gpuMs };
  }

  override destroy(): void {
    super.destroy();
    this.work.destroy();
  }
}
