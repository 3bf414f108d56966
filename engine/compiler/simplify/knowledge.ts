import { typeToString } from 'wesl/core';
import type { Expression, Variable } from '../tree.ts';

/** Bounds the time and memory that simplifying takes. */
const MAX_FACTS = 200_000;

/** Open while the code that is being written can only be reached through it. */
interface Region {
  isOpen: boolean;
}

interface Fact {
  value: Expression;
  region: Region;
  loop: number;
}

/** What holds at the end of the code that has been written so far: variables' values, and what has been computed. */
export class Knowledge {
  private readonly regions: Region[] = [{ isOpen: true }];
  private readonly held = new Map<Variable, Fact>();
  private readonly computed = new Map<string, Fact>();
  /** A variable gets a new number whenever it is written. */
  private readonly numbers = new Map<Variable, number>();
  private count = 0;
  private facts = 0;
  private loop = 0;

  /** Returns what forgets all that is learnt from now on, for when other paths join this one. */
  branch(): () => void {
    const depth = this.regions.push({ isOpen: true }) - 1;
    return () => {
      for (const region of this.regions.splice(depth)) region.isOpen = false;
    };
  }

  /** In a loop, any variable may have been changed by the last pass. */
  inLoop<T>(write: () => T): T {
    const [outer, rejoin] = [this.loop, this.branch()];
    this.loop = ++this.count;
    const result = write();
    rejoin();
    this.loop = outer;
    return result;
  }

  /** `value` must never change. Without one, the variable's value is unknown. */
  noteWrite(variable: Variable, value?: Expression): void {
    this.numbers.delete(variable);
    if (value) this.held.set(variable, this.fact(value));
    else this.held.delete(variable);
  }

  valueOf(variable: Variable): Expression | undefined {
    const fact = this.held.get(variable);
    return fact?.region.isOpen && fact.loop === this.loop ? fact.value : undefined;
  }

  /** Calls `name` only if no name that is in scope already has this value. */
  nameFor(value: Expression, name: () => Expression): Expression {
    const key = this.keyOf(value);
    const known = this.computed.get(key);
    if (known?.region.isOpen) return known.value;
    const named = name();
    this.computed.set(key, this.fact(named));
    return named;
  }

  private fact(value: Expression): Fact {
    if (++this.facts > MAX_FACTS) throw new RangeError('the kernel is too long to simplify');
    return { value, region: this.regions[this.regions.length - 1], loop: this.loop };
  }

  private keyOf(expression: Expression): string {
    let key: string;
    switch (expression.kind) {
      case 'variable':
        return this.variableKey(expression.variable);
      case 'literal':
        return expression.text;
      case 'unary':
      case 'binary':
        key = expression.operator;
        break;
      case 'member':
        key = `.${expression.name}`;
        break;
      case 'builtin':
        key = expression.name === 'bitcast' ? `bitcast${typeToString(expression.type)}` : expression.name;
        break;
      case 'construct':
        // Structs of two files may share a name, and arrays may hold them.
        key = expression.type.kind === 'array' ? `#${++this.count}` : typeToString(expression.type);
        break;
      default:
        key = expression.kind;
    }
    for (const operand of expression.operands) key += `(${this.keyOf(operand)})`;
    return key;
  }

  private variableKey(variable: Variable): string {
    const { global, kind } = variable;
    if (global?.space === 'binding' && global.declaration.includes('read_write')) return `#${++this.count}`;
    if (!this.numbers.has(variable)) this.numbers.set(variable, ++this.count);
    const canChange = kind === 'var' && global?.space !== 'binding';
    return `#${this.numbers.get(variable)}${canChange ? `@${this.loop}` : ''}`;
  }
}
