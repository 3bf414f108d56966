import { sameType, type Type, typeToString } from 'wesl/core';
import { errorAt } from '../diagnostic.ts';
import { FAULT_KINDS, type FaultKind, type Place } from '../faults.ts';
import type { Linker } from '../front/linker.ts';
import { call, evaluate, privateVariable, u32, use } from '../make.ts';
import type { Expression, Statement, Variable } from '../tree.ts';
import type { Probe } from './probe.ts';

export const SCHEDULES = ['fused', 'staged'] as const;
export type Schedule = (typeof SCHEDULES)[number];

/** A failed sample keeps its place in 16 bits. */
const MAX_PLACES = 2 ** 16;

/** Holds one thing for each type, made when it is first asked for. */
export class ByType<T> {
  private readonly entries: [Type, T][] = [];

  constructor(private readonly make: (type: Type, name: string) => T) {}

  find(type: Type): T | undefined {
    return this.entries.find(([known]) => sameType(known, type))?.[1];
  }

  get(type: Type): T {
    const known = this.find(type);
    if (known) return known;
    const made = this.make(type, typeToString(type).replace(/\W+/g, ''));
    this.entries.push([type, made]);
    return made;
  }

  values(): T[] {
    return this.entries.map(([, value]) => value);
  }
}

/** What the lowering passes share: the runtime, the places that can fault, and the payloads in flight. */
export class Lowering {
  readonly places: Place[] = [];
  /** A payload is copied in here for a trace or a call, and copied back out after it. */
  readonly payloads = new ByType<Variable>((type, name) => privateVariable(`passed${name}`, type, true));

  /** Set for an instrumented kernel. */
  probe?: Probe;

  constructor(
    readonly linker: Linker,
    readonly schedule: Schedule,
  ) {}

  place(place: Place): Expression {
    if (this.places.length === MAX_PLACES)
      throw errorAt(place.span, `a pipeline may have ${MAX_PLACES} loops, traces and calls`);
    return u32(this.places.push(place) - 1);
  }

  /** Calls `FILE::NAME` of the runtime. */
  call(path: string, ...operands: Expression[]): Expression {
    return call(this.linker.runtimeRoutine(path), ...operands);
  }

  run(path: string, ...operands: Expression[]): Statement {
    return evaluate(this.call(path, ...operands));
  }

  use(path: string): Expression {
    return use(this.linker.runtimeVariable(path));
  }

  fail(place: Expression, kind: FaultKind, value: Expression): Statement {
    return this.run('sample::fail', place, u32(FAULT_KINDS.indexOf(kind)), value);
  }
}
