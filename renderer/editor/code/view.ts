import { standardKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { diff } from '@codemirror/merge';
import { highlightSelectionMatches, openSearchPanel, search, searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension, Prec } from '@codemirror/state';
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import css from './code.css?inline';
import { currentLine } from './marks.ts';
import { syntax } from './syntax.ts';
import { wrapping } from './wrapping.ts';

const SEARCH_WORDS = {
  next: 'Next',
  previous: 'Previous',
  all: 'Select all',
  'match case': 'Case',
  regexp: 'Regex',
  'by word': 'Word',
  replace: 'Replace',
  'replace all': 'Replace all',
};

/** What editing and reading have in common. */
export const reading: Extension = [
  syntax,
  wrapping,
  currentLine,
  lineNumbers(),
  highlightSpecialChars(),
  drawSelection(),
  bracketMatching(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  search({ top: true }),
  EditorState.tabSize.of(4),
  EditorState.phrases.of(SEARCH_WORDS),
  Prec.low(keymap.of([...searchKeymap, { key: 'Mod-h', run: openSearchPanel }, ...standardKeymap])),
];

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** Plain keys are text, so no other panel may see them. Unused keys with Ctrl or Cmd are left to the app. */
function keepKeys(event: KeyboardEvent): void {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (event.defaultPrevented || !isShortcut) event.stopPropagation();
}

/** In a shadow root CodeMirror adopts its styles. Elsewhere it writes a style tag, which our security policy refuses. */
export function createView(host: HTMLElement): EditorView {
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  host.addEventListener('keydown', keepKeys);
  return new EditorView({ root, parent: root });
}

/** Marks a change that came from the project, and so must not be written back to it. */
export const followed = Annotation.define<boolean>();

/** Changes only what differs, so that the cursor and the scroll position stay with their text. */
export function followText(view: EditorView, source: string): void {
  const [shown, text] = [view.state.doc.toString(), source.replace(/\r\n?/g, '\n')];
  if (shown === text) return;
  const changes = view.state.changes(
    diff(shown, text, { scanLimit: 5000, timeout: 50 }).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: text.slice(fromB, toB),
    })),
  );
  view.dispatch({ changes, selection: view.state.selection.map(changes, 1), annotations: followed.of(true) });
}
