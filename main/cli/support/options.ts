import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Schedule } from '../../../engine/compiler/lower/context.ts';
import { MAX_SAMPLES } from '../../../engine/render/settings.ts';
import type { Value, Vec3 } from '../../../engine/scene/scene.ts';

export interface SharedOptions {
  pipeline?: string;
  variant?: string;
  set?: Record<string, Value>;
  size?: [width: number, height: number];
  spp?: number;
  bounces?: number;
  clamp?: number;
  transparent?: boolean;
  seed: number;
  time?: number;
  eye?: Vec3;
  target?: Vec3;
  fov?: number;
  /** A colour, or an image's path. */
  env?: Vec3 | string;
  adapter?: string;
  clay?: boolean;
  schedule?: Schedule;
  json?: boolean;
}

const MAX_UINT32 = 2 ** 32 - 1;

export function refuse(reason: string): never {
  throw new InvalidArgumentError(reason);
}

/** Undefined unless every part is a finite number. */
export function numbersIn(text: string): number[] | undefined {
  const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : Number.NaN));
  return numbers.every((value) => Number.isFinite(Math.fround(value))) ? numbers : undefined;
}

export function numberWhere(accepts: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    const numbers = numbersIn(text);
    return numbers?.length === 1 && accepts(numbers[0]) ? numbers[0] : refuse(`Expected ${expected}.`);
  };
}

export const wholeNumber = (min: number, max: number): ((text: string) => number) =>
  numberWhere((n) => Number.isInteger(n) && n >= min && n <= max, `a whole number from ${min} to ${max}`);

function point(text: string): Vec3 {
  const n = numbersIn(text);
  return n?.length === 3 ? [n[0], n[1], n[2]] : refuse('Expected three numbers, such as 0,1.5,-4.');
}

function environment(text: string): SharedOptions['env'] {
  if (!/^[\d\s,.e+-]*$/i.test(text)) return text;
  const color = point(text);
  return color.every((channel) => channel >= 0) ? color : refuse('Radiance cannot be negative.');
}

export function size(text: string): SharedOptions['size'] {
  const [width, height] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  return width > 0 && height > 0 ? [width, height] : refuse('Expected a width and a height, such as 1920x1080.');
}

function parameterValue(text: string): Value {
  const numbers = numbersIn(text);
  if (numbers) return numbers.length === 1 ? numbers[0] : numbers;
  if (!/^([[{"]|true$|false$)/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(`${(error as Error).message}.`);
  }
}

function parameter(text: string, earlier?: Record<string, Value>): Record<string, Value> {
  const [, name, value] = /^\s*([^=\s]+)\s*=\s*(\S.*)$/s.exec(text) ?? refuse('Expected NAME=VALUE.');
  return { ...earlier, [name]: parameterValue(value) };
}

export const jsonOption = (): Option => new Option('--json', 'print the result as one JSON object');
export const adapterOption = (): Option =>
  new Option('--adapter <name>', 'part of a name that `rayscope adapters` lists');

/** Adds a command that takes a scene or a model. All take the same options, so that one set of them serves a script. */
export function inputCommand(program: Command, name: string, description: string, own: Option[] = []): Command {
  const command = program.command(name).description(description).argument('<input>', 'a scene file or a model');
  for (const option of own) command.addOption(option);
  return command
    .addOption(jsonOption())
    .addOption(adapterOption())
    .addOption(
      new Option('--schedule <name>', 'one kernel for all stages (the default), or one for each').choices([
        'fused',
        'staged',
      ]),
    )
    .optionsGroup('Scene:')
    .option('--pipeline <scene>', "use that scene's pipeline, parameters and variants")
    .option('--variant <name>', 'a variant other than the first')
    .option('--set <name=value>', "set one of the pipeline's parameters; may be repeated", parameter)
    .option('--bounces <n>', 'scatterings on a path (8 in the path tracer)', wholeNumber(0, MAX_UINT32))
    .option(
      '--clamp <radiance>',
      'dim fireflies to this, which darkens the picture a little',
      numberWhere((n) => n >= 0, 'a radiance, or 0 for no clamp'),
    )
    .option('--time <seconds>', 'the moment of the animation', numberWhere(Number.isFinite, 'a number of seconds'))
    .option('--env <file|r,g,b>', 'an HDR or EXR panorama, or one colour, around the scene', environment)
    .option('--transparent', 'leave the background clear; the environment still lights the scene')
    .option('--clay', 'make every triangle opaque, flat-shaded, matt grey')
    .optionsGroup('Camera and film:')
    .option('--eye <x,y,z>', 'where the camera is', point)
    .option('--target <x,y,z>', 'what it looks at', point)
    .option(
      '--fov <degrees>',
      'its vertical field of view',
      numberWhere((n) => n > 0 && n < 180, 'degrees between 0 and 180'),
    )
    .option('--size <WxH>', "in pixels (default: the scene's, or 1280x720)", size)
    .option('--spp <n>', "samples a pixel (default: the scene's, or 64)", wholeNumber(1, MAX_SAMPLES))
    .option('--seed <n>', 'picks the random numbers', wholeNumber(0, MAX_UINT32), 0)
    .hook('preAction', () => {
      const { eye, target } = command.opts<SharedOptions>();
      if (eye && String(eye) === String(target)) command.error('error: --eye and --target are the same point');
    });
}
