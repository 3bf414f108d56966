/** Checks the profiler on this GPU: A against A should name no winner, and a planted 3% slowdown should be found. */
import { Profiler } from '../engine/profile/compare.ts';
import type { Comparison } from '../engine/profile/report.ts';
import { SceneEvaluator } from '../engine/scene/evaluate.ts';
import { openScene } from '../engine/scene/open.ts';
import type { Scene } from '../engine/scene/scene.ts';
import { openDevice } from '../main/services/adapters.ts';
import { readFile } from '../main/services/read-file.ts';

const RUNS = 20;
const SECONDS = 2;
const SLOWDOWN = 0.03;

const { device, name: adapter } = await openDevice();
const { scene: example } = new SceneEvaluator().evaluate(await openScene('scenes/shadow-miss.scene.json', readFile));

/** Gives ray generation a loop of `params.waste` passes, whose result no compiler can foresee. */
const plant = (text: string): string =>
  text
    .replace('struct Params {', '$& waste: u32,')
    .replace(
      /@ray_generation[^{]*\{/,
      '$& var x = sampleIndex() + dispatchRaysIndex().x; for (var i = 0u; i < params.waste; i++) { x = x * x + i; } if x == 0xdeadbeef && params.waste == 0xffffffff { return vec4f(); }',
    );
const sources = Object.fromEntries(Object.entries(example.pipeline.sources).map(([file, text]) => [file, plant(text)]));
const pipeline = { ...example.pipeline, sources };
const wasting = (waste: number): Scene => ({ ...example, pipeline, params: { waste } });

/** With new buffers each time, as a user's runs have. */
async function compare(waste: number): Promise<Comparison> {
  const profiler = new Profiler(device, adapter);
  const contenders = [0, waste].map((each, i) => ({ name: 'AB'[i], scene: wasting(each) }));
  const film = { width: 1280, height: 720, seed: 0 };
  const result = await profiler.compare(contenders, {
    schedule: 'fused',
    film,
    samples: 1,
    seconds: SECONDS,
    mayShrink: false,
    counts: false,
  });
  profiler.destroy();
  return result;
}

let waste = 100;
for (let step = 0; step < 3; step++) {
  const slowdown = 1 / (await compare(waste)).ratio - 1;
  waste = Math.round(waste * Math.min(Math.max(SLOWDOWN / Math.max(slowdown, 1e-3), 0.1), 10));
}

console.log(`${adapter}, ${RUNS} runs of ${SECONDS} s each`);
for (const [label, each] of Object.entries({ 'A against A': 0, 'A against a slowed B': waste })) {
  const results: Comparison[] = [];
  while (results.length < RUNS) results.push(await compare(each));
  const verdicts = results.map(({ verdict }) => verdict);
  const tally = [...new Set(verdicts)].map(
    (verdict) => `${verdicts.filter((other) => other === verdict).length} ${verdict}`,
  );
  const slowdowns = results.map(({ ratio }) => 100 * (1 / ratio - 1)).sort((a, b) => a - b);
  console.log(
    `${label}: ${tally.join(', ')}; B measured ${slowdowns[0].toFixed(2)}% to ${slowdowns[RUNS - 1].toFixed(2)}% slower`,
  );
}
device.destroy();
