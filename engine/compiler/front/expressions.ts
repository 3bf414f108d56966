import {
  concretize,
  convertible,
  type DeclIdent,
  type ExpressionElem,
  evalConstExpr,
  type FunctionCallExpression,
  isAbstract,
  type RefIdent,
  resolveTypeRef,
  sameType,
  stdEnumerant,
  stdFn,
  stdType,
  type Type,
  type TypedDeclElem,
  type TypeRefElem,
  typeOfDecl,
  typeOfExpr,
  typeToString,
} from 'wesl/core';
import { errorAt, type Span } from '../diagnostic.ts';
import { dereference } from '../make.ts';
import type { Expression, IntrinsicName, Routine, Variable } from '../tree.ts';
import { isAccess, rootVariable } from '../walk.ts';
import { wordOf } from './attributes.ts';
import { INTRINSICS, isIntrinsic } from './intrinsics.ts';
import { checkConstant, checkType } from './limits.ts';
import type { Linked, Linker } from './linker.ts';
import { type Module, spanIn } from './modules.ts';
import { restorePrecedence } from './precedence.ts';

/** WGSL that needs neighbouring threads, bindings or an extension. */
export const NOT_FOR_STAGES =
  /Barrier$|^(subgroup|quad|workgroup|dpd[xy]|fwidth|texture|sampler|atomic)|^(f16|vec\dh|mat\dx\dh)$/;

type Shape = Expression extends infer Each ? (Each extends Expression ? Omit<Each, 'type'> : never) : never;

/** Reads the expressions and types of one declaration, and keeps its local names. */
export class ExpressionReader {
  private readonly scopes: Map<string, { ident: DeclIdent; variable: Variable }>[] = [new Map()];

  constructor(
    readonly linker: Linker,
    readonly module: Module,
  ) {}

  span(syntax: { start: number; end: number }): Span {
    return spanIn(this.module, syntax);
  }

  scoped<T>(read: () => T): T {
    this.scopes.push(new Map());
    const result = read();
    this.scopes.pop();
    return result;
  }

  declare(ident: DeclIdent, variable: Variable): void {
    const scope = this.scopes[this.scopes.length - 1];
    if (scope.has(variable.name)) throw errorAt(variable.span, `'${variable.name}' is already declared in this block`);
    scope.set(variable.name, { ident, variable });
  }

  readVariable(kind: Variable['kind'], { decl, typeRef }: TypedDeclElem, init?: ExpressionElem): Variable {
    const [name, span] = [decl.ident.originalName, this.span(decl)];
    if (typeRef) this.readType(typeRef);
    if (!typeRef && !init) throw errorAt(span, `'${name}' needs a type or a value`);
    const value = init && this.read(init);
    const type = typeOfDecl(decl.ident, this.linker.typing);
    if (value) expectType(value, type, `'${name}'`);
    if (kind === 'const' && value?.constant === undefined) throw errorAt(span, `'${name}' is not constant: use let`);
    return { name, type, kind, value, span, global: kind === 'const' ? { space: 'const' } : undefined };
  }

  readType(syntax: TypeRefElem): Type {
    const found = this.bind(syntax.name, syntax);
    for (const parameter of syntax.templateParams ?? []) this.bindTemplateParameter(parameter);
    const type = resolveTypeRef(syntax, this.linker.typing);
    const lacksCount = type.kind === 'array' && type.count === undefined && syntax.templateParams?.length === 2;
    if (lacksCount) throw errorAt(this.span(syntax), `an array's length must be a positive constant`);
    if (type.kind === 'unknown' || (found && found.kind !== 'type')) {
      throw errorAt(this.span(syntax), `'${this.module.file.text.slice(syntax.start, syntax.end)}' is not a type`);
    }
    if (!found) checkType(type, this.span(syntax));
    return type;
  }

  checkAssertion(syntax: ExpressionElem): void {
    if (this.read(syntax).constant !== true) throw errorAt(this.span(syntax), 'this const_assert does not hold');
  }

  read(syntax: ExpressionElem): Expression {
    const expression = this.readCall(syntax);
    if (expression.type.kind === 'void') throw errorAt(expression.span, 'this call returns no value');
    return expression;
  }

  /** Like `read`, but allows a call that returns nothing. */
  readCall(syntax: ExpressionElem): Expression {
    if (syntax.kind === 'parenthesized-expression') return this.read(syntax.expression);
    const shape = this.readShape(syntax) as Expression & { span: Span };
    shape.span = this.span(syntax);
    const { typing } = this.linker;
    let type = shape.kind === 'intrinsic' ? INTRINSICS[shape.name].result : typeOfExpr(syntax, typing);
    if (type.kind === 'unknown') throw errorAt(shape.span, describeMistake(shape, this.module.file.text));
    if (shape.kind === 'construct') checkType(type, shape.span);
    const constant = isConstant(shape);
    if (constant && shape.operands.length > 0) checkConstant(shape);
    // An operand that is only known at run time makes abstract numbers concrete, as in select(0, 1, flag).
    if (!constant && isAbstract(type)) type = concretize(type);
    typing.bindings.expressionTypes.set(syntax, type);
    shape.type = type;
    if (!constant) return shape;
    const value = type.kind === 'scalar' ? evalConstExpr(syntax, typing) : null;
    const scalar = value?.kind === 'scalar' ? value.value : null;
    shape.constant = typeof scalar === 'bigint' ? Number(scalar) : scalar;
    return shape;
  }

  private readShape(syntax: Exclude<ExpressionElem, { kind: 'parenthesized-expression' }>): Shape {
    switch (syntax.kind) {
      case 'literal':
        return { kind: 'literal', text: syntax.value, operands: [] };
      case 'ref':
      case 'type': {
        const ident = syntax.kind === 'ref' ? syntax.ident : syntax.name;
        const found = this.bind(ident, syntax);
        if (found?.kind !== 'variable') throw errorAt(this.span(syntax), `'${ident.originalName}' is not a value`);
        return { kind: 'variable', variable: found.variable, operands: [] };
      }
      case 'component-member-expression': {
        const base = this.readBase(syntax.base);
        this.expectPublic(base.type, syntax.access);
        return { kind: 'member', name: syntax.access.name, operands: [base] };
      }
      case 'component-expression':
        return { kind: 'index', operands: [this.readBase(syntax.base), this.read(syntax.access)] };
      case 'unary-expression': {
        const operand = this.read(syntax.expression);
        if (syntax.operator.value === '&') expectMemory(operand, 'take the address of');
        return { kind: 'unary', operator: syntax.operator.value, operands: [operand] };
      }
      case 'binary-expression':
        restorePrecedence(syntax);
        return {
          kind: 'binary',
          operator: syntax.operator.value,
          operands: [this.read(syntax.left), this.read(syntax.right)],
        };
      case 'call-expression':
        return this.readCallShape(syntax);
    }
  }

  private readBase(syntax: ExpressionElem): Expression {
    const base = this.read(syntax);
    return base.type.kind === 'ptr' ? dereference(base) : base;
  }

  /** Traversal trusts these fields, and they change as it is tuned. */
  private expectPublic(type: Type, field: { name: string; start: number; end: number }): void {
    if (this.module.trust !== 'stage' || type.kind !== 'struct') return;
    const isA = (path: string): boolean =>
      path.endsWith(`::${type.name}`) && sameType(type, this.linker.runtimeType(path));
    if (!isA('traversal::RayQuery') && !(isA('hit::Hit') && field.name !== 't')) return;
    throw errorAt(this.span(field), `'${field.name}' is internal to ${type.name}: use the functions that take one`);
  }

  private readCallShape(syntax: FunctionCallExpression): Shape {
    const callee = syntax.function;
    const ident = callee.kind === 'ref' ? callee.ident : callee.name;
    const name = ident.originalName;
    const span = this.span(callee);
    const found = this.bind(ident, callee);
    if (!found && isIntrinsic(name)) return this.readIntrinsic(name, syntax);
    for (const parameter of (callee.kind === 'type' ? callee.templateParams : syntax.templateArgs) ?? []) {
      this.bindTemplateParameter(parameter);
    }
    const operands = syntax.arguments.map((argument) => this.read(argument));
    if (found?.kind === 'variable') throw errorAt(span, `'${name}' is a value, so it cannot be called`);
    if (found?.kind === 'routine') {
      checkArguments(found.routine, operands, span);
      return { kind: 'call', callee: found.routine, operands };
    }
    if (found?.type.kind === 'struct' && operands.length > 0) checkMembers(name, found.type.members, operands, span);
    return found || stdType(name) ? { kind: 'construct', operands } : { kind: 'builtin', name, operands };
  }

  private readIntrinsic(name: IntrinsicName, syntax: FunctionCallExpression): Shape {
    if (name === 'debugPrint')
      return { kind: 'intrinsic', name, operands: syntax.arguments.map((each) => this.read(each)) };
    const { parameters } = INTRINSICS[name];
    const names = [...(name === 'writeAov' ? ['layer'] : []), ...parameters.map((each) => each.name)];
    expectCount(name, names, syntax.arguments.length, this.span(syntax));
    const layer = name === 'writeAov' ? wordOf(this.module, syntax.arguments[0]) : undefined;
    const operands = syntax.arguments.slice(layer ? 1 : 0).map((argument) => this.read(argument));
    for (const [i, { accepts, expected, name: parameter }] of parameters.entries()) {
      const { type, span } = operands[i];
      if (accepts(type, this.linker.runtimeType('ray::Ray'))) continue;
      throw errorAt(span, `${name}'s '${parameter}' must be ${expected}, but this is ${typeToString(type)}`);
    }
    return { kind: 'intrinsic', name, layer, operands };
  }

  private bindTemplateParameter(syntax: ExpressionElem): void {
    if (syntax.kind === 'ref') this.bind(syntax.ident, syntax);
    else if (syntax.kind !== 'type') this.read(syntax);
    else if (syntax.templateParams) this.readType(syntax);
    else this.bind(syntax.name, syntax);
  }

  /** Returns nothing for WGSL's own names and for intrinsics. */
  private bind(ident: RefIdent, syntax: { start: number; end: number }): Linked | undefined {
    const [name, span] = [ident.originalName, this.span(syntax)];
    const { modules, typing } = this.linker;
    const local = this.scopes.findLast((scope) => scope.has(name))?.get(name);
    if (local) {
      typing.bindings.refersTo.set(ident, local.ident);
      return { kind: 'variable', variable: local.variable };
    }
    const declaration = modules.resolve(this.module, name, span);
    if (declaration) {
      typing.bindings.refersTo.set(ident, declaration.ident);
      return this.linker.link(declaration, span);
    }
    if (isIntrinsic(name)) return undefined;
    if (!stdType(name) && !stdFn(name) && !stdEnumerant(name)) {
      const advice = modules.suggestImport(name);
      throw errorAt(span, `'${name}' is not declared${advice ? `; add: ${advice}` : ''}`);
    }
    if (this.module.trust === 'stage' && NOT_FOR_STAGES.test(name)) throw errorAt(span, `stages cannot use ${name}`);
    return undefined;
  }
}

function isConstant(shape: Shape): boolean {
  if (shape.kind === 'variable') return shape.variable.kind === 'const';
  if (shape.kind === 'call' || shape.kind === 'intrinsic') return false;
  return shape.operands.every(({ constant }) => constant !== undefined);
}

function describeMistake(shape: Shape & { span: Span }, text: string): string {
  const types = shape.operands.map(({ type }) => typeToString(type));
  if (shape.kind === 'member') return `${types[0]} has no member '${shape.name}'`;
  if (shape.kind === 'index') return `${types[0]} cannot be indexed`;
  if (shape.kind === 'unary' || shape.kind === 'binary')
    return `there is no ${shape.operator} for ${types.join(' and ')}`;
  return `there is no ${text.slice(shape.span.start, shape.span.end).split('(')[0]}(${types.join(', ')})`;
}

export function expectType({ type, span }: Expression, wanted: Type, what: string): void {
  // A pointer's access mode may be written or left to its default.
  const bare = (each: Type): Type => (each.kind === 'ptr' ? { ...each, access: undefined } : each);
  if (convertible(bare(type), bare(wanted))) return;
  throw errorAt(span, `${what} must be ${typeToString(wanted)}, but this is ${typeToString(type)}`);
}

/** Checked here because lowering turns some `let`s into `var`s, after which Dawn would not object. */
export function expectMemory(place: Expression, action: string): void {
  let base = place;
  while (isAccess(base) && base.kind !== 'unary') base = base.operands[0];
  if (base.kind === 'unary' && base.operator === '*') return;
  const variable = rootVariable(base);
  if (variable?.kind === 'var') return;
  throw errorAt(
    place.span,
    `cannot ${action} ${variable ? `'${variable.name}', which is a ${variable.kind} and not a var` : 'this'}`,
  );
}

function expectCount(name: string, names: string[], count: number, span: Span): void {
  if (count === names.length) return;
  const wanted = names.length === 0 ? 'no arguments' : `(${names.join(', ')})`;
  throw errorAt(span, `${name} takes ${wanted}, but is given ${count}`);
}

function checkMembers(name: string, members: { name: string; type: Type }[], operands: Expression[], span: Span): void {
  expectCount(
    name,
    members.map((each) => each.name),
    operands.length,
    span,
  );
  for (const [i, member] of members.entries()) expectType(operands[i], member.type, `${name}'s '${member.name}'`);
}

function checkArguments(callee: Routine, operands: Expression[], span: Span): void {
  if (callee.stage) throw errorAt(span, `'${callee.name}' is a stage, so only the shader table can call it`);
  checkMembers(callee.name, callee.takesPlace ? callee.parameters.slice(0, -1) : callee.parameters, operands, span);
}
