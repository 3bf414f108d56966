import { WORLD_ORIGIN } from '../accel/origin.ts';
import { MAX_PARAM_WORDS } from '../compiler/lower/user-data.ts';
import type { Scene } from '../scene/scene.ts';
import { createUniform, RegionBuffer, write } from './buffers.ts';
import { GeometryBuffers } from './geometry-buffers.ts';
import { type SceneData, TABLE_REGIONS } from './prepare-scene.ts';
import { SceneTextures } from './scene-textures.ts';
import { lightingUniforms, setUniforms, UNIFORM_WORDS, viewUniforms } from './scene-uniforms.ts';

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
  readonly geometry: GeometryBuffers;
  private readonly regions: RegionBuffer[];
  private readonly uniforms: GPUBuffer[];
  private readonly words = new Uint32Array(UNIFORM_WORDS);
  private readonly textures: SceneTextures;
  private origin = WORLD_ORIGIN;

  constructor(private readonly device: GPUDevice) {
    this.geometry = new GeometryBuffers(device);
    this.regions = ['tables', 'user data'].map((label) => new RegionBuffer(device, label));
    this.textures = new SceneTextures(device);
    const sizes = { scene: UNIFORM_WORDS, batch: 12, params: MAX_PARAM_WORDS };
    this.uniforms = Object.entries(sizes).map(([label, words]) => createUniform(device, label, 4 * words));
  }

  upload({ geometry, tables, userData, atlas, lighting }: SceneData): void {
    const { layout } = geometry;
    this.geometry.upload(geometry);
    this.origin = geometry.origin;
    const tableRegions = Object.keys(TABLE_REGIONS).map((name) => tables[name as keyof typeof tables] ?? NO_WORDS);
    for (const [i, contents] of [tableRegions, userData].entries()) this.regions[i].set(contents);

    this.textures.upload(atlas, lighting?.environment);

    let row = 0;
    for (const [i, end] of Object.values(TABLE_REGIONS).entries()) {
      row += tableRegions[i].length / 4;
      setUniforms(this.words, { [end]: row });
    }
    setUniforms(this.words, {
      root: layout.root,
      instanceCount: layout.placements.length,
      ...(lighting && lightingUniforms(lighting)),
    });
    write(this.device, this.uniforms[0], this.words);
  }

  setView(scene: Scene, aspect: number, paramWords: Uint32Array): void {
    setUniforms(this.words, viewUniforms(scene, aspect, this.origin));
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
    const [tables, ownData] = this.regions.map(({ buffer }) => buffer);
    const buffers = [...this.geometry.buffers, tables, userData ?? ownData, film, work, diagnostics, ...this.uniforms];
    const resources = [...buffers.map((buffer) => ({ buffer })), ...this.textures.resources];
    return this.device.createBindGroup({
      layout: kernel.getBindGroupLayout(0),
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
  }

  destroy(): void {
    this.geometry.destroy();
    for (const buffer of [...this.regions.map(({ buffer }) => buffer), ...this.uniforms]) buffer.destroy();
    this.textures.destroy();
  }
}
