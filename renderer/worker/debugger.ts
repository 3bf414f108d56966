import type { Capture, SamplePlace } from '../../engine/inspect/capture.ts';
import type { Finding } from '../../engine/inspect/explain.ts';
import type { Inspector, RunOptions } from '../../engine/inspect/inspector.ts';
import type { PixelStory } from '../../engine/inspect/pixel-story.ts';
import type { Search } from '../../engine/inspect/probe-memory.ts';
import type { FilmSettings, Tracer } from '../../engine/tracer/tracer.ts';
import type { FrameLoop } from './frame-loop.ts';

/** The worker's one inspector. Nothing of it is loaded or compiled until something asks. */
export class Debugger {
  readonly #tracer: Tracer;
  readonly #loop: FrameLoop;
  #inspector?: Promise<Inspector>;
  #last?: Capture;

  constructor(tracer: Tracer, loop: FrameLoop) {
    this.#tracer = tracer;
    this.#loop = loop;
  }

  /** Runs a job between two batches. `film` is the pinned or full-size one, though the tracer may hold a preview. */
  inspect<T>(job: (inspector: Inspector, film: FilmSettings) => Promise<T>): Promise<T> {
    return this.#loop.exclusive(async () => job(await this.#load(), this.#loop.fullFilm));
  }

  async capture(place: SamplePlace, film: RunOptions['film'], search?: Search): Promise<Capture> {
    // Compiling touches nothing of the tracer's, so the picture need not wait for it.
    await (await this.#load()).warmUp();
    return this.inspect(async (inspector) => {
      this.#last = await inspector.capture(place, { film, search });
      return this.#last;
    });
  }

  /** Tells of the samples that the picture has. */
  async explainPixel(pixel: { x: number; y: number }): Promise<PixelStory & typeof pixel> {
    await (await this.#load()).warmUp();
    return this.inspect(async (inspector, film) => ({
      ...(await inspector.explainPixel(pixel, Math.max(this.#tracer.samples, 1), { film })),
      ...pixel,
    }));
  }

  /** For a ray of the last capture, whose events need not travel back from the page. */
  explain(rayEvent: number, instance: number): Promise<Finding[]> {
    return this.inspect((inspector) => inspector.explain(this.#last?.events ?? [], rayEvent, instance));
  }

  #load(): Promise<Inspector> {
    this.#inspector ??= import('../../engine/inspect/inspector.ts').then(
      ({ Inspector }) => new Inspector(this.#tracer),
    );
    return this.#inspector;
  }
}
