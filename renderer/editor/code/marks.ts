import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { type EditorState, StateEffect, StateField, type Text, type TransactionSpec } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Problem } from '../../problems/problem-list.ts';

/** A place beyond the text, as of an older version of it, gives the nearest one. */
export function offsetOf(doc: Text, { line = 1, column = 1 }: { line?: number; column?: number }): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(from + column - 1, to);
}

export const setCurrentLine = StateEffect.define<number | undefined>();

const CURRENT = Decoration.line({ class: 'current-line', attributes: { 'aria-current': 'step' } });

export const currentLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.findLast((each) => each.is(setCurrentLine));
    if (!effect) return marks.map(changes);
    return effect.value ? Decoration.set(CURRENT.range(offsetOf(newDoc, { line: effect.value }))) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function markProblems(state: EditorState, problems: readonly Problem[]): TransactionSpec {
  const { doc } = state;
  const marks = problems.map((problem): Diagnostic => {
    const { kind, message, end } = problem;
    const from = offsetOf(doc, problem);
    const isFault = kind === 'Run-time fault';
    // A fault's place may be a whole loop, which would be underlined to its last brace.
    const to = Math.min(offsetOf(doc, end ?? problem), isFault ? doc.lineAt(from).to : doc.length);
    return {
      from,
      to: Math.max(from, to),
      message,
      severity: isFault ? 'warning' : 'error',
      source: isFault ? kind : undefined,
    };
  });
  return setDiagnostics(state, marks);
}
