import type { ReadFile } from '../../../engine/files.ts';
import type { Evaluation, View } from '../../../engine/scene/evaluate.ts';
import { type OpenDevice, openDevice } from '../../services/adapters.ts';
import { readFile } from '../../services/read-file.ts';
import { mayHaveGpu } from '../../services/software-drivers.ts';
import { DecodePool } from './decode-pool.ts';
import type { SharedOptions } from './options.ts';
import { clearProgress, say, showProgress } from './terminal.ts';

export interface Input {
  variants: readonly string[];
  /** Every file that was read. */
  files: ReadonlySet<string>;
  /** The scene as the options ask for it, with the warnings from loading too. */
  evaluate(variant?: string, options?: SharedOptions): Evaluation;
}

export async function loadInput(
  path: string,
  options: SharedOptions,
  textures: boolean,
  decoders = new DecodePool(),
): Promise<Input> {
  const files = new Set<string>();
  const read: ReadFile = async (file) => {
    const bytes = await readFile(file);
    files.add(file);
    return bytes;
  };
  decoders.expect(path);
  const { openScene } = await import('../../../engine/scene/open.ts');
  const pipeline = options.pipeline && portable(options.pipeline);
  const loading = Promise.all([
    openScene(portable(path), read, { pipeline, textures, decoders, onProgress: showProgress }),
    environmentOf(options.env, read, decoders),
  ]).finally(() => decoders.close());
  // These are imported while other threads decode.
  await Promise.race([loading, decoders.busy]);
  const [[open, environment], { SceneEvaluator }, { resolveVariant, variantNames }] = await Promise.all([
    loading,
    import('../../../engine/scene/evaluate.ts'),
    import('../../../engine/scene/document/variants.ts'),
  ]);
  // Refuses a wrong name before any long work.
  resolveVariant(open.document, options.variant);
  const evaluator = new SceneEvaluator();
  return {
    variants: variantNames(open.document),
    files,
    evaluate(variant = options.variant, own = options) {
      const evaluation = evaluator.evaluate(open, { ...viewOf(own), environment, variant });
      const { scene } = evaluation;
      if (own.transparent)
        evaluation.scene = { ...scene, environment: { ...scene.environment, background: 'transparent' } };
      return { ...evaluation, warnings: [...open.warnings, ...evaluation.warnings] };
    },
  };
}

/**
 * Starts a GPU while other threads decode the input. A software driver would only compete with them, and talks on
 * stderr as it loads, so it waits until the input has loaded and passed `vet`.
 */
export async function loadInputAndDevice(
  path: string,
  options: SharedOptions,
  textures: boolean,
  vet?: (input: Input) => Promise<void>,
): Promise<Input & OpenDevice> {
  const decoders = new DecodePool();
  const loading = loadInput(path, options, textures, decoders).then(async (input) => {
    await vet?.(input);
    return input;
  });
  const starting = Promise.race(mayHaveGpu() ? [loading, decoders.busy] : [loading]).then(() => {
    clearProgress();
    return openDevice(options);
  });
  const [input, gpu] = await Promise.all([loading, starting]).finally(() => decoders.close());
  return { ...input, ...gpu };
}

export function announceSoftware({ name, software }: OpenDevice, { adapter }: SharedOptions): void {
  if (software && adapter === undefined) say(`No GPU is in use: running in software, on ${name}.`);
}

const portable = (path: string): string => (process.platform === 'win32' ? path.replaceAll('\\', '/') : path);

async function environmentOf(
  env: SharedOptions['env'],
  read: ReadFile,
  decoders: DecodePool,
): Promise<View['environment']> {
  if (typeof env !== 'string') return env && { zenith: env, horizon: env, ground: env };
  const name = portable(env);
  const image = await decoders.linearImage({ bytes: await read(name), name });
  return { zenith: [0, 0, 0], horizon: [0, 0, 0], ground: [0, 0, 0], map: { image, intensity: 1, rotation: 0 } };
}

function viewOf({ set, bounces, clamp, time, eye, target, fov, clay, size }: SharedOptions): View {
  return {
    params: { ...set, ...(bounces !== undefined && { bounces }), ...(clamp !== undefined && { clamp }) },
    camera: { ...(eye && { eye }), ...(target && { target }), ...(fov && { fov }) },
    aspect: size && size[0] / size[1],
    time,
    clay,
  };
}
