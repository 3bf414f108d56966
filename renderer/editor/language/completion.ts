import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
} from '@codemirror/autocomplete';
import type { Entry } from '../../../engine/compiler/language/entry.ts';
import { importEdit } from '../../../engine/compiler/language/imports.ts';
import { card } from './card.ts';
import { cursorAt, service } from './client.ts';

/** Among equally good matches, the nearer name comes first. */
const BOOSTS: Record<Entry['origin'], number> = { local: 40, file: 30, dialect: 10, wgsl: 10, library: 0 };

function completionOf(entry: Entry): Completion {
  const { name, kind, detail, origin, importFrom } = entry;
  const option: Completion = { label: name, type: kind, detail, boost: BOOSTS[origin] };
  if (kind !== 'keyword' && (entry.doc || kind === 'function' || kind === 'type')) option.info = () => card(entry);
  if (!importFrom) return option;
  return {
    ...option,
    detail: importFrom,
    apply(view, completion, from, to) {
      const word = insertCompletionText(view.state, name, from, to);
      const changes = importEdit(view.state.doc.toString(), importFrom, name);
      view.dispatch({ ...word, annotations: pickedCompletion.of(completion) }, { changes });
    },
  };
}

async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (state.readOnly || !(explicit || context.matchBefore(/[\w.@]$|::$|@if\($/))) return null;
  const found = await service.complete(cursorAt(state, pos));
  if (!found) return null;
  // Fields keep their declared order.
  const options = found.entries.map((entry, i) => ({
    ...completionOf(entry),
    ...(entry.kind === 'field' && { sortText: String(i).padStart(4, '0') }),
  }));
  return { from: found.from, options, validFor: /^@?\w*$/ };
}

export const completion = autocompletion({ override: [suggest], activateOnTypingDelay: 30, interactionDelay: 0 });
