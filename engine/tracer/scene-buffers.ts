import { MAX_PARAM_WORDS } from '../compiler/lower/user-data.ts';
import type { Scene } from '../scene/scene.ts';
import { createUniform, RegionBuffer, write } from './buffers.ts';
import { cameraAxes } from './camera-axes.ts';
import { type SceneData, TABLE_REGIONS } from './prepare-scene.ts';
import { type AtlasPlan, createAtlas } from './texture-atlas.ts';

/** The word offsets of `SceneUniforms` in `shaders/runtime/bindings.wgsl`. */
const UNIFORM = {
  eye: 0,
  orthographic: 3,
  right: 4,
  time: 7,
  up: 8,
  lightCount: 11,
  forward: 12,
  instanceCount: 15,
  zenith: 16,
  root: 19,
  horizon: 20,
  ground: 24,
} as const;
/** Where each region of the tables ends, which is where the next one starts. */
const REGION_ENDS = [23, 27, 28, 29, 30, 31, 32, 33, 34];
const UNIFORM_WORDS = 36;
const NO_WORDS = new Uint32Array();

/** The buffers that differ from one kind of work to another. */
export interface WorkBindings {
  film: GPUBuffer;
  work: GPUBuffer;
  diagnostics: GPUBuffer;
  userData?: GPUBuffer;
}

/** `Batch` in `shaders/runtime/bindings.wgsl`. */
export interface Batch {
  width: number;
  height: number;
  seed: number;
  sampleBudget: number;
  firstPixel: number;
  pixelCount: number;
  firstSample: number;
  endSample: number;
  /** For a film that holds a part of a picture: the part's left and top, then the picture's width and height. */
  window?: readonly number[];
}

/** A scene on the GPU. */
export class SceneBuffers {
  private readonly regions: RegionBuffer[];
  private readonly uniforms: GPUBuffer[];
  private readonly words = new Uint32Array(UNIFORM_WORDS);
  private atlas?: { plan: AtlasPlan; texture: GPUTexture; views: GPUTextureView[] };

  constructor(private readonly device: GPUDevice) {
    this.regions = ['nodes', 'triangles', 'vertex data', 'tables', 'user data'].map(
      (label) => new RegionBuffer(device, label),
    );
    const sizes = { scene: UNIFORM_WORDS, batch: 12, params: MAX_PARAM_WORDS };
    this.uniforms = Object.entries(sizes).map(([label, words]) => createUniform(device, label, 4 * words));
  }

  upload({ geometry, tables, userData, atlas }: SceneData): void {
    const { layout, geometryTable } = geometry;
    const tableRegions = TABLE_REGIONS.map((name) => tables[name] ?? NO_WORDS);
    const contents = [layout.nodes, layout.leaves, geometryTable.vertexData, tableRegions, userData];
    for (const [i, buffer] of this.regions.entries()) buffer.set(contents[i]);

    if (this.atlas?.plan !== atlas) {
      this.atlas?.texture.destroy();
      const texture = createAtlas(this.device, atlas);
      const views = (['rgba8unorm-srgb', 'rgba8unorm'] as const).map((format) =>
        texture.createView({ format, dimension: '2d-array' }),
      );
      this.atlas = { plan: atlas, texture, views };
    }

    let row = 0;
    for (const [i, region] of tableRegions.entries()) {
      row += region.length / 4;
      this.words[REGION_ENDS[i]] = row;
    }
    this.words[UNIFORM.root] = layout.root;
    this.words[UNIFORM.instanceCount] = layout.placements.length;
    write(this.device, this.uniforms[0], this.words);
  }

  setView({ camera, environment, lights, time }: Scene, aspect: number, paramWords: Uint32Array): void {
    const floats = new Float32Array(this.words.buffer);
    const [right, up, forward] = cameraAxes(camera, aspect);
    const { zenith, horizon, ground } = environment;
    const vectors = { eye: camera.eye, right, up, forward, zenith, horizon, ground, time: [time] };
    for (const [name, values] of Object.entries(vectors)) floats.set(values, UNIFORM[name as keyof typeof vectors]);
    this.words[UNIFORM.orthographic] = Number(camera.orthographicHeight !== undefined);
    this.words[UNIFORM.lightCount] = lights.length;
    write(this.device, this.uniforms[0], this.words);
    write(this.device, this.uniforms[2], paramWords);
  }

  setBatch(batch: Partial<Batch>): void {
    const { width, height, seed, sampleBudget, firstPixel, pixelCount, firstSample, endSample } = batch;
    const { window = [0, 0, width, height] } = batch;
    const words = [width, height, seed, sampleBudget, firstPixel, pixelCount, firstSample, endSample, ...window];
    write(
      this.device,
      this.uniforms[1],
      Uint32Array.from(words, (each) => each ?? 0),
    );
  }

  bind(kernel: GPUComputePipeline, { film, work, diagnostics, userData }: WorkBindings): GPUBindGroup {
    const [nodes, triangles, vertexData, tables, ownData] = this.regions.map(({ buffer }) => buffer);
    const buffers = [
      nodes,
      triangles,
      vertexData,
      tables,
      userData ?? ownData,
      film,
      work,
      diagnostics,
      ...this.uniforms,
    ];
    const resources = [...buffers.map((buffer) => ({ buffer })), ...(this.atlas?.views ?? [])];
    return this.device.createBindGroup({
      layout: kernel.getBindGroupLayout(0),
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
  }

  destroy(): void {
    for (const buffer of [...this.regions.map(({ buffer }) => buffer), ...this.uniforms]) buffer.destroy();
    this.atlas?.texture.destroy();
  }
}
