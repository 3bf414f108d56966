/** The page unpacks a message in one task, so a report's long lists travel ahead of it, in slices. */
import type { Report } from './report.ts';

/** A few milliseconds' worth. */
const SLICE = 3000;

type Update = Partial<Report>;
type Entry = [name: string, object: object];
export type Message = Update & { slice?: { rows: Report['objects'] } | { entries: Entry[] } };

const slicesOf = <T>(list: readonly T[]): T[][] =>
  Array.from({ length: Math.ceil(list.length / SLICE) }, (_, i) => list.slice(i * SLICE, (i + 1) * SLICE));

function withObjects(update: Update, entries: readonly Entry[]): Update {
  const { saved } = update;
  return {
    ...update,
    saved: saved && { ...saved, document: { ...saved.document, objects: Object.fromEntries(entries) } },
  };
}

/** For the worker's end. */
export function sliced(send: (message: Message) => void): (update: Update) => void {
  return (update) => {
    const [rows, entries] = [update.objects ?? [], Object.entries(update.saved?.document.objects ?? {})];
    let rest = update;
    if (rows.length > SLICE) {
      for (const part of slicesOf(rows)) send({ slice: { rows: part } });
      rest = { ...rest, objects: [] };
    }
    if (entries.length > SLICE) {
      for (const part of slicesOf(entries)) send({ slice: { entries: part } });
      rest = withObjects(rest, []);
    }
    send(rest);
  };
}

/** For the page's end. */
export function joined(receive: (update: Update) => void): (message: Message) => void {
  const [rows, entries]: [Report['objects'][number][], Entry[]] = [[], []];
  return ({ slice, ...rest }) => {
    if (slice && 'rows' in slice) rows.push(...slice.rows);
    else if (slice) entries.push(...slice.entries);
    else {
      const update = entries.length > 0 ? withObjects(rest, entries.splice(0)) : rest;
      receive(rows.length > 0 ? { ...update, objects: rows.splice(0) } : update);
    }
  };
}
