/**
 * The compiler's first run takes twice as long as later ones, and the GPU's driver has to wait for it. So a host may
 * warm it up on another thread while a scene loads, and call `draftKernel` there, for the driver to start on.
 */
import { shippedShaders } from '../../shaders/index.ts';
import { compilePipeline, type PipelineInputs } from '../compiler/compile.ts';
import { parseFile } from '../compiler/sources.ts';
import type { Kernels } from './kernels.ts';

export interface Draft {
  code: string;
  simplified: string;
}

export type DraftKernel = (inputs: PipelineInputs) => Promise<Draft | undefined>;

export async function draftKernel(inputs: PipelineInputs): Promise<Draft> {
  const { code, simplified } = compilePipeline(...inputs);
  return { code, simplified: simplified() };
}

/**
 * Hands the driver a draft, and gives a promise of when `kernels` will have it. It never fails: this thread compiles
 * the stages too, and says what is wrong with them.
 */
export async function startOnDraft(
  kernels: Kernels,
  drafting: Promise<Draft | undefined>,
): Promise<{ compiled: Promise<unknown> }> {
  const outcome = drafting.catch(() => undefined);
  // This thread will need most of them, and has nothing else to do.
  for (const [path, text] of shippedShaders) if (!path.includes('/probe/')) parseFile(path, text);
  const draft = await outcome;
  const shader = draft && { code: draft.code, simplified: () => draft.simplified, sourceOf: () => undefined };
  return { compiled: Promise.resolve(shader && kernels.get(shader)).catch(() => {}) };
}
