import * as make from '../make.ts';
import type { Expression, Loop, Routine, Statement } from '../tree.ts';
import {
  completes,
  expressionsIn,
  mapOperands,
  rewriteExpressions,
  rewriteStatements,
  rootVariable,
  routinesCalledBy,
  statementsIn,
} from '../walk.ts';
import type { Lowering } from './context.ts';

/** Loops this short stay as they are, so that the GPU's compiler can unroll them. */
const MAX_FREE_PASSES = 64;

/** Charges each pass of a loop to the sample's budget, and tells runtime calls that can fault where they stand. */
export function chargeBudget(routine: Routine, lowering: Lowering): void {
  const passPlace = (expression: Expression): Expression => {
    const mapped = mapOperands(expression, passPlace);
    if (mapped.kind !== 'call' || !mapped.callee.takesPlace) return mapped;
    return {
      ...mapped,
      operands: [...mapped.operands, lowering.place({ span: mapped.span, call: mapped.callee.name })],
    };
  };
  const body = rewriteStatements(rewriteExpressions(routine.body, passPlace), (statement): Statement[] => {
    if (statement.kind !== 'loop' || isSmall(statement)) return [statement];
    const affordable = lowering.call('sample::spend', lowering.place({ span: statement.span }), make.u32(1));
    return [{ ...statement, body: [make.when(make.not(affordable), [make.BREAK]), ...statement.body] }];
  });
  routine.body = endingInReturn(routine, body);
}

/** For a new body in which a loop that could only be left by returning can now be left by breaking. */
export function endingInReturn(routine: Routine, body: Statement[]): Statement[] {
  return routine.result.kind !== 'void' && completes(body) ? [...body, make.returningZero(routine)] : body;
}

/** Whether it counts up by one between close constants, and holds no other loop. */
function isSmall({ setup: [first], condition, continuing: [update], body }: Loop): boolean {
  if (first?.kind !== 'declare' || condition?.kind !== 'binary' || update?.kind !== 'assign') return false;
  const isCounter = (expression: Expression): boolean => rootVariable(expression) === first.variable;
  const [counter, limit] = condition.operands;
  const [from, to] = [first.value.constant, limit.constant];
  const countsUp = update.operator === '+=' && update.value.constant === 1 && isCounter(update.target);
  const isBounded = ['<', '<='].includes(condition.operator) && counter.kind === 'variable' && isCounter(counter);
  // Large counters can wrap round, or stop changing if they are floats.
  const isShort =
    typeof from === 'number' && typeof to === 'number' && to - from <= MAX_FREE_PASSES && Math.abs(to) < 2 ** 20;
  const authoredBodies = [...routinesCalledBy(body)].flatMap((each) => (each.authored ? each.body : []));
  return (
    countsUp &&
    isBounded &&
    isShort &&
    !statementsIn(body).some((each) => each.kind === 'assign' && isCounter(each.target)) &&
    !expressionsIn(body).some((each) => each.type.kind === 'ptr' && isCounter(each)) &&
    !statementsIn([...body, ...authoredBodies]).some(({ kind }) => kind === 'loop')
  );
}
