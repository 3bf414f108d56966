import type { PrintedShader } from '../compiler/print.ts';
import { compileKernel } from './compile-kernel.ts';

/** Enough to go back and forth between a scene's variants, in both schedules. */
const KEPT_KERNELS = 128;

/** The buffers of `shaders/runtime/bindings.wgsl`, in order. */
const BUFFER_TYPES: readonly GPUBufferBindingType[] = [
  ...new Array(5).fill('read-only-storage'),
  ...new Array(3).fill('storage'),
  ...new Array(3).fill('uniform'),
];

export const WORKGROUP_SIZE = 64;

/** Compiles kernels for the GPU, once for each text. They all share one bind group layout. */
export class Kernels {
  private readonly layout: GPUPipelineLayout;
  private readonly byCode = new Map<string, GPUComputePipeline>();

  private static readonly byDevice = new WeakMap<GPUDevice, Kernels>();

  /** All tracers on a device share its kernels. */
  static of(device: GPUDevice): Kernels {
    const kernels = Kernels.byDevice.get(device) ?? new Kernels(device);
    Kernels.byDevice.set(device, kernels);
    return kernels;
  }

  private constructor(private readonly device: GPUDevice) {
    const atlas = { texture: { viewDimension: '2d-array' } } as const;
    const albedos = { texture: { viewDimension: '3d' } } as const;
    const entries = [
      ...BUFFER_TYPES.map((type) => ({ buffer: { type } })),
      atlas,
      atlas,
      { texture: {} },
      albedos,
      { sampler: {} },
    ];
    const bindGroupLayout = device.createBindGroupLayout({
      entries: entries.map((entry, binding) => ({ ...entry, binding, visibility: GPUShaderStage.COMPUTE })),
    });
    this.layout = device.createPipelineLayout({ bindGroupLayouts: [bindGroupLayout] });
  }

  async get(shader: PrintedShader): Promise<GPUComputePipeline> {
    const kernel = this.byCode.get(shader.code) ?? (await compileKernel(this.device, this.layout, shader));
    this.byCode.delete(shader.code);
    this.byCode.set(shader.code, kernel);
    if (this.byCode.size > KEPT_KERNELS) this.byCode.delete(this.byCode.keys().next().value as string);
    return kernel;
  }
}

/** Fills a pass with one dispatch, and ends it. */
export function dispatch(
  pass: GPUComputePassEncoder,
  kernel: GPUComputePipeline,
  bindings: GPUBindGroup,
  groups: number,
): void {
  pass.setPipeline(kernel);
  pass.setBindGroup(0, bindings);
  pass.dispatchWorkgroups(groups);
  pass.end();
}
