import { DataUtils } from 'three';
import mipsCode from '../../shaders/runtime/mips.wgsl?raw';
import albedoTable from './albedo-table.json' with { type: 'json' };
import { write } from './buffers.ts';
import type { EnvironmentTable } from './environment-table.ts';
import type { AtlasPlan } from './texture-atlas.ts';

/** The table holds thousandths. */
const ALBEDO_UNIT = 1e-3;
const NO_ENVIRONMENT = { width: 1, height: 1, texels: new Uint16Array(4) };
const RECTANGLE_BYTES = 20;

/** The textures and the sampler of `shaders/runtime/bindings.wgsl`. */
export class SceneTextures {
  private atlas?: { plan: AtlasPlan; texture: GPUTexture; views: GPUTextureView[] };
  private environment?: { table?: EnvironmentTable; texture: GPUTexture };
  private readonly albedos: GPUTexture;
  private readonly sampler: GPUSampler;
  private mipPipeline?: GPURenderPipeline;

  constructor(private readonly device: GPUDevice) {
    const texels = Uint16Array.from(albedoTable.texels, (each) => DataUtils.toHalfFloat(each * ALBEDO_UNIT));
    this.albedos = this.halfFloats('3d', albedoTable.size, texels);
    this.sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear', addressModeU: 'repeat' });
  }

  get resources(): GPUBindingResource[] {
    const views = [this.environment?.texture, this.albedos].flatMap((texture) => texture?.createView() ?? []);
    return [...(this.atlas?.views ?? []), ...views, this.sampler];
  }

  upload(plan: AtlasPlan, table?: EnvironmentTable): void {
    if (this.atlas?.plan !== plan) {
      this.atlas?.texture.destroy();
      const texture = this.createAtlas(plan);
      const views = (['rgba8unorm-srgb', 'rgba8unorm'] as const).map((format) =>
        texture.createView({ format, dimension: '2d-array' }),
      );
      this.atlas = { plan, texture, views };
    }
    if (!this.environment || this.environment.table !== table) {
      this.environment?.texture.destroy();
      const { width, height, texels } = table ?? NO_ENVIRONMENT;
      this.environment = { table, texture: this.halfFloats('2d', [width, height], texels) };
    }
  }

  destroy(): void {
    for (const texture of [this.atlas?.texture, this.environment?.texture, this.albedos]) texture?.destroy();
  }

  private halfFloats(dimension: GPUTextureDimension, size: number[], texels: Uint16Array): GPUTexture {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = this.device.createTexture({ dimension, size, format: 'rgba16float', usage });
    const layout = { bytesPerRow: 8 * size[0], rowsPerImage: size[1] };
    this.device.queue.writeTexture({ texture }, texels as Uint16Array<ArrayBuffer>, layout, size);
    return texture;
  }

  private createAtlas(plan: AtlasPlan): GPUTexture {
    const { device } = this;
    const texture = device.createTexture({
      label: 'atlas',
      size: [plan.width, plan.height, plan.pages],
      mipLevelCount: plan.lastLevel + 1,
      format: 'rgba8unorm',
      viewFormats: ['rgba8unorm-srgb'],
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
    });
    for (const [{ width, height, pixels }, { x, y, page }] of plan.places) {
      const target = { texture, origin: [x, y, page] };
      device.queue.writeTexture(target, pixels as Uint8Array<ArrayBuffer>, { bytesPerRow: 4 * width }, [width, height]);
    }
    for (let level = 0; level < plan.lastLevel; level++) {
      for (let page = 0; page < plan.pages; page++) this.drawMip(texture, plan, page, level);
    }
    return texture;
  }

  /** Draws the level below `level`. */
  private drawMip(texture: GPUTexture, { places }: AtlasPlan, page: number, level: number): void {
    const { device } = this;
    const rectangles = Uint32Array.from(
      [...places].flatMap(([{ width, height }, place]) =>
        place.page === page && level < place.lastLevel
          ? [...[place.x, place.y, width, height].map((each) => each >> level), Number(place.isSrgb)]
          : [],
      ),
    );
    if (rectangles.length === 0) return;
    const usage = GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: rectangles.byteLength, usage });
    write(device, buffer, rectangles);
    const [above, view] = [level, level + 1].map((baseMipLevel) =>
      texture.createView({ dimension: '2d', baseMipLevel, mipLevelCount: 1, baseArrayLayer: page }),
    );
    this.mipPipeline ??= createMipPipeline(device);
    const layout = this.mipPipeline.getBindGroupLayout(0);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(this.mipPipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout, entries: [{ binding: 0, resource: above }] }));
    pass.setVertexBuffer(0, buffer);
    pass.draw(4, rectangles.byteLength / RECTANGLE_BYTES);
    pass.end();
    device.queue.submit([encoder.finish()]);
    buffer.destroy();
  }
}

function createMipPipeline(device: GPUDevice): GPURenderPipeline {
  const module = device.createShaderModule({ code: mipsCode });
  const attributes: GPUVertexAttribute[] = [
    { shaderLocation: 0, offset: 0, format: 'uint32x4' },
    { shaderLocation: 1, offset: 16, format: 'uint32' },
  ];
  return device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers: [{ arrayStride: RECTANGLE_BYTES, stepMode: 'instance', attributes }] },
    primitive: { topology: 'triangle-strip' },
    fragment: { module, targets: [{ format: 'rgba8unorm' }] },
  });
}
