import type { ReadFile } from '../../engine/files.ts';
import { type Evaluation, SceneEvaluator } from '../../engine/scene/evaluate.ts';
import { followEdit } from '../../engine/scene/follow-edit.ts';
import type { OpenScene } from '../../engine/scene/open.ts';
import type { Environment } from '../../engine/scene/scene.ts';
import { LOADING } from './decode-pool.ts';
import type { Follower } from './follower.ts';

/** Beyond this, a second evaluation would hold up the picture more than it helps. */
const MAX_INSTANCES = 20_000;
/** So that no sky is baked. */
const NO_ENVIRONMENT: Environment = { zenith: [0, 0, 0], horizon: [0, 0, 0], ground: [0, 0, 0] };

export interface Shown {
  evaluation: Evaluation;
  follower: Follower;
}

export interface Evaluated {
  evaluation: Evaluation;
  open: OpenScene;
  variant?: string;
}

/** The frame loop takes in no edit while stages compile or a slow picture is traced. The panels should not wait for that. */
export class Lookahead {
  readonly #read: ReadFile;
  #own?: { follower: Follower; evaluator: SceneEvaluator };
  /** With the loop's evaluation at that time. Any later one of the loop's is at least as new. */
  #ahead?: Evaluated & { after: Evaluation };

  constructor(read: ReadFile) {
    this.#read = read;
  }

  newest({ evaluation, follower }: Shown): Evaluated {
    if (this.#ahead?.after !== evaluation) this.#ahead = undefined;
    return this.#ahead ?? { evaluation, open: follower.open, variant: follower.view.variant };
  }

  /** Evaluates all the edits that have arrived. Resolves to whether it could. */
  async run(shown: Shown): Promise<boolean> {
    const { follower, evaluation: after } = shown;
    const { project, view, path } = follower;
    if (after.scene.instances.length > MAX_INSTANCES || path !== follower.open.path) return false;
    if (this.#own?.follower !== follower) this.#own = { follower, evaluator: new SceneEvaluator() };
    const { evaluator } = this.#own;
    try {
      const open = await followEdit(follower.open, project.document, this.#read, LOADING);
      const evaluation = evaluator.evaluate(open, { ...view, environment: NO_ENVIRONMENT });
      this.#ahead = { evaluation, open, variant: view.variant, after };
      return true;
    } catch {
      // The loop meets the same error, and reports it.
      return false;
    }
  }
}
