import {
  abstractInt,
  type BlockElem,
  boolType,
  type ExpressionElem,
  type LoopElem,
  type Statement as Syntax,
  type Type,
} from 'wesl/core';
import { errorAt } from '../diagnostic.ts';
import { assign, declare, evaluate } from '../make.ts';
import type { Expression, Loop, Statement } from '../tree.ts';
import { rootVariable, variablesIn, withoutDeadCode } from '../walk.ts';
import { type ExpressionReader, expectMemory, expectType } from './expressions.ts';
import { checkVariable } from './limits.ts';

const ONE: Expression = { kind: 'literal', text: '1', type: abstractInt, operands: [], constant: 1 };

/** Reads the body of one function. */
export class StatementReader {
  private readonly enclosing: ('loop' | 'switch' | 'continuing')[] = [];

  constructor(
    private readonly expressions: ExpressionReader,
    private readonly result: Type,
  ) {}

  readBlock(block: BlockElem): Statement[] {
    return this.expressions.scoped(() => withoutDeadCode(this.readAll(block.body)));
  }

  private readAll(statements: (Syntax | undefined)[]): Statement[] {
    const { linker, module } = this.expressions;
    const present = linker.modules.active(
      module,
      statements.filter((each) => each !== undefined),
    );
    const read: Statement[] = [];
    for (const syntax of present) {
      for (const each of this.read(syntax)) read.push(Object.assign(each, { span: this.expressions.span(syntax) }));
    }
    return read;
  }

  private read(syntax: Syntax): Statement[] {
    const { expressions } = this;
    const span = expressions.span(syntax);
    switch (syntax.kind) {
      case 'var':
      case 'let':
      case 'const': {
        const variable = expressions.readVariable(syntax.kind, syntax.name, syntax.init);
        if (syntax.kind === 'var') checkVariable(variable);
        expressions.declare(syntax.name.decl.ident, variable);
        return syntax.kind === 'const' ? [] : [declare(variable, variable.value)];
      }
      case 'assign': {
        if (syntax.lhs.kind === 'phony') return [evaluate(expressions.read(syntax.rhs))];
        const [target, value] = [this.readTarget(syntax.lhs), expressions.read(syntax.rhs)];
        if (syntax.op.value === '=') expectType(value, target.type, 'the value assigned');
        return [assign(target, value, syntax.op.value)];
      }
      case 'increment':
      case 'decrement':
        return [assign(this.readTarget(syntax.target), ONE, syntax.kind === 'increment' ? '+=' : '-=')];
      case 'call':
        return [evaluate(expressions.readCall(syntax.call))];
      case 'block':
        return [{ kind: 'block', body: this.readBlock(syntax) }];
      case 'if': {
        const [condition, accept] = [this.readCondition(syntax.condition), this.readBlock(syntax.body)];
        const reject = syntax.else?.kind === 'block' ? this.readBlock(syntax.else) : this.readAll([syntax.else]);
        return [{ kind: 'if', condition, accept, reject }];
      }
      case 'switch': {
        const selector = expressions.read(syntax.selector);
        const cases = expressions.linker.modules
          .active(expressions.module, syntax.clauses)
          .map(({ selectors, body }) => ({
            selectors: selectors.map((each) => (each === 'default' ? each : expressions.read(each))),
            body: this.within('switch', () => this.readBlock(body)),
          }));
        return [{ kind: 'switch', selector, cases }];
      }
      case 'for':
      case 'while':
        return expressions.scoped(() => {
          const setup = this.readAll([syntax.kind === 'for' ? syntax.init : undefined]);
          const condition = syntax.condition && this.readCondition(syntax.condition);
          const continuing = this.readAll([syntax.kind === 'for' ? syntax.update : undefined]);
          const body = this.within('loop', () => this.readBlock(syntax.body));
          return [{ kind: 'loop', setup, condition, body, continuing }];
        });
      case 'loop':
        return [expressions.scoped(() => this.readLoop(syntax))];
      case 'return': {
        if (this.enclosing.includes('continuing')) throw errorAt(span, 'a continuing block cannot return');
        const value = syntax.value && expressions.read(syntax.value);
        if (value) expectType(value, this.result, 'the value returned');
        else if (this.result.kind !== 'void') throw errorAt(span, 'this return needs a value');
        return [{ kind: 'return', value }];
      }
      case 'break':
      case 'continue': {
        const left = this.enclosing.findLast((each) => syntax.kind === 'break' || each !== 'switch');
        const isBreakIf = syntax.kind === 'break' && syntax.condition;
        if (!left || left === 'continuing' || isBreakIf) throw errorAt(span, `this ${syntax.kind} is out of place`);
        return [{ kind: syntax.kind }];
      }
      case 'assert':
        expressions.checkAssertion(syntax.expression);
        return [];
      case 'empty':
        return [];
      case 'continuing':
        throw errorAt(span, 'a continuing block must be the last thing in a loop');
      case 'discard':
        throw errorAt(span, 'stages cannot discard: an any-hit stage calls ignoreHit()');
    }
  }

  // The continuing block sees the body's names.
  private readLoop({ body: block, continuing: ending }: LoopElem): Loop {
    const own = block.body.filter(({ kind }) => kind !== 'continuing');
    const written = this.within('loop', () => this.readAll(own));
    const body = withoutDeadCode(written);
    return this.expressions.scoped(() => {
      const last = ending?.body.body.at(-1);
      const breakIf = ending?.breakIf ?? (last?.kind === 'break' ? last.condition : undefined);
      const statements = ending?.body.body.filter((each) => !(breakIf && each === last && each.kind === 'break')) ?? [];
      const continuing = this.within('continuing', () => this.readAll(statements));
      const loop: Loop = { kind: 'loop', setup: [], body, continuing, breakIf: breakIf && this.readCondition(breakIf) };
      for (const dead of written.slice(body.length)) {
        if (dead.kind === 'declare' && variablesIn([loop]).has(dead.variable))
          throw errorAt(dead.span, `the continuing block uses '${dead.variable.name}', but this is never reached`);
      }
      return loop;
    });
  }

  private within<T>(construct: (typeof this.enclosing)[number], read: () => T): T {
    this.enclosing.push(construct);
    const result = read();
    this.enclosing.pop();
    return result;
  }

  private readCondition(syntax: ExpressionElem): Expression {
    const condition = this.expressions.read(syntax);
    expectType(condition, boolType, 'a condition');
    return condition;
  }

  private readTarget(syntax: ExpressionElem): Expression {
    const target = this.expressions.read(syntax);
    expectMemory(target, 'assign to');
    const variable = rootVariable(target);
    if (variable?.global && !['private', 'binding'].includes(variable.global.space)) {
      throw errorAt(target.span, `'${variable.name}' comes from the scene file, so stages can only read it`);
    }
    return target;
  }
}
