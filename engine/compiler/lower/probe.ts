import { type ArrayType, sameType } from 'wesl/core';
import * as make from '../make.ts';
import type { Stage } from '../stages.ts';
import type { Expression, Routine, Statement } from '../tree.ts';
import {
  mapOperands,
  reaching,
  rewriteExpressions,
  rewriteStatements,
  rootVariable,
  statementsIn,
  subexpressions,
} from '../walk.ts';
import { wordCount } from '../words.ts';
import type { Lowering } from './context.ts';
import type { Site } from './split.ts';
import { WordAccess } from './word-access.ts';

/** What an entry holds beside its values: at most a hit, or a ray with its arguments. */
const FIXED_ENTRY_WORDS = 32;

/** Writes the calls into `shaders/runtime/probe` that an instrumented kernel makes, and logs the values of each. */
export class Probe {
  private readonly log: WordAccess;

  constructor(private readonly lowering: Lowering) {
    const [setWord, setFloat] = ['valueWord', 'valueFloat'].map((name) =>
      lowering.linker.runtimeRoutine(`probe/log::${name}`),
    );
    this.log = new WordAccess({ setWord, setFloat });
  }

  note(event: string, ...operands: Expression[]): Statement {
    return this.lowering.run(`probe/events::${event}`, ...operands);
  }

  enterStage(stage: Stage, payload?: Expression, attributes?: Expression): Statement[] {
    return [this.noteStage('noteStage', stage), ...this.values([payload, attributes])];
  }

  /** `value` is the payload, or ray generation's result. A search for a payload's value looks here. */
  exitStage(stage: Stage, value?: Expression): Statement[] {
    const { payloads } = this.lowering;
    const watched = stage.payload ? payloads.values().indexOf(payloads.get(stage.payload)) : undefined;
    const result = value && stage.kind === 'ray_generation' ? [this.note('noteResult', value)] : [];
    return [this.noteStage('noteStageEnd', stage), ...this.values([value], watched), ...result];
  }

  /** After a trace's arguments are in place. `index` is a call's. */
  leaveSite({ kind, payload }: Site, place: Expression, index: Expression): Statement[] {
    const entry = kind === 'traceRay' ? this.note('noteTrace') : this.note('noteCall', place, index);
    return [entry, ...this.values([payload])];
  }

  /** A stage that was called for a ray goes on with its own light path. Ray generation goes on with the ray's. */
  surroundSite(site: Site, place: Expression, passed: Expression): { before: Statement[]; after: Statement[] } {
    const [before, after]: Statement[][] = [[], [this.note('noteReturn', place), ...this.values([passed])]];
    const path = this.lowering.use('probe/paths::path');
    if (site.kind === 'traceRay' && site.caller.kind !== 'ray_generation') {
      after.push(make.assign(path, make.keep(before, 'outerPath', path)));
    }
    return { before, after };
  }

  values(values: (Expression | undefined)[], watchedType?: number): Statement[] {
    const { lowering } = this;
    const logged = values.flatMap((value) => (value ? [value] : []));
    const entry = lowering.use('probe/log::entry').type as ArrayType;
    const words = logged.reduce((sum, { type }) => sum + wordCount(type), FIXED_ENTRY_WORDS);
    entry.count = Math.max(entry.count ?? 0, words);
    return [
      ...logged.flatMap((value) => [
        this.log.write(make.u32(0), value),
        lowering.run('probe/log::endValue', make.u32(wordCount(value.type))),
      ]),
      ...(watchedType === undefined
        ? []
        : [lowering.run('probe/log::watchPayload', make.u32(watchedType), make.u32(wordCount(logged[0].type)))]),
      lowering.run('probe/log::endEntry'),
    ];
  }

  private noteStage(event: string, { id, kind }: Stage): Statement {
    return this.note(event, make.u32(id), make.bool(kind === 'any_hit'));
  }
}

const isPrivate = (expression: Expression): boolean => rootVariable(expression)?.global?.space === 'private';

/** Whether evaluating it could change anything that outlasts it. */
function hasEffect(expression: Expression): boolean {
  const changesSample = reaching((each) =>
    each.kind === 'call'
      ? statementsIn(each.callee.body).some((inner) => inner.kind === 'assign' && isPrivate(inner.target))
      : each.kind === 'intrinsic' || (each.type.kind === 'ptr' && isPrivate(each)),
  );
  const takesPointer = ({ kind, operands }: Expression): boolean =>
    kind === 'call' && operands.some(({ type }) => type.kind === 'ptr');
  return subexpressions(expression).some((each) => takesPointer(each) || changesSample(each));
}

/**
 * Lowers `debugPrint`, `debugAssert` and the path marks. Without a probe only those of their arguments stay that might
 * have an effect, such as drawing a random number, so that both kernels compute the same sample.
 */
export function lowerDebugCalls(routine: Routine, lowering: Lowering): void {
  const { probe } = lowering;
  const lowerStatement = (statement: Statement): Statement[] => {
    if (statement.kind !== 'evaluate') return [statement];
    const call = statement.value;
    const name = call.kind === 'intrinsic' ? call.name : undefined;
    const isMark = call.kind === 'call' && call.callee.debugOnly;
    if (name !== 'debugPrint' && name !== 'debugAssert' && !(isMark && !probe)) return [statement];
    if (!probe) return call.operands.filter(hasEffect).map(make.evaluate);

    const labels = call.operands.map(({ span }) => span?.file.text.slice(span.start, span.end) ?? '');
    if (name === 'debugAssert') {
      return [probe.note('noteAssertion', lowering.place({ span: call.span, labels }), call.operands[0])];
    }
    const before: Statement[] = [];
    const values = call.operands.map((each) => make.keep(before, 'printed', printable(each)));
    const place = lowering.place({ span: call.span, labels, types: values.map(({ type }) => type) });
    return [...before, probe.note('notePrint', place), ...probe.values(values)];
  };
  const unmark = (expression: Expression): Expression => {
    const mapped = mapOperands(expression, unmark);
    if (mapped.kind !== 'call' || !mapped.callee.debugOnly) return mapped;
    const [light] = mapped.operands;
    return sameType(light.type, mapped.type) ? light : make.construct(mapped.type, light);
  };
  const body = rewriteStatements(routine.body, lowerStatement);
  routine.body = probe ? body : rewriteExpressions(body, unmark);
}

const printable = (value: Expression): Expression => (value.type.kind === 'ptr' ? make.dereference(value) : value);
