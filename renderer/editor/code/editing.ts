import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, indentLess, indentMore } from '@codemirror/commands';
import { indentOnInput } from '@codemirror/language';
import { lintGutter, nextDiagnostic, previousDiagnostic } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import {
  type Command,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  type ViewUpdate,
} from '@codemirror/view';
import { fileName } from '../../controls/format.ts';
import { endStep, setSource, sourceText, transact } from '../../project/index.ts';
import { completion } from '../language/completion.ts';
import { navigation } from '../language/navigation.ts';
import { signatureHelp } from '../language/signature.ts';
import { activeFile, openSource, useTabs } from '../tabs.ts';
import { followed, reading } from './view.ts';

/** A run of typing is one step of the project's history. Moving the cursor, or any other edit, ends the run. */
function writeToProject({ state, transactions, docChanged }: ViewUpdate): void {
  const file = activeFile();
  if (!file || transactions.some((each) => each.annotation(followed))) return;
  if (!docChanged) {
    if (transactions.some((each) => each.isUserEvent('select'))) endStep();
    return;
  }
  const isTyping = transactions.every((each) =>
    ['input.type', 'delete.backward', 'delete.forward'].some((event) => each.isUserEvent(event)),
  );
  const text = state.doc.sliceString(0, undefined, /\r\n?|\n/.exec(sourceText(file))?.[0]);
  const merge = isTyping ? `type in tab ${useTabs.getState().activeId}` : undefined;
  transact(`Edit ${fileName(file)}`, () => setSource(file, text), { merge });
}

const indent: Command = (view) => {
  const { state } = view;
  if (state.readOnly || state.selection.ranges.some(({ empty }) => !empty)) return indentMore(view);
  view.dispatch(state.replaceSelection('  '), { userEvent: 'input.type', scrollIntoView: true });
  return true;
};

function stepTab(step: number): boolean {
  const { tabs, activeId } = useTabs.getState();
  const at = tabs.findIndex(({ id }) => id === activeId);
  openSource({ file: tabs[(at + step + tabs.length) % tabs.length].file });
  return true;
}

export const editing: Extension = [
  reading,
  lintGutter(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  dropCursor(),
  indentOnInput(),
  closeBrackets(),
  completion,
  navigation,
  signatureHelp,
  EditorState.allowMultipleSelections.of(true),
  EditorView.contentAttributes.of({ 'aria-label': 'Shader source', tabindex: '0' }),
  // Leaves room for the error bar, which would otherwise cover the line that brought it up.
  EditorView.scrollMargins.of(() => ({ bottom: 40 })),
  EditorView.updateListener.of(writeToProject),
  keymap.of([
    { key: 'Tab', run: (view) => acceptCompletion(view) || indent(view), shift: indentLess },
    { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
    { key: 'Alt-PageDown', run: () => stepTab(1) },
    { key: 'Alt-PageUp', run: () => stepTab(-1) },
    ...closeBracketsKeymap,
    ...defaultKeymap,
  ]),
];
