import { structuredPatch } from 'diff';
import { fileName } from '../controls/format.ts';
import type { VariantSummary } from '../worker/report.ts';

const CONTEXT_LINES = 3;
/** Texts with little in common take quadratic time. Past this they are shown as wholly replaced. */
const TIMEOUT_MS = 500;

export interface DiffLine {
  kind: 'same' | 'removed' | 'added' | 'gap';
  text: string;
  /** In the first text and in the second, from 1. */
  numbers: [number | undefined, number | undefined];
}

export interface DiffSection {
  title: string;
  isSource: boolean;
  /** Empty if the two are the same. */
  lines: DiffLine[];
}

function diffLines(a: readonly string[], b: readonly string[], context: number): DiffLine[] {
  const [before, after] = [a, b].map((lines) => lines.map((line) => `${line}\n`).join(''));
  const hunks = structuredPatch('', '', before, after, '', '', { context, timeout: TIMEOUT_MS })?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...a.map((line) => `-${line}`), ...b.map((line) => `+${line}`)] },
  ];
  return hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    let [old, current] = [oldStart, newStart];
    const gap: DiffLine[] =
      index > 0 && context > 0 ? [{ kind: 'gap', text: '⋯', numbers: [undefined, undefined] }] : [];
    return gap.concat(
      lines.map((line): DiffLine => {
        const kind = line[0] === '-' ? 'removed' : line[0] === '+' ? 'added' : 'same';
        const numbers: DiffLine['numbers'] = [
          kind === 'added' ? undefined : old++,
          kind === 'removed' ? undefined : current++,
        ];
        return { kind, text: line.slice(1), numbers };
      }),
    );
  });
}

type Source = VariantSummary['sources'][number];

/** By path, then by name, as a fork's copies have; what is left pairs up in order. */
function pairSources(a: readonly Source[], b: readonly Source[]): [Source | undefined, Source | undefined][] {
  const partners = new Map<Source, Source>();
  const free = new Set(b);
  for (const keyOf of [(file: string) => file, fileName, () => '']) {
    for (const source of a.filter((each) => !partners.has(each))) {
      const partner = [...free].find(({ file }) => keyOf(file) === keyOf(source.file));
      if (partner) partners.set(source, partner);
      if (partner) free.delete(partner);
    }
  }
  return [
    ...a.map((source): [Source, Source | undefined] => [source, partners.get(source)]),
    ...[...free].map((source): [undefined, Source] => [undefined, source]),
  ];
}

export function diffVariants(a: VariantSummary, b: VariantSummary): DiffSection[] {
  const linesOf = (source?: Source): string[] => (source ? source.text.replace(/\n$/, '').split('\n') : []);
  const sources = pairSources(a.sources, b.sources).map(([first, second]) => ({
    title:
      first?.file === second?.file
        ? `${first?.file} (shared)`
        : `${first?.file ?? 'No file'} → ${second?.file ?? 'no file'}`,
    isSource: true,
    lines: diffLines(linesOf(first), linesOf(second), CONTEXT_LINES),
  }));
  const section = (title: string, part: Exclude<keyof VariantSummary, 'sources'>, context = 0): DiffSection => ({
    title,
    isSource: false,
    lines: diffLines(a[part], b[part], context),
  });
  return [
    section('Shader table', 'table', 1),
    section('Trace calls and their flags', 'calls'),
    section('Instance and geometry flags', 'instances'),
    section('Settings', 'settings'),
    ...sources,
  ];
}
