import { u32Type } from 'wesl/core';
import type { Pipeline } from '../../scene/scene.ts';
import * as make from '../make.ts';
import type { Stage } from '../stages.ts';
import type { Expression, Statement, Step, Variable } from '../tree.ts';
import type { CallGraph } from './call-graph.ts';
import { type CandidateStages, ownPrivates, resetPrivate } from './candidates.ts';
import type { Lowering } from './context.ts';
import { type Frames, planFrames } from './frames.ts';
import type { Layer } from './layers.ts';
import { Liveness, type Reads, type Slot } from './liveness.ts';
import type { Site, SplitStage } from './split.ts';
import { type Outcomes, RayFlag, stagesIn } from './targets.ts';

/** All of a pipeline's steps, joined up. A schedule decides how they and the traversal take turns. */
export interface Program {
  nextSample: Step;
  /** Empty. A step that goes here has filled in `trace`. */
  beginTrace: Step;
  /** Where a thread resumes when its ray has ended: one step for each trace site. */
  deliveries: Step[];
  /** Runs for each candidate of the traversal. */
  candidate: Statement[];
  /** What that code may read of the values that steps leave behind. */
  candidateReads: Slot[];
  /** The privates that last as long as a sample, beside those of `shaders/runtime/sample.wgsl`. */
  sampleState: Expression[];
  frames: Frames;
  liveness: Liveness;
}

export interface WiringInputs {
  graph: CallGraph;
  pipeline: Pipeline;
  layers: Layer[];
  candidates: CandidateStages;
  /** A pointer to the thread's ray query. */
  query: Expression;
}

/** The ids of `shaders/runtime/trace_call.wgsl`: beginning a trace is 0, the next sample 1, and deliveries follow. */
const FIRST_DELIVERY_ID = 2;
const TRACE_FIELDS = ['flags', 'mask', 'tableOffset', 'tableStride', 'missIndex', 'ray'];
const DEPTHS = {
  traceRay: { counter: 'trace_call::traceDepth', fault: 'recursion', limit: 'maxRecursionDepth' },
  callShader: { counter: 'trace_call::callableDepth', fault: 'callableDepth', limit: 'maxCallableDepth' },
} as const;

export function wireProgram(inputs: WiringInputs, lowering: Lowering): Program {
  return new Wiring(inputs, lowering).wire();
}

class Wiring {
  private readonly graph: CallGraph;
  private readonly nextSample: Step = { body: [] };
  private readonly beginTrace: Step = { body: [] };
  private readonly traces: Site[];
  private readonly places: Map<Site, Expression>;
  /** For a stage with several callers, the variable that holds which of them it goes back to. */
  private readonly returnSites = new Map<Stage, Variable>();
  private readonly counted: Site['kind'][];

  constructor(
    private readonly inputs: WiringInputs,
    private readonly lowering: Lowering,
  ) {
    const { graph, pipeline } = inputs;
    this.graph = graph;
    this.traces = graph.traces;
    this.places = new Map(
      graph.sites.map((site) => [
        site,
        lowering.place({
          span: site.span,
          types: [site.payload.type],
          call: site.kind,
          known: graph.targetsOf(site).known,
        }),
      ]),
    );
    this.counted = (['traceRay', 'callShader'] as const).filter((kind) => graph.mayExceedDepth(kind, pipeline));
    for (const stage of graph.stages.keys()) {
      if (graph.callers(stage).length > 1) this.returnSites.set(stage, make.local(`${stage.name}Caller`, u32Type));
    }
  }

  wire(): Program {
    const { graph, lowering } = this;
    const { probe } = lowering;
    const liveness = new Liveness();
    const live = new Map([...graph.stages.values()].flatMap((split) => this.openStage(split, liveness)));
    const frames = planFrames(graph, live, this.inputs.pipeline, lowering, liveness);
    for (const [site, { save, restore }] of frames.code) this.handOver(site, save, restore);
    for (const split of graph.stages.values()) this.closeStage(split);

    const [rayGeneration] = graph.stages.values();
    const cleared = [
      ...(frames.words > 0 ? [lowering.use('frames::frameTop')] : []),
      ...this.counted.map((kind) => lowering.use(DEPTHS[kind].counter)),
      ...this.inputs.layers.map(({ value }) => value),
    ];
    this.nextSample.body.push(
      ...(probe ? [probe.note('endProbedSample')] : []),
      make.when(make.not(lowering.call('sample::beginSample')), [make.returning()]),
      ...(probe ? [probe.note('beginProbedSample')] : []),
      ...cleared.map((each) => make.assign(each, make.construct(each.type))),
      make.goto(rayGeneration.entry),
    );
    const deliveries = this.traces.map((site) => ({ body: this.deliver(site) }));
    const { nextSample, beginTrace } = this;
    const sampleState = [...cleared, ...this.inputs.candidates.committedAttributes];
    return { nextSample, beginTrace, deliveries, sampleState, frames, liveness, ...this.candidateCode(liveness) };
  }

  private enter(stage: Stage): Statement {
    return make.assign(this.lowering.use('sample::currentStage'), make.u32(stage.id));
  }

  private passed({ payload }: Site): Expression {
    return make.use(this.lowering.payloads.get(payload.type));
  }

  private traceField(name: string): Expression {
    return make.member(this.lowering.use('trace_call::trace'), name);
  }

  /** Copies payloads in and out, and finds what is live at each site while the stage still stands alone. */
  private openStage(split: SplitStage, liveness: Liveness): [Site, Slot[]][] {
    const { lowering } = this;
    const { stage, entry, exit, sites, payload, attributes, result } = split;
    const opening = [this.enter(stage), ...ownPrivates(stage).map(resetPrivate)];
    if (attributes)
      opening.push(
        make.assign(make.use(attributes), this.inputs.candidates.attributesOf(attributes.type, 'committed')),
      );
    for (const own of payload ? [payload] : this.unseenPayloads(split)) {
      const passed = make.use(lowering.payloads.get(own.type));
      opening.push(make.assign(make.use(own), passed));
      exit.body.push(make.assign(passed, make.use(own)));
    }
    const [own, ownAttributes, ownResult] = [payload, attributes, result].map((each) => each && make.use(each));
    entry.body.unshift(...opening, ...(lowering.probe?.enterStage(stage, own, ownAttributes) ?? []));
    exit.body.push(...(lowering.probe?.exitStage(stage, own ?? ownResult) ?? []));
    if (result) {
      const layers = [{ place: lowering.place({ span: stage.span }), value: make.use(result) }, ...this.inputs.layers];
      exit.body.push(
        ...layers.map(({ place, value }, i) => lowering.run('sample::addToFilm', place, make.u32(i), value)),
      );
    }
    for (const site of sites) {
      const probed = lowering.probe?.surroundSite(site, this.places.get(site) as Expression, this.passed(site));
      site.resume.body.unshift(
        this.enter(stage),
        make.assign(site.payload, this.passed(site)),
        ...(probed?.after ?? []),
      );
      site.leave.body = [...(probed?.before ?? []), make.goto(site.resume)];
    }
    // The caller may read any of what it is handed back, and a callee any of what it is handed.
    const handedBack = exit.body.flatMap((each) => (each.kind === 'assign' ? each.target : []));
    const handedOver = sites.map(({ leave, operands, payload }): Reads => [leave, [...operands, payload]]);
    const end: Step = { body: [] };
    exit.body.push(make.goto(end));
    const live = liveness.atSteps([entry], [...handedOver, [end, handedBack]]);
    exit.body.pop();
    const returnSite = this.returnSites.get(stage);
    const isOwn = ({ variable }: Slot): boolean => !lowering.payloads.values().includes(variable);
    return sites.map((site) => [
      site,
      [...(live.get(site.resume) ?? []), ...(returnSite ? liveness.slotsOf(returnSite) : [])].filter(isOwn),
    ]);
  }

  /** A stage that takes no payload must still hand its caller's back, though its own traces pass through the same place. */
  private unseenPayloads({ stage, sites }: SplitStage): Variable[] {
    const passed = this.graph.callers(stage).map(({ payload }) => this.lowering.payloads.get(payload.type));
    return sites.length === 0 ? [] : [...new Set(passed)].map(({ type }) => make.local('unseen', type));
  }

  private closeStage({ stage, exit }: SplitStage): void {
    const callers = this.graph.callers(stage);
    const returnSite = this.returnSites.get(stage);
    const last = [make.goto(callers.at(-1)?.resume ?? this.nextSample)];
    const others = callers.slice(0, -1).map((site, i): [number[], Statement[]] => [[i], [make.goto(site.resume)]]);
    exit.body.push(...(returnSite ? [make.choose(make.use(returnSite), others, last)] : last));
  }

  private handOver(site: Site, save: Statement[], restore: Statement[]): void {
    const { lowering } = this;
    const place = this.places.get(site) as Expression;
    const abandon = make.goto(this.nextSample);
    const body = site.leave.body.slice(0, -1);
    site.leave.body = body;
    site.resume.body.unshift(...restore);
    if (this.counted.includes(site.kind)) {
      const { counter, fault, limit } = DEPTHS[site.kind];
      const depth = lowering.use(counter);
      const isTooDeep = make.compare(depth, '>=', make.u32(this.inputs.pipeline[limit]));
      body.push(
        make.when(isTooDeep, [lowering.fail(place, fault, depth), abandon]),
        make.assign(depth, make.u32(1), '+='),
      );
      site.resume.body.unshift(make.assign(depth, make.u32(1), '-='));
    }
    body.push(make.assign(this.passed(site), site.payload), ...save);

    const { known, indexed } = this.graph.targetsOf(site);
    const operands = site.operands.map((each) => (each.type.kind === 'scalar' ? make.construct(u32Type, each) : each));
    const logged = lowering.probe?.leaveSite(site, place, operands[0]) ?? [];
    if (site.kind === 'callShader') {
      body.push(...logged, make.when(make.not(lowering.call('sample::spend', place, make.u32(1))), [abandon]));
      body.push(...this.dispatch(site, indexed, 'selectCallableRecord', operands));
      return;
    }
    body.push(
      ...operands.map((each, i) =>
        make.assign(this.traceField(TRACE_FIELDS[i]), known[i] === undefined ? each : make.u32(known[i])),
      ),
      make.assign(this.traceField('place'), place),
      make.assign(this.traceField('delivery'), make.u32(FIRST_DELIVERY_ID + this.traces.indexOf(site))),
      ...logged,
      ...(known[0] === undefined ? [lowering.run('trace_call::checkTraceFlags')] : []),
      make.goto(this.beginTrace),
    );
  }

  /** One of a trace's integer operands, after it has begun. A constant one needs no register meanwhile. */
  private traceOperand(site: Site, name: string): Expression {
    const known = this.graph.targetsOf(site).known[TRACE_FIELDS.indexOf(name)];
    if (known !== undefined) return make.u32(known);
    return name === 'flags' ? this.lowering.call('trace_call::foldedFlags', this.inputs.query) : this.traceField(name);
  }

  private hitOperands(site: Site): Expression[] {
    return [this.traceOperand(site, 'tableOffset'), this.traceOperand(site, 'tableStride')];
  }

  private deliver(site: Site): Statement[] {
    const { lowering } = this;
    const { query } = this.inputs;
    const { closestHit, indexed } = this.graph.targetsOf(site);
    const flags = this.traceOperand(site, 'flags');
    const skips = make.compare(make.arithmetic(flags, '&', make.u32(RayFlag.skipClosestHit)), '!=', make.u32(0));
    const hit = [
      ...(flags.constant === undefined ? [make.when(skips, [make.goto(site.resume)])] : []),
      lowering.run('invocation::beginClosestHit', query, flags),
      ...this.dispatch(site, closestHit, 'selectHitRecord', this.hitOperands(site)),
    ];
    const miss = [
      lowering.run('invocation::beginMiss', query, flags),
      ...this.dispatch(site, indexed, 'selectMissRecord', [this.traceOperand(site, 'missIndex')]),
    ];
    const logged = lowering.probe ? [lowering.probe.note('endRay', query)] : [];
    return [this.enter(site.caller), ...logged, make.when(lowering.call('traversal::hasHit', query), hit, miss)];
  }

  private selectRecord(site: Site, { proven }: Outcomes, selector: string, operands: Expression[]): Expression {
    const place = proven ? this.lowering.use('shader_table::NO_PLACE') : (this.places.get(site) as Expression);
    return this.lowering.call(`shader_table::${selector}`, place, ...operands);
  }

  /** Goes to the stage that the table gives. Where only one is possible, the lookup is left for its record alone. */
  private dispatch(site: Site, outcomes: Outcomes, selector: string, operands: Expression[]): Statement[] {
    const start = (stage: Stage | undefined): Statement[] => {
      if (!stage) return [make.goto(site.resume)];
      const returnSite = this.returnSites.get(stage);
      const remember = returnSite
        ? [make.assign(make.use(returnSite), make.u32(this.graph.callers(stage).indexOf(site)))]
        : [];
      return [...remember, make.goto((this.graph.stages.get(stage) as SplitStage).entry)];
    };
    const stages = [...outcomes.stages];
    if (stages.length === 0) return start(undefined);
    const code: Statement[] = [];
    const id = make.keep(code, 'stage', make.member(this.selectRecord(site, outcomes, selector, operands), 'main'));
    const mismatch = [
      this.lowering.fail(this.places.get(site) as Expression, 'payload', id),
      make.goto(this.nextSample),
    ];
    const otherwise = outcomes.proven ? start(stages.pop()) : mismatch;
    const cases = stages.map((stage): [number[], Statement[]] => [[stage?.id ?? 0], start(stage)]);
    return [...code, ...(cases.length > 0 ? [make.choose(id, cases, otherwise)] : otherwise)];
  }

  private candidateCode(liveness: Liveness): Pick<Program, 'candidate' | 'candidateReads'> {
    const { lowering, graph } = this;
    const { query, candidates } = this.inputs;
    const record = make.local('record', lowering.linker.runtimeType('shader_table::TableRecord'));
    const anyHitId = make.member(lowering.use('candidates::candidate'), 'anyHit');
    const lookups = this.traces.flatMap((site, i): [number[], Statement[]][] => {
      const { anyHit, intersection } = graph.targetsOf(site);
      if (anyHit.proven && stagesIn(anyHit, intersection).length === 0) return [];
      const suitable = [...anyHit.stages].map((stage) => stage?.id ?? 0);
      const mismatch = [
        lowering.fail(this.places.get(site) as Expression, 'payload', anyHitId),
        make.assign(anyHitId, make.u32(0)),
      ];
      const body = [
        this.enter(site.caller),
        make.assign(make.use(record), this.selectRecord(site, anyHit, 'selectHitRecord', this.hitOperands(site))),
        lowering.run('candidates::chooseAnyHit', make.member(make.use(record), 'anyHit')),
        ...(anyHit.proven ? [] : [make.choose(anyHitId, [[suitable, []]], mismatch)]),
      ];
      return [[[FIRST_DELIVERY_ID + i], body]];
    });
    const all = this.traces.map((site) => graph.targetsOf(site));
    const anyHits = stagesIn(...all.map(({ anyHit }) => anyHit));
    const flags = lowering.call('trace_call::foldedFlags', query);
    const candidate = [
      lowering.run('candidates::beginCandidate', query, flags),
      make.declare(record),
      make.choose(lowering.use('trace_call::nextStep'), lookups),
      candidates.dispatch(
        anyHits,
        stagesIn(...all.map(({ intersection }) => intersection)),
        make.member(make.use(record), 'intersection'),
      ),
      lowering.run('candidates::endCandidate', query, flags),
    ];

    const payloadReads = anyHits.flatMap(({ payload, routine }) => {
      const members = [...liveness.summary(routine).reads].filter(({ variable }) => variable === routine.parameters[0]);
      const slots = payload ? liveness.slotsOf(lowering.payloads.get(payload)) : [];
      return slots.filter(({ member }) => members.some((each) => each.member === member));
    });
    const lookupReads = liveness.summary(
      make.routine(
        'lookups',
        [],
        lookups.flatMap(([, body]) => body),
      ),
    ).reads;
    const operandReads = liveness
      .slotsOf(lowering.linker.runtimeVariable('trace_call::trace'))
      .filter((slot) => lookupReads.has(slot));
    return { candidate, candidateReads: [...payloadReads, ...operandReads] };
  }
}
