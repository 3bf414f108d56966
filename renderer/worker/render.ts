import { transfer } from 'comlink';
import { type Diagnostic, ShaderError } from '../../engine/compiler/diagnostic.ts';
import { InputError } from '../../engine/errors.ts';
import type { Picture } from '../../engine/render/picture.ts';
import { alphaOf, type Render } from '../../engine/render/render.ts';
import { renderSequence, type SequenceProgress } from '../../engine/render/sequence.ts';
import type { RenderSettings } from '../../engine/render/settings.ts';
import { SceneEvaluator } from '../../engine/scene/evaluate.ts';
import type { Bitmap } from '../../engine/scene/scene.ts';
import type { Look } from '../../engine/tracer/display.ts';
import type { Region, Size } from '../../engine/tracer/film.ts';
import { Tracer } from '../../engine/tracer/tracer.ts';
import { buildThreads } from './build-threads.ts';
import type { Subject } from './comparison.ts';
import type { DenoisedView } from './denoised-view.ts';
import { diagnosticsOf } from './diagnostics.ts';
import type { FrameLoop } from './frame-loop.ts';
import { developLayer, encodeFile, layersOf, type PictureFormat } from './render-layers.ts';

export interface RenderRequest {
  settings: RenderSettings;
  look: Look;
  /** Otherwise the scene's own camera is used. */
  usesViewCamera: boolean;
  sequence?: { frames: number[]; frameRate: number; format: PictureFormat };
}

/** Pixels to show, and where they lie in their picture. */
export interface Print {
  size: Size;
  region: Region;
  bitmap: Bitmap;
}

/** What the page knows of a picture that the worker keeps. */
export interface Kept extends Pick<Picture, 'size' | 'samples'> {
  id: number;
  layers: string[];
  seconds?: number;
}

export interface RenderListener {
  progress(progress: SequenceProgress, preview?: Print): void;
  /** The next frame waits for it. */
  write(frame: number, bytes: Uint8Array): Promise<void>;
}

/** A sequence keeps its last whole frame, also when it is cancelled. */
export interface Outcome {
  kept?: Kept;
  errors: readonly Diagnostic[];
}

interface RendersOptions {
  tracer: Tracer;
  loop: FrameLoop;
  denoised: DenoisedView;
  subject(): Subject | undefined;
}

const PROGRESS_MS = 200;
const PREVIEW_MS = 1000;
const SHARPNESS_POLL_MS = 50;

/** They outlast a session, which ends with its device. */
const pictures = new Map<number, Picture>();
let lastId = 0;

function keep(picture: Picture, seconds?: number): Kept {
  pictures.set(++lastId, picture);
  return { id: lastId, size: picture.size, samples: picture.samples, layers: [...layersOf(picture).keys()], seconds };
}

function pictureOf(id: number): Picture {
  const picture = pictures.get(id);
  if (!picture) throw new InputError('That picture has been deleted.');
  return picture;
}

const sent = (print: Print): Print => transfer(print, [print.bitmap.pixels.buffer]);
const wholeOf = ({ width, height }: Size) => ({ size: { width, height }, region: [0, 0, width, height] as const });

/** The Render panel's part of the worker: final renders, and the pictures that are kept of them and of the viewport. */
export class Renders {
  readonly #options: RendersOptions;
  #run?: { cancel: AbortController; enough: AbortController };

  constructor(options: RendersOptions) {
    this.#options = options;
  }

  /** On a tracer of its own, so that edits meanwhile do not reach it, and its pixels are the command line's. */
  async render(
    { settings, look, usesViewCamera, sequence }: RenderRequest,
    listener: RenderListener,
  ): Promise<Outcome> {
    const { loop, tracer: viewport } = this.#options;
    this.cancel();
    this.#run = { cancel: new AbortController(), enough: new AbortController() };
    const [signal, enough] = [this.#run.cancel.signal, this.#run.enough.signal];
    await loop.caughtUp();
    const subject = await loop.exclusive(async () => this.#options.subject());
    if (!subject) return { errors: [{ message: 'There is no scene to render.' }] };
    if (subject.errors.length > 0) return { errors: subject.errors };

    const { open, view } = subject;
    const evaluator = new SceneEvaluator();
    const shot = {
      variant: view.variant,
      aspect: settings.width / settings.height,
      camera: usesViewCamera ? view.camera : undefined,
    };
    const sceneAt = (time: number) => evaluator.evaluate(open, { ...shot, time: sequence ? time : view.time }).scene;
    const tracer = new Tracer(viewport.device, { threads: buildThreads });
    tracer.look = look;
    const hooks = { signal, enough, onProgress: reporterFor(tracer, listener) };
    let last: Render | undefined;
    let errors: Outcome['errors'] = [];
    try {
      for await (const render of renderSequence(
        tracer,
        { frames: [0], frameRate: 1, ...sequence, sceneAt },
        settings,
        hooks,
      )) {
        if (!render.picture) throw new ShaderError(render.faults);
        last = render;
        if (errors.length === 0) errors = render.faults;
        if (!sequence) break;
        const bytes = await encodeFile(tracer.display, render.picture, sequence.format, look);
        await listener.write(render.frame, transfer(bytes, [bytes.buffer])).catch(({ message }: Error) => {
          throw new InputError(message);
        });
      }
    } catch (error) {
      if (!signal.aborted) errors = diagnosticsOf(error, open.path);
    } finally {
      tracer.destroy();
    }
    return { kept: last?.picture && keep(last.picture, last.renderMs / 1000), errors };
  }

  cancel(): void {
    this.#run?.cancel.abort();
  }

  /** Ends the sampling, and keeps the picture. */
  finishNow(): void {
    this.#run?.enough.abort();
  }

  /** Keeps the viewport's picture of the latest edit, once it is at full size. */
  async snapshot(): Promise<Kept> {
    const { loop, tracer } = this.#options;
    await loop.caughtUp();
    for (;;) {
      const kept = await loop.exclusive(async () => {
        if (!tracer.loaded || tracer.halted) throw new InputError('There is no whole picture to keep.');
        if (!loop.isSharp) return undefined;
        const [color, layers] = [await tracer.readFilm(), await tracer.readAovs()];
        const denoised = await this.#options.denoised.film?.read(0);
        return keep({
          ...wholeOf(color),
          samples: tracer.samples,
          color,
          denoised,
          layers,
          alpha: alphaOf(tracer.loaded.prepared.scene),
        });
      });
      if (kept) return kept;
      await new Promise((resolve) => setTimeout(resolve, SHARPNESS_POLL_MS));
    }
  }

  /** The viewport's picture as it is now, however coarse. */
  async printViewport(look: Look): Promise<Print | undefined> {
    const { loop, tracer } = this.#options;
    const print = await loop.exclusive(async () => {
      if (!loop.hasPicture) return undefined;
      const bitmap = await tracer.display.read(this.#options.denoised.film ?? tracer.film, {
        ...tracer.displayOptions,
        ...look,
      });
      return { ...wholeOf(loop.fullFilm), bitmap };
    });
    return print && sent(print);
  }

  async print(id: number, look: Look, layer?: string): Promise<Print> {
    const picture = pictureOf(id);
    const bitmap = await developLayer(this.#options.tracer.display, picture, look, layer);
    return sent({ size: picture.size, region: picture.region, bitmap });
  }

  async export(id: number, format: PictureFormat, look: Look, layer?: string): Promise<Uint8Array> {
    const bytes = await encodeFile(this.#options.tracer.display, pictureOf(id), format, look, layer);
    return transfer(bytes, [bytes.buffer]);
  }

  discard(id: number): void {
    pictures.delete(id);
  }
}

/** Tells the page of each new step, and otherwise only now and then. A preview takes a tenth of the time at most. */
function reporterFor(tracer: Tracer, listener: RenderListener): (progress: SequenceProgress) => Promise<void> {
  const due = { step: '', progress: 0, preview: 0 };
  let strip: Region | undefined;
  return async (progress) => {
    const now = performance.now();
    const isNewStep = progress.step !== due.step;
    if (!isNewStep && now < due.progress) return;
    // The last samples are shown while the steps after them run.
    const isDue = progress.strip ? now >= due.preview : due.step === 'Rendering';
    Object.assign(due, { step: progress.step, progress: now + PROGRESS_MS });
    strip = progress.strip ?? strip;
    const { width, height, samples, picture } = tracer.film;
    const fits = Math.max(width, height) <= tracer.device.limits.maxTextureDimension2D;
    if (!strip || !isDue || !fits || samples === 0) return void listener.progress(progress);
    listener.progress(progress, sent({ size: picture, region: strip, bitmap: await tracer.readDisplay() }));
    due.preview = now + Math.max(PREVIEW_MS, 10 * (performance.now() - now));
  };
}
