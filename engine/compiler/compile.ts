import type { Type } from 'wesl/core';
import type { Pipeline, ShaderTable } from '../scene/scene.ts';
import { checkAll, errorAt, type SourceFile } from './diagnostic.ts';
import type { FaultContext } from './faults.ts';
import type { FEATURE_NAMES } from './features.ts';
import { Linker } from './front/linker.ts';
import type { Module } from './front/modules.ts';
import { chargeBudget } from './lower/budget.ts';
import { CallGraph } from './lower/call-graph.ts';
import { CandidateStages, makeEndingTest } from './lower/candidates.ts';
import { Lowering, type Schedule } from './lower/context.ts';
import { scheduleFused } from './lower/fused-schedule.ts';
import { type Layer, lowerLayerWrites } from './lower/layers.ts';
import { liftCalls } from './lower/lift-calls.ts';
import { lowerDebugCalls, Probe } from './lower/probe.ts';
import { makeSuspensionTest } from './lower/split.ts';
import { scheduleStaged } from './lower/staged-schedule.ts';
import { type LinkedTable, RayFlag, type TableUse } from './lower/targets.ts';
import { type Input, UserData } from './lower/user-data.ts';
import { wireProgram } from './lower/wire.ts';
import { addressOf, use } from './make.ts';
import { type PrintedShader, printShader } from './print.ts';
import { type Group, groupStages, inlinedSize, type Stage, Stages } from './stages.ts';
import type { Routine, Variable } from './tree.ts';
import { routinesCalledBy } from './walk.ts';

/** What a scene has. The kernel leaves out the code for what it lacks, and stages can test the same with `@if`. */
export type Features = Readonly<Partial<Record<(typeof FEATURE_NAMES)[number], boolean>>>;

export interface Specialisation {
  features: Features;
  /** The traversal stack's length. */
  stackSize: number;
  /** Instrument the kernel for the debugger. It takes the same inputs, and gives the same picture. */
  probe?: boolean;
}

/** What the host needs to feed a pipeline and read its faults. It is the same in either schedule. */
export interface PipelineFacts extends FaultContext {
  inputs: readonly Input[];
  /** The shader table's stages, by record. */
  table: LinkedTable;
  /** In the order by which a probe's search names them. */
  payloadTypes: readonly Type[];
  rayGeneration: Stage;
  /** The stage files and all that they import. */
  files: readonly SourceFile[];
}

export interface CompiledPipeline extends PipelineFacts, PrintedShader {
  /** The words of the work buffer that each thread needs for its frames. */
  storageFrameWords: number;
}

export interface StagedPipeline extends PipelineFacts {
  /** In the order of their queues: ray generation, traversal (which has no `stage`), then the others. */
  kernels: { stage?: Stage; shader: PrintedShader }[];
  /** What each sample in the pool keeps between kernels. */
  stateWords: number;
}

export type PipelineInputs = [
  pipeline: Pipeline,
  records: ShaderTable,
  uses: readonly TableUse[],
  specialisation: Specialisation,
];

export const rayTypeConstant = (name: string): string =>
  `RAY_TYPE_${name.replace(/(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+/g, '_').toUpperCase()}`;

export function openLinker(
  sources: Pipeline['sources'],
  { features, stackSize, probe = false }: Specialisation,
  schedule: Schedule = 'fused',
): Linker {
  const linker = new Linker({ sources, conditions: { ...features, PROBE: probe, STAGED: schedule === 'staged' } });
  linker.modules.constants.set('STACK_SIZE', stackSize);
  return linker;
}

/** The kernel for batch ray casts: every triangle is opaque, and no stage runs. */
export function compileCast(specialisation: Specialisation, anyHit: boolean): PrintedShader {
  const linker = openLinker({}, specialisation);
  const flags = RayFlag.forceOpaque | RayFlag.skipProcedural | (anyHit ? RayFlag.acceptFirstHit : 0);
  linker.modules.constants.set('CAST_FLAGS', flags);
  return printShader(linker.runtimeRoutine('cast::castRays'));
}

/** The kernel that lists where a ray meets an instance, which it does whatever their masks. */
export function compileCrossings({ features, stackSize }: Specialisation): PrintedShader {
  const linker = openLinker({}, { features: { ...features, MASKS: false }, stackSize });
  return printShader(linker.runtimeRoutine('crossings::listCrossings'));
}

/** Turns a pipeline's stages into one compute kernel. Throws a ShaderError. */
export function compilePipeline(...inputs: PipelineInputs): CompiledPipeline {
  return withinCallStack(() => {
    const { facts, kernel, program, lowering } = lowerPipeline('fused', ...inputs);
    const storageFrameWords = program.frames.inStorage ? program.frames.words : 0;
    return { ...facts, ...printShader(scheduleFused(kernel, program, lowering)), storageFrameWords };
  });
}

/** Turns a pipeline's stages into a kernel for traversal and one for each stage that runs between traversals. */
export function compileStaged(...inputs: PipelineInputs): StagedPipeline {
  return withinCallStack(() => {
    const { facts, kernel, program, lowering, graph } = lowerPipeline('staged', ...inputs);
    const { kernels, stateWords } = scheduleStaged(kernel, program, graph, lowering);
    return {
      ...facts,
      kernels: kernels.map(({ stage, routine }) => ({ stage, shader: printShader(routine) })),
      stateWords,
    };
  });
}

function withinCallStack<T>(compile: () => T): T {
  try {
    return compile();
  } catch (error) {
    // Every pass recurses over the tree, and it is the host that decides how deep it may go.
    if (!(error instanceof RangeError && error.message.includes('call stack'))) throw error;
    throw errorAt(undefined, 'the stages hold too long a chain of operators, else-ifs or calls: split it up');
  }
}

/** Lowers each routine by itself, and finds which stages can run which. */
export function analysePipeline(schedule: Schedule, ...[pipeline, records, uses, specialisation]: PipelineInputs) {
  const linker = openLinker(pipeline.sources, specialisation, schedule);
  const modules = readModules(linker, pipeline);
  const stages = new Stages(linker, modules);
  const rayGeneration = stages.rayGeneration(pipeline);
  const table = linkTable(stages, pipeline, records, uses);

  const lowering = new Lowering(linker, schedule);
  const userData = new UserData(lowering);
  const candidates = new CandidateStages(lowering);
  const layers = new Map<string, Layer>();
  for (const variable of paramsVariables(linker)) userData.locateVariable(variable);
  const routines = authoredRoutines([
    rayGeneration,
    ...table.miss,
    ...table.callable,
    ...table.hit.flatMap(groupStages),
  ]);
  if (specialisation.probe) lowering.probe = new Probe(lowering);
  const [suspends, mayEnd] = [makeSuspensionTest(), makeEndingTest()];
  checkAll(routines, (routine) => {
    // First, so that data that is only printed has its place in both kinds of kernel.
    userData.lower(routine);
    lowerDebugCalls(routine, lowering);
    chargeBudget(routine, lowering);
    routine.body = liftCalls(routine.body, (each) => suspends(each) || mayEnd(each));
    lowerLayerWrites(routine, layers, lowering);
  });
  // All at once, because this removes the very intrinsics that `mayEnd` looks for.
  const ended = routines.map((routine) => candidates.lowerEndings(routine, mayEnd));
  for (const [i, routine] of routines.entries()) routine.body = ended[i];

  const graph = new CallGraph(rayGeneration, table, linker);
  const facts: Omit<PipelineFacts, 'payloadTypes'> = {
    inputs: userData.inputs,
    table,
    rayGeneration,
    places: lowering.places,
    stages: stages.all,
    layers: [...layers.keys()],
    files: [...linker.modules.authoredFiles()],
  };
  return { facts, lowering, graph, candidates, layers: [...layers.values()] };
}

function lowerPipeline(schedule: Schedule, ...inputs: PipelineInputs) {
  const { facts, lowering, graph, candidates, layers } = analysePipeline(schedule, ...inputs);
  const kernel = linkKernel(lowering.linker, graph, schedule);
  const query = addressOf(use((kernel.body[0] as { variable: Variable }).variable));
  const program = wireProgram({ graph, pipeline: inputs[0], layers, candidates, query }, lowering);
  const payloadTypes = lowering.payloads.values().map(({ type }) => type);
  return { facts: { ...facts, payloadTypes }, kernel, program, lowering, graph };
}

export function readModules(linker: Linker, { files, rayTypes }: Pick<Pipeline, 'files' | 'rayTypes'>): Module[] {
  const { predeclared } = linker.modules;
  predeclared.set('RAY_TYPE_COUNT', rayTypes.length);
  for (const [i, name] of rayTypes.entries()) {
    const constant = rayTypeConstant(name);
    if (predeclared.has(constant))
      throw errorAt(undefined, `the ray type '${name}' would be ${constant}, which is taken`);
    predeclared.set(constant, i);
  }
  const loaded = new Set<Module>();
  checkAll(files, (path) => loaded.add(linker.modules.load(path)));
  linker.modules.paramsProviders = [...loaded];
  linker.checkStageFiles();
  return [...loaded];
}

/** Every `Params` gives controls, even while no stage reads it. */
function paramsVariables(linker: Linker): Variable[] {
  return [...linker.modules.stageModules()].flatMap((module) => {
    const struct = linker.modules.resolve(module, 'Params', { file: module.file, start: 0, end: 0 });
    if (struct?.syntax.kind !== 'struct') return [];
    return [(linker.link(linker.modules.paramsOf(struct)) as { variable: Variable }).variable];
  });
}

function linkTable(
  stages: Stages,
  { hitGroups }: Pipeline,
  records: ShaderTable,
  uses: readonly TableUse[],
): LinkedTable {
  const groups = new Map<string, Group>();
  checkAll(Object.entries(hitGroups), ([name, group]) => groups.set(name, stages.group(name, group)));
  const hit = records.hit.map(({ shader }, i) => {
    if (shader === undefined || groups.has(shader)) return shader === undefined ? undefined : groups.get(shader);
    throw errorAt(undefined, `hit record ${i} names the hit group '${shader}', which the pipeline lacks`);
  });
  const list = (kind: 'miss' | 'callable'): (Stage | undefined)[] =>
    records[kind].map(({ shader }, i) =>
      shader === undefined ? undefined : stages.named(shader, kind, `${kind} record ${i}`),
    );
  return { hit, miss: list('miss'), callable: list('callable'), uses };
}

function authoredRoutines(stages: (Stage | undefined)[]): Routine[] {
  const routines = new Set(stages.flatMap((stage) => stage?.routine ?? []));
  for (const { body } of [...routines]) routinesCalledBy(body, routines);
  return [...routines].filter(({ authored }) => authored);
}

/** The kernel that traverses. Its first statement declares the ray query. */
function linkKernel(linker: Linker, graph: CallGraph, schedule: Schedule): Routine {
  const flags = graph.traces.map((site) => graph.targetsOf(site).known[0]);
  const { constants } = linker.modules;
  constants.set(
    'POSSIBLE_RAY_FLAGS',
    flags.reduce<number>((all, each) => all | (each ?? RayFlag.all), 0),
  );
  constants.set(
    'CERTAIN_RAY_FLAGS',
    flags.reduce<number>((all, each) => all & (each ?? 0), RayFlag.all),
  );
  constants.set('VISITS_PER_PAUSE', visitsPerPause(graph));
  return linker.runtimeRoutine(schedule === 'fused' ? 'fused::render' : 'staged::traverse');
}

const EXPRESSIONS_PER_VISIT = 270;

/** Threads that are still traversing wait while others run their stages, so the longer those are, the rarer the pause. */
function visitsPerPause({ stages }: CallGraph): number {
  const sizes = new Map<Routine, number>();
  const size = [...stages.keys()].reduce((sum, { routine }) => sum + inlinedSize(routine, sizes), 0);
  return Math.min(Math.max(Math.round(size / EXPRESSIONS_PER_VISIT), 8), 32);
}
