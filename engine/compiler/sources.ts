import { dirname, join, normalize } from 'pathe';
import { type ImportStatement, parseSrcModule, type WeslAST } from 'wesl/core';
import { SHIPPED_PREFIX, shippedShaders } from '../../shaders/index.ts';
import { InputError } from '../errors.ts';
import { diagnosticAt, errorAt, MAX_DIAGNOSTICS, ShaderError, type SourceFile, type Span } from './diagnostic.ts';

const MAX_FILES = 1000;
const MAX_FILE_LENGTH = 4_000_000;
const SHIPPED_FOLDERS = ['pipelines', 'runtime'];

export interface ParsedFile extends SourceFile {
  ast: WeslAST;
}

/** A name that a file imports, and the path that it stands for. */
export interface Import {
  name: string;
  path: string[];
  span: Span;
}

const lastParsed = new Map<string, ParsedFile>();

/** Text pasted from a web page brings characters that cannot be seen, or that look like others. */
const legible = (message: string): string =>
  message
    .replace(/^Maximum call stack.*/, 'Syntax nested too deeply')
    .replace(/(?<=^Invalid token )[^!-~]/u, (character) => {
      const code = (character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0');
      return /[\p{C}\p{Z}]/u.test(character) ? `U+${code}, which is invisible` : `${character} (U+${code})`;
    });

/** Parses with error recovery; `syntaxErrors` tells how it went. */
export function parseFile(path: string, text: string): ParsedFile {
  const known = lastParsed.get(path);
  if (known?.text === text) return known;
  if (text.length > MAX_FILE_LENGTH) throw new InputError(`${path}: a shader may have ${MAX_FILE_LENGTH} characters`);
  try {
    const parsed = { path, text, ast: parseSrcModule({ modulePath: path, debugFilePath: path, src: text }) };
    lastParsed.set(path, parsed);
    return parsed;
  } catch (error) {
    const { span = [0, 0], cause } = error as { span?: [number, number]; cause: Error };
    throw errorAt({ file: { path, text }, start: span[0], end: span[1] }, legible(cause.message));
  }
}

export function throwSyntaxErrors(file: ParsedFile): void {
  const errors = file.ast.diagnostics.filter(({ severity }) => severity === 'error').slice(0, MAX_DIAGNOSTICS);
  if (errors.length === 0) return;
  throw new ShaderError(errors.map(({ start, end, message }) => diagnosticAt({ file, start, end }, legible(message))));
}

export function importsOf(file: ParsedFile): Import[] {
  const flatten = ({ segments, finalSegment }: ImportStatement, prefix: string[], span: Span): Import[] => {
    const path = [...prefix, ...segments.map(({ name }) => name)];
    if (finalSegment.kind === 'import-collection')
      return finalSegment.subtrees.flatMap((each) => flatten(each, path, span));
    return [{ name: finalSegment.as ?? finalSegment.name, path: [...path, finalSegment.name], span }];
  };
  return file.ast.moduleElem.decls.flatMap((each) =>
    each.kind === 'import' ? flatten(each.imports, [], { file, start: each.start, end: each.end }) : [],
  );
}

/**
 * The file that a module path names: `rayscope::NAME` is in the library, `super::NAME` is beside the file that says it,
 * and `package::NAME` is beside the stage file whose imports led there.
 */
export function fileOfModule([root, ...rest]: string[], from: string, stageFile: string): string | undefined {
  if (rest.length === 0) return undefined;
  const relative = `${rest.map((name) => (name === 'super' ? '..' : name)).join('/')}.wgsl`;
  if (root === 'package') return join(dirname(stageFile), relative);
  if (root === 'super') return join(dirname(from), relative);
  if (root === 'rayscope') return `${SHIPPED_PREFIX}${SHIPPED_FOLDERS.includes(rest[0]) ? '' : 'library/'}${relative}`;
  return undefined;
}

/** Reads the stage files and all that they import. A missing import is left for the compiler to point at. */
export async function collectSources(
  files: readonly string[],
  read: (path: string) => Promise<string>,
): Promise<Record<string, string>> {
  const sources = new Map<string, string>();
  const wanted = new Map(files.map((path) => [normalize(path), normalize(path)]));
  for (const [path, stageFile] of wanted) {
    if (path.startsWith(SHIPPED_PREFIX)) continue;
    if (sources.size === MAX_FILES) throw new InputError(`${path}: a pipeline may have ${MAX_FILES} files`);
    try {
      sources.set(path, await read(path));
    } catch (error) {
      if (path === stageFile || !(error instanceof InputError)) throw error;
      continue;
    }
    for (const file of filesImportedBy(path, sources.get(path) as string, stageFile)) {
      if (!wanted.has(file)) wanted.set(file, stageFile);
    }
  }
  return Object.fromEntries(sources);
}

/** A file that does not parse imports nothing, and is left for the compiler to point at. */
export function filesImportedBy(path: string, text: string, stageFile: string): string[] {
  try {
    return filesNamedIn(parseFile(path, text), stageFile);
  } catch (error) {
    if (error instanceof ShaderError) return [];
    throw error;
  }
}

function filesNamedIn(file: ParsedFile, stageFile: string): string[] {
  const imports = importsOf(file);
  const paths = [...imports.map(({ path }) => path), ...qualifiedNames(file).map((name) => expandPath(name, imports))];
  return paths.flatMap((path) => fileOfModule(path.slice(0, -1), file.path, stageFile) ?? []);
}

/** A qualified name may begin with an imported module. */
export function expandPath([first, ...rest]: string[], imports: readonly Import[]): string[] {
  return [...(imports.find(({ name }) => name === first)?.path ?? [first]), ...rest];
}

function qualifiedNames(file: ParsedFile): string[][] {
  const visit = (scope: WeslAST['rootScope']): string[] =>
    scope.contents.flatMap((each) => ('contents' in each ? visit(each) : [each.originalName]));
  return visit(file.ast.rootScope).flatMap((name) => (name.includes('::') ? [name.split('::')] : []));
}

export function sourceText(path: string, sources: Readonly<Record<string, string>>): string | undefined {
  return shippedShaders.get(path) ?? (Object.hasOwn(sources, path) ? sources[path] : undefined);
}
