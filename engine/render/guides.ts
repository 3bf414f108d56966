import { type CompiledPipeline, compilePipeline } from '../compiler/compile.ts';
import { InputError } from '../errors.ts';
import type { Camera } from '../scene/scene.ts';
import { Film, type FilmPart, sizeOfPart } from '../tracer/film.ts';
import { FusedJob } from '../tracer/fused-job.ts';
import { Pacer } from '../tracer/pacer.ts';
import { packData, packParams } from '../tracer/pipeline-inputs.ts';
import type { PreparedScene } from '../tracer/prepare-scene.ts';
import { NO_TABLE, queryPipeline } from '../tracer/query-pipeline.ts';
import { DEFAULT_BUDGET_MS, type FilmSettings, type Tracer } from '../tracer/tracer.ts';

const PIPELINE = queryPipeline('guides');
const MAX_MIRRORS = 8;

/**
 * The layers of a guides' film. `place` has the depth along the line of sight, the instance's index plus 1, its
 * geometry's index, and the distance along the ray. Where there is nothing, all are zero.
 */
export const GUIDE_LAYERS = { albedo: 0, normal: 1, place: 2 } as const;

export interface GuideView extends FilmSettings, FilmPart {
  /** Left out: the scene's. */
  camera?: Camera;
  /** Smooths albedo and normal over this many samples. Left out: one ray through each centre, as `place` needs. */
  samples?: number;
  /** Gives the albedo and normal of what mirrors and clear glass show. */
  throughMirrors?: boolean;
  signal?: AbortSignal;
}

interface GuideKernel {
  compiled: CompiledPipeline;
  kernel: GPUComputePipeline;
  pacer: Pacer;
  /** For `refill`. */
  job?: FusedJob;
}

/** Traces what each pixel sees, on a tracer's scene and whatever its pipeline. It leaves the tracer's film alone. */
export class Guides {
  private last?: { specialisation: string; kernel: Promise<GuideKernel> };

  constructor(readonly tracer: Tracer) {}

  /** Compiles what the first `trace` would have to. It may overlap in time with the tracer's work. */
  async warmUp(): Promise<void> {
    await this.kernelFor(this.prepared);
  }

  /** Must not overlap in time with the tracer's work. The caller destroys the film's buffer. */
  async trace(view: GuideView): Promise<Film> {
    const { tracer, prepared } = this;
    const { camera = prepared.scene.camera, samples = 1, seed = 0, signal } = view;
    const { compiled, kernel, pacer } = await this.kernelFor(prepared);
    const params = { centre: view.samples === undefined, mirrors: view.throughMirrors ? MAX_MIRRORS : 0 };
    const paramWords = packParams(compiled, params, packData(compiled, {}, NO_TABLE, []));
    const { width, height } = sizeOfPart(view, view);
    const film = new Film(tracer.device, width, height, 1 + compiled.layers.length);
    film.place(view, view);
    const job = new FusedJob(tracer.device, compiled, kernel, pacer);
    try {
      tracer.buffers.setView({ ...prepared.scene, camera }, view.width / view.height, paramWords);
      const settings = { seed, sampleBudget: PIPELINE.sampleBudget };
      while (film.samples < samples) {
        signal?.throwIfAborted();
        await job.advance(tracer.buffers, film, settings, samples, DEFAULT_BUDGET_MS);
      }
      return film;
    } catch (error) {
      film.buffer.destroy();
      throw error;
    } finally {
      job.destroy();
      tracer.restoreView();
    }
  }

  /**
   * Traces a whole picture from `trace` anew, for the scene as it now is. It goes in one batch and is not waited for, so
   * it is only for a film that was quick to trace. What is submitted later sees the result.
   */
  async refill(film: Film): Promise<void> {
    const { tracer, prepared } = this;
    const guide = await this.kernelFor(prepared);
    const { compiled, kernel } = guide;
    guide.job ??= new FusedJob(tracer.device, compiled, kernel);
    const { width, height, window } = film;
    const paramWords = packParams(compiled, { centre: true, mirrors: 0 }, packData(compiled, {}, NO_TABLE, []));
    tracer.buffers.setView(prepared.scene, width / height, paramWords);
    film.clear();
    const batch = { width, height, window, seed: 0, sampleBudget: PIPELINE.sampleBudget };
    // What fails here fails for the tracer's next batch too, which reports it.
    guide.job.run(tracer.buffers, film.buffer, { ...batch, ...film.take(2 ** 32, 1) }).catch(() => {});
    tracer.restoreView();
  }

  private get prepared(): PreparedScene {
    if (!this.tracer.loaded) throw new InputError('There is no scene.');
    return this.tracer.loaded.prepared;
  }

  private kernelFor({ compilation }: PreparedScene): Promise<GuideKernel> {
    const specialisation = JSON.stringify(compilation.specialisation);
    if (this.last?.specialisation !== specialisation) {
      void this.last?.kernel.then(
        ({ job }) => job?.destroy(),
        () => {},
      );
      const compiled = compilePipeline(PIPELINE, NO_TABLE, [], compilation.specialisation);
      const kernel = this.tracer.kernels.get(compiled).then((kernel) => ({ compiled, kernel, pacer: new Pacer() }));
      this.last = { specialisation, kernel };
    }
    return this.last.kernel;
  }
}
