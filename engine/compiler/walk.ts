import type { Expression, Routine, Statement, Variable } from './tree.ts';

type MapExpression = (expression: Expression) => Expression;
type MapBlock = (block: Statement[]) => Statement[];

/** Rebuilds one statement from its own expressions and blocks, which are visited in the order of the source. */
export function mapParts(statement: Statement, expression: MapExpression, block: MapBlock): Statement {
  switch (statement.kind) {
    case 'declare':
    case 'evaluate':
      return { ...statement, value: expression(statement.value) };
    case 'assign':
      return { ...statement, target: expression(statement.target), value: expression(statement.value) };
    case 'return':
      return { ...statement, value: statement.value && expression(statement.value) };
    case 'if': {
      const condition = expression(statement.condition);
      return { ...statement, condition, accept: block(statement.accept), reject: block(statement.reject) };
    }
    case 'switch': {
      const selector = expression(statement.selector);
      return { ...statement, selector, cases: statement.cases.map((each) => ({ ...each, body: block(each.body) })) };
    }
    case 'loop':
      return {
        ...statement,
        setup: block(statement.setup),
        condition: statement.condition && expression(statement.condition),
        body: block(statement.body),
        continuing: block(statement.continuing),
        breakIf: statement.breakIf && expression(statement.breakIf),
      };
    case 'block':
      return { ...statement, body: block(statement.body) };
    default:
      return statement;
  }
}

export const mapBlocks = (statement: Statement, block: MapBlock): Statement =>
  'value' in statement ? statement : mapParts(statement, (expression) => expression, block);

export function mapOperands(expression: Expression, map: MapExpression): Expression {
  const old = expression.operands;
  if (old.length === 0) return expression;
  const operands = old.map(map);
  return operands.every((each, i) => each === old[i]) ? expression : { ...expression, operands };
}

/** Replaces every statement, inner ones first. */
export function rewriteStatements(block: Statement[], rewrite: (statement: Statement) => Statement[]): Statement[] {
  const rewritten: Statement[] = [];
  const rewriteInner = (inner: Statement[]): Statement[] => rewriteStatements(inner, rewrite);
  for (const statement of block) for (const each of rewrite(mapBlocks(statement, rewriteInner))) rewritten.push(each);
  return rewritten;
}

/** Replaces every outermost expression. */
export function rewriteExpressions(block: Statement[], rewrite: MapExpression): Statement[] {
  return block.map((statement) => mapParts(statement, rewrite, (inner) => rewriteExpressions(inner, rewrite)));
}

/** Like `mapParts`, but builds nothing: most walks only look, and a compile makes thousands. */
export function visitParts(
  statement: Statement,
  expression: (each: Expression) => void,
  block: (each: Statement[]) => void,
): void {
  if (statement.kind === 'assign') expression(statement.target);
  if (statement.kind === 'loop') block(statement.setup);
  if ('value' in statement && statement.value) expression(statement.value);
  else if (statement.kind === 'if') {
    expression(statement.condition);
    block(statement.accept);
    block(statement.reject);
  } else if (statement.kind === 'switch') {
    expression(statement.selector);
    for (const { body } of statement.cases) block(body);
  } else if (statement.kind === 'loop') {
    if (statement.condition) expression(statement.condition);
    block(statement.body);
    block(statement.continuing);
    if (statement.breakIf) expression(statement.breakIf);
  } else if (statement.kind === 'block') block(statement.body);
}

const ignore = (): void => {};

export function statementsIn(block: Statement[]): Statement[] {
  const found: Statement[] = [];
  const visit = (inner: Statement[]): void => {
    for (const statement of inner) {
      found.push(statement);
      visitParts(statement, ignore, visit);
    }
  };
  visit(block);
  return found;
}

export function subexpressions(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  for (const operand of expression.operands) subexpressions(operand, found);
  return found;
}

export function expressionsIn(block: Statement[]): Expression[] {
  const found: Expression[] = [];
  const collect = (expression: Expression): unknown => subexpressions(expression, found);
  const visit = (inner: Statement[]): void => {
    for (const statement of inner) visitParts(statement, collect, visit);
  };
  visit(block);
  return found;
}

export function variablesIn(block: Statement[]): Set<Variable> {
  const found = new Set<Variable>();
  for (const each of expressionsIn(block)) if (each.kind === 'variable') found.add(each.variable);
  return found;
}

/** The routines that the block calls, at any remove. */
export function routinesCalledBy(block: Statement[], found = new Set<Routine>()): Set<Routine> {
  for (const expression of expressionsIn(block)) {
    if (expression.kind !== 'call' || found.has(expression.callee)) continue;
    found.add(expression.callee);
    routinesCalledBy(expression.callee.body, found);
  }
  return found;
}

/** The block together with the bodies of all that it calls. */
export const withCallees = (block: Statement[]): Statement[] =>
  block.concat([...routinesCalledBy(block)].flatMap(({ body }) => body));

/** Makes a test of whether an expression is one that `matches`, or calls a routine that evaluates one. */
export function reaching(matches: (expression: Expression) => boolean): (expression: Expression) => boolean {
  const known = new Map<Routine, boolean>();
  const reaches = (expression: Expression): boolean => {
    if (matches(expression)) return true;
    if (expression.kind !== 'call') return false;
    const { callee } = expression;
    if (!known.has(callee)) known.set(callee, expressionsIn(callee.body).some(reaches));
    return known.get(callee) as boolean;
  };
  return reaches;
}

/** Whether control can reach the end of the block. */
export const completes = (block: Statement[]): boolean => block.every(statementCompletes);

function statementCompletes(statement: Statement): boolean {
  switch (statement.kind) {
    case 'return':
    case 'break':
    case 'continue':
    case 'goto':
      return false;
    case 'if':
      return completes(statement.accept) || completes(statement.reject);
    case 'block':
      return completes(statement.body);
    case 'switch':
      return statement.cases.some(({ body }) => completes(body) || breaks(body));
    case 'loop':
      return Boolean(statement.condition || statement.breakIf) || breaks(statement.body);
    default:
      return true;
  }
}

export function breaks(block: Statement[]): boolean {
  return block.some((statement) => {
    if (statement.kind === 'if') return breaks(statement.accept) || breaks(statement.reject);
    return statement.kind === 'block' ? breaks(statement.body) : statement.kind === 'break';
  });
}

export function continues(block: Statement[]): boolean {
  return block.some((statement) => {
    if (statement.kind === 'if') return continues(statement.accept) || continues(statement.reject);
    if (statement.kind === 'switch') return statement.cases.some(({ body }) => continues(body));
    return statement.kind === 'block' ? continues(statement.body) : statement.kind === 'continue';
  });
}

export function withoutDeadCode(block: Statement[]): Statement[] {
  const last = block.findIndex((statement) => !statementCompletes(statement));
  return last < 0 ? block : block.slice(0, last + 1);
}

export const isAccess = (expression: Expression): boolean =>
  expression.kind === 'member' ||
  expression.kind === 'index' ||
  (expression.kind === 'unary' && (expression.operator === '*' || expression.operator === '&'));

/** The only builtins with an effect that kernels use. */
export const isAtomic = (expression: Expression): boolean =>
  expression.kind === 'builtin' && expression.name.startsWith('atomic');

/** The variable that a chain of members, indices and pointers starts from, if it starts from one. */
export function rootVariable(expression: Expression): Variable | undefined {
  if (isAccess(expression)) return rootVariable(expression.operands[0]);
  if (expression.kind !== 'variable') return undefined;
  const { variable } = expression;
  return variable.type.kind === 'ptr' && variable.value ? rootVariable(variable.value) : variable;
}
