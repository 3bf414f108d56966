import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Capture, type CapturedEvent, isRayEvent, type TypeShape } from '../../engine/inspect/capture.ts';
import {
  flagNames,
  formatMask,
  formatNumber,
  formatValue,
  payloadChanges,
  summarise,
} from '../../engine/inspect/format.ts';
import { inputCommand, type SharedOptions, wholeNumber } from './support/options.ts';
import { locate, rethrowLocated } from './support/shader-reports.ts';
import { startTracer } from './support/start-tracer.ts';
import { report } from './support/terminal.ts';

type InspectOptions = SharedOptions & { pixel: [number, number]; sample: number };

function pixel(text: string): [number, number] {
  const [x, y] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (y === undefined) throw new InvalidArgumentError('Expected a column and a row, such as 640,360.');
  return [x, y];
}

export function register(program: Command): void {
  inputCommand(program, 'inspect', "print one sample's rays, stages and payloads", [
    new Option('--pixel <x,y>', '0,0 is the top left').argParser(pixel).makeOptionMandatory(),
    new Option('--sample <n>', 'which of its samples, from 0').argParser(wholeNumber(0, 2 ** 24 - 1)).default(0),
  ]).action((path: string, options: InspectOptions) => inspect(path, options).catch(rethrowLocated(path)));
}

async function inspect(path: string, options: InspectOptions): Promise<void> {
  const { tracer, input, warnings } = await startTracer(path, options);
  const { Inspector } = await import('../../engine/inspect/inspector.ts');
  const [x, y] = options.pixel;
  const capture = await new Inspector(tracer).capture({ x, y, sample: options.sample });
  report(options, { ...jsonOf(capture), adapter: input.name, warnings }, linesOf(capture, path));
}

/** JSON has no NaN or infinity, so those become strings. A type becomes its name. */
function jsonOf(capture: Capture): object {
  const replace = (key: string, value: unknown): unknown => {
    if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
    const isType = key === 'payloadType' || (key === 'type' && typeof (value as TypeShape)?.name === 'string');
    return isType ? (value as TypeShape | undefined)?.name : value;
  };
  return JSON.parse(JSON.stringify(capture, replace));
}

function detailsOf(event: CapturedEvent): string[] {
  const details: string[] = [];
  if (isRayEvent(event)) {
    const { origin, direction, tMin, tMax } = event.ray;
    details.push(
      `from ${formatValue(origin)} along ${formatValue(direction)}, t from ${formatNumber(tMin)} to ${formatNumber(tMax)}`,
    );
    details.push(
      `flags ${flagNames(event.flags).join(' | ') || 'NONE'}, mask ${formatMask(event.mask)}, path ${event.path}`,
    );
  }
  if ('shader' in event) {
    if (event.attributes) details.push(`attributes ${formatValue(event.attributes.value)}`);
    details.push(
      ...payloadChanges(event).map(
        ({ path, before, after }) => `${path}: ${formatValue(before)} → ${formatValue(after)}`,
      ),
    );
  } else if ('payloadBefore' in event && event.payloadBefore !== null) {
    details.push(`${event.payloadType?.name} ${formatValue(event.payloadBefore)}`);
  }
  return details;
}

function linesOf({ x, y, sample, radiance, rendered, agrees, events, isCut, hints }: Capture, path: string): string[] {
  const depths: number[] = [];
  const tree = events.flatMap((event, i) => {
    depths[i] = event.parent === null ? 0 : depths[event.parent] + 1;
    const indent = '  '.repeat(depths[i]);
    const place =
      event.place && event.kind !== 'candidate'
        ? `  ${locate({ ...event.place, column: undefined, message: '' }, path).slice(0, -2)}`
        : '';
    return [
      `${indent}${event.kind} ${summarise(event)}${place}`,
      ...detailsOf(event).map((line) => `${indent}  · ${line}`),
    ];
  });
  return [
    `Pixel ${x},${y}, sample ${sample}: ${formatValue(radiance)}`,
    ...(agrees
      ? []
      : [`The renderer's own kernel gives ${formatValue(rendered)}: rounding took it down another branch.`]),
    ...tree,
    ...(isCut ? [`Cut: the sample goes on past these ${events.length} events.`] : []),
    ...hints.map(({ text }) => `Hint: ${text}`),
  ];
}
