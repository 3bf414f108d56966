import { TILE_PIXELS } from './film.ts';

/** A dispatch cannot be cancelled, so the next may be only this much larger than one that is known to be safe. */
const MAX_GROWTH = 8;
/** Well under the two seconds after which Windows resets the GPU. */
const MAX_STRETCHED_MS = 400;

/** Sizes each dispatch of one kernel, in samples, to a time budget. The first is a single tile. */
export class Pacer {
  private ceiling = TILE_PIXELS;
  private samplesPerMs = Number.POSITIVE_INFINITY;
  private shortestMs = Number.POSITIVE_INFINITY;
  private planned = TILE_PIXELS;

  plan(budgetMs: number): number {
    // A GPU takes as long over a few tiles as over thousands. Where that alone is past the budget, sending less would
    // only leave it idle.
    const ms = Math.max(budgetMs, Math.min(3 * this.shortestMs, MAX_STRETCHED_MS));
    this.planned = Math.max(TILE_PIXELS, Math.min(this.ceiling, this.samplesPerMs * ms));
    return this.planned;
  }

  record(samples: number, elapsedMs: number): void {
    const rate = samples / Math.max(elapsedMs, 0.01);
    // The remainder of a pass is mostly overhead, and says little about the rate.
    if (2 * samples >= this.planned || rate > this.samplesPerMs) this.samplesPerMs = rate;
    this.ceiling = Math.max(this.ceiling, MAX_GROWTH * samples);
    this.shortestMs = Math.min(this.shortestMs, elapsedMs);
  }
}
