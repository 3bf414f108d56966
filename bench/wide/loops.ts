/** What the app's worker does on an edit or a frame, each until the GPU has finished. Times are medians. */
import type { Schedule } from '../../engine/compiler/lower/context.ts';
import { Inspector } from '../../engine/inspect/inspector.ts';
import { NO_ASSETS } from '../../engine/scene/assets.ts';
import { applyPatches, patchesBetween, setField } from '../../engine/scene/document/edit.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import { writeDocument } from '../../engine/scene/document/write.ts';
import { SceneEvaluator } from '../../engine/scene/evaluate.ts';
import { openScene } from '../../engine/scene/open.ts';
import type { Deformation, Scene, TriangleGeometry } from '../../engine/scene/scene.ts';
import { Tracer, type TracerOptions } from '../../engine/tracer/tracer.ts';
import { buildThreads } from '../../main/cli/support/build-threads.ts';
import { readFile } from '../../main/services/read-file.ts';
import { type Case, FULL_HD, filmOf, type Measurement } from './case.ts';
import { ballsScene, hills } from './inputs.ts';

const STEPS = { fewest: 3, most: 41, ms: 400 };
const JOINTS = 64;
const SAMPLES = 8;

/** The first step, which may compile, is not counted. */
async function median(step: (index: number) => unknown): Promise<Measurement> {
  await step(0);
  const times: number[] = [];
  const end = performance.now() + STEPS.ms;
  while (times.length < STEPS.fewest || (times.length < STEPS.most && performance.now() < end)) {
    const started = performance.now();
    await step(times.length + 1);
    times.push(performance.now() - started);
  }
  return { ms: times.sort((a, b) => a - b)[times.length >> 1] };
}

const evaluate = (document: SceneDocument, evaluator = new SceneEvaluator()): Scene =>
  evaluator.evaluate({ path: 'bench.scene.json', document, assets: NO_ASSETS, warnings: [] }).scene;

/** Hills that bend along a chain of joints, four to a vertex, and have a morph target. */
function rigged(triangles: number): TriangleGeometry {
  const geometry = hills(triangles);
  const length = (4 * geometry.positions.length) / 3;
  const jointAt = (i: number): number =>
    Math.floor(((geometry.positions[3 * (i >> 2)] + 1) / 2) * (JOINTS - 4)) + (i % 4);
  const skin = {
    joints: new Uint32Array(length).map((_, i) => jointAt(i)),
    weights: new Float32Array(length).fill(0.25),
  };
  return { ...geometry, skin, morphTargets: [{ positions: geometry.normals }] };
}

function poseAt(step: number): Deformation {
  const rows = (joint: number): number[] => [1, 0, 0, 0, 0, 1, 0, 0.1 * Math.sin(step + joint / 8), 0, 0, 1, 0];
  const joints = Float32Array.from(Array.from({ length: JOINTS }, (_, joint) => rows(joint)).flat());
  return { weights: Float32Array.of(0.01 * Math.sin(step)), joints };
}

export function loopCases(open: () => Promise<GPUDevice>, scale: number): Case[] {
  async function withTracer(options: TracerOptions, use: (tracer: Tracer) => Promise<Measurement>) {
    const tracer = new Tracer(await open(), { threads: buildThreads, ...options });
    return use(tracer).finally(() => tracer.destroy());
  }
  const editing = (sceneAt: (step: number) => Scene): Promise<Measurement> =>
    withTracer({ isEditable: true }, (tracer) =>
      median(async (step) => {
        await tracer.setScene(sceneAt(step));
        await tracer.device.queue.onSubmittedWorkDone();
      }),
    );
  const edit = (name: string, change: (document: SceneDocument, step: number) => SceneDocument): Case => ({
    name,
    size: 1e4,
    unit: 'objects',
    run(balls) {
      const evaluator = new SceneEvaluator();
      let document = ballsScene({ balls });
      return editing((step) => {
        document = change(document, step);
        return evaluate(document, evaluator);
      });
    },
  });
  const move = (document: SceneDocument, step: number): SceneDocument =>
    setField(document, ['objects', 'ball 0', 'position'], [step / 50, 0.5, 0]).document;

  const example = async (name: string, variant?: string): Promise<Scene> =>
    new SceneEvaluator().evaluate(await openScene(`scenes/${name}.scene.json`, readFile), { variant }).scene;
  const viewing = (
    name: string,
    load: () => Promise<Scene>,
    step: (tracer: Tracer) => (index: number) => unknown,
    schedule?: Schedule,
  ): Case => ({
    name,
    size: FULL_HD,
    unit: 'pixels',
    run: (pixels) =>
      withTracer({ schedule }, async (tracer) => {
        await tracer.setScene(await load());
        tracer.setFilm(filmOf(pixels));
        return median(step(tracer));
      }),
  });
  const sampling = (tracer: Tracer) => async (step: number) => {
    while (tracer.samples < SAMPLES * (step + 1) && !tracer.halted) await tracer.advance(SAMPLES * (step + 1));
  };
  const inspecting = (step: (inspector: Inspector, index: number) => unknown) => (tracer: Tracer) => {
    const inspector = new Inspector(tracer);
    return (index: number) => step(inspector, index);
  };
  const paths = (balls: number) => async () => evaluate(ballsScene({ balls: Math.ceil(scale * balls) }));

  return [
    {
      name: 'Pose a skin and a morph',
      size: 1e6,
      unit: 'triangles',
      run(triangles) {
        const scene = evaluate(ballsScene({ balls: 1 }));
        const [floor, ball] = scene.instances;
        const mesh = { geometries: [rigged(triangles)] };
        return editing((step) => ({ ...scene, instances: [{ ...floor, mesh, deformation: poseAt(step) }, ball] }));
      },
    },
    edit('Drag an object', move),
    edit(
      'Add an object',
      (document, step) => setField(document, ['objects', `new ${step}`], { shape: 'box' }).document,
    ),
    edit(
      'Change a material',
      (document, step) => setField(document, ['materials', 'paint 0', 'roughness'], 0.2 + step / 100).document,
    ),
    edit('Change a parameter', (document, step) => setField(document, ['params', 'bounces'], 2 + (step % 2)).document),
    edit('Undo and redo', (document, step) =>
      applyPatches(document, patchesBetween(document, move(document, step % 2))),
    ),
    {
      name: 'Save',
      size: 1e4,
      unit: 'objects',
      run(balls) {
        const document = ballsScene({ balls });
        return median(() => writeDocument(document));
      },
    },
    viewing(`${SAMPLES} samples, merged`, paths(1000), sampling),
    viewing(`${SAMPLES} samples, instanced`, paths(10_000), sampling),
    viewing(`${SAMPLES} samples, staged`, paths(1000), sampling, 'staged'),
    viewing(`${SAMPLES} samples, any-hit`, () => example('any-hit', 'stochastic'), sampling),
    viewing(`${SAMPLES} samples, procedural`, () => example('spheres'), sampling),
    viewing(`${SAMPLES} samples, recursive`, () => example('whitted', 'refractions'), sampling),
    viewing(
      'Inspect a pixel',
      paths(1000),
      inspecting((inspector, sample) => inspector.capture({ x: 8, y: 8, sample })),
    ),
    viewing(
      'Heat maps',
      paths(1000),
      inspecting((inspector) => inspector.heatMaps(1)),
    ),
  ];
}
