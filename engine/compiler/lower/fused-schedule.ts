import type { Type } from 'wesl/core';
import * as make from '../make.ts';
import type { Routine, Statement, Step } from '../tree.ts';
import { variablesIn, withCallees } from '../walk.ts';
import type { Lowering } from './context.ts';
import { type Slot, slotExpression, stepsFrom, successors } from './liveness.ts';
import { fillKernel, guardedStep, hoistLocals, joinSteps } from './steps.ts';
import type { Program } from './wire.ts';

/** Fills in the kernel of `shaders/runtime/fused.wgsl` with the program's steps. */
export function scheduleFused(kernel: Routine, program: Program, lowering: Lowering): Routine {
  const { beginTrace, nextSample, deliveries, liveness } = program;
  const roots = [...deliveries, nextSample];
  const entered = [beginTrace, nextSample, ...deliveries];
  joinSteps(roots, new Set(entered));
  const steps = orderSteps(roots, program);
  const ids = new Map([...new Set([...entered, ...steps])].map((step, id) => [step, id]));

  // Liveness has to see through a traversal, or a value that is only copied before the next trace would seem dead.
  beginTrace.body = deliveries.map((step) => make.when(make.bool(true), [make.goto(step)]));
  const live = liveness.atSteps(roots, [[beginTrace, program.candidateReads.map(slotExpression)]]);
  const shared = hoistLocals(steps, kernel);

  // The GPU's compiler cannot tell which step follows which, so it would hold every variable in a register throughout
  // the traversal. Clearing the dead ones frees theirs. Arrays are in memory, where clearing would only cost.
  const privates = [...variablesIn(withCallees([...steps.flatMap(({ body }) => body), ...program.candidate]))].filter(
    ({ global }) => global,
  );
  const dead = [...shared, ...privates]
    .flatMap((each) => liveness.slotsOf(each))
    .filter((slot) => !live.get(beginTrace)?.has(slot));
  // Most of them do not even outlast a round of the steps, and it compiles sooner if it is told that too.
  const repeated = steps.flatMap((step, i) => successors(step).filter((next) => steps.lastIndexOf(next, i) >= 0));
  const shortLived = dead.filter((slot) => ![...roots, ...repeated].some((step) => live.get(step)?.has(slot)));

  const nextStep = lowering.use('trace_call::nextStep');
  return fillKernel(kernel, shared, {
    runSteps: [...clear(shortLived), ...steps.map((step) => guardedStep(step, ids, nextStep))],
    forgetDeadValues: clear(dead),
    runCandidateStages: program.candidate,
  });
}

/** In the order they usually run. A sample seldom ends before its first ray, so the steps that end one come first. */
function orderSteps(roots: Step[], { beginTrace, nextSample }: Program): Step[] {
  const steps = stepsFrom(roots).filter((step) => step !== beginTrace);
  const onwards = new Map(steps.map((step) => [step, successors(step).filter((next) => next !== nextSample)]));
  const later = steps.splice(steps.indexOf(nextSample)).slice(1);
  const tracing = later.filter((step) => stepsFrom([step], (each) => onwards.get(each) ?? []).includes(beginTrace));
  return [...steps, ...later.filter((step) => !tracing.includes(step)), nextSample, ...tracing];
}

const clear = (slots: Slot[]): Statement[] =>
  slots
    .map(slotExpression)
    .filter(({ type }) => !holdsArray(type))
    .map((each) => make.assign(each, make.construct(each.type)));

const holdsArray = (type: Type): boolean =>
  type.kind === 'array' || (type.kind === 'struct' && type.members.some((member) => holdsArray(member.type)));
