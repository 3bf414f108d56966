import { type StructType, sameType, type Type, u32Type } from 'wesl/core';
import { errorAt, type Span } from '../diagnostic.ts';
import * as make from '../make.ts';
import { type Param, readParams } from '../params.ts';
import type { Expression, Routine, Variable } from '../tree.ts';
import { mapOperands, rewriteExpressions } from '../walk.ts';
import { elementCount, memberOffset, wordCount } from '../words.ts';
import type { Lowering } from './context.ts';
import { elementAddress, offsetBy, WordAccess } from './word-access.ts';

/** The size of `paramWords` in `shaders/runtime/bindings.wgsl`. */
export const MAX_PARAM_WORDS = 1024;

/** What the host puts in the parameter buffer, one after the other. */
export type Input =
  | ({ kind: 'param' } & Param)
  /** Two words: the data's address in the user's data, and its number of elements. */
  | { kind: 'data'; name: string; type: Type; span?: Span }
  /** One word: the texture's handle. */
  | { kind: 'texture'; name: string; span?: Span };

interface Location {
  store: WordAccess;
  address: Expression;
  /** Of an array whose length the scene file decides. */
  length?: Expression;
}

/** Turns reads of `params`, `@data` and `@record` variables into reads of just the words that they need. */
export class UserData {
  readonly inputs: Input[] = [];
  private words = 0;
  private readonly locations = new Map<Variable, Location>();
  private readonly uniforms: WordAccess;
  private readonly storage: WordAccess;

  constructor(private readonly lowering: Lowering) {
    this.uniforms = new WordAccess({ getWord: lowering.linker.runtimeRoutine('bindings::paramWord') });
    this.storage = new WordAccess({ getWord: lowering.linker.runtimeRoutine('bindings::userWord') });
  }

  lower(routine: Routine): void {
    routine.body = rewriteExpressions(routine.body, (expression) => this.rewrite(expression));
  }

  /** Gives the variable its words, if it has none yet. */
  locateVariable(variable: Variable): Location | undefined {
    const location = this.locations.get(variable) ?? this.allot(variable);
    if (location) this.locations.set(variable, location);
    return location;
  }

  private rewrite(expression: Expression): Expression {
    const [operand] = expression.operands;
    if (expression.kind === 'builtin' && expression.name === 'arrayLength' && operand.type.kind === 'ptr') {
      const length = this.locate(make.dereference(operand))?.length;
      if (length) return length;
    }
    if (expression.kind === 'unary' && expression.operator === '&' && this.locate(operand)) {
      throw errorAt(expression.span, 'the scene file supplies this value, so it has no address: copy it to a var');
    }
    const location = this.locate(expression);
    if (!location) return mapOperands(expression, (each) => this.rewrite(each));
    if (location.length)
      throw errorAt(expression.span, 'an array of any length can only be indexed, or given to arrayLength');
    return { ...location.store.read(expression.type, location.address), span: expression.span };
  }

  private locate(expression: Expression): Location | undefined {
    if (expression.kind === 'variable') return this.locateVariable(expression.variable);
    const [base, at] = expression.operands;
    const isField = expression.kind === 'member' && base.type.kind === 'struct';
    const isElement = expression.kind === 'index' && base.type.kind === 'array';
    const outer = isField || isElement ? this.locate(base) : undefined;
    if (!outer) return undefined;
    const { store, address, length = make.u32(elementCount(base.type)) } = outer;
    if (isField) return { store, address: offsetBy(address, memberOffset(base.type as StructType, expression.name)) };
    // An index past the end reads the last element, and never a neighbour's data.
    const last = make.arithmetic(make.builtin('max', u32Type, length, make.u32(1)), '-', make.u32(1));
    const clamped = make.builtin('min', u32Type, make.construct(u32Type, this.rewrite(at)), last);
    return { store, address: elementAddress(address, base.type, clamped) };
  }

  private allot({ global, name, type, span }: Variable): Location | undefined {
    const { lowering, uniforms, storage } = this;
    if (global?.space === 'record')
      return { store: storage, address: make.member(lowering.use('invocation::invocation'), 'record') };
    if (global?.space === 'params') {
      const params = readParams(lowering.linker, type as StructType);
      return {
        store: uniforms,
        address: this.reserve(
          params.map((param) => ({ kind: 'param', ...param })),
          wordCount(type),
          span,
        ),
      };
    }
    if (global?.space !== 'data') return undefined;
    if (sameType(type, lowering.linker.runtimeType('texture::Texture'))) {
      return { store: uniforms, address: this.reserve([{ kind: 'texture', name, span }], 1, span) };
    }
    const slot = this.reserve([{ kind: 'data', name, type, span }], 2, span);
    const length =
      type.kind === 'array' && type.count === undefined ? uniforms.read(u32Type, offsetBy(slot, 1)) : undefined;
    return { store: storage, address: uniforms.read(u32Type, slot), length };
  }

  private reserve(inputs: Input[], words: number, span: Span | undefined): Expression {
    this.inputs.push(...inputs);
    this.words += words;
    if (this.words > MAX_PARAM_WORDS)
      throw errorAt(span, `parameters may have ${4 * MAX_PARAM_WORDS} bytes in all: use @data for more`);
    return make.u32(this.words - words);
  }
}
