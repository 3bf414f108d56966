import type { Ray } from '../../engine/inspect/capture.ts';
import type { Cutaway, Inspector, RunOptions } from '../../engine/inspect/inspector.ts';
import type { Search } from '../../engine/inspect/probe-memory.ts';
import type { HeatMaps, OrderCheck, SearchResult } from '../../engine/inspect/survey.ts';
import type { TreeBoxes } from '../../engine/inspect/tree-boxes.ts';
import type { Camera, Scene } from '../../engine/scene/scene.ts';
import type { Debugger } from './debugger.ts';
import type { Size } from './frame-loop.ts';

export interface Viewpoint {
  camera: Camera;
  cutaway?: Cutaway;
}

/** The scene from a free camera. */
export interface Backdrop extends Viewpoint, Size {
  pixels: Uint8ClampedArray<ArrayBuffer>;
  /** The distance along each pixel's ray, or 0 for nothing. */
  distances: Float32Array;
}

export interface Culled {
  reason: string;
  isPartly: boolean;
}

export interface Heat extends HeatMaps {
  culledMaterials: Map<string, Culled>;
}

/** `worstSample` is the worst pixel's first sample that changes. */
export type Order = OrderCheck & { worstSample: number };

interface SurveysOptions {
  inspect: Debugger['inspect'];
  scene(): Scene | undefined;
  onProgress(fraction: number): void;
  /** The tracer now shows other light. */
  onFilter(): void;
}

const PROGRESS_INTERVAL_MS = 150;
/** Darker than sRGB, which keeps some contrast once the page has faded a backdrop. */
const BACKDROP_GAMMA = 0.7;

/** Looks at the whole picture or the whole scene. A survey ends the one before it, which resolves to undefined. */
export class Surveys {
  readonly #options: SurveysOptions;
  #running?: AbortController;

  constructor(options: SurveysOptions) {
    this.#options = options;
  }

  heatMaps(samples: number): Promise<Heat | undefined> {
    return this.#survey(async (inspector, options) => ({
      ...(await inspector.heatMaps(samples, options)),
      culledMaterials: culledMaterials(this.#options.scene()),
    }));
  }

  search(search: Search, samples: number): Promise<SearchResult | undefined> {
    return this.#survey((inspector, options) => inspector.search(search, samples, options));
  }

  checkOrder(samples: number): Promise<Order | undefined> {
    return this.#survey(async (inspector, options) => {
      const check = await inspector.checkOrder(samples, options);
      let sample = 0;
      for (; check.worst && sample < samples - 1; sample++) {
        const { hints } = await inspector.capture({ ...check.worst, sample }, options);
        if (hints.some(({ kind }) => kind === 'order')) break;
      }
      return { ...check, worstSample: sample };
    });
  }

  cancel(): void {
    this.#running?.abort();
  }

  /** Resolves to whether any stage marks its light. */
  setLightPaths(pattern: string | undefined): Promise<boolean> {
    return this.#options.inspect(async (inspector) => {
      const isMarked = await inspector.setLightPaths(pattern);
      this.#options.onFilter();
      return isMarked;
    });
  }

  backdrops(viewpoints: readonly Viewpoint[], size: Size): Promise<Backdrop[]> {
    return this.#options.inspect(async (inspector) => {
      const backdrops: Backdrop[] = [];
      for (const viewpoint of viewpoints) {
        const linear = (await inspector.overview(viewpoint.camera, size, viewpoint.cutaway)).pixels;
        const distances = new Float32Array(linear.length / 4).map((_, i) => linear[4 * i + 3]);
        const pixels = new Uint8ClampedArray(linear.length).map(
          (_, i) => 255 * (i % 4 === 3 ? Math.sign(linear[i]) : linear[i] ** BACKDROP_GAMMA),
        );
        backdrops.push({ ...viewpoint, ...size, pixels, distances });
      }
      return backdrops;
    });
  }

  treeBoxes(level: number, ray?: Ray): Promise<TreeBoxes> {
    return this.#options.inspect(async (inspector) => inspector.treeBoxes(level, ray));
  }

  async #survey<T>(work: (inspector: Inspector, options: RunOptions) => Promise<T>): Promise<T | undefined> {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    let reportedAt = 0;
    const onProgress = (fraction: number): void => {
      if (signal.aborted || performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      this.#options.onProgress(fraction);
    };
    try {
      return await this.#options.inspect((inspector, film) => {
        signal.throwIfAborted();
        return work(inspector, { film, signal, onProgress });
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
}

function culledMaterials(scene?: Scene): Map<string, Culled> {
  const reasons = new Map<number, string>();
  const kept = new Set<number>();
  for (const { subMeshes } of scene?.instances ?? []) {
    for (const { material, dropped } of subMeshes) {
      if (!dropped) kept.add(material);
      else if (!reasons.has(material)) reasons.set(material, dropped);
    }
  }
  return new Map(
    [...reasons].map(([material, reason]) => [
      scene?.materials[material].name ?? '',
      { reason, isPartly: kept.has(material) },
    ]),
  );
}
