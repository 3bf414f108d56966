import type { Guides } from '../../engine/render/guides.ts';
import { Film } from '../../engine/tracer/film.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import type { FrameLoop, FrameStatus } from './frame-loop.ts';
import type { Report } from './report.ts';

interface Options {
  tracer: Tracer;
  guides: Guides;
  loop: FrameLoop;
  isSoftware: boolean;
  report(update: Pick<Report, 'denoising'>): void;
  onFilm(): void;
}

/** In software a pass of the network takes as long as a dozen samples. */
const FIRST_SAMPLES = { gpu: 4, software: 16 };
/** Four times the samples halve the noise. */
const GROWTH = 4;
const MAX_GUIDE_SAMPLES = 16;

/** Keeps a denoised copy of a picture at rest, and renews it as samples gather. Tracing goes on meanwhile. */
export class DenoisedView {
  film?: Film;
  readonly #options: Options;
  #isOn = false;
  /** Those of the last attempt, so that a failure is not repeated at once. */
  #samples = 0;
  #run?: { abort: AbortController; done: Promise<void> };

  constructor(options: Options) {
    this.#options = options;
  }

  turn(isOn: boolean): void {
    if (!isOn) this.forget();
    this.#isOn = isOn;
  }

  /** For when the picture starts again. */
  forget(): void {
    if (!this.#run && this.#samples === 0) return;
    this.#run?.abort.abort();
    this.film?.buffer.destroy();
    this.film = this.#run = undefined;
    this.#samples = 0;
    this.#options.report({ denoising: undefined });
  }

  consider({ phase, samples }: FrameStatus): void {
    const first = FIRST_SAMPLES[this.#options.isSoftware ? 'software' : 'gpu'];
    const isResting = phase === 'done' || phase === 'paused';
    if (isResting || (phase === 'refining' && samples >= Math.max(first, GROWTH * this.#samples))) void this.#start();
  }

  /** Resolves when `film` is of all the samples there were, or the picture has started again. */
  async catchUp(): Promise<void> {
    await this.#run?.done;
    await this.#start();
  }

  #start(): Promise<void> | undefined {
    const { tracer, loop, report } = this.#options;
    if (this.#run || !this.#isOn || !loop.isSharp || tracer.samples === this.#samples) return this.#run?.done;
    const [abort, shown] = [new AbortController(), this.film && this.#samples];
    report({ denoising: { isBusy: true, samples: shown } });
    const done = this.#denoise(abort.signal)
      .then(
        () => ({ samples: this.#samples }),
        ({ message }: Error) => ({ samples: shown, error: message }),
      )
      .then((outcome) => {
        if (abort.signal.aborted) return;
        this.#run = undefined;
        report({ denoising: { ...outcome, isBusy: false } });
        this.#options.onFilm();
      });
    this.#samples = tracer.samples;
    this.#run = { abort, done };
    return done;
  }

  async #denoise(signal: AbortSignal): Promise<void> {
    const { tracer, guides, loop } = this.#options;
    const [{ denoise }, { readFeatures }, { alphaOf }] = await Promise.all([
      import('../../engine/render/denoise.ts'),
      import('../../engine/render/finish.ts'),
      import('../../engine/render/render.ts'),
    ]);
    const [noisy, features] = await loop.exclusive(async () => {
      signal.throwIfAborted();
      this.#samples = tracer.samples;
      const samples = Math.min(tracer.samples, MAX_GUIDE_SAMPLES);
      const picture = { color: await tracer.readFilm(), alpha: alphaOf(tracer.loaded?.prepared.scene) };
      return [
        picture,
        await readFeatures(guides, { ...tracer.filmSettings, samples, throughMirrors: true, signal }),
      ] as const;
    });
    const image = await denoise(tracer.device, noisy, features, { signal });
    signal.throwIfAborted();
    this.film?.buffer.destroy();
    this.film = Film.of(tracer.device, image);
  }
}
