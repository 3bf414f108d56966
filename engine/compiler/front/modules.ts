import { normalize } from 'pathe';
import {
  type DeclIdent,
  type ExpressionElem,
  filterValidElements,
  type GlobalDeclarationElem,
  type HasAttributes,
} from 'wesl/core';
import { SHIPPED_PREFIX, shippedShaders } from '../../../shaders/index.ts';
import { errorAt, placeName, type Span } from '../diagnostic.ts';
import { FEATURE_NAMES } from '../features.ts';
import {
  expandPath,
  fileOfModule,
  type Import,
  importsOf,
  type ParsedFile,
  parseFile,
  sourceText,
  throwSyntaxErrors,
} from '../sources.ts';

export const RUNTIME_FOLDER = `${SHIPPED_PREFIX}runtime/`;
/** Files whose every name is predeclared. The prelude predeclares what it imports. */
export const PREDECLARED_FILES = ['prelude', 'intrinsics', 'ray_query', 'path_marks'].map(
  (name) => `${RUNTIME_FOLDER}${name}.wgsl`,
);

type Conditional = Parameters<typeof filterValidElements>[0][number];

export interface Module {
  file: ParsedFile;
  declarations: Map<string, Declaration>;
  imports: Import[];
  /** The pipeline's file whose imports led here. */
  stageFile: string;
  /** The runtime and the library may use what stages may not. */
  trust: 'runtime' | 'library' | 'stage';
}

export interface Declaration {
  module: Module;
  syntax: Exclude<GlobalDeclarationElem, { kind: 'do' }>;
  ident: DeclIdent;
}

export interface LinkInputs {
  sources: Readonly<Record<string, string>>;
  /** What `@if` tests. */
  conditions: Readonly<Record<string, boolean>>;
  /** For half-typed code: skips what does not parse, and the bodies of functions. */
  signaturesOnly?: boolean;
}

export const spanIn = ({ file }: Module, { start, end }: { start: number; end: number }): Span => ({
  file,
  start,
  end,
});

/** Loads files as they are first named, and finds the declaration that a name means. */
export class Modules {
  /** The u32 values of `constants::NAME`. Each need only be set before it is first used. */
  readonly constants = new Map<string, number>();
  /** Constants that every file sees. */
  readonly predeclared = new Map<string, number>();
  private readonly loaded = new Map<string, Module>();
  private readonly bySpelling = new Map<string, Module>();
  /** The file that each predeclared name comes through. */
  private predeclaring?: Map<string, Module>;
  private readonly followed = new Map<Import, Declaration>();
  private readonly paramsVariables = new Map<Declaration, Declaration>();
  /** The files whose `Params` struct serves a file that has none. */
  paramsProviders: Module[] = [];

  constructor(private readonly inputs: LinkInputs) {}

  /** The users' files and shipped pipelines that have been loaded so far. */
  *stageModules(): Generator<Module> {
    for (const module of this.loaded.values()) if (module.trust === 'stage') yield module;
  }

  /** Those, and the files of the library that they have imported. */
  *authoredFiles(): Generator<ParsedFile> {
    for (const { trust, file } of this.loaded.values()) if (trust !== 'runtime') yield file;
  }

  load(rawPath: string, importer?: Module, namedAt?: Span): Module {
    const known = this.loaded.get(rawPath);
    if (known) return known;
    const path = normalize(rawPath);
    const text = sourceText(path, this.inputs.sources);
    if (text === undefined) throw errorAt(namedAt, `there is no shader file ${path}`);
    // Files are found whatever their letter case, so two spellings may have read the same one.
    const spelling = path.normalize().toLowerCase();
    const twin = this.bySpelling.get(spelling);
    const module =
      this.loaded.get(path) ?? (twin?.file.text === text ? twin : this.add(path, text, importer?.stageFile));
    this.bySpelling.set(spelling, module);
    return module;
  }

  resolve(from: Module, name: string, span: Span): Declaration | undefined {
    const own = from.declarations.get(name);
    if (own) return own;
    if (name.includes('::')) return this.follow(from, expandPath(name.split('::'), from.imports), span);
    const imported = from.imports.find((each) => each.name === name);
    if (imported) {
      const found = this.followed.get(imported) ?? this.follow(from, imported.path, imported.span);
      this.followed.set(imported, found);
      return found;
    }
    if (name === 'params') return this.paramsVariable(from, span);
    if (this.predeclared.has(name)) return this.constant(name, this.predeclared.get(name) as number);
    this.predeclaring ??= this.findPredeclaring();
    const module = this.predeclaring.get(name);
    return module && this.resolve(module, name, span);
  }

  /** Returns nothing for an import of a whole module. */
  resolveImport(from: Module, { path, span }: Import): Declaration | undefined {
    const asModule = fileOfModule(path, from.file.path, from.stageFile);
    const isModule = asModule && (sourceText(asModule, this.inputs.sources) !== undefined || path.length === 2);
    return isModule ? undefined : this.follow(from, path, span);
  }

  /** The elements that `@if` leaves in. WESL would take a misspelt feature for one that is off. */
  active<T extends Conditional>(module: Module, elements: readonly T[]): T[] {
    const { conditions } = this.inputs;
    const check = (test: ExpressionElem): void => {
      if (test.kind === 'parenthesized-expression') check(test.expression);
      else if (test.kind === 'unary-expression' && test.operator.value === '!') check(test.expression);
      else if (test.kind === 'binary-expression' && ['&&', '||'].includes(test.operator.value))
        [test.left, test.right].forEach(check);
      else if (![...FEATURE_NAMES, 'true', 'false'].includes(module.file.text.slice(test.start, test.end)))
        throw errorAt(spanIn(module, test), `@if joins these with !, && and ||: ${FEATURE_NAMES.join(', ')}`);
    };
    for (const { attribute } of elements.flatMap((each) => (each as HasAttributes).attributes ?? [])) {
      if (module.trust === 'stage' && (attribute.kind === '@if' || attribute.kind === '@elif'))
        check(attribute.param.expression);
    }
    return filterValidElements(elements, conditions);
  }

  /** The import that would bring an unknown name from the library. */
  suggestImport(name: string): string | undefined {
    const folder = `${SHIPPED_PREFIX}library/`;
    const path = [...shippedShaders.keys()].find(
      (each) => each.startsWith(folder) && this.load(each).declarations.has(name),
    );
    return path && `import rayscope::${path.slice(folder.length, -'.wgsl'.length)}::${name};`;
  }

  private findPredeclaring(): Map<string, Module> {
    const modules = PREDECLARED_FILES.map((path) => this.load(path));
    const found = new Map(modules[0].imports.map(({ name }) => [name, modules[0]]));
    for (const module of modules) for (const name of module.declarations.keys()) found.set(name, module);
    return found;
  }

  private follow(from: Module, path: string[], span: Span): Declaration {
    const name = path[path.length - 1];
    if (from.trust !== 'stage' && path[0] === 'constants')
      return this.constant(name, this.constants.get(name) as number);
    const file = fileOfModule(path.slice(0, -1), from.file.path, from.stageFile);
    if (!file) throw errorAt(span, `an import is rayscope::, package:: or super::, then a file and a name in it`);
    const module = this.load(file, from, span);
    if (module.trust === 'runtime' && from.trust === 'stage') throw errorAt(span, 'stages cannot import the runtime');
    const found = module.declarations.get(name);
    if (!found) throw errorAt(span, `${file} declares no '${name}'`);
    return found;
  }

  private constant(name: string, value: number): Declaration {
    return this.generated(name, name, `const ${name} = ${value}u;`);
  }

  private paramsVariable(from: Module, span: Span): Declaration {
    const structs = [from, ...this.paramsProviders].flatMap((module) => this.resolve(module, 'Params', span) ?? []);
    const [struct] = structs;
    if (struct?.syntax.kind !== 'struct')
      throw errorAt(span, `'params' needs a struct named Params to give its fields`);
    const rival = structs.find((each) => each !== struct);
    if (rival && !this.resolve(from, 'Params', span)) {
      const places = [struct, rival].map(({ module, syntax }) => placeName(spanIn(module, syntax)));
      throw errorAt(span, `import the Params that 'params' means here: there is one at ${places.join(' and one at ')}`);
    }
    return this.paramsOf(struct);
  }

  /** The variable through which a `Params` struct is read. */
  paramsOf(struct: Declaration): Declaration {
    const known = this.paramsVariables.get(struct);
    if (known) return known;
    const variable = this.generated(`params${this.paramsVariables.size}`, 'params', '@params var params: Params;');
    variable.module.declarations.set('Params', struct);
    this.paramsVariables.set(struct, variable);
    return variable;
  }

  private generated(fileName: string, name: string, text: string): Declaration {
    const path = `${RUNTIME_FOLDER}generated/${fileName}`;
    return (this.loaded.get(path) ?? this.add(path, text)).declarations.get(name) as Declaration;
  }

  private add(path: string, text: string, stageFile = path): Module {
    const file = parseFile(path, text);
    if (!this.inputs.signaturesOnly) throwSyntaxErrors(file);
    const isLibrary = path.startsWith(`${SHIPPED_PREFIX}library/`);
    const trust = path.startsWith(RUNTIME_FOLDER) ? 'runtime' : isLibrary ? 'library' : 'stage';
    const module: Module = { file, declarations: new Map(), imports: importsOf(file), stageFile, trust };
    for (const syntax of this.active(module, file.ast.moduleElem.decls)) {
      if (syntax.kind === 'directive' && syntax.directive.kind === 'enable') {
        throw errorAt(spanIn(module, syntax), 'stages run on every adapter, so they cannot enable extensions');
      }
      const declaration = declarationOf(module, syntax);
      if (!declaration) continue;
      const name = declaration.ident.originalName;
      const earlier = module.declarations.get(name);
      if (earlier && !this.inputs.signaturesOnly) {
        throw errorAt(
          spanIn(module, declaration.syntax.name),
          `'${name}' is already declared at ${placeName(spanIn(module, earlier.syntax.name))}`,
        );
      }
      module.declarations.set(name, declaration);
    }
    for (const { name, path: origin, span } of module.imports) {
      const first = module.imports.find((each) => each.name === name) as Import;
      if (String(first.path) !== String(origin))
        throw errorAt(span, `'${name}' is already imported at ${placeName(first.span)}`);
    }
    this.loaded.set(path, module);
    return module;
  }
}

function declarationOf(
  module: Module,
  syntax: ParsedFile['ast']['moduleElem']['decls'][number],
): Declaration | undefined {
  switch (syntax.kind) {
    case 'fn':
    case 'struct':
    case 'alias':
      return { module, syntax, ident: syntax.name.ident };
    case 'const':
    case 'gvar':
    case 'override':
      return { module, syntax, ident: syntax.name.decl.ident };
    default:
      return undefined;
  }
}
