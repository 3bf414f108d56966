import { analysePipeline, type PipelineInputs } from './compile.ts';
import { diagnosticAt } from './diagnostic.ts';
import { accessOf, Liveness, slotExpression } from './lower/liveness.ts';
import type { Site, SplitStage } from './lower/split.ts';
import { stagesIn } from './lower/targets.ts';
import { evaluate, goto } from './make.ts';
import type { Stage } from './stages.ts';
import type { Routine, Variable } from './tree.ts';
import { expressionsIn, statementsIn } from './walk.ts';
import { shortTypeName, wordCount } from './words.ts';

export interface FieldAudit {
  name: string;
  type: string;
  bytes: number;
  /** The stages that this call can run which may read the caller's value, and those which may write the field. */
  readBy: string[];
  writtenBy: string[];
  /** Whether the caller may read it after the call. */
  isReadBack: boolean;
}

/** What one traceRay or callShader in the source does with its payload. */
export interface CallAudit {
  call: Site['kind'];
  place: { file?: string; line?: number; column?: number };
  payload: string;
  packedBytes: number;
  fields: FieldAudit[];
  /** By neither a stage nor the caller. */
  neverRead: string[];
  /** By any stage that the call can run. */
  neverWritten: string[];
  /** Written by a stage, but never read back by the caller. */
  discarded: string[];
}

/** Works from the code alone, so "may" covers every path through it. */
export function auditPayloads(...inputs: PipelineInputs): CallAudit[] {
  const { graph } = analysePipeline('fused', ...inputs);
  const liveness = new Liveness();
  const readsBack = new Map([...graph.stages.values()].flatMap((split) => findReadsBack(split, liveness)));

  // A call in a helper has a site for each time that it was inlined.
  const bySpan = new Map<unknown, Site[]>();
  for (const site of graph.sites) bySpan.set(site.span, [...(bySpan.get(site.span) ?? []), site]);
  return [...bySpan.values()].map((sites) => {
    const [{ kind, span, payload }] = sites;
    const targets = sites.map((site) => graph.targetsOf(site));
    const stages = stagesIn(
      ...targets.flatMap(({ closestHit, anyHit, indexed }) => [closestHit, anyHit, indexed]),
    ).filter((stage) => stage.payload);
    const parts = payload.type.kind === 'struct' ? payload.type.members : [{ name: undefined, type: payload.type }];
    const fields = parts.map(({ name, type }): FieldAudit => {
      const reads = ({ routine }: Stage): boolean =>
        [...liveness.summary(routine).reads].some(
          ({ variable, member }) => variable === routine.parameters[0] && member === name,
        );
      const writes = ({ routine }: Stage): boolean => mayWrite(routine, routine.parameters[0], name);
      return {
        name: name ?? 'payload',
        type: shortTypeName(type),
        bytes: 4 * wordCount(type),
        readBy: stages.filter(reads).map((stage) => stage.name),
        writtenBy: stages.filter(writes).map((stage) => stage.name),
        isReadBack: sites.some((site) => readsBack.get(site)?.(name)),
      };
    });
    const namesOf = (test: (field: FieldAudit) => boolean): string[] => fields.filter(test).map(({ name }) => name);
    const { file, line, column } = diagnosticAt(span, '');
    return {
      call: kind,
      place: { file, line, column },
      payload: shortTypeName(payload.type),
      packedBytes: 4 * wordCount(payload.type),
      fields,
      neverRead: namesOf(({ readBy, isReadBack }) => readBy.length === 0 && !isReadBack),
      neverWritten: namesOf(({ writtenBy }) => writtenBy.length === 0),
      discarded: namesOf(({ writtenBy, isReadBack }) => writtenBy.length > 0 && !isReadBack),
    };
  });
}

function findReadsBack(
  { entry, exit, sites, payload, result }: SplitStage,
  liveness: Liveness,
): [Site, (field?: string) => boolean][] {
  // A later trace may read what it is passed, and so may the stage's own caller.
  for (const site of sites) site.leave.body = [...[...site.operands, site.payload].map(evaluate), goto(site.resume)];
  exit.body.push(...[payload, result].flatMap((variable) => (variable ? evaluate(slotExpression({ variable })) : [])));
  const live = liveness.atSteps([entry]);
  return sites.map((site) => {
    const passed = accessOf(site.payload);
    const after = [...(live.get(site.resume) ?? [])].filter(({ variable }) => variable === passed?.variable);
    const isWholeVariable = passed?.whole && passed.member === undefined;
    return [site, (field) => after.some(({ member }) => member === (isWholeVariable ? field : passed?.member))];
  });
}

function mayWrite({ body }: Routine, pointer: Variable, field: string | undefined): boolean {
  const touches = (access: ReturnType<typeof accessOf>): boolean =>
    access?.variable === pointer && (field === undefined || (access.member ?? field) === field);
  return (
    statementsIn(body).some((each) => each.kind === 'assign' && touches(accessOf(each.target))) ||
    expressionsIn(body).some((call) =>
      call.operands.some((operand, i) => {
        const access =
          operand.type.kind === 'ptr' && (call.kind === 'call' || call.kind === 'intrinsic')
            ? accessOf(operand)
            : undefined;
        if (!touches(access)) return false;
        return (
          call.kind !== 'call' ||
          mayWrite(call.callee, call.callee.parameters[i], access?.member === undefined ? field : undefined)
        );
      }),
    )
  );
}
