import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { readFile } from '../../main/services/read-file.ts';
import { SceneEvaluator } from '../scene/evaluate.ts';
import { openScene } from '../scene/open.ts';
import cycles from '../testing/cornell/cycles.json' with { type: 'json' };
import { render } from '../testing/gpu.ts';
import { mean } from '../testing/lighting.ts';

// One kernel runs for long here, so lavapipe's optimiser pays.
vi.hoisted(() => vi.stubEnv('GALLIVM_PERF', 'none'));

test("a Cornell box is within 2% of Cycles' in each of 16 regions", async () => {
  const path = fileURLToPath(new URL('../testing/cornell/cornell.scene.json', import.meta.url));
  const { scene } = new SceneEvaluator().evaluate(await openScene(path, readFile), { aspect: 1 });
  const side = 8;
  const rows = await render(scene, { width: 4 * side, height: 4 * side, samples: 768 });
  const errors = cycles.regions.flatMap((row, y) =>
    row.map((color, x) => {
      const pixels = rows.slice(side * y, side * (y + 1)).flatMap((each) => each.slice(side * x, side * (x + 1)));
      return Math.abs(mean(pixels.flatMap((pixel) => pixel.slice(0, 3))) / mean(color) - 1);
    }),
  );
  expect(errors).toHaveLength(16);
  expect(Math.max(...errors)).toBeLessThan(0.02);
});
