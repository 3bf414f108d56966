import { bench, describe } from 'vitest';
import type { Model } from '../engine/formats/model.ts';
import { NO_ASSETS } from '../engine/scene/assets.ts';
import { setField } from '../engine/scene/document/edit.ts';
import { parseDocument } from '../engine/scene/document/read.ts';
import { SceneEvaluator, type View } from '../engine/scene/evaluate.ts';
import { meshOf } from '../engine/scene/evaluation/meshes.ts';
import type { OpenScene } from '../engine/scene/open.ts';

const FEW_RUNS = { iterations: 3, warmupIterations: 1, time: 200 };

/** Times `change` on an evaluator that has already seen `open`. */
function benchChange(name: string, open: OpenScene, change: (step: number) => { open?: OpenScene; view?: View }): void {
  let evaluator: SceneEvaluator | undefined;
  let step = 0;
  const run = () => {
    const next = change(++step);
    evaluator?.evaluate(next.open ?? open, next.view);
  };
  const setup = () => {
    evaluator ??= new SceneEvaluator();
    run();
  };
  const teardown = () => {
    evaluator = undefined;
  };
  bench(name, run, { ...FEW_RUNS, setup, teardown });
}

for (const count of [10_000, 1_000_000]) {
  describe(`${count} instances in a model`, () => {
    const mesh = meshOf([{ shape: 'box' }], NO_ASSETS);
    const shared = { name: 'tree', rotation: [0, 0, 0, 1], scale: [1, 1, 1], mesh, materials: [0] } as const;
    const nodes = Array.from({ length: count }, (_, at) => ({
      ...shared,
      translation: [at % 1000, 0, at / 1000] as const,
    }));
    const forest: Model = { nodes, materials: [], animations: [], warnings: [] };
    const open: OpenScene = {
      path: 'forest.scene.json',
      document: {
        version: 1,
        objects: { forest: { model: 'forest' }, rotor: { shape: 'box', animation: { spin: [0, 90, 0] } } },
        variants: { all: {}, near: { culling: { sphere: { radius: 50 } } } },
      },
      assets: { ...NO_ASSETS, models: new Map([['forest', forest]]) },
      warnings: [],
    };
    bench('first evaluation', () => void new SceneEvaluator().evaluate(open), FEW_RUNS);
    benchChange('camera', open, (step) => ({ view: { camera: { eye: [step, 9, 0] } } }));
    benchChange('time', open, (step) => ({ view: { time: step / 60 } }));
    benchChange('camera, with sphere culling', open, (step) => ({
      view: { variant: 'near', camera: { eye: [step, 9, 0] } },
    }));
  });
}

describe('10000 objects in a scene file', () => {
  const entries = Array.from({ length: 10_000 }, (_, at) => [`ball ${at}`, { shape: 'sphere', position: [at, 0, 0] }]);
  const text = JSON.stringify({ version: 1, objects: Object.fromEntries(entries) });
  const open: OpenScene = {
    path: 'balls.scene.json',
    document: parseDocument(text, ''),
    assets: NO_ASSETS,
    warnings: [],
  };
  bench('read and check', () => void parseDocument(text, open.path), FEW_RUNS);
  bench('first evaluation', () => void new SceneEvaluator().evaluate(open), FEW_RUNS);
  benchChange('move one', open, (step) => ({
    open: { ...open, document: setField(open.document, ['objects', 'ball 5', 'position'], [0, step, 0]).document },
  }));
});
