/** What any schedule does to a program's steps to make WGSL of them. */
import * as make from '../make.ts';
import type { Expression, Routine, Statement, Step, Variable } from '../tree.ts';
import { mapBlocks, rewriteStatements, statementsIn, variablesIn, withoutDeadCode } from '../walk.ts';
import { stepsFrom, successors } from './liveness.ts';

/** `nextStep` while a step runs, so that a goto from within a loop can be told from the loop's own end. */
const RUNNING = 0xffff_ffff;

/** Puts each step that only one goto leads to in that goto's place, and skips steps that only lead on. */
export function joinSteps(roots: Step[], entered: Set<Step>): void {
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

/** Turns the locals that outlive a step into variables for the kernel to declare. The kernel's own are left alone. */
export function hoistLocals(steps: Step[], kernel: Routine): Variable[] {
  const shared = new Set(sharedLocals(steps));
  for (const statement of statementsIn(kernel.body))
    if (statement.kind === 'declare') shared.delete(statement.variable);
  for (const variable of shared) variable.kind = 'var';
  for (const step of steps) {
    step.body = rewriteStatements(step.body, (each) => [
      each.kind === 'declare' && shared.has(each.variable) ? make.assign(make.use(each.variable), each.value) : each,
    ]);
  }
  return [...shared];
}

/** A switch with one case, so that a goto is a `break`. `onGoto` gives what else a goto to a step has to do. */
export function guardedStep(
  step: Step,
  ids: Map<Step, number>,
  nextStep: Expression,
  onGoto: (target: Step) => Statement[] = () => [],
): Statement {
  const hasGone = make.compare(nextStep, '!=', make.u32(RUNNING));
  const body = rewriteStatements(step.body, (statement): Statement[] => {
    if (statement.kind !== 'loop' && statement.kind !== 'switch') return [statement];
    return successors({ body: [statement] }).length > 0 ? [statement, make.when(hasGone, [make.BREAK])] : [statement];
  });
  const lowered = rewriteStatements(body, (statement) =>
    statement.kind === 'goto'
      ? [make.assign(nextStep, make.u32(ids.get(statement.step) as number)), ...onGoto(statement.step), make.BREAK]
      : [statement],
  );
  return make.choose(nextStep, [[[ids.get(step) as number], [make.assign(nextStep, make.u32(RUNNING)), ...lowered]]]);
}

/** A copy of a kernel of the runtime that declares the locals, with code in place of its calls to the named routines. */
export function fillKernel(kernel: Routine, locals: Variable[], fillings: Record<string, Statement[]>): Routine {
  const filled = rewriteStatements(kernel.body, (statement) => {
    const callee = statement.kind === 'evaluate' && statement.value.kind === 'call' ? statement.value.callee.name : '';
    return fillings[callee] ?? [statement];
  });
  return { ...kernel, body: [...locals.map((variable) => make.declare(variable)), ...filled] };
}
