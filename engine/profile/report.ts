/** What a comparison found, as plain data, and as the files that it is exported to. */
import Papa from 'papaparse';
import type { CallAudit } from '../compiler/audit.ts';
import type { Schedule } from '../compiler/lower/context.ts';
import type { Counts } from '../inspect/counts.ts';
import type { Value } from '../scene/scene.ts';
import type { Timings } from './benchmark.ts';
import type { ImageDifference } from './image-difference.ts';
import type { Ratio } from './statistics.ts';

export const TIMING_NOTE =
  'These timings are of a software ray tracing pipeline in compute shaders, not of ray tracing hardware.';

export interface VariantReport {
  name: string;
  /** For one sample of every pixel of the timed film. */
  medianMs: number;
  intervalMs: [number, number];
  /** 1 for the fastest. */
  rank: number;
  /** The first variant, as A, against this one, as B. Absent for the first. */
  againstFirst?: Ratio & { difference: ImageDifference; sentence: string };
  /** In the staged schedule, where there is a GPU clock: the share of `medianMs` of each kernel. Traversal has no `shader`. */
  stages?: { shader?: string; kind: string; ms: number }[];
  /** Exact, from a separate, instrumented run of one sample of the compared picture. */
  counts?: Counts;
  audit: CallAudit[];
  params: Readonly<Record<string, Value>>;
  /** SHA-256, by file, of the stage files and all that they import. */
  sources: Record<string, string>;
}

/** The fields of `Ratio` and `ImageDifference` are those of the first two variants. */
export interface Comparison extends Ratio, ImageDifference {
  /** The verdict in one sentence. */
  sentence: string;
  /** What the counts, the audit and the stage times say about the cause. */
  reasons: string[];
  variants: VariantReport[];
  timings: Timings;
  settings: { schedule: Schedule; width: number; height: number; samples: number; seed: number; seconds: number };
  adapter: string;
  note: typeof TIMING_NOTE;
}

/** A comparison at each value of a parameter, or of the size. */
export interface Sweep {
  name: string;
  points: { value: number | string; comparison: Comparison }[];
}

/** One row for each trial, with all that is needed to read it by itself. */
export function reportCsv(report: Comparison | Sweep): string {
  const points = 'points' in report ? report.points : [{ value: '', comparison: report }];
  const rows = points.flatMap(({ value, comparison: { timings, variants, settings, adapter, note } }) =>
    timings.trials.map(({ round, contender, ms }) => ({
      ...('points' in report && { swept: report.name, value }),
      round,
      variant: variants[contender].name,
      msPerSample: ms,
      samplesPerTrial: timings.samplesPerTrial,
      width: timings.width,
      height: timings.height,
      seed: settings.seed,
      schedule: settings.schedule,
      timer: timings.timer,
      params: JSON.stringify(variants[contender].params),
      sources: JSON.stringify(variants[contender].sources),
      adapter,
      note,
    })),
  );
  // A variant's name is the user's text, and must not become a spreadsheet's formula. Papa's own pattern misses
  // one with a line break in it.
  return `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
