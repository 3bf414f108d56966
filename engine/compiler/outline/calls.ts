import { basename } from 'pathe';
import type { Span } from '../diagnostic.ts';
import { describeFlags } from '../faults.ts';
import { INTRINSICS } from '../front/intrinsics.ts';
import { liftCalls } from '../lower/lift-calls.ts';
import { makeSuspensionTest, type Site, splitStage } from '../lower/split.ts';
import { areLegalFlags, knownInteger } from '../lower/targets.ts';
import { elementType } from '../make.ts';
import type { Stage } from '../stages.ts';
import type { Expression, Routine } from '../tree.ts';
import { expressionsIn, routinesCalledBy } from '../walk.ts';
import { readArgument } from './arguments.ts';
import type { CallKind, CallOutline } from './outline.ts';
import { describePayload } from './payloads.ts';
import { placeOf, spanKey } from './places.ts';
import { selectionsOf, type Tables } from './selections.ts';

const INTEGER_PARAMETERS = ['flags', 'mask', 'tableOffset', 'tableStride', 'missIndex', 'index'];

interface WrittenCall {
  kind: CallKind;
  parameters: readonly { name: string }[];
  expression: Expression;
  /** As it was before its calls were lifted. */
  routine: Routine;
  stages: string[];
}

function callsIn(routine: Routine, stages: string[]): WrittenCall[] {
  const common = { routine: { ...routine }, stages };
  return expressionsIn(routine.body).flatMap((expression): WrittenCall[] => {
    if (expression.kind === 'intrinsic' && (expression.name === 'traceRay' || expression.name === 'callShader')) {
      return [{ ...common, kind: expression.name, parameters: INTRINSICS[expression.name].parameters, expression }];
    }
    if (expression.kind !== 'call' || expression.callee.authored || expression.callee.name !== 'traceRayInline')
      return [];
    return [{ ...common, kind: 'traceRayInline', parameters: expression.callee.parameters, expression }];
  });
}

/** Lifts the routines' calls into statements, as the compiler does, so it can run only once on a set of stages. */
export function readCalls(stages: readonly Stage[], tables: Tables): CallOutline[] {
  const callers = new Map<Routine, string[]>();
  for (const { name, routine } of stages) {
    for (const each of [routine, ...routinesCalledBy(routine.body)]) {
      if (each.authored && !callers.get(each)?.push(name)) callers.set(each, [name]);
    }
  }
  const written = [...callers].flatMap(([routine, names]) => callsIn(routine, names));

  const suspends = makeSuspensionTest();
  for (const routine of callers.keys()) routine.body = liftCalls(routine.body, suspends);
  const sites = stages.flatMap((stage) => splitStage(stage, suspends).sites);

  const counts = new Map<string, number>();
  return written.map((call) => {
    const span = call.expression.span as Span;
    const home = `${basename(span.file.path)}#${call.routine.name}`;
    const ordinal = counts.get(home) ?? 0;
    counts.set(home, ordinal + 1);
    const inlined = sites.filter((site) => spanKey(site.span as Span) === spanKey(span));
    return { id: `call:${home}.${ordinal}`, ...describeCall(call, inlined, tables) };
  });
}

function describeCall(call: WrittenCall, sites: Site[], tables: Tables): Omit<CallOutline, 'id'> {
  const { kind, parameters, expression, routine, stages } = call;
  const { operands } = expression;
  const read = (i: number) =>
    readArgument(
      operands[i],
      routine,
      sites.map((site) => knownInteger(site.operands[i])),
    );
  const integers: CallOutline['arguments'] = Object.fromEntries(
    parameters.flatMap(({ name }, i) => (INTEGER_PARAMETERS.includes(name) ? [[name, read(i)]] : [])),
  );
  const pointer = kind === 'traceRayInline' ? undefined : operands.at(-1);
  const flags = integers.flags?.value ?? 0;
  return {
    kind,
    place: placeOf(expression.span as Span),
    routine: routine.name,
    stages,
    arguments: integers,
    payload: pointer && describePayload(elementType(pointer.type), tables.linker),
    selections: selectionsOf(sites, tables),
    problem: areLegalFlags(flags) ? undefined : describeFlags(flags),
  };
}
