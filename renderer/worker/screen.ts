import { GUIDE_LAYERS, type Guides } from '../../engine/render/guides.ts';
import { sameItems } from '../../engine/scene/evaluation/memo.ts';
import type { Bitmap, Scene } from '../../engine/scene/scene.ts';
import type { Film } from '../../engine/tracer/film.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import { targetDistance } from '../viewport/camera-moves.ts';
import { DenoisedView } from './denoised-view.ts';
import type { FrameLoop, Size } from './frame-loop.ts';
import { OverlayPainter } from './overlay-painter.ts';
import { readPixel } from './pixel-reader.ts';
import type { Report } from './report.ts';

export type Layer = 'picture' | 'albedo' | 'normal' | 'depth';

/** What the Scene workspace shows over the picture, or in its place. */
export interface Overlays extends Size {
  layer: Layer;
  hasGrid: boolean;
  selection: readonly string[];
  /** The size is in the page's pixels, and this is the screen's to each of those. */
  density: number;
}

/** Shows what `draw` puts on a texture of this size. */
export type Present = (size: Size, draw: (target: GPUTexture) => void) => void;

export interface ScreenOptions {
  tracer: Tracer;
  guides: Guides;
  loop: FrameLoop;
  isSoftware: boolean;
  present: Present;
  marksOf(selection: readonly string[]): Uint32Array | undefined;
  report(update: Partial<Report>): void;
  fail(error: Error): void;
}

interface Traced {
  film: Film;
  scene: Scene;
  isQuick: boolean;
}

/** Guides that took less are traced again without pacing or waiting, which saves each preview a trip to the GPU and back. */
const QUICK_GUIDES_MS = 60;
const LAYER_INDICES = { albedo: GUIDE_LAYERS.albedo, normal: GUIDE_LAYERS.normal, depth: GUIDE_LAYERS.place };

export function presenterOf(canvas: OffscreenCanvas, device: GPUDevice, alphaMode: GPUCanvasAlphaMode): Present {
  const context = canvas.getContext('webgpu') as unknown as GPUCanvasContext;
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat(), alphaMode });
  return ({ width, height }, draw) => {
    // Resizing clears a canvas, so it is resized only with a frame to draw. The page stretches it over the viewport.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    draw(context.getCurrentTexture());
  };
}

/** Draws the tracer's picture on one canvas, and overlays on another, so that they can reach no export. */
export class Screen {
  readonly denoised: DenoisedView;
  readonly #options: ScreenOptions;
  readonly #painter: OverlayPainter;
  #overlays?: Overlays;
  #presentOverlay?: Present;
  /** All that the overlay was last drawn from. */
  #painted: readonly unknown[] = [];
  #guides?: Traced;
  #warming?: { specialisation: string; isReady: boolean };

  constructor(options: ScreenOptions) {
    this.#options = options;
    this.denoised = new DenoisedView({ ...options, onFilm: () => this.redraw() });
    this.#painter = new OverlayPainter(options.tracer.device);
  }

  attach(overlay: OffscreenCanvas | Present | undefined): void {
    const isCanvas = typeof overlay === 'object';
    this.#presentOverlay = isCanvas ? presenterOf(overlay, this.#options.tracer.device, 'premultiplied') : overlay;
    this.#painted = [];
    this.redraw();
  }

  setOverlays(overlays: Overlays | undefined): void {
    this.#overlays = overlays;
    // The tracer may be compiling for seconds, and the guides of the picture in view are at hand.
    this.#paint();
    this.redraw();
  }

  /** Starts compiling what picking and overlays need, and says whether that is done. The picture never waits for it. */
  warmUp(): boolean {
    const { tracer, guides, fail } = this.#options;
    if (!tracer.loaded) return false;
    const specialisation = JSON.stringify(tracer.loaded.prepared.compilation.specialisation);
    if (this.#warming?.specialisation !== specialisation) {
      const warming = { specialisation, isReady: false };
      this.#warming = warming;
      guides.warmUp().then(() => {
        warming.isReady = true;
        this.redraw();
      }, fail);
    }
    return this.#warming.isReady;
  }

  /** Draws the present picture again, if there is one. */
  redraw(): void {
    const { loop, fail } = this.#options;
    loop.exclusive(async () => loop.hasPicture && this.draw()).catch(fail);
  }

  /** For the loop, when the film holds a whole picture. */
  async draw(): Promise<void> {
    const { tracer, loop, isSoftware, present, marksOf } = this.#options;
    const { layer = 'picture', hasGrid = false, selection = [] } = this.#overlays ?? {};
    const hasOverlay = hasGrid || marksOf(selection) !== undefined;
    const guides = await this.#keepGuides(hasOverlay || layer !== 'picture');
    present(tracer.film, (target) => {
      if (!guides || layer === 'picture')
        return tracer.display.draw(this.denoised.film ?? tracer.film, target, tracer.displayOptions);
      const depthScale = targetDistance(guides.scene.camera);
      tracer.display.draw(guides.film, target, { layer: LAYER_INDICES[layer], content: layer, depthScale });
    });
    this.#paint();
    // So that the first click need not wait. In software the compile would take seconds from the picture.
    if (this.#overlays && !isSoftware && loop.isSharp) this.warmUp();
  }

  /** The picture alone, denoised if it is shown so. Undefined until it is at full size. */
  async read(): Promise<Bitmap | undefined> {
    const { tracer, loop } = this.#options;
    if (!(await loop.exclusive(async () => loop.isSharp))) return undefined;
    await this.denoised.catchUp();
    return loop.exclusive(async () =>
      loop.isSharp ? tracer.display.read(this.denoised.film ?? tracer.film, tracer.displayOptions) : undefined,
    );
  }

  /** What the layer in view holds at a place from 0 to 1 in the picture. Undefined where a guide met nothing. */
  valueAt(u: number, v: number): Promise<{ layer: Layer; values: number[] } | undefined> {
    const { tracer, loop } = this.#options;
    return loop.exclusive(async () => {
      if (!loop.hasPicture) return undefined;
      const [layer = 'picture', film] = [this.#overlays?.layer, this.#guides?.film];
      if (layer === 'picture') return { layer, values: await readPixel(tracer.device, tracer.film, 0, u, v) };
      const values = film && (await readPixel(tracer.device, film, LAYER_INDICES[layer], u, v));
      return values?.some(Boolean) ? { layer, values } : undefined;
    });
  }

  /** Those of the tracer's scene and film, if they are wanted and their kernel is ready. */
  async #keepGuides(areWanted: boolean): Promise<Traced | undefined> {
    const { tracer, guides } = this.#options;
    const [old, scene, { width, height }] = [this.#guides, tracer.loaded?.prepared.scene, tracer.film];
    const fits = areWanted && old?.film.width === width && old.film.height === height;
    if (fits && old.scene === scene) return old;
    const isReady = areWanted && scene && this.warmUp();
    if (isReady && fits && old.isQuick) {
      await guides.refill(old.film);
      this.#guides = { ...old, scene };
      return this.#guides;
    }
    old?.film.buffer.destroy();
    this.#guides = undefined;
    if (!isReady) return undefined;
    const started = performance.now();
    const film = await guides.trace({ width, height });
    this.#guides = { film, scene, isQuick: performance.now() - started < QUICK_GUIDES_MS };
    return this.#guides;
  }

  #paint(): void {
    const { loop, isSoftware, marksOf } = this.#options;
    const [overlays, present] = [this.#overlays, this.#presentOverlay];
    const marks = overlays && marksOf(overlays.selection);
    const guides = overlays?.hasGrid || marks ? this.#guides : undefined;
    const inputs = guides ? [guides, marks, overlays] : [];
    if (!overlays || !present || sameItems(inputs, this.#painted)) return;
    this.#painted = inputs;
    // In software a whole screen of grid takes as long as the preview under it.
    const density = isSoftware && !loop.isSharp ? overlays.density / 2 : overlays.density;
    const [width, height] = [overlays.width, overlays.height].map((side) => Math.ceil(side * density));
    const painting = guides && {
      guides: guides.film,
      camera: guides.scene.camera,
      hasGrid: overlays.hasGrid,
      marks,
      density,
    };
    present(painting ? { width, height } : { width: 1, height: 1 }, (target) => this.#painter.draw(target, painting));
  }
}
