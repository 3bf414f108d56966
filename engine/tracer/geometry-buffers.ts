import refitCode from '../../shaders/runtime/refit.wgsl?raw';
import { getOrMake } from '../scene/evaluation/memo.ts';
import type { Deformation } from '../scene/scene.ts';
import { byteLengthOf, createUniform, RegionBuffer, readBuffer, write } from './buffers.ts';
import { WORKGROUP_SIZE } from './kernels.ts';
import { sameItems } from './memoize.ts';
import { packPoses, type RefitPlan, type RefitStep } from './refit-plan.ts';
import { type GeometryPlan, leavesOf, nodesOf, type SceneGeometry } from './scene-geometry.ts';

/** The alignment that WebGPU may ask of a uniform's offset. */
const STEP_BYTES = 256;
/** More than the deepest tree has levels. */
const MAX_STEPS = 64;
/** Threads take further items in strides. */
const MAX_GROUPS = 2 ** 14;

/** The nodes, triangles and vertex data on the GPU, where deforming instances take their pose. */
export class GeometryBuffers {
  private readonly regions: RegionBuffer[];
  private readonly rig: RegionBuffer;
  private readonly steps: GPUBuffer;
  private geometry?: SceneGeometry;
  private nodes?: Promise<Uint32Array>;
  private poses: (Deformation | undefined)[] = [];

  constructor(private readonly device: GPUDevice) {
    this.regions = ['nodes', 'triangles', 'vertex data'].map((label) => new RegionBuffer(device, label));
    this.rig = new RegionBuffer(device, 'rig');
    this.steps = createUniform(device, 'refit steps', MAX_STEPS * STEP_BYTES);
  }

  /** In the order of their bindings. */
  get buffers(): GPUBuffer[] {
    return this.regions.map(({ buffer }) => buffer);
  }

  /** May go ahead of the first `upload`, while the trees are being built. */
  uploadVertices({ geometryTable }: GeometryPlan): void {
    this.regions[2].set(geometryTable.vertexData);
    this.geometry = undefined;
  }

  upload(geometry: SceneGeometry): void {
    const last = this.geometry;
    if (geometry === last) return;
    const { layout, refit, instances } = geometry;
    const before = this.buffers;
    this.regions[0].set(nodesOf(layout));
    this.regions[1].set(leavesOf(layout));
    this.uploadVertices(geometry);

    const poses = [...layout.deformed.values()].map((index) => instances[index].deformation);
    const isPosed = refit === last?.refit && sameItems(poses, this.poses) && sameItems(before, this.buffers);
    [this.geometry, this.poses, this.nodes] = [geometry, poses, undefined];
    if (isPosed) return;
    const meshes = [...layout.deformed.keys()].map(({ mesh }) => mesh);
    this.rig.set(refit ? [...refit.regions, packPoses(refit, meshes, poses)] : []);
    if (refit) this.refit(refit);
  }

  /** The nodes as rays meet them. Only the GPU has those of deformed instances. */
  readNodes(): Promise<Uint32Array> {
    const bytes = this.geometry ? byteLengthOf(nodesOf(this.geometry.layout)) : 0;
    this.nodes ??= readBuffer(this.device, this.buffers[0], 0, bytes).then((words) => new Uint32Array(words));
    return this.nodes;
  }

  destroy(): void {
    for (const buffer of [...this.buffers, this.rig.buffer, this.steps]) buffer.destroy();
  }

  /** No dispatch can wait for another's threads, so each level of the trees has its own. */
  private refit({ steps, poseAddress }: RefitPlan): void {
    const { device } = this;
    const { layout, kernels } = getOrMake(refitKernels, device, () => createRefitKernels(device));
    const words = new Uint32Array((steps.length * STEP_BYTES) / 4);
    for (const [i, { address, jobs, count }] of steps.entries())
      words.set([address, jobs, count, poseAddress], (i * STEP_BYTES) / 4);
    write(device, this.steps, words);

    const resources = [
      ...[...this.buffers, this.rig.buffer].map((buffer) => ({ buffer })),
      { buffer: this.steps, size: 16 },
    ];
    const bindings = device.createBindGroup({
      layout,
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    for (const [i, { kernel, count }] of steps.entries()) {
      if (count === 0) continue;
      pass.setPipeline(kernels[kernel]);
      pass.setBindGroup(0, bindings, [i * STEP_BYTES]);
      pass.dispatchWorkgroups(Math.min(Math.ceil(count / WORKGROUP_SIZE), MAX_GROUPS));
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
}

interface RefitKernels {
  layout: GPUBindGroupLayout;
  kernels: Record<RefitStep['kernel'], GPUComputePipeline>;
}

const refitKernels = new WeakMap<GPUDevice, RefitKernels>();

function createRefitKernels(device: GPUDevice): RefitKernels {
  const types = ['storage', 'storage', 'storage', 'read-only-storage', 'uniform'] as const;
  const layout = device.createBindGroupLayout({
    entries: types.map((type, binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type, hasDynamicOffset: type === 'uniform' },
    })),
  });
  const module = device.createShaderModule({ code: refitCode });
  const [deformVertices, refitLeaves, refitNodes] = ['deformVertices', 'refitLeaves', 'refitNodes'].map((entryPoint) =>
    device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint },
    }),
  );
  return { layout, kernels: { deformVertices, refitLeaves, refitNodes } };
}
