import * as make from '../make.ts';
import type { Stage } from '../stages.ts';
import type { Expression, Routine, Statement, Step, Variable } from '../tree.ts';
import { expressionsIn, rewriteStatements, rootVariable, statementsIn, variablesIn, withCallees } from '../walk.ts';
import { wordCount } from '../words.ts';
import type { CallGraph } from './call-graph.ts';
import type { Lowering } from './context.ts';
import { type Reads, type Slot, slotExpression, stepsFrom, successors } from './liveness.ts';
import { fillKernel, guardedStep, hoistLocals, joinSteps } from './steps.ts';
import type { Program } from './wire.ts';
import { WordAccess } from './word-access.ts';

const SAMPLE_STATE = ['samplePixel', 'sampleNumber', 'budget', 'faultValue'];

/** The code of one kernel. Traversal has no `stage`. */
interface Unit {
  stage?: Stage;
  /** The steps that other kernels send samples to. */
  entries: Step[];
  steps: Step[];
  /** The variables that it names, and those that it may change. */
  named: Set<Variable>;
  changed: Set<Variable>;
}

/**
 * Makes the kernels of `shaders/runtime/staged.wgsl`. A sample's values stay in the pool, and a kernel loads only the
 * live ones that it names. Payloads alone travel whole, used or not, as they do on ray tracing hardware.
 */
export function scheduleStaged(
  traverse: Routine,
  program: Program,
  graph: CallGraph,
  lowering: Lowering,
): { kernels: { stage?: Stage; routine: Routine }[]; stateWords: number } {
  const { linker } = lowering;
  const { nextSample, deliveries } = program;
  const entries = findEntries(program, graph);
  const roots = [...entries.values()].flat();
  joinSteps(roots, new Set(roots));
  const live = liveAtEntries(roots, program, graph, lowering);
  const locals = hoistLocals(stepsFrom(roots), traverse);
  const units = [...entries].map(([stage, own]) =>
    readUnit(stage, own, roots, stage ? [] : [...traverse.body, ...program.candidate]),
  );
  const queues = new Map(units.flatMap((unit, queue) => unit.entries.map((step) => [step, queue])));
  const ordered = [program.beginTrace, nextSample, ...deliveries, ...units.flatMap(({ steps }) => steps)];
  const ids = new Map([...new Set(ordered)].map((step, id) => [step, id]));

  const nextStep = lowering.use('trace_call::nextStep');
  const lasting = [...SAMPLE_STATE.map((name) => lowering.use(`sample::${name}`)), ...program.sampleState];
  const slots = [...new Set([...live.values()].flatMap((set) => [...set]))];
  const { addresses, end } = layOut([nextStep, ...lasting, ...slots]);
  linker.runtimeVariable('frames::framesAt').value = make.u32(end);
  const pool = new WordAccess({
    getWord: linker.runtimeRoutine('staged::poolWord'),
    setWord: linker.runtimeRoutine('staged::setPoolWord'),
  });
  const load = (key: Slot | Expression): Statement => {
    const place = placeOf(key);
    return make.assign(place, pool.read(place.type, make.u32(addresses.get(key) as number)));
  };
  const store = (key: Slot | Expression): Statement => pool.write(make.u32(addresses.get(key) as number), placeOf(key));

  // Liveness does not know which caller a shared stage goes back to, so it thinks the locals of a stage that has ended
  // live still. Storing them would charge a shared miss stage for more than it costs.
  const returns = new Set([nextSample, ...graph.sites.map(({ resume }) => resume)]);
  const matters = (slot: Slot, step: Step, move: typeof load): boolean =>
    Boolean(live.get(step)?.has(slot)) && (move === load || slot.variable.global !== undefined || !returns.has(step));

  /** Moves each slot under one test, of whether the sample's step is among those where it is live. */
  const transfer = (steps: Step[], among: Set<Variable>, move: typeof load): Statement[] => {
    const groups = new Map<string, [number[], Statement[]]>();
    for (const slot of slots.filter(({ variable }) => among.has(variable))) {
      const where = steps.filter((step) => matters(slot, step, move)).map((step) => ids.get(step) as number);
      const group = groups.get(String(where)) ?? [where, []];
      if (where.length > 0) groups.set(String(where), group);
      group[1].push(move(slot));
    }
    const always = lasting.filter((each) => among.has(rootVariable(each) as Variable));
    return [...always.map(move), ...[...groups.values()].map((group) => make.choose(nextStep, [group]))];
  };

  const leave = [make.assign(lowering.use('staged::isLeaving'), make.bool(true))];
  const kernels = units.map(({ stage, entries, steps, named, changed }, ownQueue) => {
    // A trace that cannot begin abandons its sample.
    const exits = [...new Set([...steps.flatMap(successors), ...(stage ? [] : [nextSample])])].filter(
      (step) => !steps.includes(step),
    );
    const enqueues = [...new Set(exits.map((step) => queues.get(step) as number))].map(
      (queue): [number[], Statement[]] => [
        exits.filter((step) => queues.get(step) === queue).map((step) => ids.get(step) as number),
        [lowering.run('staged::enqueue', make.u32(queue))],
      ],
    );
    const routine = fillKernel(
      stage ? linker.runtimeRoutine('staged::runStage') : traverse,
      locals.filter((each) => named.has(each)),
      {
        setOwnQueue: [make.assign(lowering.use('staged::ownQueue'), make.u32(ownQueue))],
        loadState: [load(nextStep), ...transfer(entries, named, load)],
        runSteps: steps.map((step) =>
          guardedStep(step, ids, nextStep, (target) => (exits.includes(target) ? leave : [])),
        ),
        runCandidateStages: program.candidate,
        storeStateAndQueue: [store(nextStep), ...transfer(exits, changed, store), make.choose(nextStep, enqueues)],
      },
    );
    return { stage, routine };
  });
  return { kernels, stateWords: end + program.frames.words };
}

const placeOf = (key: Slot | Expression): Expression => ('kind' in key ? key : slotExpression(key));

/** By stage, with ray generation first and then traversal, which takes each trace at its site's own delivery step. */
function findEntries(
  { nextSample, beginTrace, deliveries }: Program,
  graph: CallGraph,
): Map<Stage | undefined, Step[]> {
  for (const [i, { leave }] of graph.traces.entries()) {
    leave.body = rewriteStatements(leave.body, (each) => [
      each.kind === 'goto' && each.step === beginTrace ? make.goto(deliveries[i]) : each,
    ]);
  }
  const [first, ...others] = [...graph.stages.values()].map(({ stage, entry, sites }): [Stage, Step[]] => [
    stage,
    [stage.kind === 'ray_generation' ? nextSample : entry, ...sites.map(({ resume }) => resume)],
  ]);
  return new Map<Stage | undefined, Step[]>([first, [undefined, deliveries], ...others]);
}

function liveAtEntries(
  roots: Step[],
  program: Program,
  graph: CallGraph,
  lowering: Lowering,
): Map<Step, ReadonlySet<Slot>> {
  const passed = (type: Expression['type'] | undefined): Expression[] =>
    type ? [make.use(lowering.payloads.get(type))] : [];
  const traversalReads = [
    lowering.use('trace_call::trace'),
    lowering.use('sample::currentStage'),
    ...program.candidateReads.map(slotExpression),
  ];
  const alsoRead: Reads[] = [
    ...graph.traces.map(
      ({ payload }, i): Reads => [program.deliveries[i], [...traversalReads, ...passed(payload.type)]],
    ),
    ...graph.sites.map(({ resume, payload }): Reads => [resume, passed(payload.type)]),
    ...[...graph.stages.values()].map(({ entry, stage }): Reads => [entry, passed(stage.payload)]),
  ];
  const live = program.liveness.atSteps(roots, alsoRead);
  return new Map(roots.map((step) => [step, live.get(step) as ReadonlySet<Slot>]));
}

function readUnit(stage: Stage | undefined, entries: Step[], roots: Step[], fixedCode: Statement[]): Unit {
  const steps = stepsFrom(entries, (step) =>
    successors(step).filter((next) => entries.includes(next) || !roots.includes(next)),
  );
  const code = withCallees([...fixedCode, ...steps.flatMap(({ body }) => body)]);
  const targets = [
    ...statementsIn(code).flatMap((each) => (each.kind === 'assign' ? [each.target] : [])),
    ...expressionsIn(code).filter(({ type }) => type.kind === 'ptr'),
  ];
  return {
    stage,
    entries,
    steps,
    named: variablesIn(code),
    changed: new Set(targets.flatMap((each) => rootVariable(each) ?? [])),
  };
}

/** Addresses in a sample's state, before its frames. */
function layOut(keys: (Slot | Expression)[]): { addresses: Map<Slot | Expression, number>; end: number } {
  const addresses = new Map<Slot | Expression, number>();
  let end = 0;
  for (const key of keys) {
    addresses.set(key, end);
    end += wordCount(placeOf(key).type);
  }
  return { addresses, end };
}
