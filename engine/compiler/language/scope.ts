import { dirname, relative } from 'pathe';
import type { DeclIdent, FnElem, LetElem, Type } from 'wesl/core';
import { SHIPPED_PREFIX, shippedShaders } from '../../../shaders/index.ts';
import { readModules } from '../compile.ts';
import { ExpressionReader } from '../front/expressions.ts';
import type { Linker } from '../front/linker.ts';
import { type Declaration, type Module, PREDECLARED_FILES, RUNTIME_FOLDER } from '../front/modules.ts';
import { expandPath, fileOfModule, parseFile, sourceText } from '../sources.ts';
import type { Variable } from '../tree.ts';
import { INTRINSIC_ENTRIES } from './dialect-words.ts';
import { describeDeclaration, type Entry, typeName } from './entry.ts';
import { type LocalText, localsAt } from './locals.ts';
import { docComment, withoutComments } from './text.ts';
import { WGSL_NAMES } from './wgsl-words.ts';
import { attempt, CONDITIONS, openLinker, type Workspace } from './workspace.ts';

const UNDECLARED = [...INTRINSIC_ENTRIES, ...WGSL_NAMES];
const IMPORT_ROOTS = {
  rayscope: 'The library.',
  super: 'The files beside this one.',
  package: 'The files beside the stage file.',
};

interface Local {
  entry: Entry;
  typed?: { ident: DeclIdent; variable: Variable };
}

const moduleEntry = (name: string, doc?: string): Entry => ({
  name,
  kind: 'module',
  origin: 'library',
  signature: name,
  doc,
});

/** What the names mean at one place in a file, which need not compile. The compiler resolves and types them. */
export class Scope {
  readonly code: string;
  private readonly linker: Linker;
  private readonly module: Module;
  private readonly locals = new Map<string, Local>();

  /** Throws an InputError if the file cannot be read at all. */
  constructor(
    private readonly workspace: Workspace,
    file: string,
    offset: number,
  ) {
    this.linker = openLinker(workspace, true);
    attempt(() => readModules(this.linker, workspace));
    this.module = this.linker.modules.load(file);
    this.code = withoutComments(this.module.file.text);
    for (const local of localsAt(this.code, offset)) this.locals.set(local.name, this.readLocal(local));
  }

  lookUp(name: string): Entry | undefined {
    const local = this.locals.get(name);
    if (local) return local.entry;
    const { file } = this.module;
    const declaration = attempt(() => this.linker.modules.resolve(this.module, name, { file, start: 0, end: 0 }));
    return declaration ? this.describe(declaration) : UNDECLARED.find((each) => each.name === name);
  }

  /** All that can be named here, and the library's names that an import would bring. */
  everything(): Entry[] {
    const { modules } = this.linker;
    const [prelude, ...predeclaring] = PREDECLARED_FILES.map((path) => modules.load(path));
    const names = new Set([
      ...this.locals.keys(),
      ...[this.module, ...predeclaring].flatMap(({ declarations }) => [...declarations.keys()]),
      ...[this.module, prelude].flatMap(({ imports }) => imports.map(({ name }) => name)),
      'params',
      ...modules.predeclared.keys(),
      ...UNDECLARED.map(({ name }) => name),
    ]);
    const importable = this.inside(['rayscope']).flatMap(({ name: file }) =>
      this.inside(['rayscope', file]).map((each) => ({ ...each, importFrom: `rayscope::${file}` })),
    );
    return [
      ...[...names].flatMap((name) => this.lookUp(name) ?? []),
      ...importable.filter(({ name }) => !names.has(name)),
    ];
  }

  /** What may follow a path such as `rayscope::` or `super::common::`. */
  inside(qualifiers: string[]): Entry[] {
    if (qualifiers.length === 0) return Object.entries(IMPORT_ROOTS).map(([name, doc]) => moduleEntry(name, doc));
    const { file, imports, stageFile } = this.module;
    const path = qualifiers[0] in IMPORT_ROOTS ? qualifiers : expandPath(qualifiers, imports);
    const named = fileOfModule(path, file.path, stageFile);
    const module = named ? attempt(() => this.linker.modules.load(named)) : undefined;
    if (module) return [...module.declarations.values()].map((each) => this.describe(each));

    const sibling = fileOfModule([...path, '_'], file.path, stageFile);
    if (!sibling) return [];
    const { sources } = this.workspace;
    const files = sibling.startsWith(SHIPPED_PREFIX)
      ? [...shippedShaders.keys()]
      : Object.keys(sources).filter((each) => !each.startsWith(SHIPPED_PREFIX));
    const found = new Map<string, Entry>();
    for (const each of files) {
      const [, name, isFile] = /^(\p{XIDC}+)(?:(\.wgsl)$|\/)/u.exec(relative(dirname(`/${sibling}`), `/${each}`)) ?? [];
      if (!name || each === file.path) continue;
      const text = sourceText(each, sources) as string;
      const opening = /^(\/\/.*\r?\n)*/.exec(text)?.[0].length ?? 0;
      const entry = isFile
        ? { ...moduleEntry(name, docComment(text, opening)), declaredAt: { file: each, offset: 0 } }
        : moduleEntry(name);
      found.set(name, entry);
    }
    return [...found.values()];
  }

  /** The fields or components of what an expression gives. */
  membersOf(expression: string): Entry[] {
    const value = this.typeOf(expression);
    const type = value?.kind === 'ptr' ? value.elem : value;
    if (type?.kind === 'vector') {
      const names = ['xyzw', 'rgba'].flatMap((letters) => [
        ...letters.slice(0, type.size),
        ...[2, 3].filter((size) => size < type.size).map((size) => letters.slice(0, size)),
      ]);
      return names.map((name) => field(name, name.length > 1 ? { ...type, size: name.length as 2 | 3 } : type.elem));
    }
    if (type?.kind !== 'struct') return [];
    const { structElem } = type;
    // The runtime's structs have fields that stages may not read.
    const readable = type.members.filter(({ name }) => this.typeOf(`${expression}.${name}`));
    return readable.map(({ name, type }) => {
      if (!structElem) return field(name, type);
      const { file, start } = this.linker.annotations(structElem, name).span;
      return {
        ...field(name, type),
        doc: docComment(file.text, start),
        declaredAt: { file: file.path, offset: start },
      };
    });
  }

  private describe(declaration: Declaration): Entry {
    const entry = describeDeclaration(declaration, CONDITIONS);
    const { module } = declaration;
    if (!module.file.path.startsWith(`${RUNTIME_FOLDER}generated/`)) return entry;
    const struct = module.declarations.get('Params');
    if (!struct) {
      const doc =
        entry.name === 'RAY_TYPE_COUNT' ? 'How many ray types the pipeline has.' : 'A ray type of the pipeline.';
      return { ...entry, doc, declaredAt: undefined };
    }
    const { declaredAt } = describeDeclaration(struct, CONDITIONS);
    return {
      ...entry,
      origin: 'file',
      signature: 'params: Params',
      doc: "The parameters' current values.",
      declaredAt,
    };
  }

  private readLocal({ keyword, name, offset, statement }: LocalText): Local {
    const syntax = parseStatement(statement);
    const read = (init: LetElem['init']): Variable | undefined =>
      syntax && attempt(() => this.reader().readVariable(keyword, syntax.name, init));
    const variable = read(syntax?.init) ?? read(undefined);
    const detail = variable && typeName(variable.type);
    const { path, text } = this.module.file;
    const isParameter = keyword === 'parameter';
    return {
      typed: syntax && variable && { ident: syntax.name.decl.ident, variable },
      entry: {
        name,
        kind: keyword === 'const' ? 'constant' : 'variable',
        origin: 'local',
        signature: `${isParameter ? '' : `${keyword} `}${name}${detail ? `: ${detail}` : ''}`,
        detail,
        doc: isParameter ? undefined : docComment(text, offset),
        declaredAt: { file: path, offset },
      },
    };
  }

  private typeOf(expression: string): Type | undefined {
    const init = parseStatement(`let value = ${expression}`)?.init;
    return init && attempt(() => this.reader().read(init).type);
  }

  private reader(): ExpressionReader {
    const reader = new ExpressionReader(this.linker, this.module);
    for (const { typed } of this.locals.values()) if (typed) reader.declare(typed.ident, typed.variable);
    return reader;
  }
}

function field(name: string, type: Type): Entry {
  const detail = typeName(type);
  return { name, kind: 'field', origin: 'local', signature: `${name}: ${detail}`, detail };
}

function parseStatement(declaration: string): LetElem | undefined {
  const wrapper = attempt(() => parseFile('', `fn wrapper() { ${declaration}; }`))?.ast.moduleElem.decls[0];
  return (wrapper as FnElem | undefined)?.body.body.find((each): each is LetElem => 'name' in each);
}
