import type { FilmSettings, Tracer } from '../../engine/tracer/tracer.ts';
import { DIVISORS, PreviewScale, type PreviewTimes } from './preview-scale.ts';
import type { Pin } from './report.ts';

export interface Size {
  width: number;
  height: number;
}

export interface FrameStatus extends Size {
  phase: 'updating' | 'preview' | 'refining' | 'done' | 'paused' | 'halted';
  /** Of the full-size film; 0 during a preview. */
  samples: number;
  seconds: number;
  raysPerSecond: number;
}

/** What a loop needs of a tracer. */
export type Sampler = Pick<Tracer, 'samples' | 'rays' | 'halted' | 'setFilm' | 'advance'>;

export interface FrameListener {
  /** The film holds a whole picture of this size, newer than the last. The tracer is the listener's until it resolves. */
  picture(size: Size): unknown;
  status(status: FrameStatus): void;
}

/** How long the view must rest before a preview is refined. */
const SETTLE_MS = 120;

export interface Tempo extends PreviewTimes {
  batchMs: number;
}

export const TEMPOS = {
  /** An edit waits behind a batch or a preview, so both are well within a frame at 60 Hz. Coarse ones keep to 30 Hz. */
  gpu: { batchMs: 6, fineMs: 9, coarseMs: 30 },
  /** Every batch and every repaint of the page takes time from tracing, so there are fewer of both. */
  software: { batchMs: 100, fineMs: 70, coarseMs: 70 },
} satisfies Record<string, Tempo>;

/**
 * Drives a tracer for an interactive view: coarse pictures while the scene changes, then finer ones, then samples. It
 * knows no canvas. It is the tracer's only caller, so other work on the tracer goes through `exclusive`.
 */
export class FrameLoop {
  readonly #tracer: Sampler;
  readonly #listener: FrameListener;
  readonly #tempo: Tempo;
  readonly #preview: PreviewScale;
  readonly #jobs: (() => Promise<void>)[] = [];
  #change?: () => Promise<boolean>;
  readonly #afterChange: (() => void)[] = [];
  #wake = (): void => {};
  #isRunning = true;
  #hasScene = false;
  #size: Size = { width: 640, height: 360 };
  #film: Size = this.#size;
  #pin?: Pin;
  #sampleLimit = Number.POSITIVE_INFINITY;
  #isPaused = false;
  #isHeld = false;
  #step = DIVISORS.length - 1;
  /** Changes wait for the first picture after a restart, or a steady stream of them would never show anything. */
  #owesPreview = false;
  #changedAt = 0;
  #tracingMs = 0;

  constructor(tracer: Sampler, listener: FrameListener, tempo: Tempo = TEMPOS.gpu) {
    this.#preview = new PreviewScale(tempo);
    this.#tempo = tempo;
    this.#tracer = tracer;
    this.#listener = listener;
  }

  get viewportSize(): Size {
    return this.#size;
  }

  /** What the film is once previews are over. Only a pinned one has a seed. */
  get fullFilm(): FilmSettings {
    const { width, height } = this.#pin ?? this.#size;
    return { width, height, ...(this.#pin && { seed: this.#pin.seed }) };
  }

  /** Whether the film holds a whole picture, which may be a preview. */
  get hasPicture(): boolean {
    return this.#hasScene && this.#tracer.samples > 0;
  }

  /** Whether the film holds a whole picture at full size. */
  get isSharp(): boolean {
    return this.hasPicture && this.#step === 0;
  }

  /** Takes effect at the next change. Returns whether it calls for one. */
  resize(size: Size): boolean {
    const isSame = size.width === this.#size.width && size.height === this.#size.height;
    this.#size = size;
    return !isSame && !this.#pin;
  }

  /** Takes effect at the next change. It wins over the size and the sample limit. */
  pin(pin: Pin | undefined): void {
    if (pin && JSON.stringify(pin) !== JSON.stringify(this.#pin)) {
      // A size that the device refuses is refused here, and not in the middle of the loop.
      this.#tracer.setFilm(pin);
      this.#setStep(this.#preview.step);
    }
    this.#pin = pin;
  }

  pace(sampleLimit: number, isPaused: boolean): void {
    this.#sampleLimit = sampleLimit;
    this.#isPaused = isPaused;
    this.#wake();
  }

  /** While it is held it takes changes and jobs, but neither traces nor reports. */
  hold(isHeld: boolean): void {
    this.#isHeld = isHeld;
    this.#wake();
  }

  /** `apply` says whether it gave the tracer a new scene. A newer change replaces one that still waits. */
  change(apply: () => Promise<boolean>): void {
    this.#change = apply;
    this.#wake();
  }

  /** Jobs go ahead of a waiting change. One that starts after this sees every change made so far. */
  caughtUp(): Promise<void> {
    return this.#change ? new Promise((resolve) => this.#afterChange.push(resolve)) : Promise.resolve();
  }

  /** Runs a job between two batches. */
  exclusive<T>(job: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const refuse = async (): Promise<void> => reject(new Error('The GPU was reset.'));
      if (!this.#isRunning) return refuse();
      this.#jobs.push(() => (this.#isRunning ? job().then(resolve, reject) : refuse()));
      this.#wake();
    });
  }

  /** For an exclusive job that gave the tracer a new scene, whose cost is not known yet. */
  restart(): void {
    this.#preview.reset();
    this.#startPreview();
  }

  /** For an exclusive job after which the tracer gathers the same picture again. It needs no preview. */
  resample(): void {
    this.#tracingMs = 0;
  }

  /** For an exclusive job after which the tracer's scene is not to be shown. */
  clear(): void {
    this.#hasScene = false;
    this.#owesPreview = false;
  }

  stop(): void {
    this.#isRunning = false;
    // Whoever waits would otherwise wait for ever.
    for (const waiting of [...this.#jobs.splice(0), ...this.#afterChange.splice(0)]) void waiting();
    this.#wake();
  }

  /** Resolves after `stop`, and rejects if the tracer fails. */
  async run(): Promise<void> {
    while (this.#isRunning) {
      const job = this.#jobs.shift();
      if (job) await job();
      else if (this.#change && (this.#isHeld || !this.#owesPreview)) await this.#applyChange(this.#change);
      else if (this.#isHeld) await this.#sleep();
      else if (this.#needsSamples()) await this.#trace();
      else if (this.#hasScene && this.#step > 0 && !this.#tracer.halted) await this.#sharpen();
      else await this.#rest();
    }
  }

  async #applyChange(apply: () => Promise<boolean>): Promise<void> {
    this.#change = undefined;
    for (const resolve of this.#afterChange.splice(0)) resolve();
    // A change may compile or build for seconds, during which the finished picture is out of date.
    if (this.#hasScene && this.#phase() !== 'preview') this.#report('updating');
    if (await apply()) this.#startPreview();
  }

  #startPreview(): void {
    this.#hasScene = true;
    this.#owesPreview = true;
    this.#changedAt = performance.now();
    this.#setStep(this.#preview.step);
  }

  #setStep(step: number): void {
    const side = (length: number): number => Math.ceil(length / DIVISORS[step]);
    this.#step = step;
    this.#tracingMs = 0;
    const { width, height } = this.#pin ?? this.#size;
    this.#film = { width: side(width), height: side(height) };
    this.#tracer.setFilm({ ...this.#film, seed: this.#pin?.seed });
  }

  get #lastSample(): number {
    return this.#pin?.samples ?? this.#sampleLimit;
  }

  /** Pausing stops accumulation only, so that a paused view can still be moved and is still sharp. */
  #samplesWanted(): number {
    return this.#step > 0 || this.#isPaused ? 1 : this.#lastSample;
  }

  #needsSamples(): boolean {
    return this.#hasScene && !this.#tracer.halted && this.#tracer.samples < this.#samplesWanted();
  }

  async #trace(): Promise<void> {
    const { samples } = this.#tracer;
    const started = performance.now();
    const { batchMs, coarseMs } = this.#tempo;
    // A preview goes in one batch if it can, as each ends by waiting for its longest path.
    await (this.#owesPreview
      ? this.#tracer.advance(1, coarseMs)
      : this.#tracer.advance(this.#samplesWanted(), batchMs));
    this.#tracingMs += performance.now() - started;

    const isNewPicture = this.#tracer.samples > samples && !this.#tracer.halted;
    const traced = performance.now();
    if (isNewPicture) await this.#listener.picture(this.#film);
    if (this.#owesPreview && (isNewPicture || this.#tracer.halted)) {
      this.#owesPreview = false;
      this.#preview.record(this.#tracingMs + performance.now() - traced);
    }
    this.#report();
  }

  /** A slow adapter gets pictures between the preview and the full size; a fast one goes straight there. */
  async #sharpen(): Promise<void> {
    const restedMs = performance.now() - this.#changedAt;
    if (restedMs < SETTLE_MS) return this.#sleep(SETTLE_MS - restedMs);
    const fullSizeMs = this.#tracingMs * DIVISORS[this.#step] ** 2;
    this.#setStep(fullSizeMs < 500 ? 0 : Math.max(this.#step - 2, 0));
  }

  #rest(): Promise<void> {
    const sleep = this.#sleep();
    if (this.#hasScene) this.#report();
    return sleep;
  }

  #sleep(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (ms !== undefined) setTimeout(resolve, ms);
    });
  }

  #phase(): FrameStatus['phase'] {
    if (this.#tracer.halted) return 'halted';
    if (!this.isSharp) return 'preview';
    if (this.#tracer.samples >= this.#lastSample) return 'done';
    return this.#isPaused ? 'paused' : 'refining';
  }

  #report(phase = this.#phase()): void {
    if (this.#isHeld) return;
    const seconds = this.#tracingMs / 1000;
    this.#listener.status({
      ...this.#film,
      phase,
      samples: this.isSharp ? this.#tracer.samples : 0,
      seconds,
      raysPerSecond: seconds > 0 ? this.#tracer.rays / seconds : 0,
    });
  }
}
