import { sameType, type Type, typeToString } from 'wesl/core';
import { errorAt, placeName } from '../diagnostic.ts';
import { describeFlags, describeRange } from '../faults.ts';
import type { Linker } from '../front/linker.ts';
import { type Group, groupStages, type Stage, stageName, stageNameAndPlace } from '../stages.ts';
import type { Expression } from '../tree.ts';
import type { Site } from './split.ts';

/** The bits of `shaders/runtime/ray.wgsl`. */
export const RayFlag = {
  forceOpaque: 0x1,
  forceNonOpaque: 0x2,
  acceptFirstHit: 0x4,
  skipClosestHit: 0x8,
  cullBackFacing: 0x10,
  cullFrontFacing: 0x20,
  cullOpaque: 0x40,
  cullNonOpaque: 0x80,
  skipTriangles: 0x100,
  skipProcedural: 0x200,
  all: 0x3ff,
} as const;
const EXCLUSIVE_FLAGS = [0xc3, 0x130, 0x300];

/** One distinct way in which the scene's geometry meets the shader table. */
export interface TableUse {
  tableOffset: number;
  geometryIndex: number;
  mask: number;
  opaque: boolean;
  procedural: boolean;
  /** An instance that uses it so, for errors. */
  instance: string;
}

/** The shader table with its names resolved. A null record is undefined. */
export interface LinkedTable {
  hit: (Group | undefined)[];
  miss: (Stage | undefined)[];
  callable: (Stage | undefined)[];
  uses: readonly TableUse[];
}

/** The stages that one lookup can give; undefined among them means none. */
export interface Outcomes {
  stages: Set<Stage | undefined>;
  /** Whether these are known to be all, so that the kernel need not check the index or the payload. */
  proven: boolean;
}

export interface Targets {
  /** The site's integer operands, where they are constant. */
  known: (number | undefined)[];
  closestHit: Outcomes;
  anyHit: Outcomes;
  intersection: Outcomes;
  /** The miss stage of a trace, or the callable of a call. */
  indexed: Outcomes;
}

const FOLDS: Readonly<Record<string, (a: number, b: number) => number>> = {
  '|': (a, b) => a | b,
  '&': (a, b) => a & b,
  '+': (a, b) => a + b,
};

/** Sees through `let`s and inlined parameters, so that a helper that is passed a constant is checked too. */
export function knownInteger(expression: Expression): number | undefined {
  if (typeof expression.constant === 'number') return expression.constant >>> 0;
  if (expression.kind === 'variable') {
    const { kind, value } = expression.variable;
    return kind === 'let' && value ? knownInteger(value) : undefined;
  }
  if (expression.kind !== 'binary' || !FOLDS[expression.operator]) return undefined;
  const [a, b] = expression.operands.map(knownInteger);
  return a === undefined || b === undefined ? undefined : FOLDS[expression.operator](a, b) >>> 0;
}

export const areLegalFlags = (flags: number): boolean =>
  flags <= RayFlag.all && !EXCLUSIVE_FLAGS.some((set) => flags & set & ((flags & set) - 1));

export const hitRecordIndex = (
  offset: number,
  stride: number,
  { geometryIndex, tableOffset }: Pick<TableUse, 'geometryIndex' | 'tableOffset'>,
): number => (offset & 15) + (stride & 15) * geometryIndex + tableOffset;

/** Works out which stages a trace or a call can run, and refuses the mistakes that can be proved. */
export function findTargets(site: Site, table: LinkedTable, linker: Linker): Targets {
  const known = site.operands.slice(0, 5).map(knownInteger);
  const suits = (stage: Stage | undefined): boolean => !stage?.payload || sameType(stage.payload, site.payload.type);
  const expectSuits = (stage: Stage | undefined, how: string): void => {
    if (!stage?.payload || suits(stage)) return;
    const [passed, taken] = distinctNames(site.payload.type, stage.payload, linker);
    throw errorAt(
      site.span,
      `the ${stageName(site.caller)} passes ${passed} here, but ${how} the ${stageNameAndPlace(stage)}, which takes ${taken}`,
    );
  };
  const anyOf = (stages: (Stage | undefined)[]): Outcomes => ({
    stages: new Set([undefined, ...stages.filter(suits)]),
    proven: false,
  });

  const indexed = (list: 'miss' | 'callable', index: number | undefined): Outcomes => {
    if (index === undefined) return anyOf(table[list]);
    if (index >= table[list].length)
      throw errorAt(site.span, `this ${site.kind} selects ${describeRange(list, index, table[list].length)}`);
    expectSuits(table[list][index], `${list} record ${index} holds`);
    return { stages: new Set([table[list][index]]), proven: true };
  };

  const [closestHit, anyHit, intersection] = [0, 1, 2].map((): Outcomes => ({ stages: new Set(), proven: true }));
  if (site.kind === 'callShader')
    return { known, closestHit, anyHit, intersection, indexed: indexed('callable', known[0]) };

  const [flags, mask, offset, stride, missIndex] = known;
  if (flags !== undefined && !areLegalFlags(flags)) throw errorAt(site.span, describeFlags(flags));
  const miss = indexed('miss', missIndex === undefined ? undefined : missIndex & 0xffff);
  if (flags === undefined || mask === undefined || offset === undefined || stride === undefined) {
    const skipsClosestHit = Boolean((flags ?? 0) & RayFlag.skipClosestHit);
    return {
      known,
      closestHit: skipsClosestHit ? closestHit : anyOf(table.hit.map((group) => group?.closestHit)),
      anyHit: anyOf(table.hit.map((group) => group?.anyHit)),
      intersection: anyOf(table.hit.map((group) => group?.intersection)),
      indexed: miss,
    };
  }

  for (const use of table.uses) {
    const opaque = !(flags & RayFlag.forceNonOpaque) && (use.opaque || Boolean(flags & RayFlag.forceOpaque));
    const cullers =
      (opaque ? RayFlag.cullOpaque : RayFlag.cullNonOpaque) |
      (use.procedural ? RayFlag.skipProcedural : RayFlag.skipTriangles);
    const needsNoRecord = opaque && !use.procedural && flags & RayFlag.skipClosestHit;
    if (!(mask & use.mask) || flags & cullers || needsNoRecord) continue;

    const index = hitRecordIndex(offset, stride, use);
    if (index >= table.hit.length) {
      const sum = `offset ${offset & 15} + stride ${stride & 15} × geometry ${use.geometryIndex} + instance offset ${use.tableOffset}`;
      throw errorAt(
        site.span,
        `on '${use.instance}' (${sum}) this traceRay selects ${describeRange('hit', index, table.hit.length)}`,
      );
    }
    const group = table.hit[index];
    const selected = `on '${use.instance}' hit record ${index} holds the group '${group?.name}' with`;
    if (groupStages(group).some(Boolean) && use.procedural !== Boolean(group?.intersection)) {
      throw errorAt(
        site.span,
        `${selected} ${use.procedural ? 'no intersection stage, which boxes need' : 'an intersection stage, which triangles cannot have'}`,
      );
    }
    if (use.procedural) intersection.stages.add(group?.intersection);
    for (const [outcomes, stage, runs] of [
      [closestHit, group?.closestHit, !(flags & RayFlag.skipClosestHit)],
      [anyHit, group?.anyHit, !opaque],
    ] as const) {
      if (!runs) continue;
      expectSuits(stage, selected);
      outcomes.stages.add(stage);
    }
  }
  return { known, closestHit, anyHit, intersection, indexed: miss };
}

/** Two files may each declare a struct of the same name, and those are different types. */
function distinctNames(a: Type, b: Type, linker: Linker): string[] {
  return [a, b].map((type) => {
    const declared = typeToString(a) === typeToString(b) && type.kind === 'struct' && type.structElem;
    return declared ? `the ${typeToString(type)} of ${placeName(linker.structSpan(declared))}` : typeToString(type);
  });
}

export const stagesIn = (...outcomes: Outcomes[]): Stage[] =>
  [...new Set(outcomes.flatMap(({ stages }) => [...stages]))].filter((stage) => stage !== undefined);
