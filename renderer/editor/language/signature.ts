import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { EditorView, keymap, showTooltip, type Tooltip } from '@codemirror/view';
import type { Entry } from '../../../engine/compiler/language/entry.ts';
import { highlighted } from '../code/syntax.ts';
import { element, prose } from './card.ts';
import { cursorAt, service } from './client.ts';

const setHelp = StateEffect.define<Tooltip | null>();

const help = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes }) {
    const effect = effects.findLast((each) => each.is(setHelp));
    if (effect) return effect.value;
    return tooltip && !changes.empty ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

function draw({ name, parameters = [], doc }: Entry, argument: number): HTMLElement {
  const labels = parameters.flatMap(({ label }, i) => [
    i > 0 ? ', ' : '',
    element(i === argument ? 'mark' : 'span', 'parameter', ...highlighted(label)),
  ]);
  const node = element('div', 'card signature', element('pre', '', `${name}(`, ...labels, ')'));
  const explanation = parameters[argument]?.doc || doc;
  if (explanation) node.append(prose(explanation));
  node.role = 'status';
  node.ariaLabel = 'Signature';
  return node;
}

/** Counts requests and dismissals, so that only the latest takes effect. */
let latest = 0;
let isAsking = false;

async function ask(view: EditorView): Promise<void> {
  const [request, { state }] = [++latest, view];
  isAsking = true;
  const found = await service.signatureHelp(cursorAt(state, state.selection.main.head));
  if (request !== latest) return;
  isAsking = false;
  if (view.state.doc !== state.doc) return;
  const tooltip = found && { pos: found.from, above: true, create: () => ({ dom: draw(found.entry, found.argument) }) };
  view.dispatch({ effects: setHelp.of(tooltip ?? null) });
}

function dismiss(view: EditorView): boolean {
  const wasShown = view.state.field(help) !== null;
  latest++;
  isAsking = false;
  if (wasShown) view.dispatch({ effects: setHelp.of(null) });
  return wasShown;
}

/** Opens on a typed bracket or comma, and follows the cursor until it leaves the call. */
export const signatureHelp: Extension = [
  help,
  EditorView.updateListener.of(({ view, state, transactions, docChanged, selectionSet, focusChanged }) => {
    if (focusChanged && !view.hasFocus) return void dismiss(view);
    if (!docChanged && !selectionSet) return;
    const { head } = state.selection.main;
    const isTrigger =
      transactions.some((each) => each.isUserEvent('input.type')) && /[(,]/.test(state.sliceDoc(head - 1, head));
    if (isTrigger || isAsking || state.field(help)) void ask(view);
  }),
  keymap.of([
    { key: 'Mod-Shift-Space', run: (view) => Boolean(ask(view)) },
    { key: 'Escape', run: dismiss },
  ]),
];
