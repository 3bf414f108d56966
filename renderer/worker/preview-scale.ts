/** What the film's sides are divided by, from full size to the coarsest preview. */
export const DIVISORS = [1, 1.5, 2, 3, 4, 6, 8];
const HALF = DIVISORS.indexOf(2);
const COARSEST = DIVISORS.length - 1;
/** What a finer step is hoped to cost, as a multiple, until it has been tried. Part of a frame's time is fixed. */
const HOPED_RATIO = 1.3;
/** What was measured fades towards that hope, frame by frame, as it may have been noise or another view. */
const FADING = 0.995;
/** A finer step must promise this much room, or noise would switch between the two. */
const HEADROOM = 0.9;

/** A picture at less than half size loses more than a quicker frame gains, so there the time may be longer. */
export interface PreviewTimes {
  /** For previews finer than half size. */
  fineMs: number;
  coarseMs: number;
}

/** Finds the finest step of `DIVISORS` whose previews keep to a time. */
export class PreviewScale {
  step = COARSEST;
  readonly #times: PreviewTimes;
  /** By step: what the next finer one cost over it, when the one last followed the other. */
  #ratios: number[] = [];
  #last?: { step: number; ms: number };

  constructor(times: PreviewTimes) {
    this.#times = times;
  }

  /** For a scene whose cost is not known. */
  reset(): void {
    this.step = COARSEST;
    this.#ratios = [];
    this.#last = undefined;
  }

  /** Takes the time of a preview at the present step. */
  record(ms: number): void {
    const { step } = this;
    const last = this.#last;
    this.#last = { step, ms };
    if (last?.step === step - 1)
      this.#ratios[step] = Math.min(last.ms / ms, (DIVISORS[step] / DIVISORS[step - 1]) ** 2);
    const limitMs = this.#limitAt(step);
    // One slow frame may be a hiccup.
    const isSlow = ms > limitMs && (ms > 2 * limitMs || (last?.step === step && last.ms > limitMs));
    this.#ratios[step] = Math.max(FADING * (this.#ratios[step] ?? 0), HOPED_RATIO);
    if (isSlow) this.step = Math.min(step + 1, COARSEST);
    else if (ms * this.#ratios[step] < HEADROOM * this.#limitAt(step - 1)) this.step = Math.max(step - 1, 0);
  }

  #limitAt(step: number): number {
    return step < HALF ? this.#times.fineMs : this.#times.coarseMs;
  }
}
