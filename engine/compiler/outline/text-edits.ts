import type { Range } from './outline.ts';

export interface TextEdit extends Range {
  file: string;
  text: string;
}

/** The edits are of one file, and do not overlap. */
export function applyEdits(source: string, edits: readonly TextEdit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), source);
}

export const lineBreakOf = (source: string): string => (source.includes('\r\n') ? '\r\n' : '\n');
