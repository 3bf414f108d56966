import { concretize, isAbstract, type Type } from 'wesl/core';
import * as make from '../make.ts';
import { buildValue, leavesOf, mapLeaves, type Value } from '../struct-values.ts';
import type { Expression, Statement, Variable } from '../tree.ts';
import { isAccess, rootVariable } from '../walk.ts';
import { standingFor } from './fold.ts';
import { Knowledge } from './knowledge.ts';

/** Whether it names a value that never changes. A texture or a sampler is a binding without an address space. */
function isNamed(value: Expression): boolean {
  if (value.kind !== 'variable') return false;
  const { kind, global } = value.variable;
  return kind === 'let' || kind === 'parameter' || (global?.space === 'binding' && global.declaration.endsWith('var'));
}

/** Writes the statements of a simplified kernel, and spares the loads and computations that it has seen before. */
export class Writer {
  block: Statement[] = [];
  readonly known = new Knowledge();

  /** Returns what `write` writes, as a block of its own. */
  capture(write: () => unknown): Statement[] {
    const outer = this.block;
    const inner: Statement[] = [];
    this.block = inner;
    write();
    this.block = outer;
    return inner;
  }

  /** The same, for code that may not run. */
  branch(write: () => unknown): Statement[] {
    const rejoin = this.known.branch();
    const block = this.capture(write);
    rejoin();
    return block;
  }

  /**
   * Evaluates a value now. Constants get names too: in their place they could make a constant expression of 1 / x,
   * which WGSL refuses for 0 even where it would never run.
   */
  name(value: Expression, wish = 'v'): Expression {
    if (isNamed(value)) return value;
    return this.known.nameFor(value, () => this.let(value, wish, concretize(value.type)));
  }

  let(value: Expression, wish: string, type: Type): Expression {
    const variable = make.local(wish, type, 'let');
    this.block.push(make.declare(variable, value));
    return standingFor(make.use(variable), value);
  }

  /** Makes a value safe from the writes that follow. */
  pin(value: Value): Value {
    return mapLeaves(value, (leaf) => (leaf.constant === undefined ? this.name(leaf) : leaf));
  }

  /** Does the conversion that WGSL does by itself where an abstract number meets a type. */
  typed(value: Value, type: Type): Value {
    if (Array.isArray(value) || !isAbstract(value.type)) return value;
    if (type.kind === 'array' || type.kind === 'struct') return this.let(value, 'v', type);
    return { ...make.construct(type, value), constant: value.constant };
  }

  /** Declares a variable for each leaf, and returns their places. */
  declare({ name, type }: Pick<Variable, 'name' | 'type'>, value: Value): Value {
    const leaves = leavesOf(value).values();
    return buildValue(type, name, (leafType, leafName) => {
      const variable = make.local(leafName, leafType);
      this.block.push(make.declare(variable, this.hold(variable, leaves.next().value as Expression)));
      return make.use(variable);
    });
  }

  store(place: Value, value: Value): void {
    // A member's new value may be read from another member.
    const leaves = leavesOf(Array.isArray(value) ? this.pin(value) : value);
    for (const [i, target] of leavesOf(place).entries()) {
      if (target.kind === 'variable') this.block.push(make.assign(target, this.hold(target.variable, leaves[i])));
      else this.update(target, '=', leaves[i]);
    }
  }

  /** A write that leaves the variable's value unknown. */
  update(target: Expression, operator: string, value: Expression): void {
    this.block.push(make.assign(target, value, operator));
    this.known.noteWrite(rootVariable(target) as Variable);
  }

  load(place: Expression): Expression {
    if (place.kind === 'variable') {
      const held = this.known.valueOf(place.variable);
      return held ? this.name(held) : place;
    }
    if (!isAccess(place)) return place;
    const [base, ...index] = place.operands;
    const loaded = this.load(base);
    return loaded === base ? place : { ...place, operands: [loaded, ...index] };
  }

  /** Arrays are in memory, where a second copy would only cost. */
  private hold(variable: Variable, value: Expression): Expression {
    const held = variable.type.kind === 'array' ? undefined : (this.pin(value) as Expression);
    this.known.noteWrite(variable, held);
    return held ?? value;
  }
}
