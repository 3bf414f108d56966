import type { LinearImage } from '../scene/scene.ts';
import { luminanceAt } from './picture.ts';

/** Fewer say too little about rare, bright paths. */
const FIRST_CHECK = 8;
/** Pixels are judged as at least this bright, against the picture's mean, so that near-black ones do not decide. */
const DARK = 0.1;

/** Estimates a picture's noise from how far it moves as samples are added. It keeps no variance on the GPU. */
export class NoiseMeter {
  /** The root mean square of the pixels' relative errors. Unknown until the second check. */
  noise = Number.POSITIVE_INFINITY;
  /** The sample count at which to call `check`. */
  nextCheck = FIRST_CHECK;
  /** How many samples should reach the target. */
  samplesNeeded = Number.POSITIVE_INFINITY;
  private earlier?: { pixels: Float32Array; samples: number };

  constructor(private readonly target: number) {}

  get isMet(): boolean {
    return this.noise <= this.target;
  }

  check({ pixels }: LinearImage, samples: number): void {
    const { earlier } = this;
    if (earlier) {
      // The means of the first m and of all n samples differ with a variance of (n - m) / m times the latter's.
      this.noise =
        relativeDifference(earlier.pixels, pixels) * Math.sqrt(earlier.samples / (samples - earlier.samples));
      this.samplesNeeded = samples * (this.noise / this.target) ** 2;
    }
    this.earlier = { pixels, samples };
    this.nextCheck = Math.ceil(Math.min(Math.max(this.samplesNeeded, 1.25 * samples), 2 * samples));
  }
}

function relativeDifference(earlier: Float32Array, later: Float32Array): number {
  const count = later.length / 4;
  let total = 0;
  for (let at = 0; at < later.length; at += 4) total += Math.abs(luminanceAt(later, at));
  if (total === 0) return 0;
  let squares = 0;
  for (let at = 0; at < later.length; at += 4) {
    const luminance = luminanceAt(later, at);
    squares += ((luminanceAt(earlier, at) - luminance) / Math.max(Math.abs(luminance), (DARK * total) / count)) ** 2;
  }
  return Math.sqrt(squares / count);
}
