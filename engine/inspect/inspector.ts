import { type CompiledPipeline, compileCrossings, compilePipeline } from '../compiler/compile.ts';
import { ShaderError } from '../compiler/diagnostic.ts';
import { readFaults } from '../compiler/faults.ts';
import { InputError } from '../errors.ts';
import type { Camera, LinearImage, Vec3 } from '../scene/scene.ts';
import { checked, createStorage, readBuffer, write } from '../tracer/buffers.ts';
import type { Compilation } from '../tracer/compilation.ts';
import { Film, PIXEL_BYTES } from '../tracer/film.ts';
import { FusedJob } from '../tracer/fused-job.ts';
import type { Job } from '../tracer/job.ts';
import { dispatch } from '../tracer/kernels.ts';
import { Pacer } from '../tracer/pacer.ts';
import { packData, packParams } from '../tracer/pipeline-inputs.ts';
import type { PreparedScene } from '../tracer/prepare-scene.ts';
import { NO_TABLE, queryPipeline } from '../tracer/query-pipeline.ts';
import { DEFAULT_BUDGET_MS, type FilmSettings, type Tracer } from '../tracer/tracer.ts';
import { type Capture, type CapturedEvent, isRayEvent, type Ray, type SamplePlace } from './capture.ts';
import { readCounts } from './counts.ts';
import { type Crossing, explain, type Finding } from './explain.ts';
import { formatValue } from './format.ts';
import { findHints } from './hints.ts';
import { compilePathPattern, type PathPattern } from './light-paths.ts';
import { type PixelStory, tellPixel } from './pixel-story.ts';
import { type Log, ProbeJob, type ProbeKernel, type ProbeOptions, type Search } from './probe-memory.ts';
import { readLog } from './read-log.ts';
import {
  agree,
  channelOf,
  compareOrders,
  type HeatMaps,
  type OrderCheck,
  type SearchResult,
  searchResult,
} from './survey.ts';
import { type TreeBoxes, treeBoxes } from './tree-boxes.ts';

type Pixel = Pick<SamplePlace, 'x' | 'y'>;

const MAX_CROSSINGS = 1023;
const FIRST_TRIANGLE_KIND = 254;
const OVERVIEW = queryPipeline('overview');

/** The `Params` of `shaders/pipelines/overview.wgsl`. */
export interface Cutaway {
  cutNormal: Vec3;
  cutOffset: number;
  cutHeight: number;
}

export interface RunOptions {
  /** The picture that pixels are counted in. The tracer's own, if left out, and so with its camera. */
  film?: FilmSettings & { camera?: Camera };
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

/**
 * Looks inside the samples of a tracer's scene, by running the user's own stages on the GPU in an instrumented kernel.
 * It leaves the tracer's picture as it is. Its methods must not overlap in time with each other or with the tracer's.
 */
export class Inspector {
  private pattern?: PathPattern;
  private readonly probes = new WeakMap<Compilation, ProbeKernel>();
  private readonly overviews = new WeakMap<Compilation, ProbeKernel>();

  constructor(private readonly tracer: Tracer) {}

  /** Compiles what the first capture would have to. */
  async warmUp(): Promise<void> {
    await this.probeKernel(this.prepared);
  }

  /** With a search, `match` is the first event that meets it. */
  async capture(place: SamplePlace, { search, ...options }: RunOptions & { search?: Search } = {}): Promise<Capture> {
    const { scene } = this.prepared;
    const size = this.filmOf(options);
    const { x, y, sample } = place;
    if (![x, y, sample].every((each) => Number.isInteger(each) && each >= 0) || x >= size.width || y >= size.height) {
      throw new InputError(`The pixel ${x},${y} is outside the ${size.width}x${size.height} picture.`);
    }
    const probe = await this.probeKernel(this.prepared);
    const log = await this.logSample(probe, place, size, { search });
    const { isCut, result } = log;
    const radiance: Vec3 = [result[0], result[1], result[2]];
    const [rendered] = await this.sumSamples(place, [[sample, sample + 1]], size);
    const { events, match: logged } = readLog(log, { compiled: probe.compiled, scene, place, size });
    // A fault has no entry of its own in the log.
    const match =
      search?.kind === 'fault' && log.matchPosition ? events.findIndex(({ kind }) => kind === 'fault') : logged;
    const hints = findHints(events, probe.compiled);

    const anyHit = events.findIndex(({ kind }) => kind === 'candidate');
    const other = anyHit < 0 ? result : (await this.logSample(probe, place, size, { reverse: true })).result;
    if (!radiance.every((value, i) => agree(value, other[i]))) {
      const text = `This sample depends on the order of any-hit calls, which is not defined: it is ${formatValue(radiance)} in the usual order of candidates, and ${formatValue([...other.subarray(0, 3)])} in the opposite order.`;
      hints.push({ kind: 'order', event: anyHit, text });
    }
    const agrees = radiance.every((value, i) => agree(value, rendered[i]));
    return { x, y, sample, radiance, rendered, agrees, events, isCut, match, hints };
  }

  /** Why an instance's stages ran, or did not, for the ray of one event of a capture of the present scene. */
  async explain(events: readonly CapturedEvent[], rayEvent: number, instance: number): Promise<Finding[]> {
    const { scene } = this.prepared;
    const event = events[rayEvent];
    if (!event || !isRayEvent(event) || !scene.instances[instance]) throw new InputError('Pick a ray and an object.');
    const { origin, direction } = event.ray;
    const isValid = [...origin, ...direction].every(Number.isFinite) && direction.some(Boolean);
    return explain(events, rayEvent, instance, isValid ? await this.crossings(event.ray, instance) : [], scene);
  }

  /** Why a pixel looks as it does after that many samples, in words that need no knowledge of shaders. */
  explainPixel(pixel: Pixel, samples: number, options: RunOptions = {}): Promise<PixelStory> {
    return tellPixel(this.prepared.scene, samples, {
      sums: (ranges) => this.sumSamples(pixel, ranges, this.filmOf(options)),
      capture: (sample) => this.capture({ ...pixel, sample }, options),
    });
  }

  async heatMaps(samples: number, options: RunOptions = {}): Promise<HeatMaps> {
    const { prepared } = this;
    return this.survey({ surfaces: prepared.geometry.layout.surfaceCount }, options, async (film, job, sampleTo) => {
      await sampleTo(samples, samples);
      const [sums, extremes] = [await film.readSums(film.layers - 2), await film.readSums(film.layers - 1)];
      const [boxes, triangles, anyHits, rays] = [0, 1, 2, 3].map((channel) => channelOf(film, sums, channel));
      const counts = readCounts(await job.readCounters(), job.compiled, prepared);
      return { samples, maps: { boxes, triangles, anyHits, rays, depth: channelOf(film, extremes, 0) }, counts };
    });
  }

  /** Tries up to `samples` samples of each pixel. Capture what it finds with the same search to get the event. */
  search(search: Search, samples: number, options: RunOptions = {}): Promise<SearchResult> {
    const isBrightest = search.kind === 'brightest';
    return this.survey({ search }, options, async (film, _, sampleTo) => {
      for (let tried = isBrightest ? samples : 1; ; tried = Math.min(4 * tried, samples)) {
        await sampleTo(tried, samples);
        const result = searchResult(film, await film.readSums(film.layers - 1), tried, isBrightest);
        if (result.found || tried >= samples) return result;
      }
    });
  }

  /** Renders with candidates met in the usual order, and again in the opposite one. Both are legal, so both must give one picture. */
  async checkOrder(samples: number, options: RunOptions = {}): Promise<OrderCheck> {
    const render = (reverse: boolean): Promise<LinearImage> => {
      const onProgress = (fraction: number): void => options.onProgress?.((Number(reverse) + fraction) / 2);
      return this.survey({ reverse }, { ...options, onProgress }, async (film, _, sampleTo) => {
        await sampleTo(samples, samples);
        return film.read(0);
      });
    };
    return compareOrders(await render(false), await render(true), samples);
  }

  /**
   * Makes the tracer show only the light of paths that match a pattern such as `LD*E`, or all light again. Resolves to
   * whether any stage marks its light, without which the filter hides nothing.
   */
  async setLightPaths(text: string | undefined): Promise<boolean> {
    const { tracer } = this;
    const pattern = text === undefined ? undefined : compilePathPattern(text);
    let last: ProbeJob | undefined;
    const filterJob = async (prepared: PreparedScene): Promise<Job> => {
      const probe = await this.probeKernel(prepared);
      if (last?.compiled !== probe.compiled || last !== tracer.loaded?.job)
        last = new ProbeJob(tracer.device, probe, { pattern });
      return last as ProbeJob;
    };
    this.pattern = pattern;
    tracer.substitute = pattern && filterJob;
    await tracer.setScene(this.prepared.scene);
    return tracer.loaded?.job.compiled.places.some(({ call }) => call === 'markLight') ?? false;
  }

  /** The scene, plainly shaded, from another camera. Alpha is the distance along each pixel's ray, or 0 for nothing. */
  async overview(camera: Camera, { width, height }: FilmSettings, cutaway?: Cutaway): Promise<LinearImage> {
    const { device } = this.tracer;
    const { compilation } = this.prepared;
    const { compiled, kernel, pacer } = await this.kernelOf(this.overviews, compilation, () =>
      compilePipeline(OVERVIEW, NO_TABLE, [], compilation.specialisation),
    );
    const [film, job] = [new Film(device, width, height, 1), new FusedJob(device, compiled, kernel, pacer)];
    const paramWords = packParams(compiled, { ...cutaway }, packData(compiled, {}, NO_TABLE, []));
    return this.using([film.buffer, job], { width, height, camera, paramWords }, async () => {
      const settings = { seed: 0, sampleBudget: OVERVIEW.sampleBudget };
      while (film.samples === 0) await job.advance(this.tracer.buffers, film, settings, 1, DEFAULT_BUDGET_MS);
      return film.read(0);
    });
  }

  async treeBoxes(level: number, ray?: Ray): Promise<TreeBoxes> {
    const { geometry, scene } = this.prepared;
    return treeBoxes(geometry.layout, scene.instances, level, ray, await this.tracer.buffers.geometry.readNodes());
  }

  private get prepared(): PreparedScene {
    if (!this.tracer.loaded) throw new InputError('There is no scene to inspect.');
    return this.tracer.loaded.prepared;
  }

  private filmOf({ film }: RunOptions): Required<FilmSettings> {
    return { ...this.tracer.filmSettings, ...film };
  }

  private async kernelOf(
    known: typeof this.probes,
    key: Compilation,
    compile: () => CompiledPipeline,
  ): Promise<ProbeKernel> {
    const found = known.get(key);
    if (found) return found;
    const compiled = compile();
    const made = { compiled, kernel: await this.tracer.kernels.get(compiled), pacer: new Pacer() };
    known.set(key, made);
    return made;
  }

  private probeKernel({ compilation }: PreparedScene): Promise<ProbeKernel> {
    return this.kernelOf(this.probes, compilation, compilation.probe);
  }

  /** Runs `work` with the view set for another film, and then frees `owned` and gives the tracer its view back. */
  private async using<T>(
    owned: { destroy(): void }[],
    view: FilmSettings & { camera?: Camera; paramWords?: Uint32Array },
    work: () => Promise<T>,
  ): Promise<T> {
    const { scene, paramWords } = this.prepared;
    this.tracer.buffers.setView(
      { ...scene, camera: view.camera ?? scene.camera },
      view.width / view.height,
      view.paramWords ?? paramWords,
    );
    try {
      return await work();
    } finally {
      for (const each of owned) each.destroy();
      this.tracer.restoreView();
    }
  }

  private runSample(
    job: Job,
    film: GPUBuffer,
    { x, y, sample }: SamplePlace,
    size: Required<FilmSettings>,
  ): Promise<unknown> {
    const { sampleBudget } = this.prepared.scene.pipeline;
    return job.run(this.tracer.buffers, film, { ...size, sampleBudget, ...Film.single(size.width, x, y, sample) });
  }

  private logSample(
    probe: ProbeKernel,
    place: SamplePlace,
    size: Required<FilmSettings>,
    options: ProbeOptions,
  ): Promise<Log> {
    const { device } = this.tracer;
    const job = new ProbeJob(device, probe, { ...options, capture: true, pattern: this.pattern });
    const noFilm = createStorage(device, 'film', 0);
    return this.using([job, noFilm], size, async () => {
      await this.runSample(job, noFilm, place, size);
      return job.readLog();
    });
  }

  /** The sum of one pixel's samples over each range, with the kernel that the picture comes from. */
  private async sumSamples(
    { x, y }: Pixel,
    ranges: readonly (readonly [first: number, end: number])[],
    size: Required<FilmSettings>,
  ): Promise<Vec3[]> {
    const { device, kernels, buffers } = this.tracer;
    const [{ pattern }, { compilation, scene }] = [this, this.prepared];
    const own = compilation.fused();
    const job = pattern
      ? new ProbeJob(device, await this.probeKernel(this.prepared), { pattern })
      : new FusedJob(device, own, await kernels.get(own));
    const film = createStorage(device, 'film', PIXEL_BYTES * (1 + own.layers.length));
    const pixel = { width: 1, height: 1, window: [x, y, size.width, size.height], firstPixel: 0, pixelCount: 1 };
    const settings = { seed: size.seed, sampleBudget: scene.pipeline.sampleBudget };
    return this.using([job, film], size, async () => {
      const sums: Vec3[] = [];
      for (const [firstSample, endSample] of ranges) {
        write(device, film, new Float32Array(4));
        await job.run(buffers, film, { ...pixel, ...settings, firstSample, endSample });
        const [r, g, b] = new Float32Array(await readBuffer(device, film, 0, PIXEL_BYTES));
        sums.push([r, g, b]);
      }
      return sums;
    });
  }

  /** `sampleTo` runs until every pixel has that many samples, out of a total for the progress. */
  private async survey<T>(
    probeOptions: ProbeOptions,
    options: RunOptions,
    work: (film: Film, job: ProbeJob, sampleTo: (samples: number, total: number) => Promise<void>) => Promise<T>,
  ): Promise<T> {
    const { device, buffers } = this.tracer;
    const { pipeline, table } = this.prepared.scene;
    const size = this.filmOf(options);
    const probe = await this.probeKernel(this.prepared);
    const job = new ProbeJob(device, probe, { ...probeOptions, survey: true, pattern: this.pattern });
    const film = new Film(device, size.width, size.height, 3 + probe.compiled.layers.length);
    const settings = { seed: size.seed, sampleBudget: pipeline.sampleBudget };
    const sampleTo = async (samples: number, total: number): Promise<void> => {
      while (film.samples < samples) {
        options.signal?.throwIfAborted();
        const { faultWords } = await job.advance(buffers, film, settings, samples, DEFAULT_BUDGET_MS);
        const endless = readFaults(faultWords, job.compiled, pipeline, table).find(({ kind }) => kind === 'budget');
        if (endless) throw new ShaderError([endless]);
        options.onProgress?.(film.progress / total);
      }
    };
    return this.using([job, film.buffer], size, () => work(film, job, sampleTo));
  }

  private async crossings({ origin, direction }: Ray, instance: number): Promise<Crossing[]> {
    const { device, kernels, buffers } = this.tracer;
    const kernel = await kernels.get(compileCrossings(this.prepared.compilation.specialisation));
    const [userData, film, work, diagnostics] = [0, 4 + 16 * MAX_CROSSINGS, 0, 0].map((bytes) =>
      createStorage(device, 'crossings', bytes),
    );
    write(device, userData, Float32Array.of(...origin, 0, ...direction, 0));
    write(device, userData, Uint32Array.of(instance), 32);
    const bytes = await checked(device, () => {
      const encoder = device.createCommandEncoder();
      dispatch(encoder.beginComputePass(), kernel, buffers.bind(kernel, { userData, film, work, diagnostics }), 1);
      return readBuffer(device, film, 0, film.size, encoder);
    });
    for (const each of [userData, film, work, diagnostics]) each.destroy();
    const [words, floats] = [new Uint32Array(bytes), new Float32Array(bytes)];
    return Array.from({ length: words[0] }, (_, i) => {
      const [, geometry, primitive, hitKind] = words.subarray(1 + 4 * i);
      return { t: hitKind >= FIRST_TRIANGLE_KIND ? floats[1 + 4 * i] : undefined, geometry, primitive, hitKind };
    });
  }
}
