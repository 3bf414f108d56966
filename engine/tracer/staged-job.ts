import { compileTurn, type StagedPipeline } from '../compiler/compile.ts';
import type { PrintedShader } from '../compiler/print.ts';
import { checked, createStorage, maxBindingBytes, submitAndRead, write } from './buffers.ts';
import { type BatchReport, Job, reportOf, type TimedBatch } from './job.ts';
import { type Kernels, WORKGROUP_SIZE } from './kernels.ts';
import type { SceneBuffers } from './scene-buffers.ts';
import { PassTimer } from './timing.ts';

/** `Work` in `shaders/runtime/bindings.wgsl`: the pixel counter, the turn and the queues' lengths, then the pool. */
const HEADER = { poolSize: 1, queueCount: 2, turn: 3, lastBusyTurn: 4, waiting: 7, words: 7 + 1024 } as const;
const MAX_POOL_SIZE = 2 ** 20;
const MAX_POOL_BYTES = 2 ** 28;
/** Bounds one submission, and the timestamps that it takes. */
const MAX_TURNS_AT_ONCE = 2000;
const FIRST_ROUNDS = 8;

let turnShader: PrintedShader | undefined;

/** A kernel for traversal and one for each stage, which take turns over a pool of samples until it is empty. */
export class StagedJob extends Job {
  /** While set, each batch adds its GPU milliseconds to these, one for each kernel. It needs the `timestamp-query` feature. */
  kernelMs?: number[];
  private work: GPUBuffer;
  private readonly groupCounts: GPUBuffer;
  /** How often the last batch had to go round the kernels. */
  private rounds = FIRST_ROUNDS;

  static async create(device: GPUDevice, kernels: Kernels, compiled: StagedPipeline): Promise<StagedJob> {
    turnShader ??= compileTurn();
    const shaders = [turnShader, ...compiled.kernels.map(({ shader }) => shader)];
    const [beginTurn, ...others] = await Promise.all(shaders.map((shader) => kernels.get(shader)));
    return new StagedJob(device, compiled, beginTurn, others);
  }

  private constructor(
    device: GPUDevice,
    override readonly compiled: StagedPipeline,
    private readonly beginTurn: GPUComputePipeline,
    private readonly kernels: GPUComputePipeline[],
  ) {
    super(device, compiled);
    this.work = createStorage(device, 'work', 0);
    this.groupCounts = device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.INDIRECT });
  }

  async run(scene: SceneBuffers, film: GPUBuffer, batch: TimedBatch): Promise<BatchReport> {
    const { device, kernels, diagnostics, groupCounts } = this;
    const bindings = await checked(device, () => {
      this.fillPool(batch.pixelCount);
      scene.setBatch(batch);
      return [groupCounts, film].map((each) =>
        scene.bind(this.beginTurn, { film: each, work: this.work, diagnostics }),
      );
    });
    const mostRounds = Math.ceil(MAX_TURNS_AT_ONCE / kernels.length);
    let gpuMs = 0;
    // Only the GPU knows when the pool is empty. Idle turns cost less than asking after each.
    for (let rounds = this.rounds, done = 0; ; done += rounds, rounds = Math.max(FIRST_ROUNDS, done >> 1)) {
      rounds = Math.min(rounds, mostRounds);
      const { words, times } = await checked(device, () => this.runRounds(rounds, bindings, batch.isTimed));
      for (const ms of times) gpuMs += ms ?? 0;
      if (words.subarray(HEADER.waiting, HEADER.waiting + kernels.length).some(Boolean)) continue;
      this.rounds = Math.ceil((1.1 * words[HEADER.lastBusyTurn]) / kernels.length);
      return { ...reportOf(words.subarray(HEADER.words)), gpuMs: gpuMs || undefined };
    }
  }

  override destroy(): void {
    super.destroy();
    this.work.destroy();
    this.groupCounts.destroy();
  }

  /** Puts as many samples as there is room for in ray generation's queue. */
  private fillPool(pixels: number): void {
    const { device } = this;
    const slotBytes = 4 * this.compiled.slotWords;
    const room = Math.floor((Math.min(MAX_POOL_BYTES, maxBindingBytes(device)) - 4 * HEADER.words) / slotBytes);
    const poolSize = Math.min(pixels, MAX_POOL_SIZE, Math.max(room - (room % WORKGROUP_SIZE), 1));
    const bytes = 4 * HEADER.words + poolSize * slotBytes;
    if (bytes > this.work.size) {
      this.work.destroy();
      this.work = createStorage(device, 'work', bytes);
    }
    const header = new Uint32Array(HEADER.words);
    header[HEADER.poolSize] = header[HEADER.waiting] = poolSize;
    header[HEADER.queueCount] = this.kernels.length;
    write(device, this.work, header);
    write(device, this.diagnostics, Uint32Array.of(0));
  }

  /** `words` are the work buffer's header, then the diagnostics. `times` are of the whole, or of each turn. */
  private async runRounds(
    rounds: number,
    [turnBindings, bindings]: GPUBindGroup[],
    isTimed = false,
  ): Promise<{ words: Uint32Array; times: (number | undefined)[] }> {
    const { device, kernels, kernelMs, work, diagnostics } = this;
    const turns = rounds * kernels.length;
    const encoder = device.createCommandEncoder();
    const timer = new PassTimer(device, kernelMs ? turns : Number(isTimed));
    let pass = timer.beginPass(encoder);
    for (let turn = 0; turn < turns; turn++) {
      if (kernelMs && turn > 0) {
        pass.end();
        pass = timer.beginPass(encoder);
      }
      pass.setPipeline(this.beginTurn);
      pass.setBindGroup(0, turnBindings);
      pass.dispatchWorkgroups(1);
      pass.setPipeline(kernels[turn % kernels.length]);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroupsIndirect(this.groupCounts, 0);
    }
    pass.end();
    const headerBytes = 4 * HEADER.words;
    const bytes = await submitAndRead(device, encoder, headerBytes + diagnostics.size, (to) => {
      encoder.copyBufferToBuffer(work, 0, to, 0, headerBytes);
      encoder.copyBufferToBuffer(diagnostics, 0, to, headerBytes, diagnostics.size);
    });
    const times = await timer.read();
    if (kernelMs) for (const [turn, ms] of times.entries()) kernelMs[turn % kernels.length] += ms ?? 0;
    return { words: new Uint32Array(bytes), times };
  }
}
