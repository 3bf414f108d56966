import type { Type } from 'wesl/core';
import * as make from '../make.ts';
import type { Expression, Routine, Statement, Step, Variable } from '../tree.ts';
import { mapBlocks, rewriteStatements, statementsIn, variablesIn, withCallees, withoutDeadCode } from '../walk.ts';
import type { Lowering } from './context.ts';
import { slotExpression, stepsFrom, successors } from './liveness.ts';
import type { Program } from './wire.ts';

/** `nextStep` while a step runs, so that a goto from within a loop can be told from the loop's own end. */
const RUNNING = 0xffff_ffff;

/** Fills in the kernel of `shaders/runtime/kernel.wgsl` with the program's steps. */
export function scheduleFused(kernel: Routine, program: Program, lowering: Lowering): void {
  const { beginTrace, nextSample, deliveries, liveness } = program;
  const roots = [...deliveries, nextSample];
  const entered = [beginTrace, nextSample, ...deliveries];
  joinSteps(roots, new Set(entered));
  const steps = stepsFrom(roots).filter((step) => step !== beginTrace);
  const ids = new Map([...new Set([...entered, ...steps])].map((step, id) => [step, id]));

  // Liveness has to see through a traversal, or a value that is only copied before the next trace would seem dead.
  beginTrace.body = [
    ...program.candidateReads.map((slot) => make.evaluate(slotExpression(slot))),
    ...deliveries.map((step) => make.when(make.bool(true), [make.goto(step)])),
  ];
  const kept = liveness.atSteps(roots).get(beginTrace);
  const own = new Set(statementsIn(kernel.body).flatMap((each) => (each.kind === 'declare' ? [each.variable] : [])));
  const shared = sharedLocals(steps).filter((variable) => !own.has(variable));
  for (const variable of shared) variable.kind = 'var';
  for (const step of steps) {
    step.body = rewriteStatements(step.body, (each) => [
      each.kind === 'declare' && shared.includes(each.variable)
        ? make.assign(make.use(each.variable), each.value)
        : each,
    ]);
  }

  // The GPU's compiler cannot tell which step follows which, so it would hold every variable in a register throughout
  // the traversal. Clearing the dead ones frees theirs. Arrays are in memory, where clearing would only cost.
  const privates = [...variablesIn(withCallees([...steps.flatMap(({ body }) => body), ...program.candidate]))].filter(
    ({ global }) => global,
  );
  const dead = [...shared, ...privates]
    .flatMap((each) => liveness.slotsOf(each))
    .filter((slot) => !kept?.has(slot))
    .map(slotExpression);

  const nextStep = lowering.use('kernel::nextStep');
  const filling = new Map([
    ['runSteps', steps.map((step) => guardedStep(step, ids, nextStep))],
    [
      'forgetDeadValues',
      dead.filter(({ type }) => !holdsArray(type)).map((each) => make.assign(each, make.construct(each.type))),
    ],
    ['runCandidateStages', program.candidate],
  ]);
  const filled = rewriteStatements(kernel.body, (statement) => {
    const callee = statement.kind === 'evaluate' && statement.value.kind === 'call' ? statement.value.callee.name : '';
    return filling.get(callee) ?? [statement];
  });
  kernel.body = [...shared.map((variable) => make.declare(variable)), ...filled];
}

const holdsArray = (type: Type): boolean =>
  type.kind === 'array' || (type.kind === 'struct' && type.members.some((member) => holdsArray(member.type)));

/** Puts each step that only one goto leads to in that goto's place, and skips steps that only lead on. */
function joinSteps(roots: Step[], entered: Set<Step>): void {
  const destination = (step: Step): Step => {
    const [only] = step.body;
    return only?.kind === 'goto' && !entered.has(step) ? destination(only.step) : step;
  };
  for (const step of stepsFrom(roots)) {
    step.body = rewriteStatements(withoutDeadCode(step.body), (each) => [
      each.kind === 'goto' ? make.goto(destination(each.step)) : each,
    ]);
  }
  const arrivals = new Map<Step, number>();
  for (const step of stepsFrom(roots).flatMap(successors)) arrivals.set(step, (arrivals.get(step) ?? 0) + 1);

  const join = (block: Statement[]): Statement[] =>
    block.flatMap((statement) => {
      if (statement.kind === 'loop') return [statement];
      if (statement.kind !== 'goto') return [mapBlocks(statement, join)];
      return arrivals.get(statement.step) === 1 && !entered.has(statement.step)
        ? join(statement.step.body)
        : [statement];
    });
  stepsFrom(roots, (step) => {
    step.body = join(step.body);
    return successors(step);
  });
}

/** The locals that some step uses without declaring them first. */
function sharedLocals(steps: Step[]): Variable[] {
  const shared = new Set<Variable>();
  const visit = (block: Statement[], outer: Set<Variable>): Set<Variable> => {
    const visible = new Set(outer);
    for (const statement of block) {
      if (statement.kind === 'loop') {
        const { setup, condition, body, continuing, breakIf } = statement;
        const tests = [condition, breakIf].map((each) => (each ? [make.evaluate(each)] : []));
        visit([...setup, ...tests[0], ...body, ...continuing, ...tests[1]], visible);
        continue;
      }
      const bare = mapBlocks(statement, (inner) => {
        visit(inner, visible);
        return [];
      });
      for (const variable of variablesIn([bare])) if (!variable.global && !visible.has(variable)) shared.add(variable);
      if (statement.kind === 'declare') visible.add(statement.variable);
    }
    return visible;
  };
  for (const { body } of steps) visit(body, new Set());
  return [...shared];
}

/** A switch with one case, so that a goto is a `break`. */
function guardedStep(step: Step, ids: Map<Step, number>, nextStep: Expression): Statement {
  const hasGone = make.compare(nextStep, '!=', make.u32(RUNNING));
  const body = rewriteStatements(step.body, (statement): Statement[] => {
    if (statement.kind !== 'loop' && statement.kind !== 'switch') return [statement];
    return successors({ body: [statement] }).length > 0 ? [statement, make.when(hasGone, [make.BREAK])] : [statement];
  });
  const lowered = rewriteStatements(body, (statement) =>
    statement.kind === 'goto'
      ? [make.assign(nextStep, make.u32(ids.get(statement.step) as number)), make.BREAK]
      : [statement],
  );
  return make.choose(nextStep, [[[ids.get(step) as number], [make.assign(nextStep, make.u32(RUNNING)), ...lowered]]]);
}
