import type { FilmSettings } from '../../../engine/tracer/tracer.ts';
import type { Sampler } from '../frame-loop.ts';

/** Drives tracers as one, in rounds that each end with the same samples in every pixel of all of them. */
export class Lockstep implements Sampler {
  /** As of the last whole round. */
  samples = 0;
  readonly #tracers: () => Sampler[];
  #round?: { goal: number; ms: number };
  #samplesPerRound = 1;

  constructor(tracers: () => Sampler[]) {
    this.#tracers = tracers;
  }

  /** Whether no tracer is ahead. */
  get isLevel(): boolean {
    return !this.#round;
  }

  get halted(): boolean {
    return this.#tracers().some(({ halted }) => halted);
  }

  get rays(): number {
    return this.#tracers().reduce((sum, { rays }) => sum + rays, 0);
  }

  setFilm(film: FilmSettings): void {
    for (const tracer of this.#tracers()) tracer.setFilm(film);
    this.samples = 0;
    this.#round = undefined;
    this.#samplesPerRound = 1;
  }

  async advance(sampleLimit: number, budgetMs = 0): Promise<void> {
    this.#round ??= { goal: Math.min(this.samples + this.#samplesPerRound, sampleLimit), ms: 0 };
    const round = this.#round;
    const behind = (): Sampler | undefined => this.#tracers().find(({ samples }) => samples < round.goal);
    const started = performance.now();
    await behind()?.advance(round.goal, budgetMs);
    round.ms += performance.now() - started;
    if (behind()) return;
    this.samples = round.goal;
    this.#round = undefined;
    this.#samplesPerRound = Math.ceil(this.#samplesPerRound * Math.min(2, (2 * budgetMs + 1) / (round.ms + 1)));
  }
}
