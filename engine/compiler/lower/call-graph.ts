import type { Pipeline } from '../../scene/scene.ts';
import { checkAll, errorAt, placeName } from '../diagnostic.ts';
import type { Linker } from '../front/linker.ts';
import { type Stage, stageName } from '../stages.ts';
import { stepsFrom, successors } from './liveness.ts';
import { makeSuspensionTest, type Site, type SplitStage, splitStage } from './split.ts';
import { findTargets, type LinkedTable, stagesIn, type Targets } from './targets.ts';

/** Which stages can run, from ray generation on, and which can run which. */
export class CallGraph {
  /** Ray generation first. Any-hit and intersection stages never pause, so they are not here. */
  readonly stages = new Map<Stage, SplitStage>();
  readonly targets = new Map<Site, Targets>();

  constructor(rayGeneration: Stage, table: LinkedTable, linker: Linker) {
    const suspends = makeSuspensionTest();
    const reached = new Set([rayGeneration]);
    checkAll(reached, (stage) => {
      const split = splitStage(stage, suspends);
      const onwards = new Map(split.sites.map(({ leave, resume }) => [leave, [resume]]));
      const steps = new Set(stepsFrom([split.entry], (step) => onwards.get(step) ?? successors(step)));
      split.sites = split.sites.filter(({ leave }) => steps.has(leave));
      this.stages.set(stage, split);
      checkAll(split.sites, (site) => {
        this.targets.set(site, findTargets(site, table, linker));
        for (const callee of this.callees(site)) reached.add(callee);
      });
    });
  }

  get sites(): Site[] {
    return [...this.targets.keys()];
  }

  get traces(): Site[] {
    return this.sites.filter(({ kind }) => kind === 'traceRay');
  }

  targetsOf(site: Site): Targets {
    return this.targets.get(site) as Targets;
  }

  /** The stages that the site can pause for. */
  callees(site: Site): Stage[] {
    const { closestHit, indexed } = this.targetsOf(site);
    return stagesIn(closestHit, indexed);
  }

  callers(stage: Stage): Site[] {
    return this.sites.filter((site) => this.callees(site).includes(stage));
  }

  /** Whether the site can lead to its own stage running again before it resumes. */
  reenters(site: Site): boolean {
    const reached = new Set(this.callees(site));
    for (const stage of reached) {
      for (const callee of this.stages.get(stage)?.sites.flatMap((each) => this.callees(each)) ?? [])
        reached.add(callee);
    }
    return reached.has(site.caller);
  }

  /**
   * Refuses a site that is too deep whenever it runs, and tells whether any can be too deep sometimes, so that the
   * kernel has to count.
   */
  mayExceedDepth(kind: Site['kind'], pipeline: Pipeline): boolean {
    const [setting, limit] =
      kind === 'traceRay'
        ? ['maxRecursionDepth', pipeline.maxRecursionDepth]
        : ['maxCallableDepth', pipeline.maxCallableDepth];
    const sites = this.sites.filter((site) => site.kind === kind);
    const outermost = kind === 'traceRay' ? ['ray_generation'] : ['ray_generation', 'closest_hit', 'miss'];
    let level = sites.filter(({ caller }) => outermost.includes(caller.kind));
    const allowed = new Set<Site>();
    for (let depth = 0; depth < limit; depth++) {
      for (const site of level) allowed.add(site);
      const callees = new Set(level.flatMap((site) => this.callees(site)));
      level = sites.filter(({ caller }) => callees.has(caller));
    }
    const hopeless = level.find((site) => !allowed.has(site));
    if (hopeless) {
      const [from] = this.callers(hopeless.caller).filter((site) => allowed.has(site));
      const reason = from ? `, being called from ${placeName(from.span)}` : '';
      throw errorAt(
        hopeless.span,
        `the ${stageName(hopeless.caller)} runs at depth ${limit}${reason}, so this ${kind} needs the pipeline's ${setting} to be at least ${limit + 1}`,
      );
    }
    return level.length > 0;
  }
}
