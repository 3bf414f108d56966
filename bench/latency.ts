/** Times what a user waits for: compiling, an edit, and a pick. `npm run bench:latency -- [MODEL]` */
import { Inspector } from '../engine/inspect/inspector.ts';
import { variantNames } from '../engine/scene/document/variants.ts';
import { SceneEvaluator } from '../engine/scene/evaluate.ts';
import { openScene } from '../engine/scene/open.ts';
import type { Scene } from '../engine/scene/scene.ts';
import { Tracer } from '../engine/tracer/tracer.ts';
import { openDevice } from '../main/services/adapters.ts';
import { readFile } from '../main/services/read-file.ts';

const EXAMPLES = ['any-hit', 'shadow-miss', 'instance-culling', 'chopper', 'whitted'];
const FILM = { width: 640, height: 360 };
const EDITS = 5;
const PICKS = 21;

const { device, name: adapter } = await openDevice();
const median = (times: number[]): string => times.sort((a, b) => a - b)[times.length >> 1].toFixed(0);

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Scales ray generation's result by a number that no compiler's cache has seen. */
function edited(scene: Scene): Scene {
  const edit = (text: string): string =>
    text.replace(/@ray_generation[\s\S]*?return /, `$&${1 + Math.random() / 1000} * `);
  const sources = Object.fromEntries(Object.entries(scene.pipeline.sources).map(([file, text]) => [file, edit(text)]));
  return { ...scene, pipeline: { ...scene.pipeline, sources } };
}

console.log(
  `${adapter}\nFrom an edit, in ms, as medians of ${EDITS}: compiled, first ${FILM.width}x${FILM.height} frame`,
);
for (const example of EXAMPLES) {
  const open = await openScene(`scenes/${example}.scene.json`, readFile);
  const [tracer, evaluator] = [new Tracer(device, { draftsEdits: true }), new SceneEvaluator()];
  tracer.setFilm(FILM);
  for (const variant of variantNames(open.document)) {
    const { scene } = evaluator.evaluate(open, { variant });
    await tracer.setScene(scene);
    const [compiled, shown]: number[][] = [[], []];
    for (let edit = 0; edit < EDITS; edit++) {
      compiled[edit] = await timed(() => tracer.setScene(edited(scene)));
      shown[edit] = compiled[edit];
      while (tracer.samples === 0) shown[edit] += await timed(() => tracer.advance(1));
    }
    console.log(`${`${example} ${variant}`.padEnd(34)}${median(compiled).padStart(6)}${median(shown).padStart(6)}`);
  }
  tracer.destroy();
}

for (const model of process.argv.slice(2)) {
  const tracer = new Tracer(device);
  tracer.setFilm({ width: 1920, height: 1080 });
  await tracer.setScene(new SceneEvaluator().evaluate(await openScene(model, readFile)).scene);
  const inspector = new Inspector(tracer);
  const picks: number[] = [];
  for (let pick = 0; pick <= PICKS; pick++)
    picks.push(await timed(() => inspector.capture({ x: 50 + 85 * pick, y: 40 + 47 * pick, sample: pick })));
  const [first, ...later] = picks;
  console.log(
    `${model}: first pick ${first.toFixed(0)} ms; later ones ${median(later)} ms, at worst ${Math.max(...later).toFixed(0)} ms`,
  );
  tracer.destroy();
}
device.destroy();
