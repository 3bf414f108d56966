import displayCode from '../../shaders/runtime/display.wgsl?raw';
import type { Bitmap } from '../scene/scene.ts';
import { createUniform, submitAndRead, write } from './buffers.ts';
import type { Film } from './film.ts';

const ROW_ALIGNMENT = 256;

/** Turns the film's linear light into what a screen shows. */
export class Display {
  private readonly pipelines = new Map<GPUTextureFormat, GPURenderPipeline>();
  private readonly uniforms: GPUBuffer;

  constructor(private readonly device: GPUDevice) {
    this.uniforms = createUniform(device, 'display', 16);
  }

  draw(film: Film, target: GPUTexture): void {
    const { device } = this;
    const pipeline = this.pipelineFor(target.format);
    write(device, this.uniforms, Uint32Array.of(film.width, film.height, film.samples, film.nextPixel));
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

  async read(film: Film): Promise<Bitmap> {
    const { device } = this;
    const { width, height } = film;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [width, height], format: 'rgba8unorm', usage });
    this.draw(film, texture);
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

  private pipelineFor(format: GPUTextureFormat): GPURenderPipeline {
    const known = this.pipelines.get(format);
    if (known) return known;
    const module = this.device.createShaderModule({ code: displayCode });
    const pipeline = this.device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format }] },
    });
    this.pipelines.set(format, pipeline);
    return pipeline;
  }
}
