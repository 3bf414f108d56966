/** Times what a user waits for: compiling, an edit, and a pick. `npm run bench:latency -- [MODEL]` */
import { Inspector } from '../engine/inspect/inspector.ts';
import { variantNames } from '../engine/scene/document/variants.ts';
import { SceneEvaluator } from '../engine/scene/evaluate.ts';
import { openScene } from '../engine/scene/open.ts';
import type { Scene } from '../engine/scene/scene.ts';
import { Tracer } from '../engine/tracer/tracer.ts';
import { openDevice } from '../main/services/adapters.ts';
import { readFile } from '../main/services/read-file.ts';
import { SHIPPED_PREFIX } from '../shaders/index.ts';

const EXAMPLES = ['any-hit', 'shadow-miss', 'instance-culling', 'chopper', 'whitted'];
const FILM = { width: 640, height: 360 };
const KINDS = ['ray_generation', 'closest_hit', 'any_hit', 'miss'];
const EDITS = 3;
const PICKS = 21;

const { device, name: adapter } = await openDevice();
const median = (times: number[]): string => times.sort((a, b) => a - b)[times.length >> 1].toFixed(0);

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Makes every stage of a kind test for a number that no compiler's cache has seen. */
function edited(scene: Scene, kind: string): Scene {
  const test = `if renderSeed() == ${1 + Math.floor(Math.random() * 1e9)} { return${kind === 'ray_generation' ? ' vec4f()' : ''}; }`;
  const edit = (text: string): string => text.replace(new RegExp(`@${kind}[^{]*\\{`, 'g'), `$& ${test}`);
  const sources = Object.fromEntries(Object.entries(scene.pipeline.sources).map(([file, text]) => [file, edit(text)]));
  return { ...scene, pipeline: { ...scene.pipeline, sources } };
}

async function untilFirstFrame(tracer: Tracer, scene: Scene): Promise<number> {
  return timed(async () => {
    await tracer.setScene(scene);
    while (tracer.samples === 0) await tracer.advance(1);
  });
}

const row = (label: string, cells: string[]): void =>
  console.log(label.padEnd(32) + cells.map((cell) => cell.padStart(16)).join(''));

console.log(`${adapter}: ms from an edit to its first ${FILM.width}x${FILM.height} frame, as medians of ${EDITS}`);
row('', [...KINDS, 'fused kernel']);
for (const example of EXAMPLES) {
  const open = await openScene(`scenes/${example}.scene.json`, readFile);
  const [drafting, fused, evaluator] = [
    new Tracer(device, { draftsEdits: true }),
    new Tracer(device),
    new SceneEvaluator(),
  ];
  for (const tracer of [drafting, fused]) tracer.setFilm(FILM);
  for (const variant of variantNames(open.document).slice(example === 'instance-culling' ? -1 : 0)) {
    const { scene } = evaluator.evaluate(open, { variant });
    const cells: string[] = [];
    for (const kind of [...KINDS, undefined]) {
      const tracer = kind ? drafting : fused;
      await untilFirstFrame(tracer, scene);
      const hasKind = tracer.loaded?.prepared.facts.stages.some(
        (stage) => stage.kind === (kind ?? KINDS[0]) && !stage.span.file.path.startsWith(SHIPPED_PREFIX),
      );
      const times: number[] = [];
      while (hasKind && times.length < EDITS)
        times.push(await untilFirstFrame(tracer, edited(scene, kind ?? KINDS[0])));
      cells.push(hasKind ? median(times) : '-');
    }
    row(`${example} ${variant}`, cells);
  }
  for (const tracer of [drafting, fused]) tracer.destroy();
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
