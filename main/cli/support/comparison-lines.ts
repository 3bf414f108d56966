import type { Comparison, Sweep, VariantReport } from '../../../engine/profile/report.ts';
import { locate } from './shader-reports.ts';
import { grouped } from './terminal.ts';

const ms = (value: number): string => `${value.toPrecision(4)} ms`;

function table(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd());
}

function methodLine({ timings, variants, adapter, note }: Comparison): string {
  const { width, height, timer, trials } = timings;
  return `Timed at ${width}x${height} by the ${timer === 'gpu' ? "GPU's" : 'wall'} clock, in ${trials.length / variants.length} rounds, on ${adapter}. ${note}`;
}

function pictureText({ againstFirst }: VariantReport): string {
  if (!againstFirst) return '';
  const { maxDifference, rmse, ssim } = againstFirst.difference;
  if (maxDifference === 0) return 'the same';
  return `max ${maxDifference.toPrecision(3)}, RMSE ${rmse.toPrecision(3)}${ssim === undefined ? '' : `, SSIM ${ssim.toFixed(4)}`}`;
}

function detailLines({ name, stages, counts, audit }: VariantReport, path: string): string[] {
  const traversal = stages?.find(({ shader }) => !shader);
  const timeOf = (shader: string): string => {
    const stage = stages?.find((each) => each.shader === shader);
    return stage ? ms(stage.ms) : '';
  };
  const shaders =
    counts?.byShader.filter(({ calls }) => calls > 0) ??
    stages?.flatMap(({ shader, kind }) => (shader ? { shader, kind, calls: undefined } : [])) ??
    [];
  const calls = audit.map(({ place, payload, packedBytes, neverRead, neverWritten, discarded }) => {
    const count = counts?.byCall.find((each) => JSON.stringify(each.place) === JSON.stringify(place));
    const notes = Object.entries({
      'never read': neverRead,
      'never written': neverWritten,
      'not read back': discarded,
    });
    const audited = notes
      .flatMap(([what, fields]) => (fields.length > 0 ? `; ${what}: ${fields.join(', ')}` : []))
      .join('');
    const times = count ? `${grouped(count.calls)} calls with ` : '';
    return `  ${locate({ ...place, column: undefined, message: `${times}${payload}, ${packedBytes} bytes${audited}` }, path)}`;
  });
  const rows = [
    ...(traversal ? [['traversal', '', '', ms(traversal.ms)]] : []),
    ...shaders.map(({ shader, kind, calls }) => [
      shader,
      kind,
      calls === undefined ? '' : `${grouped(calls)} calls`,
      timeOf(shader),
    ]),
  ];
  return ['', name, ...(rows.length > 0 ? table(rows) : []), ...calls];
}

export function comparisonLines(comparison: Comparison, path: string): string[] {
  const { variants, reasons } = comparison;
  const ranked = variants.toSorted((a, b) => a.rank - b.rank);
  const rows = ranked.map((each) => [
    String(each.rank),
    each.name,
    ms(each.medianMs),
    each.intervalMs.map((end) => end.toPrecision(4)).join(' to '),
    pictureText(each),
  ]);
  return [
    ...variants.flatMap(({ againstFirst }) => againstFirst?.sentence ?? []),
    '',
    ...table([['', 'Variant', 'A sample', '95% interval', `Picture against ${variants[0].name}`], ...rows]),
    '',
    ...reasons,
    ...variants.flatMap((variant) => detailLines(variant, path)),
    '',
    methodLine(comparison),
  ];
}

export function sweepLines({ name, points }: Sweep): string[] {
  const { variants, settings } = points[0].comparison;
  const rows = points.flatMap(
    ({
      value,
      comparison: {
        variants: [first, ...others],
      },
    }) =>
      others.map((other) => {
        const { ratio, interval, verdict } = other.againstFirst as NonNullable<VariantReport['againstFirst']>;
        const range = interval.map((end) => end.toFixed(3)).join(' to ');
        return [
          String(value),
          other.name,
          ms(first.medianMs),
          ms(other.medianMs),
          ratio.toFixed(3),
          range,
          verdict,
          pictureText(other),
        ];
      }),
  );
  return [
    `A is ${variants[0].name}, in the ${settings.schedule} schedule.`,
    ...table([[name, 'B', 'A', 'B', 'A / B', '95% interval', 'Verdict', 'Picture'], ...rows]),
    methodLine(points[points.length - 1].comparison),
  ];
}
