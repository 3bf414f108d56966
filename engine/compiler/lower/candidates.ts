import { boolType, concretize, f32Type, sameType, type Type, u32Type } from 'wesl/core';
import * as make from '../make.ts';
import { BARYCENTRICS, type Stage } from '../stages.ts';
import type { Expression, IntrinsicName, Loop, Routine, Statement, Variable } from '../tree.ts';
import {
  expressionsIn,
  mapBlocks,
  mapOperands,
  reaching,
  rewriteExpressions,
  variablesIn,
  withCallees,
} from '../walk.ts';
import { endingInReturn } from './budget.ts';
import { ByType, type Lowering } from './context.ts';
import { wholeCall } from './lift-calls.ts';

const ENDINGS: Partial<Record<IntrinsicName, string>> = {
  ignoreHit: 'candidates::ignoreCandidate',
  acceptHitAndEndSearch: 'candidates::acceptCandidateAndEndSearch',
};

/** How a reported hit can fare, in the order that the probe logs. */
export const REPORT_OUTCOMES = ['outside', 'ignored', 'accepted'] as const;

/** Finds calls after which an any-hit or intersection stage may be over. */
export const makeEndingTest = (): ((expression: Expression) => boolean) =>
  reaching((each) => each.kind === 'intrinsic' && (each.name === 'reportHit' || each.name in ENDINGS));

/** The `var<private>`s that users declared and that the stage uses. */
export function ownPrivates({ routine }: Stage): Variable[] {
  const isUsers = ({ global, span }: Variable): boolean =>
    global?.space === 'private' && span !== undefined && !span.file.path.startsWith('rayscope:runtime/');
  return [...variablesIn(withCallees(routine.body))].filter(isUsers);
}

export const resetPrivate = (variable: Variable): Statement =>
  make.assign(make.use(variable), variable.value ?? make.construct(variable.type));

/** Lowers any-hit and intersection stages, which run to their end in the middle of a traversal. */
export class CandidateStages {
  /** Calls the any-hit stage of the current candidate. Its body is written once the stages that can run are known. */
  private readonly runAnyHit = make.routine('runAnyHit', [], []);
  private readonly attributes = new ByType((type, name) => ({
    reported: make.use(make.privateVariable(`reported${name}`, type, false)),
    committed: make.use(make.privateVariable(`committed${name}`, type, false)),
  }));
  private readonly reporters = new ByType<Routine>((type, name) => this.makeReporter(type, name));

  constructor(private readonly lowering: Lowering) {}

  get committedAttributes(): Expression[] {
    return this.attributes.values().map(({ committed }) => committed);
  }

  /** Makes the routine return as soon as its stage has ended. The calls that `mayEnd` must have been lifted. */
  lowerEndings(routine: Routine, mayEnd: (expression: Expression) => boolean): Statement[] {
    const { lowering } = this;
    const body = this.leaveWhenEnded(routine.body, make.returningZero(routine), mayEnd);
    const lowerReport = (expression: Expression): Expression => {
      if (expression.kind !== 'intrinsic' || expression.name !== 'reportHit')
        return mapOperands(expression, lowerReport);
      const {
        operands: [t, kind, attributes],
        span,
      } = expression;
      const type = concretize(attributes.type);
      const reporter = this.reporters.get(type);
      return {
        ...make.call(reporter, lowering.place({ span, types: [type] }), t, make.construct(u32Type, kind), attributes),
        span,
      };
    };
    return endingInReturn(routine, rewriteExpressions(body, lowerReport));
  }

  /** `leave` is a return, or a break in a continuing block, where WGSL allows no return. */
  private leaveWhenEnded(block: Statement[], leave: Statement, mayEnd: (each: Expression) => boolean): Statement[] {
    const leaveIfEnded = make.when(this.lowering.call('candidates::stageHasEnded'), [leave]);
    const holdsEnding = (inner: Statement[]): boolean => expressionsIn(inner).some(mayEnd);
    const lower = (inner: Statement[]): Statement[] => this.leaveWhenEnded(inner, leave, mayEnd);
    return block.flatMap((statement): Statement[] => {
      if (!holdsEnding([statement])) return [statement];
      const call = wholeCall(statement);
      const ending = call?.kind === 'intrinsic' ? ENDINGS[call.name] : undefined;
      if (call) return ending ? [this.lowering.run(ending), leave] : [statement, leaveIfEnded];
      if (statement.kind !== 'loop' || !holdsEnding(statement.continuing)) {
        const stopsBreaks = statement.kind === 'loop' || statement.kind === 'switch';
        return [mapBlocks(statement, lower), ...(stopsBreaks && leave === make.BREAK ? [leaveIfEnded] : [])];
      }
      const stop = make.local('stop', boolType);
      const rest = [...statement.continuing, make.assign(make.use(stop), statement.breakIf ?? make.bool(false))];
      const continuing = [
        make.declare(stop, make.bool(true)),
        make.choose(make.u32(0), [], this.leaveWhenEnded(rest, make.BREAK, mayEnd)),
      ];
      const loop = mapBlocks({ ...statement, continuing: [] }, lower) as Loop;
      return [{ ...loop, continuing, breakIf: make.use(stop) }, leaveIfEnded];
    });
  }

  /** The attributes of the invocation's hit, from a triangle or from an intersection stage. */
  attributesOf(type: Type, which: 'reported' | 'committed'): Expression {
    if (!sameType(type, BARYCENTRICS)) return this.attributes.get(type)[which];
    const hit = make.member(this.lowering.use('invocation::invocation'), 'hit');
    const barycentrics = this.lowering.call('hit::hitBarycentrics', hit);
    const custom = this.attributes.find(type)?.[which];
    return custom
      ? make.builtin('select', type, custom, barycentrics, this.lowering.call('hit::isTriangle', hit))
      : barycentrics;
  }

  /** Runs the stages of the current candidate, whose intersection stage has the id `intersectionId`. */
  dispatch(anyHits: Stage[], intersections: Stage[], intersectionId: Expression): Statement {
    const { lowering } = this;
    const cases = (stages: Stage[]): [number[], Statement[]][] =>
      stages.map((stage) => [[stage.id], this.invoke(stage)]);
    this.runAnyHit.body = [make.choose(make.member(lowering.use('candidates::candidate'), 'anyHit'), cases(anyHits))];
    return make.when(
      lowering.call('candidates::isTriangleCandidate'),
      [make.evaluate(make.call(this.runAnyHit)), lowering.run('candidates::settleCandidate')],
      [make.choose(intersectionId, cases(intersections))],
    );
  }

  private invoke(stage: Stage): Statement[] {
    const [before, after, operands]: [Statement[], Statement[], Expression[]] = [[], [], []];
    // An any-hit stage may interrupt an intersection stage, and a trace any stage that called it.
    const currentStage = this.lowering.use('sample::currentStage');
    const privates = ownPrivates(stage);
    for (const each of [currentStage, ...privates.map(make.use)])
      after.push(make.assign(each, make.keep(before, 'outer', each)));
    before.push(make.assign(currentStage, make.u32(stage.id)), ...privates.map(resetPrivate));
    if (stage.payload) {
      const [passed, own] = [make.use(this.lowering.payloads.get(stage.payload)), make.local('payload', stage.payload)];
      before.push(make.declare(own, passed));
      operands.push(make.addressOf(make.use(own)));
      after.push(make.assign(passed, make.use(own)));
    }
    if (stage.attributes) operands.push(this.attributesOf(stage.attributes, 'reported'));
    const { probe } = this.lowering;
    const payload = stage.payload && make.dereference(operands[0]);
    before.push(...(probe?.enterStage(stage, payload, stage.attributes && operands.at(-1)) ?? []));
    after.unshift(...(probe?.exitStage(stage, payload) ?? []));
    return [...before, make.evaluate(make.call(stage.routine, ...operands)), ...after];
  }

  private makeReporter(type: Type, name: string): Routine {
    const { lowering } = this;
    const parameters = Object.entries({ place: u32Type, t: f32Type, kind: u32Type, attributes: type }).map(
      ([parameter, each]) => make.local(parameter, each, 'parameter'),
    );
    const [place, t, kind, attributes] = parameters.map(make.use);
    const { reported, committed } = this.attributes.get(type);
    const { probe } = lowering;
    const end = (outcome: (typeof REPORT_OUTCOMES)[number]): Statement[] => [
      ...(probe ? [probe.note('noteReportEnd', make.u32(REPORT_OUTCOMES.indexOf(outcome)))] : []),
      make.returning(make.bool(outcome === 'accepted')),
    ];
    const body = [
      ...(probe ? [probe.note('noteReport', place, t, kind), ...probe.values([attributes])] : []),
      make.when(make.not(lowering.call('candidates::beginReport', place, t, kind)), end('outside')),
      make.assign(reported, attributes),
      make.evaluate(make.call(this.runAnyHit)),
      make.when(make.not(lowering.call('candidates::settleCandidate')), end('ignored')),
      make.assign(committed, attributes),
      ...end('accepted'),
    ];
    return make.routine(`report${name}`, parameters, body, boolType);
  }
}
