import type { FilmSettings, Tracer } from '../../engine/tracer/tracer.ts';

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
  /** The film holds a whole picture of this size, newer than the last. */
  picture(size: Size): void;
  status(status: FrameStatus): void;
}

/** What the film's sides are divided by, from full size to the coarsest preview. */
const DIVISORS = [1, 1.5, 2, 3, 4, 6, 8];
const COARSEST = DIVISORS.length - 1;
/** Each step has about twice the pixels of the next, so these lie far enough apart not to oscillate. */
const PREVIEW_MS = { fast: 12, slow: 34 };
/** How long the view must rest before a preview is refined. */
const SETTLE_MS = 120;
/** The page's own frames queue behind a batch on the GPU, so batches are short. */
const DEFAULT_BATCH_MS = 30;

/**
 * Drives a tracer for an interactive view: coarse pictures while the scene changes, then finer ones, then samples. It
 * knows no canvas. It is the tracer's only caller, so other work on the tracer goes through `exclusive`.
 */
export class FrameLoop {
  readonly #tracer: Sampler;
  readonly #listener: FrameListener;
  readonly #batchMs: number;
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
  #step = COARSEST;
  #previewStep = COARSEST;
  /** Changes wait for the first picture after a restart, or a steady stream of them would never show anything. */
  #owesPreview = false;
  #changedAt = 0;
  #tracingMs = 0;

  constructor(tracer: Sampler, listener: FrameListener, batchMs = DEFAULT_BATCH_MS) {
    this.#batchMs = batchMs;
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

  /** Whether the film holds a whole picture at full size. */
  get isSharp(): boolean {
    return this.#hasScene && this.#step === 0 && this.#tracer.samples > 0;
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
      this.#setStep(this.#previewStep);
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
      this.#jobs.push(() => job().then(resolve, reject));
      this.#wake();
    });
  }

  /** For an exclusive job that gave the tracer a new scene, whose cost is not known yet. */
  restart(): void {
    this.#previewStep = COARSEST;
    this.#startPreview();
  }

  /** For an exclusive job after which the tracer's scene is not to be shown. */
  clear(): void {
    this.#hasScene = false;
    this.#owesPreview = false;
  }

  stop(): void {
    this.#isRunning = false;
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
    this.#setStep(this.#previewStep);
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
    await this.#tracer.advance(this.#owesPreview ? 1 : this.#samplesWanted(), this.#batchMs);
    this.#tracingMs += performance.now() - started;

    const isNewPicture = this.#tracer.samples > samples && !this.#tracer.halted;
    if (isNewPicture) this.#listener.picture(this.#film);
    if (this.#owesPreview && (isNewPicture || this.#tracer.halted)) {
      this.#owesPreview = false;
      if (this.#tracingMs > PREVIEW_MS.slow) this.#previewStep = Math.min(this.#step + 1, COARSEST);
      if (this.#tracingMs < PREVIEW_MS.fast) this.#previewStep = Math.max(this.#step - 1, 0);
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
