import { type Diagnostic, ShaderError } from '../../engine/compiler/diagnostic.ts';
import { InputError } from '../../engine/errors.ts';
import type { ReadFile } from '../../engine/files.ts';
import { encodePng } from '../../engine/formats/encode-image.ts';
import { type Evaluation, SceneEvaluator } from '../../engine/scene/evaluate.ts';
import { type OpenScene, openScene } from '../../engine/scene/open.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import { shippedShaders } from '../../shaders/index.ts';
import { fileFacts, objectFacts, objectRows, sceneFacts } from './facts.ts';
import { FrameLoop, type FrameStatus, type Size } from './frame-loop.ts';
import { copyFilm, type FilmCopy, pixelAt } from './pixel-reader.ts';
import type { ObjectFacts, ObjectRow, PixelFacts, Report, View } from './report.ts';

export interface SessionOptions {
  tracer: Tracer;
  isSoftware: boolean;
  read: ReadFile;
  report(update: Partial<Report>): void;
  present(size: Size): void;
}

interface Shown {
  serial: number;
  file: OpenScene;
  evaluator: SceneEvaluator;
  view: View;
  evaluation: Evaluation;
}

/** In software every batch and every repaint of the page takes time from tracing, so there are fewer of both. */
const SOFTWARE_BATCH_MS = 150;
const STATUS_INTERVAL_MS = { gpu: 200, software: 1000 };
/** Reading the film back stalls tracing, so while samples arrive the pixel panel lags by this much. */
const FILM_COPY_MS = 1000;

/** The open file and its picture. Whatever fails, the last good scene stays. */
export class Session {
  readonly #options: SessionOptions;
  readonly #loop: FrameLoop;
  #shown?: Shown;
  #opening?: AbortController;
  #rows: readonly ObjectRow[] = [];
  #status?: { phase: FrameStatus['phase']; at: number };
  #filmCopy?: { film: FilmCopy; at: number };
  readonly #whenSharp: (() => void)[] = [];

  constructor(options: SessionOptions) {
    this.#options = options;
    const listener = { picture: options.present, status: (status: FrameStatus) => this.#reportStatus(status) };
    this.#loop = new FrameLoop(options.tracer, listener, options.isSoftware ? SOFTWARE_BATCH_MS : undefined);
    this.#loop.run().catch((error: Error) => options.report({ fatal: `Tracing stopped: ${error.message}` }));
  }

  /** Resolves to what kept the file from opening: nothing, when it opened or was cancelled. */
  async open(path: string, view: View): Promise<readonly Diagnostic[]> {
    const { read, report } = this.#options;
    this.#opening?.abort();
    const opening = new AbortController();
    this.#opening = opening;
    const onProgress = (step: string, fraction?: number): void => {
      opening.signal.throwIfAborted();
      report({ loading: { path, step, fraction } });
    };
    try {
      onProgress('Reading');
      const file = await openScene(path, read, { onProgress });
      await this.#loop.exclusive(async () => {
        onProgress('Building trees and compiling');
        await this.#replace(file, view, opening.signal);
      });
      return [];
    } catch (error) {
      return opening.signal.aborted ? [] : diagnosticsOf(error, path);
    } finally {
      if (this.#opening === opening) report({ loading: undefined });
    }
  }

  cancel(): void {
    this.#opening?.abort();
    this.#options.report({ loading: undefined });
  }

  setView(serial: number, view: View): void {
    if (this.#shown?.serial !== serial) return;
    this.#shown.view = view;
    this.#loop.change(() => this.#update());
  }

  resize(size: Size): void {
    if (size.width === this.#loop.size.width && size.height === this.#loop.size.height) return;
    this.#loop.resize(size);
    this.#loop.change(() => this.#update());
  }

  pace(sampleLimit: number, isPaused: boolean): void {
    this.#loop.pace(sampleLimit, isPaused);
  }

  describe(key: string): ObjectFacts | undefined {
    const scene = this.#shown?.evaluation.scene;
    const instance = scene?.instances.find((candidate) => candidate.key === key);
    return scene && instance && objectFacts(scene, instance);
  }

  /** Undefined until the picture is at full size. */
  pixel(u: number, v: number): Promise<PixelFacts | undefined> {
    const { tracer } = this.#options;
    return this.#loop.exclusive(async () => {
      if (!this.#loop.isSharp) return undefined;
      const copy = this.#filmCopy;
      const isRecent = copy && this.#status?.phase === 'refining' && performance.now() - copy.at < FILM_COPY_MS;
      if (copy && (isRecent || copy.film.samples === tracer.samples)) return pixelAt(copy.film, u, v);
      this.#filmCopy = { film: await copyFilm(tracer), at: performance.now() };
      return pixelAt(this.#filmCopy.film, u, v);
    });
  }

  /** Waits for a picture at full size, so that a preview is never exported. */
  async exportPng(): Promise<Uint8Array> {
    const { tracer } = this.#options;
    for (;;) {
      const picture = await this.#loop.exclusive(async () => (this.#loop.isSharp ? tracer.readDisplay() : undefined));
      if (picture) return encodePng(picture);
      if (!this.#shown || tracer.halted) throw new InputError('There is no whole picture to export.');
      await new Promise<void>((resolve) => this.#whenSharp.push(resolve));
    }
  }

  stop(): void {
    this.#loop.stop();
  }

  #evaluate({ evaluator, file, view }: Pick<Shown, 'evaluator' | 'file' | 'view'>): Evaluation {
    const { width, height } = this.#loop.size;
    return evaluator.evaluate(file, { ...view, aspect: width / height });
  }

  async #replace(file: OpenScene, view: View, signal: AbortSignal): Promise<void> {
    const { tracer, report } = this.#options;
    const next = { serial: (this.#shown?.serial ?? 0) + 1, file, view, evaluator: new SceneEvaluator() };
    const evaluation = this.#evaluate(next);
    await tracer.setScene(evaluation.scene);
    // Building blocks this thread, so a cancel may still be waiting in its queue.
    await new Promise((resolve) => setTimeout(resolve));
    if (!signal.aborted) {
      this.#shown = { ...next, evaluation };
      this.#rows = [];
      report({ file: fileFacts(file, next.serial), objects: [], ...this.#changedFacts(this.#shown) });
    } else if (this.#shown) await tracer.setScene(this.#shown.evaluation.scene);
    if (this.#shown) this.#loop.restart();
  }

  async #update(): Promise<boolean> {
    const { tracer, report } = this.#options;
    const shown = this.#shown;
    if (!shown) return false;
    try {
      const { view, evaluation: previous } = shown;
      const evaluation = this.#evaluate(shown);
      await tracer.setScene(evaluation.scene);
      shown.evaluation = evaluation;
      report(this.#changedFacts({ ...shown, view }, previous));
      return true;
    } catch (error) {
      report({ viewErrors: diagnosticsOf(error, shown.file.path) });
      return false;
    }
  }

  /** The large parts are left out while they stay the same, as they do while the camera moves. */
  #changedFacts({ file, view, evaluation }: Shown, previous?: Evaluation): Partial<Report> {
    const { tracer } = this.#options;
    const { instances, pipeline, table } = evaluation.scene;
    const rows = instances === previous?.scene.instances ? this.#rows : objectRows(instances, this.#rows);
    const update: Partial<Report> = {
      scene: sceneFacts(evaluation),
      params: tracer.params,
      trees: tracer.trees,
      viewErrors: [],
      warnings: [...new Set([...file.warnings, ...evaluation.warnings, ...tracer.warnings])],
    };
    if (!view.camera) update.ownCamera = evaluation.scene.camera;
    if (rows !== this.#rows) update.objects = rows;
    if (table !== previous?.scene.table) update.table = table;
    if (pipeline !== previous?.scene.pipeline) {
      update.pipeline = { ...pipeline, sources: { ...Object.fromEntries(shippedShaders), ...pipeline.sources } };
    }
    this.#rows = rows;
    this.#filmCopy = undefined;
    return update;
  }

  #reportStatus(status: FrameStatus): void {
    const { tracer, isSoftware, report } = this.#options;
    const interval = STATUS_INTERVAL_MS[isSoftware ? 'software' : 'gpu'];
    if (status.phase !== 'preview') for (const resolve of this.#whenSharp.splice(0)) resolve();
    const isBusy = status.phase === 'preview' || status.phase === 'refining';
    const at = performance.now();
    if (isBusy && status.phase === this.#status?.phase && at - this.#status.at < interval) return;
    this.#status = { phase: status.phase, at };
    report({ status, faults: tracer.faults });
  }
}

function diagnosticsOf(error: unknown, path: string): readonly Diagnostic[] {
  if (error instanceof ShaderError) return error.diagnostics;
  if (error instanceof InputError) return [{ message: error.message }];
  console.error(error);
  return [{ message: `${path}: Rayscope failed unexpectedly: ${(error as Error).message}` }];
}
