import {
  type CompiledPipeline,
  compilePipeline,
  compileStaged,
  type PipelineFacts,
  type Specialisation,
  type StagedPipeline,
} from '../compiler/compile.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { TableUse } from '../compiler/lower/targets.ts';
import type { Pipeline, ShaderTable } from '../scene/scene.ts';
import { memoize } from './memoize.ts';

/** One pipeline on one kind of scene, in each form that it can take. Each is compiled when it is first asked for. */
export class Compilation {
  readonly fused: () => CompiledPipeline;
  readonly staged: () => StagedPipeline;
  /** Instrumented for the debugger. */
  readonly probe: () => CompiledPipeline;
  private first?: PipelineFacts;

  constructor(
    pipeline: Pipeline,
    table: ShaderTable,
    uses: readonly TableUse[],
    readonly specialisation: Specialisation,
  ) {
    this.fused = memoize(() => compilePipeline(pipeline, table, uses, specialisation));
    this.staged = memoize(() => compileStaged(pipeline, table, uses, specialisation));
    this.probe = memoize(() => compilePipeline(pipeline, table, uses, { ...specialisation, probe: true }));
  }

  /** Always the same object. If nothing has been compiled yet, it comes from the schedule that will be wanted first. */
  facts(schedule: Schedule): PipelineFacts {
    this.first ??= this[schedule]();
    return this.first;
  }
}
