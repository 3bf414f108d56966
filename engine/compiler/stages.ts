import { concretize, f32Type, sameType, type Type, typeToString, vecType } from 'wesl/core';
import type { HitGroup, Pipeline } from '../scene/scene.ts';
import { checkAll, errorAt, placeName, type Span } from './diagnostic.ts';
import { INTRINSICS } from './front/intrinsics.ts';
import type { Linker } from './front/linker.ts';
import type { Module } from './front/modules.ts';
import { elementType } from './make.ts';
import type { Expression, Routine, StageKind, Variable } from './tree.ts';
import { expressionsIn, variablesIn, withCallees } from './walk.ts';
import { wordCount } from './words.ts';

export const BARYCENTRICS = vecType(2, f32Type);
/** The staged schedule has room for a queue for each, and a failed sample for the id of each. */
const MAX_STAGES = 1000;
const MAX_ATTRIBUTE_BYTES = 32;
const MAX_INLINED_EXPRESSIONS = 500_000;

export interface Stage {
  /** From 1; the shader table holds 0 for none. */
  id: number;
  name: string;
  kind: StageKind;
  routine: Routine;
  span: Span;
  /** What its pointer parameter points to. A stage that takes none suits any caller. */
  payload?: Type;
  attributes?: Type;
  /** The `@record` variable that it reads. */
  record?: Variable;
}

export interface Group {
  name: string;
  closestHit?: Stage;
  anyHit?: Stage;
  intersection?: Stage;
}

export const kindName = (kind: StageKind): string => kind.replace('ray_', 'ray ').replace('_', '-');
export const stageName = ({ kind, name }: Stage): string => `${kindName(kind)} stage '${name}'`;
export const stageNameAndPlace = (stage: Stage): string => `${stageName(stage)} (${placeName(stage.span)})`;

export const SIGNATURES: Readonly<Record<StageKind, string>> = {
  ray_generation: '() -> vec4f',
  intersection: '()',
  any_hit: '(payload: ptr<function, Payload>, attributes: Attributes)',
  closest_hit: '(payload: ptr<function, Payload>, attributes: Attributes)',
  miss: '(payload: ptr<function, Payload>)',
  callable: '(parameter: ptr<function, Parameter>)',
};

/** The stages that a pipeline's files declare or import, each checked by itself. */
export class Stages {
  private readonly byName = new Map<string, Stage>();

  constructor(linker: Linker, modules: readonly Module[]) {
    const routines = modules.flatMap((module) => {
      const imported = module.imports.flatMap((each) => linker.modules.resolveImport(module, each) ?? []);
      return [...module.declarations.values(), ...imported].flatMap((declaration) => {
        const linked = linker.link(declaration);
        return linked.kind === 'routine' && linked.routine.stage ? [linked.routine] : [];
      });
    });
    checkAll(new Set(routines), (routine) => {
      const earlier = this.byName.get(routine.name);
      if (earlier) throw errorAt(routine.span, `there is already a ${stageNameAndPlace(earlier)}`);
      inlinedSize(routine, new Map());
      if (this.byName.size === MAX_STAGES) throw errorAt(routine.span, `a pipeline may have ${MAX_STAGES} stages`);
      const stage = readStage(routine, this.byName.size + 1);
      checkUses(stage, routine, undefined, new Set());
      this.byName.set(stage.name, stage);
    });
  }

  get all(): Stage[] {
    return [...this.byName.values()];
  }

  /** `wantedBy` says where in the scene file the name stands. */
  named(name: string, kind: StageKind, wantedBy: string): Stage {
    const stage = this.byName.get(name);
    if (stage?.kind === kind) return stage;
    if (stage) throw errorAt(stage.span, `${wantedBy} needs a @${kind} stage, but '${name}' is @${stage.kind}`);
    const others = this.all.filter((each) => each.kind === kind).map((each) => each.name);
    const known = others.length > 0 ? `there are ${others.join(', ')}` : 'they have none of that kind';
    throw errorAt(
      undefined,
      `${wantedBy} names the @${kind} stage '${name}', which the pipeline's files lack; ${known}`,
    );
  }

  rayGeneration({ rayGeneration }: Pipeline): Stage {
    if (rayGeneration !== undefined) return this.named(rayGeneration, 'ray_generation', 'the pipeline');
    const [first, second] = this.all.filter(({ kind }) => kind === 'ray_generation');
    if (!first) throw errorAt(undefined, `the pipeline's files have no @ray_generation stage`);
    if (second)
      throw errorAt(
        second.span,
        `set the pipeline's rayGeneration to choose between '${first.name}' and '${second.name}'`,
      );
    return first;
  }

  group(name: string, { closestHit, anyHit, intersection }: HitGroup): Group {
    const find = (stage: string | undefined, kind: StageKind): Stage | undefined =>
      stage === undefined ? undefined : this.named(stage, kind, `the hit group '${name}'`);
    const group = {
      name,
      closestHit: find(closestHit, 'closest_hit'),
      anyHit: find(anyHit, 'any_hit'),
      intersection: find(intersection, 'intersection'),
    };
    checkGroup(group);
    return group;
  }
}

/** In the order of a table record. */
export const groupStages = (group: Group | undefined): (Stage | undefined)[] => [
  group?.closestHit,
  group?.anyHit,
  group?.intersection,
];

function readStage(routine: Routine, id: number): Stage {
  const { name, result, parameters } = routine;
  const [kind, span] = [routine.stage as StageKind, routine.span as Span];
  const rest = parameters.map(({ type }) => type);
  const takesPayload = SIGNATURES[kind].includes('ptr') && rest[0]?.kind === 'ptr' && rest[0].space === 'function';
  const payload = takesPayload ? elementType(rest.shift() as Type) : undefined;
  const attributes = SIGNATURES[kind].includes('attributes') && rest[0]?.kind !== 'ptr' ? rest.shift() : undefined;
  const returnsRightly = kind === 'ray_generation' ? sameType(result, vecType(4, f32Type)) : result.kind === 'void';
  if (rest.length > 0 || !returnsRightly)
    throw errorAt(span, `a @${kind} stage has the form fn ${name}${SIGNATURES[kind]}`);

  const [record, another] = [...variablesIn(withCallees(routine.body))].filter(
    ({ global }) => global?.space === 'record',
  );
  const stage = { id, name, kind, routine, span, payload, attributes, record };
  if (another)
    throw errorAt(
      another.span,
      `the ${stageName(stage)} reads two @record variables, '${record.name}' and '${another.name}', but a record holds one`,
    );
  if (record && kind === 'ray_generation')
    throw errorAt(record.span, `the ${stageNameAndPlace(stage)} has no table record to read '${record.name}' from`);
  return stage;
}

/** Counts expressions, and refuses too many: functions that each call the next twice could keep a compiler busy for ever. */
export function inlinedSize(routine: Routine, sizes: Map<Routine, number>): number {
  const size =
    sizes.get(routine) ??
    expressionsIn(routine.body).reduce(
      (sum, each) => sum + 1 + (each.kind === 'call' ? inlinedSize(each.callee, sizes) : 0),
      0,
    );
  sizes.set(routine, size);
  if (size <= MAX_INLINED_EXPRESSIONS) return size;
  throw errorAt(
    routine.span,
    `'${routine.name}' has over ${MAX_INLINED_EXPRESSIONS} expressions once its calls are inlined: use a loop`,
  );
}

/** `enteredAt` is the user's own call that led into shipped code, where the error belongs. */
function checkUses(stage: Stage, routine: Routine, enteredAt: Span | undefined, seen: Set<Routine>): void {
  for (const expression of expressionsIn(routine.body)) {
    if (expression.kind !== 'call' && expression.kind !== 'intrinsic') continue;
    const { name, validIn } =
      expression.kind === 'call' ? expression.callee : { ...INTRINSICS[expression.name], ...expression };
    const span = enteredAt ?? expression.span;
    if (validIn && !validIn.includes(stage.kind)) {
      const kinds = validIn.map(kindName).join(', ');
      throw errorAt(span, `${name} is only for ${kinds} stages, but here the ${stageNameAndPlace(stage)} calls it`);
    }
    if (expression.kind !== 'call' || !expression.callee.authored || seen.has(expression.callee)) continue;
    seen.add(expression.callee);
    const entersLibrary = expression.callee.span?.file.path.startsWith('rayscope:library/');
    checkUses(stage, expression.callee, entersLibrary ? span : undefined, seen);
  }
}

/** The attributes that an intersection stage reports. */
function reportedAttributes({ routine }: Stage): Expression[] {
  return expressionsIn(withCallees(routine.body)).flatMap((each) =>
    each.kind === 'intrinsic' && each.name === 'reportHit' ? [each.operands[2]] : [],
  );
}

function checkGroup(group: Group): void {
  const stages = groupStages(group).filter((stage) => stage !== undefined);
  const readers = stages.filter(({ attributes }) => attributes);
  for (const reported of group.intersection ? reportedAttributes(group.intersection) : []) {
    const type = concretize(reported.type);
    if (4 * wordCount(type) > MAX_ATTRIBUTE_BYTES) {
      throw errorAt(
        reported.span,
        `attributes may have ${MAX_ATTRIBUTE_BYTES} bytes, but ${typeToString(type)} has ${4 * wordCount(type)}`,
      );
    }
    const reader = readers.find(({ attributes }) => !sameType(attributes as Type, type));
    if (!reader) continue;
    const taken = typeToString(reader.attributes as Type);
    throw errorAt(
      reported.span,
      `this reports ${typeToString(type)}, but in the hit group '${group.name}' the ${stageNameAndPlace(reader)} takes ${taken}`,
    );
  }
  const misfit = readers.find(({ attributes }) => !group.intersection && !sameType(attributes as Type, BARYCENTRICS));
  if (misfit) {
    throw errorAt(
      misfit.span,
      `the hit group '${group.name}' has no intersection stage, so the attributes of '${misfit.name}' are a triangle's barycentrics: a vec2f`,
    );
  }
  const [first, ...others] = stages.flatMap(({ record }) => record ?? []);
  const rival = others.find(({ type }) => !sameType(type, first.type));
  if (rival) {
    throw errorAt(
      rival.span,
      `the stages of the hit group '${group.name}' share one record, but read it as ${typeToString(rival.type)} here and as ${typeToString(first.type)} at ${placeName(first.span)}`,
    );
  }
}
