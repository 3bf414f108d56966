import { type Diagnostic, positionIn, ShaderError, type Span } from '../diagnostic.ts';
import type { Place } from './outline.ts';

export function placeOf({ file, start, end }: Span): Place {
  return { file: file.path, start, end, ...positionIn(file.text, start) };
}

export const spanKey = ({ file, start }: Span): string => `${start} ${file.path}`;

/** Runs a part of the compiler, and gives what it would have thrown. */
export function attempt<T>(run: () => T): { result?: T; errors: Diagnostic[] } {
  try {
    return { result: run(), errors: [] };
  } catch (error) {
    if (error instanceof ShaderError) return { errors: error.diagnostics };
    throw error;
  }
}
