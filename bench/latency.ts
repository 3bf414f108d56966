/** Times what a user waits for: compiling, an edit, and a pick. `npm run bench:latency -- [MODEL]` */
import { STAGE_KINDS, type StageKind } from '../engine/compiler/tree.ts';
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
const PICKS = 21;

const { device, name: adapter } = await openDevice();
const median = (times: number[]): string => times.sort((a, b) => a - b)[times.length >> 1].toFixed(0);

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Gives each stage of a kind a new branch with a loop in it, round a number that no compiler's cache has seen. */
function edited(scene: Scene, kind: StageKind): Scene {
  const seed = 1 + Math.floor(Math.random() * 1e9);
  const branch = `if renderSeed() == ${seed} { for (var turn = 0u; turn < sampleIndex(); turn++) {} }`;
  const edit = (text: string): string => text.replaceAll(new RegExp(`@${kind}\\b[^{]*\\{`, 'g'), `$& ${branch}`);
  const sources = Object.fromEntries(Object.entries(scene.pipeline.sources).map(([file, text]) => [file, edit(text)]));
  return { ...scene, pipeline: { ...scene.pipeline, sources } };
}

/** When Dawn was handed each shader of the current edit. */
const handovers: number[] = [];
const createShaderModule = device.createShaderModule.bind(device);
device.createShaderModule = (descriptor) => {
  handovers.push(performance.now());
  return createShaderModule(descriptor);
};

const row = (label: string, cells: string[]): void =>
  console.log(label.padEnd(32) + cells.map((cell) => cell.padStart(10)).join(''));

console.log(`${adapter}: ms from an edit to its first ${FILM.width}x${FILM.height} frame`);
console.log('Each kind of stage that runs is edited in turn. All columns but the last are medians.');
row('', ['compiler', 'driver', 'frame', 'in all', 'slowest']);
for (const example of EXAMPLES) {
  const open = await openScene(`scenes/${example}.scene.json`, readFile);
  const [tracer, evaluator] = [new Tracer(device), new SceneEvaluator()];
  tracer.setFilm(FILM);
  for (const variant of variantNames(open.document)) {
    const { scene } = evaluator.evaluate(open, { variant });
    await tracer.setScene(scene);
    const edits: number[][] = [];
    for (const kind of STAGE_KINDS) {
      const changed = edited(scene, kind);
      handovers.length = 0;
      const started = performance.now();
      const loading = await timed(() => tracer.setScene(changed));
      if (handovers.length === 0) continue;
      const compiler = handovers[0] - started;
      const frame = await timed(async () => {
        while (tracer.samples === 0) await tracer.advance(1);
      });
      edits.push([compiler, loading - compiler, frame, loading + frame]);
    }
    const columns = edits[0].map((_, column) => edits.map((each) => each[column]));
    row(`${example} ${variant}`, [...columns.map(median), Math.max(...columns[3]).toFixed(0)]);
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
