import type { Pipeline, ShaderTable } from '../../scene/scene.ts';
import { type Features, openLinker, readModules } from '../compile.ts';
import type { Diagnostic } from '../diagnostic.ts';
import type { Linker } from '../front/linker.ts';
import type { Module } from '../front/modules.ts';
import { CallGraph } from '../lower/call-graph.ts';
import type { LinkedTable, TableUse } from '../lower/targets.ts';
import { type Group, type Stage, Stages } from '../stages.ts';
import { readCalls } from './calls.ts';
import type { FileOutline, GroupOutline, Outline, StageOutline } from './outline.ts';
import { describePayload } from './payloads.ts';
import { attempt, placeOf } from './places.ts';

export interface OutlineInputs {
  pipeline: Pipeline;
  table: ShaderTable;
  uses: readonly TableUse[];
  features: Features;
}

/**
 * Throws a ShaderError if the source does not parse or type-check. A mistake in how stages, calls and records fit
 * together becomes a `problem` of the part that has it.
 */
export function readOutline({ pipeline, table, uses, features }: OutlineInputs): Outline {
  const linker = openLinker(pipeline.sources, { features, stackSize: 1 });
  const modules = readModules(linker, pipeline);
  const stages = new Stages(linker, modules);
  const problems: Diagnostic[] = [];
  const tolerate = <T>(run: () => T): T | undefined => {
    const { result, errors } = attempt(run);
    problems.push(...errors);
    return result;
  };

  const rayGeneration = tolerate(() => stages.rayGeneration(pipeline));
  const linkedGroups = new Map<string | undefined, Group | undefined>();
  const groups = Object.entries(pipeline.hitGroups).map(([name, group]): GroupOutline => {
    const { result, errors } = attempt(() => stages.group(name, group));
    linkedGroups.set(name, result);
    return { name, problem: errors[0]?.message };
  });
  const link = (kind: 'miss' | 'callable'): (Stage | undefined)[] =>
    table[kind].map(({ shader }, i) =>
      shader === undefined ? undefined : tolerate(() => stages.named(shader, kind, `${kind} record ${i}`)),
    );
  const hit = table.hit.map(({ shader }) => linkedGroups.get(shader));
  const linked: LinkedTable = { hit, miss: link('miss'), callable: link('callable'), uses };

  const calls = readCalls(stages.all, { linked, named: table, linker });
  for (const { file, line, column, message } of rayGeneration
    ? depthErrors(rayGeneration, linked, linker, pipeline)
    : []) {
    const call = calls.find(({ place }) => place.file === file && place.line === line && place.column === column);
    if (call) call.problem ??= message;
  }
  return {
    stages: describeStages(stages.all, linker),
    groups,
    calls,
    rayGeneration: rayGeneration?.name,
    files: modules.map((module) => describeFile(module, linker)),
    problems: problems.map(({ message }) => message),
  };
}

/** Depths mean nothing until every call links. */
function depthErrors(rayGeneration: Stage, table: LinkedTable, linker: Linker, pipeline: Pipeline): Diagnostic[] {
  const { result: graph } = attempt(() => new CallGraph(rayGeneration, table, linker));
  return (['traceRay', 'callShader'] as const).flatMap(
    (kind) => attempt(() => graph?.mayExceedDepth(kind, pipeline)).errors,
  );
}

function describeStages(stages: readonly Stage[], linker: Linker): StageOutline[] {
  const { modules } = linker;
  const imports = [...modules.stageModules()].flatMap((module) =>
    module.imports.map((each) => ({ span: each.span, declaration: modules.resolveImport(module, each) })),
  );
  return stages.map(({ name, kind, span, payload }) => {
    const declaration = modules.load(span.file.path).declarations.get(name);
    const { start, end, attributes = [] } = declaration?.syntax ?? { ...span, attributes: [] };
    const first = Math.min(start, ...attributes.map((each) => each.start));
    return {
      name,
      kind,
      place: placeOf(span),
      declaration: { start: commentStart(span.file.text, first), end },
      imports: imports.filter((each) => each.declaration === declaration).map((each) => placeOf(each.span)),
      payload: payload && describePayload(payload, linker),
    };
  });
}

/** Where the `//` lines directly above a declaration begin. */
function commentStart(text: string, declaration: number): number {
  let start = declaration;
  while (start > 1 && text[start - 1] === '\n') {
    const above = text.lastIndexOf('\n', start - 2) + 1;
    if (!text.startsWith('//', above)) break;
    start = above;
  }
  return start;
}

function describeFile(module: Module, linker: Linker): FileOutline {
  const imported = module.imports.map((each) => [each.name, linker.modules.resolveImport(module, each)] as const);
  const visible = [...module.declarations, ...imported];
  const structs = visible.flatMap(([name, declaration]) => {
    const linked = name !== 'Params' && declaration?.syntax.kind === 'struct' ? linker.link(declaration) : undefined;
    return linked?.kind === 'type' ? [{ ...describePayload(linked.type, linker), name }] : [];
  });
  return { path: module.file.path, names: visible.map(([name]) => name), structs };
}
