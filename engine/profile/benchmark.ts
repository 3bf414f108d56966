import { ShaderError } from '../compiler/diagnostic.ts';
import { readFaults } from '../compiler/faults.ts';
import { Film, TILE_PIXELS } from '../tracer/film.ts';
import { DEFAULT_BUDGET_MS, type FilmSettings, type Tracer } from '../tracer/tracer.ts';
import { MIN_ROUNDS } from './statistics.ts';

/** Hundreds of steps of even a browser's coarsened clock, and short enough for dozens of rounds a second. */
const TRIAL_MS = 15;
/** Our own clock also sees the way to the GPU and back. */
const WALL_TRIAL_MS = 60;
/** A GPU that has been idle takes about this long to reach its working clock. */
const WARM_UP_SHARE = 0.2;
const MAX_SAMPLES_PER_TRIAL = 4096;

export interface Trial {
  round: number;
  /** An index into the tracers. */
  contender: number;
  /** For one sample of every pixel. */
  ms: number;
}

export interface Timings {
  timer: 'gpu' | 'wall';
  width: number;
  height: number;
  samplesPerTrial: number;
  /** In the order they ran. */
  trials: Trial[];
}

export interface BenchmarkOptions {
  film: Required<FilmSettings>;
  seconds: number;
  /** Lets a slow adapter time a smaller film of the same shape, so that it fits the fewest rounds in about `seconds`. */
  mayShrink: boolean;
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

/** Renders the same samples with one tracer's kernels again and again, on a film of its own. */
export class Stopwatch {
  readonly film: Film;
  private readonly seed: number;

  constructor(
    private readonly tracer: Tracer,
    { width, height, seed }: Required<FilmSettings>,
    private readonly signal?: AbortSignal,
  ) {
    this.seed = seed;
    this.film = new Film(tracer.device, width, height, 1 + this.loaded.job.compiled.layers.length);
  }

  get loaded(): NonNullable<Tracer['loaded']> {
    return this.tracer.loaded as NonNullable<Tracer['loaded']>;
  }

  /** Times the next `samples` of every pixel, in dispatches that no watchdog minds. A pipeline that faults is refused. */
  async run(samples: number): Promise<{ gpu?: number; wall: number }> {
    const { film, seed, tracer } = this;
    const { job, prepared } = this.loaded;
    const { pipeline, table } = prepared.scene;
    const [end, started] = [film.samples + samples, performance.now()];
    let gpu: number | undefined = 0;
    while (film.samples < end) {
      this.signal?.throwIfAborted();
      const settings = { seed, sampleBudget: pipeline.sampleBudget, isTimed: true };
      const { gpuMs, faultWords } = await job.advance(tracer.buffers, film, settings, end, 2 * DEFAULT_BUDGET_MS);
      const faults = readFaults(faultWords, job.compiled, pipeline, table);
      if (faults.length > 0) throw new ShaderError(faults);
      gpu = gpu === undefined || gpuMs === undefined ? undefined : gpu + gpuMs;
    }
    return { gpu, wall: performance.now() - started };
  }
}

/** Times the tracers' scenes in rounds. Each round runs all of them on the same samples, in a new random order. */
export async function benchmark(tracers: readonly Tracer[], options: BenchmarkOptions): Promise<Timings> {
  const { seconds, signal, onProgress } = options;
  const film = options.mayShrink ? await fitFilm(tracers, options) : options.film;
  const stopwatches = tracers.map((tracer) => new Stopwatch(tracer, film, signal));
  const round = async (samples: number): Promise<{ contender: number; gpu?: number; wall: number }[]> => {
    const order = stopwatches.map((_, contender) => ({ contender, key: Math.random() })).sort((a, b) => a.key - b.key);
    const times = [];
    for (const { contender } of order) times.push({ contender, ...(await stopwatches[contender].run(samples)) });
    return times;
  };

  try {
    await round(1);
    const started = performance.now();
    const spent = (): number => (performance.now() - started) / (1000 * seconds);
    let [samples, timer]: [number, Timings['timer']] = [1, 'gpu'];
    do {
      const times = await round(samples);
      if (times.some(({ gpu }) => gpu === undefined)) timer = 'wall';
      const mean = times.reduce((sum, time) => sum + (time[timer] ?? 0), 0) / times.length;
      const wanted = Math.round((samples * (timer === 'gpu' ? TRIAL_MS : WALL_TRIAL_MS)) / mean);
      samples = Math.max(1, Math.min(wanted, 8 * samples, MAX_SAMPLES_PER_TRIAL));
    } while (spent() < WARM_UP_SHARE);

    const trials: Trial[] = [];
    for (let rounds = 0; rounds < MIN_ROUNDS || spent() < 1; ) {
      const times = await round(samples);
      // A GPU's clock can be reset in mid-pass, which spoils the whole round.
      if (times.some((time) => time[timer] === undefined)) continue;
      trials.push(
        ...times.map((time) => ({ round: rounds, contender: time.contender, ms: (time[timer] as number) / samples })),
      );
      rounds++;
      onProgress?.(Math.min(spent(), rounds / MIN_ROUNDS, 1));
    }
    return { timer, width: film.width, height: film.height, samplesPerTrial: samples, trials };
  } finally {
    for (const { film } of stopwatches) film.buffer.destroy();
  }
}

/** Halves the film's sides for as long as a round would take too much of the time that there is. */
async function fitFilm(
  tracers: readonly Tracer[],
  { film, seconds, signal }: BenchmarkOptions,
): Promise<Required<FilmSettings>> {
  const scaled = (halvings: number): Required<FilmSettings> => ({
    ...film,
    width: Math.max(1, Math.round(film.width / 2 ** halvings)),
    height: Math.max(1, Math.round(film.height / 2 ** halvings)),
  });
  const roundMs = (1000 * seconds) / (2 * MIN_ROUNDS);
  let halvings = Math.max(0, Math.floor(Math.log2((film.width * film.height) / (32 * TILE_PIXELS)) / 2));
  for (; halvings > 0; halvings--) {
    let ms = 0;
    for (const tracer of tracers) {
      const stopwatch = new Stopwatch(tracer, scaled(halvings), signal);
      try {
        // The first pass is in small steps, and may include the driver's own compiling.
        await stopwatch.run(1);
        const { gpu, wall } = await stopwatch.run(1);
        ms += gpu ?? wall;
      } finally {
        stopwatch.film.buffer.destroy();
      }
    }
    if (4 * ms > roundMs) break;
  }
  return scaled(halvings);
}
