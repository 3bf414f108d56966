import type { Evaluation } from '../../engine/scene/evaluate.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { shippedShaders } from '../../shaders/index.ts';
import { objectRows, sceneFacts } from './facts.ts';
import type { ObjectRow, Report } from './report.ts';
import { mayChangeUsage, onlyMoved, type Usage, usageOf } from './usage.ts';

/** Tells of one file's evaluations. The large parts are left out while they stay the same, as they do in a drag. */
export class ChangedFacts {
  #last?: Evaluation;
  #rows?: readonly ObjectRow[];
  #usage?: Usage;

  of(evaluation: Evaluation): Partial<Report> {
    const previous = this.#last;
    const { instances, pipeline, table } = evaluation.scene;
    const update: Partial<Report> = { scene: sceneFacts(evaluation) };
    const isSameCast = previous !== undefined && onlyMoved(previous.scene.instances, instances);
    const rows = isSameCast ? this.#rows : objectRows(instances, this.#rows ?? []);
    if (rows !== this.#rows) update.objects = this.#rows = rows;
    if (table !== previous?.scene.table) update.table = table;
    if (pipeline !== previous?.scene.pipeline) {
      update.pipeline = { ...pipeline, sources: { ...Object.fromEntries(shippedShaders), ...pipeline.sources } };
    }
    if (!isSameCast || mayChangeUsage(evaluation, previous)) {
      const usage = usageOf(evaluation);
      if (!sameJson(usage, this.#usage)) update.usage = this.#usage = usage;
    }
    this.#last = evaluation;
    return update;
  }
}
