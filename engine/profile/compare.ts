import { auditPayloads } from '../compiler/audit.ts';
import { ShaderError } from '../compiler/diagnostic.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { ParamInfo } from '../compiler/params.ts';
import { kindName } from '../compiler/stages.ts';
import { InputError } from '../errors.ts';
import { Inspector } from '../inspect/inspector.ts';
import type { Scene } from '../scene/scene.ts';
import { StagedJob } from '../tracer/staged-job.ts';
import { type FilmSettings, Tracer } from '../tracer/tracer.ts';
import { benchmark, Stopwatch, type Timings } from './benchmark.ts';
import { compareImages, type Picture } from './image-difference.ts';
import { type Comparison, TIMING_NOTE, type VariantReport } from './report.ts';
import { compareTimes, median, medianInterval } from './statistics.ts';
import { reasonsFor, verdictSentence } from './verdict-words.ts';

export interface Contender {
  name: string;
  scene: Scene;
}

export interface CompareOptions {
  schedule: Schedule;
  film: Required<FilmSettings>;
  /** Of the pictures that are compared. */
  samples: number;
  /** For the timing, its warm-up included. A slow adapter may need longer for the fewest rounds. */
  seconds: number;
  /** Lets a slow adapter time a smaller film. The report gives the size. */
  mayShrink: boolean;
  /** Whether to make the instrumented run for exact counts. */
  counts: boolean;
  signal?: AbortSignal;
  onProgress?(step: string, fraction?: number): void;
  /** Gets the parameters of all the pipelines, before the long work. */
  onCompiled?(params: ParamInfo[]): void;
}

/** Compares the pictures and the speed of two or more scenes. It keeps its tracers, so a sweep builds trees once. */
export class Profiler {
  private readonly tracers: Tracer[] = [];
  private schedule?: Schedule;

  /** Nothing else should use the GPU during a comparison. */
  constructor(
    private readonly device: GPUDevice,
    private readonly adapter: string,
  ) {}

  /** Rejects, and times nothing, if a scene does not compile or any of its samples faults. */
  async compare(contenders: readonly Contender[], options: CompareOptions): Promise<Comparison> {
    if (contenders.length < 2) throw new InputError('A comparison needs two variants or more.');
    const { schedule, film, samples, seconds, signal, onProgress } = options;
    const tracers = await this.load(contenders, options);
    options.onCompiled?.(tracers.flatMap(({ params }) => params));
    const pictures: Picture[] = [];
    for (const [i, tracer] of tracers.entries()) {
      pictures.push(
        await renderPicture(tracer, options, (fraction) =>
          onProgress?.('Comparing pictures', (i + fraction) / tracers.length),
        ),
      );
    }
    onProgress?.('Timing', 0);
    const timings = await benchmark(tracers, {
      ...options,
      onProgress: (fraction) => onProgress?.('Timing', fraction),
    });
    const times = tracers.map((_, i) => timings.trials.filter(({ contender }) => contender === i).map(({ ms }) => ms));

    const variants: VariantReport[] = [];
    for (const [i, { name, scene }] of contenders.entries()) {
      const ratio = compareTimes(times[0], times[i]);
      const sentence = verdictSentence(contenders[0].name, name, ratio, schedule);
      const medianMs = median(times[i]);
      onProgress?.(options.counts ? 'Counting' : 'Auditing', i / tracers.length);
      const { prepared } = tracers[i].loaded as NonNullable<Tracer['loaded']>;
      variants.push({
        name,
        medianMs,
        intervalMs: medianInterval(times[i]),
        rank: 1 + times.filter((other, j) => median(other) < medianMs || (median(other) === medianMs && j < i)).length,
        againstFirst: i > 0 ? { ...ratio, sentence, difference: compareImages(pictures[0], pictures[i]) } : undefined,
        stages: await timeStages(tracers[i], timings, film.seed, medianMs, signal),
        counts: options.counts ? (await new Inspector(tracers[i]).heatMaps(1, { signal })).counts : undefined,
        audit: auditPayloads(scene.pipeline, scene.table, prepared.geometry.uses, prepared.compilation.specialisation),
        params: Object.fromEntries(
          tracers[i].params.map((each) => [each.name, scene.params[each.name] ?? each.default]),
        ),
        sources: Object.fromEntries(
          await Promise.all(prepared.facts.files.map(async ({ path, text }) => [path, await sha256(text)])),
        ),
      });
    }
    const { difference, ...verdict } = variants[1].againstFirst as NonNullable<VariantReport['againstFirst']>;
    return {
      ...verdict,
      ...difference,
      reasons: reasonsFor(variants[0], variants[1], schedule),
      variants,
      timings,
      settings: { schedule, ...film, samples, seconds },
      adapter: this.adapter,
      note: TIMING_NOTE,
    };
  }

  destroy(): void {
    for (const tracer of this.tracers.splice(0)) tracer.destroy();
  }

  private async load(
    contenders: readonly Contender[],
    { schedule, film, signal, onProgress }: CompareOptions,
  ): Promise<Tracer[]> {
    if (schedule !== this.schedule) this.destroy();
    this.schedule = schedule;
    for (const [i, { name, scene }] of contenders.entries()) {
      signal?.throwIfAborted();
      onProgress?.(`Compiling ${name}`, i / contenders.length);
      // Trees that were updated, and not built afresh, could trace at another speed.
      if (this.tracers[i]?.loaded?.prepared.scene.instances !== scene.instances) {
        this.tracers[i]?.destroy();
        this.tracers[i] = new Tracer(this.device, { schedule });
      }
      this.tracers[i].setFilm(film);
      await this.tracers[i].setScene(scene);
    }
    return this.tracers.slice(0, contenders.length);
  }
}

async function renderPicture(
  tracer: Tracer,
  { samples, signal }: CompareOptions,
  onProgress: (fraction: number) => void,
): Promise<Picture> {
  while (tracer.samples < samples) {
    signal?.throwIfAborted();
    onProgress(tracer.samples / samples);
    await tracer.advance(samples);
    if (tracer.faults.length > 0) throw new ShaderError(tracer.faults);
  }
  return { linear: await tracer.readFilm(), display: await tracer.readDisplay() };
}

/** A timestamp round every kernel slows the whole, so this is a run of its own, scaled to the true total. */
async function timeStages(
  tracer: Tracer,
  timings: Timings,
  seed: number,
  totalMs: number,
  signal?: AbortSignal,
): Promise<VariantReport['stages']> {
  const job = tracer.loaded?.job;
  if (!(job instanceof StagedJob) || timings.timer !== 'gpu') return undefined;
  const stopwatch = new Stopwatch(tracer, { ...timings, seed }, signal);
  const kernelMs = job.compiled.kernels.map(() => 0);
  job.kernelMs = kernelMs;
  try {
    for (let run = 0; run < 3; run++) await stopwatch.run(timings.samplesPerTrial);
  } finally {
    job.kernelMs = undefined;
    stopwatch.film.buffer.destroy();
  }
  const scale = totalMs / kernelMs.reduce((sum, ms) => sum + ms, 0);
  return job.compiled.kernels.map(({ stage }, i) => ({
    shader: stage?.name,
    kind: stage ? kindName(stage.kind) : 'traversal',
    ms: scale * kernelMs[i],
  }));
}

async function sha256(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
