import {
  type ConstValue,
  type DeclIdent,
  type ExpressionElem,
  evalConstExpr,
  type FnElem,
  type GlobalVarElem,
  newLinkBindings,
  type StructElem,
  type StructMemberElem,
  type Type,
  type TypeContext,
  typeOfDecl,
  voidType,
} from 'wesl/core';
import { checkAll, errorAt, ShaderError, type Span } from '../diagnostic.ts';
import { type Global, type Routine, STAGE_KINDS, type StageKind, type Variable } from '../tree.ts';
import { completes } from '../walk.ts';
import { type Attributes, attributeText, readAttributes, wordOf } from './attributes.ts';
import { ExpressionReader } from './expressions.ts';
import { checkType, checkVariable } from './limits.ts';
import { type Declaration, type LinkInputs, type Module, Modules, RUNTIME_FOLDER, spanIn } from './modules.ts';
import { StatementReader } from './statements.ts';

const MEMBER_ATTRIBUTES = ['default', 'range', 'color', 'options', 'align', 'size'];

export type Linked =
  { kind: 'routine'; routine: Routine } | { kind: 'variable'; variable: Variable } | { kind: 'type'; type: Type };

/** A struct member's annotations, which make controls of the fields of `Params`. */
export interface Annotations {
  span: Span;
  attributes: Attributes;
  comment: string;
  module: Module;
}

/**
 * Turns declarations into the typed tree, each when it is first needed. We bind the names, because the dialect
 * predeclares many; WESL then works out types and constant values.
 */
export class Linker {
  readonly modules: Modules;
  readonly typing: TypeContext;
  private readonly linked = new Map<DeclIdent, Linked | ShaderError | 'linking'>();
  private readonly structModules = new Map<StructElem, Module>();

  constructor(private readonly inputs: LinkInputs) {
    this.modules = new Modules(inputs);
    this.typing = { bindings: newLinkBindings(), conditions: inputs.conditions };
  }

  /** Links all that the stages' files declare, used or not, and reports the first mistake in each declaration. */
  checkStageFiles(): void {
    const checks = (module: Module): (() => unknown)[] => [
      ...module.imports.map((each) => () => this.modules.resolveImport(module, each)),
      ...[...module.declarations.values()].map((each) => () => this.link(each)),
      ...this.modules.active(module, module.file.ast.moduleElem.decls).map((each) => () => {
        if (each.kind === 'assert') new ExpressionReader(this, module).checkAssertion(each.expression);
      }),
    ];
    checkAll(this.modules.stageModules(), (module) => checkAll(checks(module), (check) => check()));
  }

  /** A declaration of `shaders/runtime/FILE.wgsl`, named as `FILE::NAME`. */
  private runtime(path: string): Linked {
    const [file, name] = path.split('::');
    return this.link(this.modules.load(`${RUNTIME_FOLDER}${file}.wgsl`).declarations.get(name) as Declaration);
  }

  runtimeRoutine(path: string): Routine {
    return (this.runtime(path) as { routine: Routine }).routine;
  }

  runtimeVariable(path: string): Variable {
    return (this.runtime(path) as { variable: Variable }).variable;
  }

  runtimeType(path: string): Type {
    return (this.runtime(path) as { type: Type }).type;
  }

  link(declaration: Declaration, usedAt?: Span): Linked {
    const { ident } = declaration;
    const known = this.linked.get(ident);
    if (known instanceof ShaderError) throw known;
    if (known === 'linking') {
      const advice =
        declaration.syntax.kind === 'fn' ? ': WGSL has no recursion, except through traceRay and callShader' : '';
      throw errorAt(usedAt, `'${ident.originalName}' depends on itself${advice}`);
    }
    if (known) return known;
    this.linked.set(ident, 'linking');
    try {
      const result = this.read(declaration);
      this.linked.set(ident, result);
      return result;
    } catch (error) {
      if (error instanceof ShaderError) this.linked.set(ident, error);
      throw error;
    }
  }

  structSpan(struct: StructElem): Span {
    return spanIn(this.structModules.get(struct) as Module, struct.name);
  }

  annotations(struct: StructElem, name: string): Annotations {
    const module = this.structModules.get(struct) as Module;
    const member = this.modules
      .active(module, struct.members)
      .find((each) => each.name.name === name) as StructMemberElem;
    const comments = [...(member.commentsBefore ?? []), ...(member.commentsAfter ?? [])];
    return {
      module,
      span: spanIn(module, member.name),
      attributes: readAttributes(module, member, MEMBER_ATTRIBUTES),
      comment: comments
        .map(({ start, end }) =>
          module.file.text
            .slice(start + 2, end)
            .replace(/\*\/$/, '')
            .trim(),
        )
        .join(' '),
    };
  }

  constantValue(module: Module, syntax: ExpressionElem): ConstValue {
    new ExpressionReader(this, module).read(syntax);
    const value = evalConstExpr(syntax, this.typing);
    if (!value) throw errorAt(spanIn(module, syntax), 'expected a constant');
    return value;
  }

  private read({ module, syntax, ident }: Declaration): Linked {
    const reader = new ExpressionReader(this, module);
    switch (syntax.kind) {
      case 'fn':
        return { kind: 'routine', routine: this.readRoutine(module, syntax) };
      case 'alias':
        return { kind: 'type', type: reader.readType(syntax.typeRef) };
      case 'struct': {
        const names = new Set<string>();
        for (const member of this.modules.active(module, syntax.members)) {
          if (names.has(member.name.name))
            throw errorAt(spanIn(module, member.name), `'${member.name.name}' is declared twice`);
          names.add(member.name.name);
          readAttributes(module, member, MEMBER_ATTRIBUTES);
          reader.readType(member.typeRef);
        }
        this.structModules.set(syntax, module);
        const type = typeOfDecl(ident, this.typing);
        checkType(type, spanIn(module, syntax.name));
        return { kind: 'type', type };
      }
      case 'const':
        return { kind: 'variable', variable: reader.readVariable('const', syntax.name, syntax.init) };
      case 'gvar': {
        const global = globalOf(module, syntax);
        const variable = { ...reader.readVariable('var', syntax.name, syntax.init), global };
        if (variable.value && (global.space !== 'private' || variable.value.constant === undefined)) {
          throw errorAt(variable.value.span, 'only a var<private> takes a first value, and that must be constant');
        }
        checkVariable(variable);
        return { kind: 'variable', variable };
      }
      case 'override':
        throw errorAt(spanIn(module, syntax), 'stages have no overrides: use a const, or a field of Params');
    }
  }

  private readRoutine(module: Module, syntax: FnElem): Routine {
    const attributes = readAttributes(module, syntax, [...STAGE_KINDS, 'must_use']);
    const reader = new ExpressionReader(this, module);
    const parameterSyntax = this.modules.active(module, syntax.params);
    const parameters = parameterSyntax.map(({ name }) => reader.readVariable('parameter', name));
    const result = syntax.returnType ? reader.readType(syntax.returnType) : voidType;
    const span = spanIn(module, syntax.name);
    const name = syntax.name.ident.originalName;
    const stages = STAGE_KINDS.filter((kind) => attributes.has(kind));
    const takesPlace = parameterSyntax.some((each) => readAttributes(module, each, []).has('place'));
    if (this.inputs.signaturesOnly) return { name, parameters, result, body: [], takesPlace };
    if (stages.length > 1) throw errorAt(span, `'${name}' can be only one kind of stage`);

    for (const [i, { name }] of parameterSyntax.entries()) reader.declare(name.decl.ident, parameters[i]);
    const body = new StatementReader(reader, result).readBlock(syntax.body);
    if (result.kind !== 'void' && completes(body)) throw errorAt(span, `'${name}' can end without returning a value`);
    return {
      name,
      parameters,
      result,
      body,
      span,
      authored: module.trust !== 'runtime',
      stage: stages[0],
      validIn: attributes.get('stages')?.map((each) => wordOf(module, each) as StageKind),
      takesPlace,
      debugOnly: attributes.has('debug_only'),
      entry: attributes.has('compute')
        ? {
            attributes: attributeText(module, syntax.attributes),
            parameters: parameterSyntax.map((each) => attributeText(module, each.attributes)),
          }
        : undefined,
    };
  }
}

function globalOf(module: Module, syntax: GlobalVarElem): Global {
  const attributes = readAttributes(module, syntax, ['record', 'data']);
  const template = syntax.template?.map(({ name }) => name) ?? [];
  const supplied = (['params', 'record', 'data'] as const).find((space) => attributes.has(space));
  if (supplied && template.length === 0) return { space: supplied };
  if (template[0] === 'private' && !supplied) {
    return { space: 'private', perInvocation: module.trust !== 'runtime' || attributes.has('per_invocation') };
  }
  if (module.trust !== 'runtime') {
    throw errorAt(spanIn(module, syntax), 'a global in a stage file is a var<private>, an @data var or an @record var');
  }
  const space = template.length > 0 ? `<${template.join(', ')}>` : '';
  return { space: 'binding', declaration: `${attributeText(module, syntax.attributes)}var${space}` };
}
