import type { Type } from 'wesl/core';
import { errorAt, type Span } from '../diagnostic.ts';
import * as make from '../make.ts';
import type { Stage } from '../stages.ts';
import type { Expression, Loop, Routine, Statement, Step, Variable } from '../tree.ts';
import { completes, expressionsIn, mapOperands, mapParts, reaching } from '../walk.ts';
import { pinPlace, pinValue, wholeCall } from './lift-calls.ts';

/** Inlining multiplies calls, and a kernel with more than this would take minutes to compile. */
const MAX_SITES = 256;

export const makeSuspensionTest = (): ((expression: Expression) => boolean) =>
  reaching((each) => each.kind === 'intrinsic' && (each.name === 'traceRay' || each.name === 'callShader'));

/** One traceRay or callShader, after inlining: where its stage pauses. */
export interface Site {
  kind: 'traceRay' | 'callShader';
  caller: Stage;
  span?: Span;
  /** All but the payload, each already evaluated. */
  operands: Expression[];
  /** The caller's variable. */
  payload: Expression;
  /** Empty: it is for the code that hands over. */
  leave: Step;
  /** What the caller does next. */
  resume: Step;
}

export interface SplitStage {
  stage: Stage;
  entry: Step;
  /** Empty: it is for the code that goes back to the caller. */
  exit: Step;
  sites: Site[];
  /** The stage's own variables, which must be set before `entry`. */
  payload?: Variable;
  attributes?: Variable;
  /** Set by the time of `exit`. */
  result?: Variable;
}

/** One inlined call. `breakTo` and `continueTo` are set while the loop or switch that they would leave is cut up. */
interface Frame {
  bindings: Map<Variable, Expression>;
  exit: Step;
  result?: Variable;
  breakTo?: Step;
  continueTo?: Step;
}

/**
 * Cuts a stage into steps at its traces and calls, inlining the functions that hold them. Other statements keep their
 * structure. The calls must have been lifted into statements of their own.
 */
export function splitStage(stage: Stage, suspends: (expression: Expression) => boolean): SplitStage {
  const optional = (name: string, type?: Type): Variable | undefined => type && make.local(name, type);
  const [payload, attributes] = [optional('payload', stage.payload), optional('attributes', stage.attributes)];
  const splitter = new Splitter(stage, suspends);
  const entry = splitter.current;
  const operands = [payload && make.addressOf(make.use(payload)), attributes && make.use(attributes)];
  const result = splitter.inline(
    stage.routine,
    operands.filter((each) => each !== undefined),
  );
  return { stage, entry, exit: splitter.current, sites: splitter.sites, payload, attributes, result };
}

const newStep = (): Step => ({ body: [] });

class Splitter {
  current = newStep();
  readonly sites: Site[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly suspends: (expression: Expression) => boolean,
  ) {}

  inline({ name, parameters, result: type, body }: Routine, operands: Expression[]): Variable | undefined {
    const result = type.kind === 'void' ? undefined : make.local(`${name}Result`, type);
    const frame: Frame = { bindings: new Map(), exit: newStep(), result };
    for (const [i, parameter] of parameters.entries()) {
      this.current.body.push(...bind(frame, { ...parameter, kind: 'let' }, parameter, operands[i]));
    }
    this.branch(this.current, body, frame, frame.exit);
    return result;
  }

  /** Makes `start` run the block and go on to `next`, which becomes the current step. */
  private branch(start: Step, block: Statement[], frame: Frame, next: Step): void {
    this.current = start;
    this.emit(block, frame);
    if (completes(this.current.body)) this.current.body.push(make.goto(next));
    this.current = next;
  }

  private emit(block: Statement[], frame: Frame): void {
    for (const statement of block) {
      if (!completes(this.current.body.slice(-1))) return;
      if (expressionsIn([statement]).some(this.suspends)) this.cut(statement, frame);
      else this.current.body.push(...copy(statement, frame));
    }
  }

  private cut(statement: Statement, frame: Frame): void {
    const from = this.current.body;
    switch (statement.kind) {
      case 'block':
        this.emit(statement.body, frame);
        break;
      case 'if': {
        const condition = substitute(statement.condition, frame);
        if (typeof condition.constant === 'boolean') {
          this.emit(condition.constant ? statement.accept : statement.reject, frame);
          break;
        }
        const [accept, reject, after] = [newStep(), newStep(), newStep()];
        from.push(make.when(condition, [make.goto(accept)], [make.goto(reject)]));
        this.branch(accept, statement.accept, frame, after);
        this.branch(reject, statement.reject, frame, after);
        break;
      }
      case 'switch': {
        const [starts, after] = [statement.cases.map(newStep), newStep()];
        const cases = statement.cases.map(({ selectors }, i) => ({ selectors, body: [make.goto(starts[i])] }));
        from.push({ ...statement, selector: substitute(statement.selector, frame), cases });
        for (const [i, { body }] of statement.cases.entries())
          this.branch(starts[i], body, { ...frame, breakTo: after }, after);
        break;
      }
      case 'loop':
        this.cutLoop(statement, frame);
        break;
      default:
        this.cutCall(statement, frame);
    }
  }

  // The condition is tested both on entering and on going round, so that a path that ends, a new sample and its first
  // ray can follow one another in a single pass over the steps.
  private cutLoop({ setup, condition, body, continuing, breakIf }: Loop, frame: Frame): void {
    const [top, next, end, after] = [newStep(), newStep(), newStep(), newStep()];
    const enter = (): Statement =>
      condition ? make.when(substitute(condition, frame), [make.goto(top)], [make.goto(after)]) : make.goto(top);
    this.emit(setup, frame);
    this.current.body.push(enter());
    this.branch(top, body, { ...frame, breakTo: after, continueTo: next }, next);
    this.branch(next, continuing, frame, end);
    if (breakIf) end.body.push(make.when(substitute(breakIf, frame), [make.goto(after)]));
    end.body.push(enter());
    this.current = after;
  }

  private cutCall(statement: Statement, frame: Frame): void {
    const call = substitute(wholeCall(statement) as Expression, frame);
    if (call.kind === 'call') {
      const result = this.inline(call.callee, call.operands);
      if (statement.kind !== 'declare' || !result) return;
      this.current.body.push(...bind(frame, statement.variable, statement.variable, make.use(result)));
      return;
    }
    if (this.sites.length === MAX_SITES) {
      throw errorAt(
        call.span,
        `'${this.stage.name}' has over ${MAX_SITES} traces and calls once its functions are inlined: use a loop`,
      );
    }
    const operands = call.operands.map((operand) => pinValue(this.current.body, operand));
    const payload = make.dereference(operands.pop() as Expression);
    const [leave, resume] = [newStep(), newStep()];
    const kind = (call as { name: Site['kind'] }).name;
    this.sites.push({ kind, caller: this.stage, span: call.span, operands, payload, leave, resume });
    this.current.body.push(make.goto(leave));
    this.current = resume;
  }
}

/** Declares a copy of `model` to stand for `original`. A pointer cannot outlive a step, so its place stands for it. */
function bind(frame: Frame, model: Variable, original: Variable, value: Expression): Statement[] {
  const statements: Statement[] = [];
  if (model.type.kind === 'ptr') {
    frame.bindings.set(original, pinPlace(statements, value));
    return statements;
  }
  const variable = { ...model, value };
  frame.bindings.set(original, make.use(variable));
  return [make.declare(variable, value)];
}

function substitute(expression: Expression, frame: Frame): Expression {
  if (expression.kind === 'variable') {
    const bound = frame.bindings.get(expression.variable);
    return bound ? { ...bound, span: expression.span } : expression;
  }
  const mapped = mapOperands(expression, (operand) => substitute(operand, frame));
  return mapped.kind === 'unary' && mapped.operator === '*' ? make.dereference(mapped.operands[0]) : mapped;
}

/** Copies a statement that does not pause, turning its jumps out into gotos. */
function copy(statement: Statement, frame: Frame): Statement[] {
  if (statement.kind === 'declare')
    return bind(frame, statement.variable, statement.variable, substitute(statement.value, frame));
  if (statement.kind === 'break' && frame.breakTo) return [make.goto(frame.breakTo)];
  if (statement.kind === 'continue' && frame.continueTo) return [make.goto(frame.continueTo)];
  if (statement.kind === 'return') {
    const { value } = statement;
    const result = value && frame.result ? [make.assign(make.use(frame.result), substitute(value, frame))] : [];
    return [...result, make.goto(frame.exit)];
  }
  const inner = { ...frame };
  if (statement.kind === 'loop' || statement.kind === 'switch') inner.breakTo = undefined;
  if (statement.kind === 'loop') inner.continueTo = undefined;
  return [
    mapParts(
      statement,
      (expression) => substitute(expression, frame),
      (block) => block.flatMap((each) => copy(each, inner)),
    ),
  ];
}
