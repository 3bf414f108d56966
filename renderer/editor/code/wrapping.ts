import { countColumn, type Extension, type Range, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, ViewPlugin, type ViewUpdate } from '@codemirror/view';

const HANG = 4;
const toggle = StateEffect.define();

const isWrapping = StateField.define<boolean>({
  create: () => true,
  update: (value, { effects }) => value !== effects.some((each) => each.is(toggle)),
  provide: (field) => EditorView.contentAttributes.from(field, (wraps) => ({ class: wraps ? 'cm-lineWrapping' : '' })),
});

function hangingIndents({ state, viewport }: EditorView): DecorationSet {
  const marks: Range<Decoration>[] = [];
  for (let at = viewport.from; at <= viewport.to; ) {
    const { text, from, to } = state.doc.lineAt(at);
    const columns = countColumn(text, state.tabSize, text.length - text.trimStart().length) + HANG;
    marks.push(Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(from));
    at = to + 1;
  }
  return Decoration.set(marks);
}

/** The panel is narrower than most shaders, so long lines go on below, further in than they began. */
export const wrapping: Extension = [
  isWrapping,
  ViewPlugin.define(
    (view) => ({
      indents: hangingIndents(view),
      update({ docChanged, viewportChanged }: ViewUpdate) {
        if (docChanged || viewportChanged) this.indents = hangingIndents(view);
      },
    }),
    { decorations: ({ indents }) => indents },
  ),
  keymap.of([
    {
      key: 'Alt-z',
      run(view) {
        view.dispatch({ effects: toggle.of(null) });
        return true;
      },
    },
  ]),
];
