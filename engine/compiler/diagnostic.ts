import { InputError } from '../errors.ts';

export interface SourceFile {
  path: string;
  text: string;
}

/** Offsets into a file's text. */
export interface Span {
  file: SourceFile;
  start: number;
  end: number;
}

/** Lines and columns count from 1. */
export interface Diagnostic {
  message: string;
  file?: string;
  line?: number;
  column?: number;
  /** Just past the last character. */
  end?: { line: number; column: number };
}

export function diagnosticAt(span: Span | undefined, message: string): Diagnostic {
  if (!span) return { message };
  const { file, start, end } = span;
  return { message, file: file.path, ...positionIn(file.text, start), end: positionIn(file.text, end) };
}

export function positionIn(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

export function formatDiagnostic({ message, file, line, column }: Diagnostic): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  return place ? `${place}: ${message}` : message;
}

/** Names the other end of a mistake, as `file:line`. */
export function placeName(span: Span | undefined): string {
  const { file, line } = diagnosticAt(span, '');
  return `${file}:${line}`;
}

export class ShaderError extends InputError {
  override name = 'ShaderError';

  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('\n'));
  }
}

export function errorAt(span: Span | undefined, message: string): ShaderError {
  return new ShaderError([diagnosticAt(span, message)]);
}

/** More would only bury the first. */
export const MAX_DIAGNOSTICS = 100;

/** Runs the checks, and throws what they all found, each once. */
export function checkAll<T>(items: Iterable<T>, check: (item: T) => void): void {
  const found = new Map<string, Diagnostic>();
  let failures = 0;
  for (const item of items) {
    try {
      check(item);
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      for (const diagnostic of error.diagnostics) found.set(formatDiagnostic(diagnostic), diagnostic);
      if (++failures === MAX_DIAGNOSTICS) break;
    }
  }
  if (found.size > 0) throw new ShaderError([...found.values()].slice(0, MAX_DIAGNOSTICS));
}
