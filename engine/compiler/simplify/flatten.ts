import { boolType, type StructType, type Type } from 'wesl/core';
import * as make from '../make.ts';
import { buildValue, isSplit, join, leavesOf, mapLeaves, split, type Value, zeroOf } from '../struct-values.ts';
import type { Expression, Loop, Routine, Statement, Step, Variable } from '../tree.ts';
import { breaks, completes, continues, isAccess, isAtomic } from '../walk.ts';
import { elementCount } from '../words.ts';
import { withoutEarlyReturns } from './early-returns.ts';
import { fold } from './fold.ts';
import { Writer } from './writer.ts';

/** One inlined call, or the entry point. */
interface Frame {
  /** The value of each `let`, and the place of each `var` and of what each pointer points to. */
  names: Map<Variable, Value>;
  routine: Routine;
  /** Each return is a block that is filled in once all of them are known. */
  returns: { block: Statement[]; value: Value }[];
}

/** Stands for the end of an inlined call. */
const RETURN = make.goto({ body: [] } satisfies Step);

const hasEffects = (expression: Expression): boolean =>
  expression.kind === 'call' || isAtomic(expression) || expression.operands.some(hasEffects);

/** The body of an entry point with every call inlined, every struct taken apart, and no branch that cannot be taken. */
export function flatten(entry: Routine): Statement[] {
  return new Flattener(entry).run();
}

class Flattener {
  private readonly out = new Writer();
  private readonly globals = new Map<Variable, Value>();
  private readonly privates: Statement[] = [];
  private frame: Frame;

  constructor(private readonly entry: Routine) {
    this.frame = {
      names: new Map(entry.parameters.map((each) => [each, make.use(each)])),
      routine: entry,
      returns: [],
    };
  }

  run(): Statement[] {
    const body = this.out.capture(() => this.statements(this.entry.body));
    return [...this.privates, ...body];
  }

  /** Like `statement`, returns whether control can go on. */
  private statements(block: Statement[]): boolean {
    return block.every((statement) => this.statement(statement));
  }

  private statement(statement: Statement): boolean {
    const { out } = this;
    switch (statement.kind) {
      case 'declare':
        this.frame.names.set(statement.variable, this.bind(statement.variable, statement.value));
        return true;
      case 'assign':
        this.assign(statement.target, statement.operator, statement.value);
        return true;
      case 'evaluate':
        this.value(statement.value);
        return true;
      case 'block':
        return this.statements(statement.body);
      case 'if': {
        const condition = this.leaf(statement.condition);
        if (typeof condition.constant === 'boolean')
          return this.statements(condition.constant ? statement.accept : statement.reject);
        return this.write(make.when(condition, this.branch(statement.accept), this.branch(statement.reject)));
      }
      case 'switch':
        return this.choose(statement);
      case 'loop':
        return this.loop(statement);
      case 'return': {
        const { routine, returns } = this.frame;
        if (routine === this.entry) return this.write(statement);
        const value = statement.value ? out.pin(out.typed(this.value(statement.value), routine.result)) : [];
        returns.push({ block: out.block, value });
        return this.write(RETURN);
      }
      default:
        return this.write(statement);
    }
  }

  private write(statement: Statement): boolean {
    this.out.block.push(statement);
    return completes([statement]);
  }

  private branch(block: Statement[]): Statement[] {
    return this.out.branch(() => this.statements(block));
  }

  private bind(variable: Variable, expression: Expression): Value {
    const { out } = this;
    if (variable.type.kind === 'ptr') return this.place(expression);
    const value = out.typed(this.value(expression), variable.type);
    if (variable.kind === 'var') return out.declare(variable, value);
    return mapLeaves(value, (leaf) => out.name(leaf, variable.name));
  }

  private assign(target: Expression, operator: string, expression: Expression): void {
    const { out } = this;
    const place = this.place(target);
    if (operator === '=') out.store(place, out.typed(this.value(expression), target.type));
    else if (!hasEffects(expression)) out.update(place as Expression, operator, this.leaf(expression));
    else {
      const old = out.name(out.load(place as Expression));
      out.store(place, make.arithmetic(old, operator.slice(0, -1), this.leaf(expression)));
    }
  }

  private choose(statement: Statement & { kind: 'switch' }): boolean {
    const selector = this.leaf(statement.selector);
    const caseWith = (matches: (each: Expression | 'default') => boolean) =>
      statement.cases.find(({ selectors }) => selectors.some(matches));
    if (typeof selector.constant === 'number' && !caseWith((each) => each !== 'default' && each.constant === null)) {
      const taken =
        caseWith((each) => each !== 'default' && each.constant === selector.constant) ??
        caseWith((each) => each === 'default');
      if (taken && !breaks(taken.body)) return this.statements(taken.body);
    }
    const cases = statement.cases.map(({ selectors, body }) => ({ selectors, body: this.branch(body) }));
    return this.write({ kind: 'switch', selector, cases });
  }

  /** A plain `for` stays one, which is how Dawn sees that it ends. */
  private loop(loop: Loop): boolean {
    const { out } = this;
    const before = out.capture(() => this.statements(loop.setup));
    const last = before.at(-1);
    const counts = loop.setup.length === 1 && last?.kind === 'declare' && last.variable.kind === 'var';
    const flat: Loop = { kind: 'loop', setup: counts ? before.splice(-1) : [], body: [], continuing: [] };
    for (const each of before) out.block.push(each);
    out.known.inLoop(() => {
      flat.body = out.branch(() => {
        const condition = loop.condition && this.leaf(loop.condition);
        if (condition && out.block.length > 0) this.write(make.when(condition, [], [make.BREAK]));
        else flat.condition = condition;
        this.statements(loop.body);
      });
      if (!completes(flat.body) && !continues(flat.body)) return;
      flat.continuing = out.branch(() => {
        this.statements(loop.continuing);
        flat.breakIf = loop.breakIf && this.leaf(loop.breakIf);
      });
    });
    return this.write(flat);
  }

  /** Where a reference or a pointer leads, with its indices evaluated. Any other expression gives its value. */
  private place(expression: Expression): Value {
    if (expression.kind === 'variable')
      return this.frame.names.get(expression.variable) ?? this.global(expression.variable);
    if (!isAccess(expression)) {
      const value = this.value(expression);
      return expression.constant === undefined ? mapLeaves(value, (leaf) => this.out.name(leaf)) : value;
    }
    const [operand, index] = expression.operands;
    const base = this.place(operand);
    if (expression.kind === 'unary') return base;
    if (expression.kind === 'member' && Array.isArray(base))
      return base[(operand.type as StructType).members.findIndex(({ name }) => name === expression.name)];
    const operands = index ? [base, this.index(index, operand.type)] : [base];
    return split({ ...expression, operands: operands as Expression[] });
  }

  private index(expression: Expression, indexed: Type): Expression {
    const index = this.out.pin(this.leaf(expression)) as Expression;
    const { constant } = index;
    // Dawn need not clamp a constant.
    return typeof constant === 'number' && constant >= 0 && constant < elementCount(indexed)
      ? make.u32(constant)
      : index;
  }

  /** A private becomes the entry point's own, unless it is an array. */
  private global(variable: Variable): Value {
    const known = this.globals.get(variable);
    if (known) return known;
    const { global, name, type, value } = variable;
    let place: Value;
    if (global?.space === 'private') {
      const first = leavesOf(value ? split(value) : zeroOf(type)).values();
      place = buildValue(type, name, (leafType, leafName) => {
        const [own, initial] = [make.local(leafName, leafType), first.next().value as Expression];
        if (leafType.kind === 'array') return make.use({ ...own, global, value: value && initial });
        this.privates.push(make.declare(own, initial));
        return make.use(own);
      });
    } else place = split({ ...make.use(variable), constant: global?.space === 'const' ? value?.constant : undefined });
    this.globals.set(variable, place);
    return place;
  }

  private leaf(expression: Expression): Expression {
    return this.value(expression) as Expression;
  }

  /** What it returns has no effects, but may read variables, so it must be used or pinned at once. */
  private value(expression: Expression): Value {
    const { out } = this;
    const { type, operands } = expression;
    if (expression.kind === 'construct' && operands.length === 0 && (isSplit(type) || type.kind === 'scalar'))
      return zeroOf(type);
    if (expression.kind === 'construct' && isSplit(type))
      return this.operands(operands).map((each, i) => out.typed(each, type.members[i].type));
    if (expression.constant !== undefined) return split(expression);
    if (type.kind === 'ptr') return make.addressOf(this.place(expression) as Expression);
    if (expression.kind === 'variable' || isAccess(expression))
      return mapLeaves(this.place(expression), (leaf) => out.load(leaf));
    if (expression.kind === 'call') return this.inline(expression.callee, operands);
    if (expression.kind === 'binary' && (expression.operator === '&&' || expression.operator === '||'))
      return this.shortCircuit(expression);

    const applied = { ...expression, operands: this.operands(operands).map((each, i) => join(each, operands[i].type)) };
    if (!isAtomic(applied)) return this.folded(applied);
    if (type.kind !== 'void') return out.let(applied, 'old', type);
    this.write(make.evaluate(applied));
    return [];
  }

  private folded(expression: Expression): Expression {
    const result = fold(expression);
    return result.constant === undefined ? result : this.out.name(result);
  }

  private operands(operands: Expression[]): Value[] {
    const lastEffect = operands.length > 1 ? operands.findLastIndex(hasEffects) : 0;
    return operands.map((operand, i) => {
      const value = this.value(operand);
      return i < lastEffect && operand.type.kind !== 'ptr' ? this.out.pin(value) : value;
    });
  }

  private shortCircuit(expression: Expression & { operator: string }): Expression {
    const { out } = this;
    const [first, second] = expression.operands;
    const goesOnIf = expression.operator === '&&';
    const left = this.leaf(first);
    if (typeof left.constant === 'boolean') return out.name(left.constant === goesOnIf ? this.leaf(second) : left);
    let right = left;
    const rest = out.branch(() => {
      right = this.leaf(second);
    });
    if (rest.length === 0) return this.folded({ ...expression, operands: [left, right] });
    const result = make.use(make.local('holds', boolType));
    this.write(make.declare((result as { variable: Variable }).variable, left));
    this.write(make.when(goesOnIf ? result : make.not(result), [...rest, make.assign(result, right)]));
    return right.constant === !goesOnIf ? out.name(make.bool(!goesOnIf)) : result;
  }

  private inline(routine: Routine, operands: Expression[]): Value {
    const { out, frame: caller } = this;
    const names = new Map(routine.parameters.map((each, i) => [each, this.bind(each, operands[i])]));
    const returns: Frame['returns'] = [];
    this.frame = { names, routine, returns };
    const rejoin = out.known.branch();
    const body = out.capture(() => this.statements(routine.body));
    this.frame = caller;

    if (returns.every(({ block }) => block === body)) {
      for (const each of body) if (each !== RETURN) out.block.push(each);
      return mapLeaves(returns[0]?.value ?? [], (leaf) => out.name(leaf));
    }
    rejoin();
    const outcomes = returns.map(({ value }) => leavesOf(value));
    let leaf = 0;
    const result =
      routine.result.kind === 'void'
        ? []
        : buildValue(routine.result, routine.name, (type, name) => {
            const values = outcomes.map((each) => each[leaf]);
            leaf++;
            const [{ constant }] = values;
            if (typeof constant === 'boolean' && values.every((each) => each.constant === constant))
              return out.name(make.bool(constant));
            const variable = make.local(name, type);
            this.write(make.declare(variable));
            for (const [i, { block }] of returns.entries())
              block.splice(-1, 0, make.assign(make.use(variable), values[i]));
            return make.use(variable);
          });
    for (const each of withoutEarlyReturns(body)) out.block.push(each);
    return result;
  }
}
