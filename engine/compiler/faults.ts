import { type Type, typeToString } from 'wesl/core';
import type { Pipeline, ShaderTable } from '../scene/scene.ts';
import { type Diagnostic, diagnosticAt, type Span } from './diagnostic.ts';
import { type Stage, stageName, stageNameAndPlace } from './stages.ts';

/** What can go wrong in a sample, in the order of the constants in `shaders/runtime/sample.wgsl`. */
export const FAULT_KINDS = [
  'budget',
  'ray',
  'flags',
  'recursion',
  'callableDepth',
  'hitIndex',
  'missIndex',
  'callableIndex',
  'payload',
  'result',
  'hitKind',
  'hitGroup',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** Somewhere in the source that a sample can fail, or that the debugger logs. */
export interface Place {
  span?: Span;
  /** What is passed there: a payload, a hit's attributes, or the values that are printed. */
  types?: Type[];
  /** The source text of what is printed or asserted there. */
  labels?: string[];
  /** The intrinsic that is called there, if one is. */
  call?: string;
  /** The call's first operands, each where it is a constant. */
  known?: (number | undefined)[];
}

/** The words that the kernel writes for each place. */
export const FAULT_WORDS = 6;

export interface FaultContext {
  places: readonly Place[];
  stages: readonly Stage[];
  layers: readonly string[];
}

export interface Fault extends Diagnostic {
  kind: FaultKind;
  /** The first that failed here. */
  sample: { x: number; y: number; sample: number };
}

export function describeFlags(flags: number): string {
  return `the ray flags 0x${flags.toString(16)} are not a legal combination`;
}

export function describeRange(table: keyof ShaderTable, index: number, count: number): string {
  return `${table} record ${index}, but the shader table has ${count} ${table} record${count === 1 ? '' : 's'}`;
}

export function describeFault(
  { kind, place, value, stageId }: { kind: FaultKind; place: Place; value: number; stageId: number },
  context: FaultContext,
  pipeline: Pipeline,
  table: ShaderTable,
): string {
  const causes: Record<FaultKind, () => string> = {
    budget: () =>
      `ran out of its budget of ${pipeline.sampleBudget} here. If this is no endless loop, raise the pipeline's sampleBudget`,
    ray: () =>
      'traced an invalid ray: it needs a finite origin, a finite direction other than zero, and 0 <= tMin <= tMax',
    flags: () => `traced a ray, but ${describeFlags(value)}`,
    recursion: () => `traced at depth ${value}, which is the pipeline's maxRecursionDepth`,
    callableDepth: () => `called at depth ${value}, which is the pipeline's maxCallableDepth`,
    hitIndex: () => `selected ${describeRange('hit', value, table.hit.length)}`,
    missIndex: () => `selected ${describeRange('miss', value, table.miss.length)}`,
    callableIndex: () => `selected ${describeRange('callable', value, table.callable.length)}`,
    payload: () =>
      `passed ${place.types?.map(typeToString)} to the ${stageNameAndPlace(context.stages[value - 1])}, which takes another type`,
    result: () => `gave NaN or infinity${value > 0 ? ` for the layer '${context.layers[value - 1]}'` : ''}`,
    hitKind: () => `reported the hit kind ${value}, but the largest is 127`,
    hitGroup: () =>
      `selected hit record ${value}, which does not suit what was hit: boxes need an intersection stage, and triangles must have none`,
  };
  return `the ${stageName(context.stages[stageId - 1])} ${causes[kind]()}`;
}

export function readFaults(words: Uint32Array, context: FaultContext, pipeline: Pipeline, table: ShaderTable): Fault[] {
  return context.places.flatMap((place, i) => {
    const [count, kindIndex, value, stageId, pixel, sample] = words.subarray(i * FAULT_WORDS);
    if (count === 0) return [];
    const kind = FAULT_KINDS[kindIndex];
    const [x, y] = [pixel & 0xffff, pixel >>> 16];
    const where = `pixel ${x},${y}, sample ${sample}${count > 1 ? `, and ${count - 1} more` : ''}`;
    const message = `${describeFault({ kind, place, value, stageId }, context, pipeline, table)} (${where})`;
    return [{ ...diagnosticAt(place.span, message), kind, sample: { x, y, sample } }];
  });
}
