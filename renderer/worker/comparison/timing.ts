import { Profiler } from '../../../engine/profile/compare.ts';
import type { Comparison, Sweep } from '../../../engine/profile/report.ts';
import { SceneEvaluator } from '../../../engine/scene/evaluate.ts';
import type { ComparerOptions, Subject } from '../comparison.ts';
import type { Progress, TimingRequest } from './messages.ts';

const DEFAULT_SIZE = [1280, 720];
const PICTURE_SAMPLES = { gpu: 16, software: 1 };
/** A software adapter would take minutes over a full-size picture of each variant. */
const SOFTWARE_WIDTH = 160;

/** Times variants on the first one's camera, as `rayscope compare` does, and leaves nothing on the GPU. */
export async function timeVariants(
  { device, adapter, isSoftware }: ComparerOptions,
  { open, view }: Subject,
  { variants, schedule, seconds, size: chosenSize, sweep }: TimingRequest,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Comparison | Sweep> {
  const profiler = new Profiler(device, adapter);
  const evaluators = variants.map(() => new SceneEvaluator());
  const planned: NonNullable<TimingRequest['sweep']>['points'] = sweep?.points ?? [{ value: '' }];
  const points: Sweep['points'] = [];
  try {
    for (const { value, params, size = chosenSize ?? view.pin } of planned) {
      const aspect = size && size.width / size.height;
      const evaluations = variants.map((variant, i) =>
        evaluators[i].evaluate(open, { ...view, variant, params, aspect }),
      );
      const [{ render, scene }] = evaluations;
      const [width, height] = size ? [size.width, size.height] : (render.size ?? DEFAULT_SIZE);
      const scale = isSoftware && !size ? Math.min(1, SOFTWARE_WIDTH / width) : 1;
      // A sweep keeps the size that its first point settled on, or its times could not be set side by side.
      const settled = size ? undefined : points.at(0)?.comparison.timings;
      const comparison = await profiler.compare(
        variants.map((name, i) => ({ name, scene: { ...evaluations[i].scene, camera: scene.camera } })),
        {
          schedule,
          seconds,
          film: {
            width: settled?.width ?? Math.ceil(width * scale),
            height: settled?.height ?? Math.ceil(height * scale),
            seed: view.pin?.seed ?? 0,
          },
          samples: PICTURE_SAMPLES[isSoftware ? 'software' : 'gpu'],
          mayShrink: !size && !settled,
          counts: !sweep,
          signal,
          onProgress: (step, fraction) =>
            onProgress({ step: sweep ? `${sweep.name} = ${value}: ${step}` : step, fraction }),
        },
      );
      points.push({ value, comparison });
    }
  } finally {
    profiler.destroy();
  }
  return sweep ? { name: sweep.name, points } : points[0].comparison;
}
