import displayCode from '../../shaders/runtime/display.wgsl?raw';
import curvesCode from '../../shaders/runtime/tone_curves.wgsl?raw';
import type { ToneCurve } from '../scene/document/schema/render.ts';
import type { Bitmap } from '../scene/scene.ts';
import { createUniform, submitAndRead, write } from './buffers.ts';
import type { Film } from './film.ts';

const ROW_ALIGNMENT = 256;
/** As `shaders/runtime/display.wgsl` numbers them. */
const CONTENTS = { light: 0, albedo: 1, normal: 2, depth: 3, id: 4 } as const;
const CURVES: Record<ToneCurve, number> = { srgb: 0, neutral: 1, agx: 2, aces: 3 };
const ALPHA = { ignored: 0, straight: 1, overChequers: 2 } as const;

export type Content = keyof typeof CONTENTS;

/** How light becomes a picture. A document's `render` section is one. */
export interface Look {
  /** Stops. */
  exposure?: number;
  toneCurve?: ToneCurve;
}

export interface DisplayOptions extends Look {
  /** Otherwise alpha is ignored, as a pipeline may return anything in it. */
  isTransparent?: boolean;
  layer?: number;
  /** What the layer holds: light, if left out. Depth is its first channel and the id its second, as in a guide. */
  content?: Content;
  /** The depth that shows half as bright as none. */
  depthScale?: number;
}

/** Turns the film's linear light into what a screen shows. */
export class Display {
  private readonly pipelines = new Map<GPUTextureFormat, GPURenderPipeline>();
  private readonly uniforms: GPUBuffer;

  constructor(readonly device: GPUDevice) {
    this.uniforms = createUniform(device, 'display', 48);
  }

  /** Always opaque: what is transparent shows a chequerboard. */
  draw(film: Film, target: GPUTexture, options: DisplayOptions = {}): void {
    this.fill(film, target, options, ALPHA.overChequers);
  }

  /** With straight alpha, as in a PNG. */
  async read(film: Film, options: DisplayOptions = {}): Promise<Bitmap> {
    const { device } = this;
    const { width, height } = film;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [width, height], format: 'rgba8unorm', usage });
    this.fill(film, texture, options, ALPHA.straight);
    const bytesPerRow = ROW_ALIGNMENT * Math.ceil((4 * width) / ROW_ALIGNMENT);
    const encoder = device.createCommandEncoder();
    const padded = await submitAndRead(device, encoder, bytesPerRow * height, (buffer) =>
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
    );
    texture.destroy();
    const pixels = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; y++) pixels.set(new Uint8Array(padded, y * bytesPerRow, 4 * width), 4 * width * y);
    return { width, height, pixels };
  }

  destroy(): void {
    this.uniforms.destroy();
  }

  private fill(film: Film, target: GPUTexture, options: DisplayOptions, alpha: number): void {
    const { device } = this;
    const { exposure = 0, toneCurve = 'srgb', isTransparent, layer = 0, content = 'light', depthScale = 1 } = options;
    const pipeline = this.pipelineFor(target.format);
    const choices = [layer, CONTENTS[content], CURVES[toneCurve], isTransparent ? alpha : ALPHA.ignored];
    const words = Uint32Array.of(film.width, film.height, film.samples, film.nextPixel, ...choices);
    write(device, this.uniforms, words);
    write(device, this.uniforms, Float32Array.of(2 ** exposure, depthScale), words.byteLength);
    const entries = [film.buffer, this.uniforms].map((buffer, binding) => ({ binding, resource: { buffer } }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  private pipelineFor(format: GPUTextureFormat): GPURenderPipeline {
    const known = this.pipelines.get(format);
    if (known) return known;
    const module = this.device.createShaderModule({ code: displayCode + curvesCode });
    const pipeline = this.device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format }] },
    });
    this.pipelines.set(format, pipeline);
    return pipeline;
  }
}
