import type { Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { openSource } from '../tabs.ts';
import { card } from './card.ts';
import { cursorAt, service } from './client.ts';

function goToDefinition(view: EditorView, offset: number): boolean {
  void service.definition(cursorAt(view.state, offset)).then((place) => place && openSource(place));
  return true;
}

const hover = hoverTooltip(
  async (view, offset) => {
    const found = await service.hover(cursorAt(view.state, offset));
    return found ? { pos: found.from, end: found.to, above: true, create: () => ({ dom: card(found.entry) }) } : null;
  },
  { hideOnChange: true },
);

/** Hover, and going to a definition. */
export const navigation: Extension = [
  hover,
  keymap.of([{ key: 'F12', run: (view) => goToDefinition(view, view.state.selection.main.head) }]),
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const offset = event.button === 0 && (event.ctrlKey || event.metaKey) ? view.posAtCoords(event) : null;
      if (offset === null) return false;
      view.dispatch({ selection: { anchor: offset } });
      return goToDefinition(view, offset);
    },
  }),
];
