import { NO_ASSETS } from '../../engine/scene/assets.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { SceneEvaluator } from '../../engine/scene/evaluate.ts';
import type { Bitmap, Material, Scene } from '../../engine/scene/scene.ts';
import { Tracer } from '../../engine/tracer/tracer.ts';

/** The viewport's frames queue behind a batch. */
const BATCH_MS = 10;
const TILES = 8;

/** A ball over a chequered floor, which shows through glass and holes and in mirrors. */
function studio({ alphaMode, doubleSided }: Material): SceneDocument {
  const tiles = Array.from({ length: TILES ** 2 }, (_, i) => {
    const [x, z] = [i % TILES, Math.floor(i / TILES)];
    const position: [number, number, number] = [0.45 * (x - 3.5), -0.5, 0.45 * (z - 5.5)];
    return [`tile ${i}`, { shape: { type: 'plane', size: 0.45 }, position, material: (x + z) % 2 ? 'dark' : 'light' }];
  });
  return {
    version: 1,
    cameras: { main: { eye: [0, 1.9, 2.6], fov: 21 } },
    environment: { zenith: [1, 1, 1], horizon: [0.05, 0.05, 0.05], ground: [0.25, 0.25, 0.25] },
    lights: { key: { type: 'directional', direction: [0.6, -1, -0.55], intensity: 2, angle: 12 } },
    materials: {
      ball: { alphaMode, doubleSided },
      dark: { baseColor: [0.08, 0.08, 0.08] },
      light: { baseColor: [0.3, 0.3, 0.3] },
    },
    objects: { ball: { shape: 'sphere', material: 'ball' }, floor: { subMeshes: Object.fromEntries(tiles) } },
  };
}

/** Path traces one material at a time, on a tracer of its own. */
export class Swatches {
  readonly #device: GPUDevice;
  readonly #evaluator = new SceneEvaluator();
  #tracer?: Tracer;
  #shown?: { material: Material; size: number };
  #turn: Promise<unknown> = Promise.resolve();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** Asking again for more samples of the same material goes on from the last picture. */
  render(material: Material, size: number, samples: number): Promise<Bitmap> {
    const picture = this.#turn.then(async () => {
      this.#tracer ??= new Tracer(this.#device);
      const tracer = this.#tracer;
      if (this.#shown?.material !== material || this.#shown.size !== size) {
        await tracer.setScene(this.#sceneOf(material));
        tracer.setFilm({ width: size, height: size });
        this.#shown = { material, size };
      }
      while (tracer.samples < samples && !tracer.halted) await tracer.advance(samples, BATCH_MS);
      return tracer.readDisplay();
    });
    this.#turn = picture.catch(() => {});
    return picture;
  }

  #sceneOf(material: Material): Scene {
    const { scene } = this.#evaluator.evaluate({
      path: 'swatch',
      document: studio(material),
      assets: NO_ASSETS,
      warnings: [],
    });
    return { ...scene, materials: scene.materials.map((each) => (each.name === 'ball' ? material : each)) };
  }
}
