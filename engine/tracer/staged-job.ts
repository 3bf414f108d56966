import type { StagedPipeline } from '../compiler/compile.ts';
import { checked, createStorage, maxBindingBytes, submitAndRead, write } from './buffers.ts';
import { type BatchReport, Job, reportOf, type TimedBatch } from './job.ts';
import { type Kernels, WORKGROUP_SIZE } from './kernels.ts';
import type { SceneBuffers } from './scene-buffers.ts';
import { PassTimer } from './timing.ts';

/** Words of `Work` in `shaders/runtime/bindings.wgsl`. The pool follows them. */
const HEADER = { poolSize: 1, turns: 5, lastBusyTurn: 6, firstTail: 9, words: 8 + 3 * 1024 } as const;
const MAX_POOL_SIZE = 2 ** 19;
const MAX_POOL_BYTES = 2 ** 28;
/** Bounds one submission, and the timestamps that it takes. */
const MAX_TURNS_AT_ONCE = 2000;
const FIRST_ROUNDS = 16;

/** GPUs move memory 32 bytes at a time. */
const inSectors = (words: number): number => 8 * Math.ceil(words / 8);

/** A kernel for traversal and one for each stage, which take turns over a pool of samples until it is empty. */
export class StagedJob extends Job {
  /** While set, each batch adds its GPU milliseconds to these, one for each kernel. */
  kernelMs?: number[];
  private work: GPUBuffer;
  /** How often the last batch had to go round the kernels, and a little more. */
  private rounds = FIRST_ROUNDS;

  static async create(device: GPUDevice, kernels: Kernels, compiled: StagedPipeline): Promise<StagedJob> {
    return new StagedJob(
      device,
      compiled,
      await Promise.all(compiled.kernels.map(({ shader }) => kernels.get(shader))),
    );
  }

  private constructor(
    device: GPUDevice,
    override readonly compiled: StagedPipeline,
    private readonly kernels: GPUComputePipeline[],
  ) {
    super(device, compiled);
    this.work = createStorage(device, 'work', 0);
  }

  async run(scene: SceneBuffers, film: GPUBuffer, batch: TimedBatch): Promise<BatchReport> {
    const { device, kernels, diagnostics } = this;
    const poolSize = this.poolSizeFor(batch.pixelCount);
    const bindings = await checked(device, () => {
      this.fillPool(poolSize);
      scene.setBatch(batch);
      return scene.bind(kernels[0], { film, work: this.work, diagnostics });
    });
    let gpuMs = 0;
    // Only the GPU knows when the pool is empty. Idle turns cost less than asking after each.
    for (let rounds = this.rounds; ; ) {
      const turns = kernels.length * Math.min(rounds, Math.ceil(MAX_TURNS_AT_ONCE / kernels.length));
      const { words, times } = await checked(device, () => this.takeTurns(turns, bindings, poolSize, batch.isTimed));
      for (const ms of times) gpuMs += ms ?? 0;
      const busyRounds = Math.ceil(words[HEADER.lastBusyTurn] / kernels.length);
      if (words[HEADER.turns] - words[HEADER.lastBusyTurn] >= kernels.length) {
        this.rounds = Math.ceil(1.1 * busyRounds) + 1;
        return { ...reportOf(words.subarray(HEADER.firstTail)), gpuMs: gpuMs || undefined };
      }
      rounds = Math.max(FIRST_ROUNDS, busyRounds >> 1);
    }
  }

  override destroy(): void {
    super.destroy();
    this.work.destroy();
  }

  private get stateWords(): number {
    return inSectors(this.compiled.stateWords);
  }

  private poolSizeFor(pixels: number): number {
    const bytes = Math.min(MAX_POOL_BYTES, maxBindingBytes(this.device)) - 4 * (HEADER.words + 8);
    const room = Math.floor(bytes / (4 * (this.stateWords + this.kernels.length)));
    return Math.min(pixels, MAX_POOL_SIZE, Math.max(room - (room % WORKGROUP_SIZE), 1));
  }

  /** Puts the whole pool in ray generation's queue. */
  private fillPool(poolSize: number): void {
    const { device } = this;
    const queueWords = inSectors(poolSize * this.kernels.length);
    const bytes = 4 * (HEADER.words + queueWords + poolSize * this.stateWords);
    if (bytes > this.work.size) {
      this.work.destroy();
      this.work = createStorage(device, 'work', bytes);
    }
    const header = new Uint32Array(HEADER.words);
    header.set([poolSize, this.kernels.length, queueWords / 4, this.stateWords / 4], HEADER.poolSize);
    header[HEADER.firstTail] = poolSize;
    write(device, this.work, header);
    write(device, this.diagnostics, Uint32Array.of(0));
  }

  /** `words` are the start of the work buffer, then the diagnostics. `times` are of the whole, or of each turn. */
  private async takeTurns(
    turns: number,
    bindings: GPUBindGroup,
    poolSize: number,
    isTimed = false,
  ): Promise<{ words: Uint32Array; times: (number | undefined)[] }> {
    const { device, kernels, kernelMs, work, diagnostics } = this;
    const encoder = device.createCommandEncoder();
    const timer = new PassTimer(device, kernelMs ? turns : Number(isTimed));
    const turnsPerPass = kernelMs ? 1 : turns;
    for (let first = 0; first < turns; first += turnsPerPass) {
      const pass = timer.beginPass(encoder);
      pass.setBindGroup(0, bindings);
      for (let turn = first; turn < first + turnsPerPass; turn++) {
        pass.setPipeline(kernels[turn % kernels.length]);
        pass.dispatchWorkgroups(Math.ceil(poolSize / WORKGROUP_SIZE));
      }
      pass.end();
    }
    const headerBytes = 4 * HEADER.firstTail;
    const bytes = await submitAndRead(device, encoder, headerBytes + diagnostics.size, (to) => {
      encoder.copyBufferToBuffer(work, 0, to, 0, headerBytes);
      encoder.copyBufferToBuffer(diagnostics, 0, to, headerBytes, diagnostics.size);
    });
    const times = await timer.read();
    if (kernelMs) for (const [turn, ms] of times.entries()) kernelMs[turn % kernels.length] += ms ?? 0;
    return { words: new Uint32Array(bytes), times };
  }
}
