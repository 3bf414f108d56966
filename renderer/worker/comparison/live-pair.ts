import { InputError } from '../../../engine/errors.ts';
import type { Capture } from '../../../engine/inspect/capture.ts';
import { firstDivergence } from '../../../engine/inspect/divergence.ts';
import type { Bitmap, Camera } from '../../../engine/scene/scene.ts';
import type { Subject } from '../comparison.ts';
import { diagnosticsOf } from '../diagnostics.ts';
import { framedCamera } from '../follower.ts';
import { FrameLoop, type FrameStatus, type Size, type Tempo } from '../frame-loop.ts';
import { Lockstep } from './lockstep.ts';
import { measure } from './measure.ts';
import type { LiveReport, Parting, Source } from './messages.ts';
import { Side } from './side.ts';

/** Measuring stalls the tracing, so while samples arrive it waits this long, and this many times its own cost. */
const MEASURE_EVERY = { ms: 500, costs: 8 };
const LAST_MEASURE_DELAY_MS = 200;
/** How many of a pixel's samples are tried for one that differs. */
const MAX_SAMPLES_SEARCHED = 64;

export interface LivePairOptions {
  device: GPUDevice;
  canvases: OffscreenCanvas[];
  tempo: Tempo;
  subject(): Subject | undefined;
  report(update: Partial<LiveReport>): void;
  status(status: FrameStatus): void;
  fail(error: Error): void;
}

/** Two pictures on one camera and seed, and their difference. */
export class LivePair {
  readonly loop: FrameLoop;
  readonly #options: LivePairOptions;
  readonly #sides: Side[];
  readonly #lockstep = new Lockstep(() => this.#sides.flatMap(({ live }) => live?.tracer ?? []));
  #sources: readonly Source[] = [];
  #sampleLimit = 1;
  #film?: Size;
  #showsMap = false;
  #isComparable = false;
  #measured = { at: 0, costMs: 0, isCurrent: false };
  #timer?: ReturnType<typeof setTimeout>;

  constructor(options: LivePairOptions) {
    this.#options = options;
    this.#sides = options.canvases.map((canvas) => new Side(options.device, canvas));
    const status = (status: FrameStatus): void => {
      options.status(status);
      if (status.phase === 'halted') this.#reportErrors();
    };
    this.loop = new FrameLoop(this.#lockstep, { picture: (film) => this.#present(film), status }, options.tempo);
    this.loop.run().catch(options.fail);
  }

  choose(sources: readonly Source[]): void {
    this.#sources = sources;
    this.follow();
  }

  follow(): void {
    this.loop.change(() => this.#load());
  }

  resize(size: Size): void {
    if (this.loop.resize(size)) this.follow();
  }

  pace(sampleLimit: number, isPaused: boolean): void {
    // An image's size is kept by a pin, which holds the limit too.
    if (sampleLimit !== this.#sampleLimit && this.#sides.some(({ image }) => image)) this.follow();
    this.#sampleLimit = sampleLimit;
    this.loop.pace(sampleLimit, isPaused);
  }

  /** While the map is in view it follows previews too. */
  showMap(isShown: boolean): void {
    this.#showsMap = isShown;
  }

  /** Both ray trees of the pixel's first sample that differs, or of its first. */
  part(x: number, y: number): Promise<Parting> {
    return this.loop.exclusive(async () => {
      const [a, b] = this.#sides.map(({ live }) => live?.inspector);
      if (!a || !b) throw new InputError('Ray trees need a variant that compiles on each side.');
      const options = { film: this.loop.fullFilm };
      const samples = this.loop.isSharp ? Math.min(this.#lockstep.samples, MAX_SAMPLES_SEARCHED) : 1;
      let first: Capture[] | undefined;
      for (let sample = 0; sample < samples; sample++) {
        const captures = [await a.capture({ x, y, sample }, options), await b.capture({ x, y, sample }, options)];
        first ??= captures;
        if (String(captures[0].rendered) === String(captures[1].rendered)) continue;
        first = captures;
        break;
      }
      const captures = first as Capture[];
      return { captures, divergence: firstDivergence(captures[0].events, captures[1].events) };
    });
  }

  /** Side A's picture. */
  readDisplay(): Promise<Bitmap | undefined> {
    return this.loop.exclusive(async () => (this.loop.isSharp ? (await this.#sides[0].read())?.display : undefined));
  }

  destroy(): Promise<void> {
    return this.loop.exclusive(async () => {
      clearTimeout(this.#timer);
      this.loop.stop();
      for (const side of this.#sides) side.destroy();
    });
  }

  async #load(): Promise<boolean> {
    const subject = this.#options.subject();
    if (!subject) return false;
    const { open, view } = subject;
    const attempt = async (side: Side, load: () => Promise<void>): Promise<void> => {
      await load().catch((error) => {
        side.errors = diagnosticsOf(error, open.path);
      });
    };
    this.#options.report({ measurement: undefined });
    for (const side of this.#sides) side.clear();
    for (const [i, source] of this.#sources.entries()) {
      if ('image' in source) await attempt(this.#sides[i], () => this.#sides[i].showImage(source));
    }

    const images = this.#sides.flatMap(({ image }) => image?.display ?? []);
    const imageSize = images[0] && { width: images[0].width, height: images[0].height };
    const pin = imageSize ? { samples: this.#sampleLimit, seed: 0, ...view.pin, ...imageSize } : view.pin;
    const { width, height } = pin ?? this.loop.viewportSize;
    const aspect = width / height;
    let camera: Camera | undefined = view.camera;
    for (const [i, source] of this.#sources.entries()) {
      if ('image' in source) continue;
      const side = this.#sides[i];
      if (subject.errors.length > 0) side.errors = subject.errors;
      else {
        await attempt(side, async () => {
          const evaluation = side.evaluator.evaluate(open, { ...view, ...source, aspect });
          camera ??= framedCamera(evaluation, aspect, pin);
          await side.showScene({ ...evaluation.scene, camera });
        });
      }
    }

    let mismatch: string | undefined;
    const sizes = images.map((each) => `${each.width} × ${each.height}`);
    if (new Set(sizes).size > 1) mismatch = `The images are ${sizes.join(' and ')} px.`;
    try {
      this.loop.pin(pin);
    } catch (error) {
      mismatch = diagnosticsOf(error, open.path)[0].message;
      for (const side of this.#sides) side.clear();
    }
    this.#isComparable = !mismatch && this.#sides.every(({ isReady }) => isReady);
    this.#measured = { ...this.#measured, at: performance.now(), isCurrent: true };
    this.#options.report({ camera, mismatch, film: { width, height }, ...(!this.#isComparable && { map: undefined }) });
    this.#reportErrors();
    const hasPicture = this.#sides.some(({ isReady }) => isReady);
    if (!hasPicture) this.loop.clear();
    return hasPicture;
  }

  #reportErrors(): void {
    this.#options.report({ errors: this.#sides.map(({ live, errors }) => live?.tracer.faults ?? errors) });
  }

  #present(film: Size): void {
    for (const side of this.#sides) side.present(film);
    this.#film = film;
    this.#measured.isCurrent = false;
    const { at, costMs } = this.#measured;
    const { isSharp } = this.loop;
    const isDue = isSharp
      ? performance.now() - at > Math.max(MEASURE_EVERY.ms, MEASURE_EVERY.costs * costMs)
      : this.#showsMap;
    const measureNext = (): void => void this.loop.exclusive(() => this.#measure()).catch(this.#options.fail);
    clearTimeout(this.#timer);
    if (isDue) measureNext();
    else if (isSharp) this.#timer = setTimeout(measureNext, LAST_MEASURE_DELAY_MS);
  }

  async #measure(): Promise<void> {
    const { samples, isLevel } = this.#lockstep;
    if (this.#measured.isCurrent || !isLevel || samples === 0) return;
    this.#reportErrors();
    const fits = ({ image }: Side): boolean =>
      !image || (image.display.width === this.#film?.width && image.display.height === this.#film.height);
    if (!this.#isComparable || !this.#sides.every(fits)) return;
    const started = performance.now();
    const pictures = [await this.#sides[0].read(), await this.#sides[1].read()].flatMap((each) => each ?? []);
    this.#options.report(measure(pictures, this.loop.isSharp ? samples : undefined));
    this.#measured = { at: performance.now(), costMs: performance.now() - started, isCurrent: true };
  }
}
