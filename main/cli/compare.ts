import { extname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Comparison, Sweep } from '../../engine/profile/report.ts';
import { DEFAULT_SIZE } from '../../engine/render/settings.ts';
import { comparisonLines, sweepLines } from './support/comparison-lines.ts';
import { announceSoftware, loadInputAndDevice } from './support/input.ts';
import { inputCommand, numberWhere, type SharedOptions, size } from './support/options.ts';
import { checkOutput, writeOutput } from './support/output.ts';
import { checkParameterNames, rethrowLocated } from './support/shader-reports.ts';
import { report, say, showProgress, warn } from './support/terminal.ts';

interface SweepOption {
  name: string;
  points: { value: number | string; options: Pick<SharedOptions, 'set' | 'size'> }[];
}

interface CompareOptions extends SharedOptions {
  seconds: number;
  counts: boolean;
  sweep?: SweepOption;
  report?: string;
  maxDifference?: number;
  maxSlowdown?: number;
}

const DEFAULT_SAMPLES = { gpu: 16, software: 1 };
/** A software adapter would take minutes over a full-size picture of each variant. */
const SOFTWARE_WIDTH = 320;

function sweep(text: string): SweepOption {
  const [, name, list] = /^\s*([^=\s]+)\s*=(.+)$/.exec(text) ?? [];
  if (!name)
    throw new InvalidArgumentError('Expected NAME=VALUE,VALUE, such as lights=1,4,16 or size=640x360,1280x720.');
  const points = list.split(',').map((part) => {
    const [word, number] = [part.trim(), Number(part)];
    if (!word) throw new InvalidArgumentError('A value is missing.');
    const value = Number.isFinite(number) ? number : word;
    return { value, options: name === 'size' ? { size: size(word) } : { set: { [name]: value } } };
  });
  return { name, points };
}

function reportPath(path: string): string {
  if (['.json', '.csv'].includes(extname(path).toLowerCase())) return path;
  throw new InvalidArgumentError('The name must end in .json or .csv.');
}

export function register(program: Command): void {
  const notNegative = numberWhere((n) => n >= 0, 'a number, 0 or more');
  inputCommand(program, 'compare', 'compare the pictures and the speed of variants', [
    new Option('--seconds <s>', 'how long to time for')
      .argParser(numberWhere((n) => n > 0 && n <= 3600, 'seconds, up to 3600'))
      .default(2),
    new Option('--no-counts', 'skip the instrumented run that counts rays and calls'),
    new Option('--sweep <name=values>', 'repeat at each value of a parameter, or of size').argParser(sweep),
    new Option('--report <file>', 'write raw timings and settings, as .json or .csv').argParser(reportPath),
    new Option('--max-difference <d>', "fail if a pixel differs from A's by more").argParser(notNegative),
    new Option('--max-slowdown <percent>', 'fail if a variant is surely slower than A by more').argParser(notNegative),
  ])
    .argument('<a>', 'the variant that the others are measured against')
    .argument('<b...>', 'one other variant, or more')
    .action((path: string, a: string, others: string[], options: CompareOptions) =>
      compare(path, [a, ...others], options).catch(rethrowLocated(path)),
    );
}

async function compare(path: string, names: string[], options: CompareOptions): Promise<void> {
  const input = await loadInputAndDevice(path, options, !options.clay, async (loaded) => {
    for (const name of names) loaded.evaluate(name);
    if (options.report) await checkOutput(options.report, loaded.files);
  });
  announceSoftware(input, options);
  const { Profiler } = await import('../../engine/profile/compare.ts');
  const profiler = new Profiler(input.device, input.name);

  const compareWith = async (changes: Pick<SharedOptions, 'set' | 'size'>): Promise<Comparison> => {
    const own = { ...options, ...changes, set: { ...options.set, ...changes.set } };
    const evaluations = names.map((name) => input.evaluate(name, own));
    warn(new Set(evaluations.flatMap(({ warnings }) => warnings)));
    const [width, height] = own.size ?? evaluations[0].render.size ?? DEFAULT_SIZE;
    const scale = input.software && !own.size ? Math.min(1, SOFTWARE_WIDTH / width) : 1;
    return profiler.compare(
      names.map((name, i) => ({ name, scene: evaluations[i].scene })),
      {
        ...options,
        schedule: options.schedule ?? 'fused',
        film: { width: Math.ceil(width * scale), height: Math.ceil(height * scale), seed: options.seed },
        samples: options.spp ?? DEFAULT_SAMPLES[input.software ? 'software' : 'gpu'],
        mayShrink: !own.size,
        onProgress: showProgress,
        onCompiled: (params) => checkParameterNames(own, params),
      },
    );
  };

  const points: Sweep['points'] = [];
  for (const { value, options: changes } of options.sweep?.points ?? [{ value: '', options: {} }]) {
    points.push({ value, comparison: await compareWith(changes) });
  }
  profiler.destroy();
  const result = options.sweep ? { name: options.sweep.name, points } : points[0].comparison;
  const failures = [...new Set(points.flatMap(({ comparison }) => failuresOf(comparison, options)))];
  if (options.report) {
    const { reportCsv } = await import('../../engine/profile/report.ts');
    const text =
      extname(options.report).toLowerCase() === '.csv'
        ? reportCsv(result)
        : `${JSON.stringify(result, undefined, 2)}\n`;
    await writeOutput(options.report, new TextEncoder().encode(text));
  }
  report(options, { ...result, failures }, 'points' in result ? sweepLines(result) : comparisonLines(result, path));
  for (const failure of failures) say(failure);
  if (failures.length > 0) process.exitCode = 1;
}

function failuresOf(
  { variants: [first, ...others] }: Comparison,
  { maxDifference, maxSlowdown }: CompareOptions,
): string[] {
  return others.flatMap(({ name, againstFirst }) => {
    const { difference, interval } = againstFirst as NonNullable<typeof againstFirst>;
    const { x, y } = difference.worst;
    // The interval's near end, so that noise alone cannot fail a build.
    const slowdown = 100 * (1 / interval[1] - 1);
    return [
      difference.maxDifference > (maxDifference ?? Number.POSITIVE_INFINITY) &&
        `${name} differs from ${first.name} by ${difference.maxDifference.toPrecision(3)} at pixel ${x},${y}, which is over ${maxDifference}.`,
      slowdown > (maxSlowdown ?? Number.POSITIVE_INFINITY) &&
        `${name} takes at least ${slowdown.toFixed(1)}% longer than ${first.name}, which is over ${maxSlowdown}%.`,
    ].filter((failure) => failure !== false);
  });
}
