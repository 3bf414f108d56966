import type { Diagnostic } from '../../../engine/compiler/diagnostic.ts';
import { Inspector } from '../../../engine/inspect/inspector.ts';
import { SceneEvaluator } from '../../../engine/scene/evaluate.ts';
import type { Bitmap, Scene } from '../../../engine/scene/scene.ts';
import { Tracer } from '../../../engine/tracer/tracer.ts';
import { buildThreads } from '../build-threads.ts';
import type { Size } from '../frame-loop.ts';
import type { ImageSource } from './messages.ts';
import { readPicture, type SidePicture } from './picture-file.ts';

/** One side of a comparison: a tracer or an image file, and the canvas that shows it. */
export class Side {
  readonly evaluator = new SceneEvaluator();
  /** Why it shows nothing. */
  errors: readonly Diagnostic[] = [];
  /** Set while it shows a scene. */
  live?: { tracer: Tracer; inspector: Inspector };
  /** Set while it shows a file. */
  image?: SidePicture;
  readonly #device: GPUDevice;
  readonly #context: GPUCanvasContext;
  /** It outlasts a typing error, so that mending one builds no trees. */
  #renderer?: Side['live'];
  #file?: { id: string; picture: Promise<SidePicture> };
  #drawn?: Bitmap;

  constructor(device: GPUDevice, canvas: OffscreenCanvas) {
    this.#device = device;
    this.#context = canvas.getContext('webgpu') as GPUCanvasContext;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_DST;
    this.#context.configure({ device, format: 'rgba8unorm', usage });
  }

  get isReady(): boolean {
    return Boolean(this.live ?? this.image);
  }

  clear(): void {
    this.errors = [];
    this.live = this.image = undefined;
  }

  async showScene(scene: Scene): Promise<void> {
    if (!this.#renderer) {
      const tracer = new Tracer(this.#device, { threads: buildThreads });
      this.#renderer = { tracer, inspector: new Inspector(tracer) };
    }
    await this.#renderer.tracer.setScene(scene);
    this.live = this.#renderer;
  }

  async showImage({ image, id }: ImageSource): Promise<void> {
    if (this.#file?.id !== id) this.#file = { id, picture: readPicture(image) };
    this.image = await this.#file.picture;
  }

  present(film: Size): void {
    const display = this.image?.display;
    if (!this.isReady || (display && display === this.#drawn)) return;
    const { width, height } = display ?? film;
    const { canvas } = this.#context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const texture = this.#context.getCurrentTexture();
    const layout = { bytesPerRow: 4 * width };
    if (display) this.#device.queue.writeTexture({ texture }, display.pixels.slice(), layout, [width, height]);
    else this.live?.tracer.present(texture);
    this.#drawn = display;
  }

  async read(): Promise<SidePicture | undefined> {
    const tracer = this.live?.tracer;
    return tracer ? { linear: await tracer.readFilm(), display: await tracer.readDisplay() } : this.image;
  }

  destroy(): void {
    this.#renderer?.tracer.destroy();
    this.#context.unconfigure();
  }
}
