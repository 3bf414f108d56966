import type { CallAudit } from '../../engine/compiler/audit.ts';
import { useStore } from '../app/store.ts';
import { sourceText } from '../project/index.ts';
import type { Project } from '../worker/report.ts';

interface Call {
  call: string;
  place: CallAudit['place'];
}

/** Names calls by the function that they are in, which is what stays the same from one variant's files to another's. */
export function nameCalls<T extends Call>(calls: readonly T[], project?: Project): [name: string, call: T][] {
  const seen: string[] = [];
  const inOrder = calls.toSorted((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0));
  return inOrder.map((each) => {
    const { file = '', line } = each.place;
    const text = project?.sources[file] ?? sourceText(file, useStore.getState());
    const above = text.split('\n').slice(0, line).join('\n');
    const name = `${each.call} in ${[...above.matchAll(/^[^/\n]*\bfn\s+([^\s(]+)/gm)].at(-1)?.[1] ?? file}`;
    seen.push(name);
    const nth = seen.filter((other) => other === name).length;
    return [nth > 1 ? `${name} (${nth})` : name, each];
  });
}
