import { boolType } from 'wesl/core';
import * as make from '../make.ts';
import type { Expression, Statement } from '../tree.ts';
import { isAccess, rewriteStatements, rootVariable, subexpressions } from '../walk.ts';

/** The call that a statement consists of, with or without a variable for its result. */
export function wholeCall(statement: Statement): Expression | undefined {
  const value = statement.kind === 'declare' || statement.kind === 'evaluate' ? statement.value : undefined;
  return value?.kind === 'call' || value?.kind === 'intrinsic' ? value : undefined;
}

/** Evaluates the indices in a pointer or a reference now, so that it names the same memory later. */
export function pinPlace(before: Statement[], place: Expression): Expression {
  if (!isAccess(place)) return place;
  const [base, ...indices] = place.operands;
  return { ...place, operands: [pinPlace(before, base), ...indices.map((each) => pinValue(before, each))] };
}

export function pinValue(before: Statement[], value: Expression): Expression {
  if (value.type.kind === 'ptr') return pinPlace(before, value);
  const isFixed = value.constant !== undefined || (value.kind === 'variable' && value.variable.kind !== 'var');
  return isFixed ? value : make.keep(before, 'operand', value);
}

/**
 * Gives each call that `isSpecial` a statement of its own, so that later passes can cut or leave the code there. The
 * order of evaluation is kept.
 */
export function liftCalls(block: Statement[], isSpecial: (expression: Expression) => boolean): Statement[] {
  const holdsSpecial = (expression: Expression): boolean => subexpressions(expression).some(isSpecial);

  const liftOperands = (before: Statement[], expression: Expression): Expression => {
    const last = expression.operands.findLastIndex(holdsSpecial);
    const operands = expression.operands.map((operand, i) => {
      const lifted = lift(before, operand);
      if (i >= last) return lifted;
      return expression.kind === 'index' && rootVariable(lifted) ? pinPlace(before, lifted) : pinValue(before, lifted);
    });
    return { ...expression, operands };
  };

  const lift = (before: Statement[], expression: Expression): Expression => {
    if (!holdsSpecial(expression)) return expression;
    if (expression.kind === 'binary' && (expression.operator === '&&' || expression.operator === '||')) {
      const result = make.local('holds', boolType);
      const [outcome, rest]: [Expression, Statement[]] = [make.use(result), []];
      before.push(make.declare(result, lift(before, expression.operands[0])));
      rest.push(make.assign(outcome, lift(rest, expression.operands[1])));
      before.push(make.when(expression.operator === '&&' ? outcome : make.not(outcome), rest));
      return outcome;
    }
    const lifted = liftOperands(before, expression);
    return isSpecial(expression) ? make.keep(before, 'result', lifted) : lifted;
  };

  const liftStatement = (before: Statement[], statement: Statement): Statement => {
    switch (statement.kind) {
      case 'declare':
      case 'evaluate':
        return { ...statement, value: (wholeCall(statement) ? liftOperands : lift)(before, statement.value) };
      case 'return':
        return { ...statement, value: statement.value && lift(before, statement.value) };
      case 'if':
        return { ...statement, condition: lift(before, statement.condition) };
      case 'switch':
        return { ...statement, selector: lift(before, statement.selector) };
      case 'assign': {
        const lifted = lift(before, statement.target);
        if (!holdsSpecial(statement.value)) return { ...statement, target: lifted };
        const target = pinPlace(before, lifted);
        if (statement.operator === '=') return { ...statement, target, value: lift(before, statement.value) };
        const old = make.keep(before, 'operand', target);
        const value = make.arithmetic(old, statement.operator.slice(0, -1), lift(before, statement.value));
        return { ...statement, target, operator: '=', value };
      }
      case 'loop': {
        const continuing = [...statement.continuing];
        const loop = { ...statement, continuing, breakIf: statement.breakIf && lift(continuing, statement.breakIf) };
        if (!loop.condition || !holdsSpecial(loop.condition)) return loop;
        const test: Statement[] = [];
        test.push(make.when(make.not(lift(test, loop.condition)), [make.BREAK]));
        return { ...loop, condition: undefined, body: [...test, ...loop.body] };
      }
      default:
        return statement;
    }
  };

  return rewriteStatements(block, (statement) => {
    const before: Statement[] = [];
    before.push(liftStatement(before, statement));
    return before;
  });
}
