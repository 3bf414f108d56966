import type { Camera } from '../../engine/scene/scene.ts';
import { createStorage, createUniform, write } from '../../engine/tracer/buffers.ts';
import { cameraAxes } from '../../engine/tracer/camera-axes.ts';
import type { Film } from '../../engine/tracer/film.ts';
import code from '../../shaders/runtime/overlay.wgsl?raw';
import { gridOf } from '../viewport/grid.ts';

const UNIFORM_FLOATS = 24;
const NO_MARKS = new Uint32Array(1);

export interface Painting {
  guides: Film;
  camera: Camera;
  hasGrid: boolean;
  /** As `shaders/runtime/overlay.wgsl` describes them. Left out: no outline. */
  marks?: Uint32Array;
  /** The target's pixels to one of the page's. */
  density: number;
}

/** Draws the grid and the selection's outline, with premultiplied alpha. */
export class OverlayPainter {
  readonly #device: GPUDevice;
  readonly #uniforms: GPUBuffer;
  #pipeline?: GPURenderPipeline;
  #marks?: { words: Uint32Array; buffer: GPUBuffer };

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#uniforms = createUniform(device, 'overlay', 4 * UNIFORM_FLOATS);
  }

  /** With no painting, it clears the target. */
  draw(target: GPUTexture, painting?: Painting): void {
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    if (painting) {
      const pipeline = this.#pipelineFor(target.format);
      const resources = [this.#view(target, painting), { buffer: painting.guides.buffer }, this.#marksOf(painting)];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.draw(3);
    }
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
  }

  #view({ width, height }: GPUTexture, { guides, camera, hasGrid, density }: Painting): GPUBufferBinding {
    const [right, up, forward] = cameraAxes(camera, guides.width / guides.height);
    const { cell, fineness, facing } = gridOf(camera);
    const rows = [
      [...camera.eye, Number(camera.orthographicHeight !== undefined)],
      [...right, hasGrid ? cell : 0],
      [...up, fineness],
      [...forward, facing],
      [guides.width, guides.height, width, height],
      [density],
    ];
    write(this.#device, this.#uniforms, Float32Array.from(rows.flat()));
    return { buffer: this.#uniforms };
  }

  #marksOf({ marks: words = NO_MARKS }: Painting): GPUBufferBinding {
    if (this.#marks?.words !== words) {
      this.#marks?.buffer.destroy();
      this.#marks = { words, buffer: createStorage(this.#device, 'marks', words.byteLength) };
      write(this.#device, this.#marks.buffer, words);
    }
    return { buffer: this.#marks.buffer, size: words.byteLength };
  }

  #pipelineFor(format: GPUTextureFormat): GPURenderPipeline {
    if (this.#pipeline) return this.#pipeline;
    const module = this.#device.createShaderModule({ code });
    const stages = { vertex: { module }, fragment: { module, targets: [{ format }] } };
    this.#pipeline = this.#device.createRenderPipeline({ layout: 'auto', ...stages });
    return this.#pipeline;
  }
}
