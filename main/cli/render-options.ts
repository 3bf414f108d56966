import { extname } from 'node:path';
import { Option } from 'commander';
import { framesBetween, MAX_FRAME } from '../../engine/render/frames.ts';
import { MAX_SAMPLES } from '../../engine/render/settings.ts';
import type { ToneCurve } from '../../engine/scene/document/schema/render.ts';
import type { Region } from '../../engine/tracer/film.ts';
import { numbersIn, numberWhere, refuse, type SharedOptions } from './support/options.ts';

type Range = [first: number, last: number];

/** Those of every command that writes a picture. */
export interface PictureOptions {
  output: string;
  exposure?: number;
  toneCurve?: ToneCurve;
  denoise?: boolean;
}

export interface RenderOptions extends SharedOptions, PictureOptions {
  seconds?: number;
  noise?: number;
  region?: Region;
  sampleRange?: Range;
  frames?: number[] | 'all';
  frameRate?: number;
}

const FORMATS = ['.png', '.exr', '.pfm'];
/** Not the schema's list, which would load zod before the first line of work. */
const CURVES: readonly ToneCurve[] = ['srgb', 'neutral', 'agx', 'aces'];

export const formatOf = (path: string): string => extname(path).toLowerCase();

const imagePath = (path: string): string =>
  FORMATS.includes(formatOf(path)) ? path : refuse(`The name must end in one of ${FORMATS.join(', ')}.`);

function range(text: string, max: number): Range {
  const [first, last = first] = /^\s*\d+\s*(-\s*\d+\s*)?$/.test(text) ? text.split('-').map(Number) : [];
  return first <= last && last <= max
    ? [first, last]
    : refuse(`Expected the first and the last, up to ${max}, such as 0-63.`);
}

function frames(text: string): RenderOptions['frames'] {
  if (text.toLowerCase() === 'all') return 'all';
  const numbers = new Set<number>();
  for (const part of text.split(',')) for (const frame of framesBetween(...range(part, MAX_FRAME))) numbers.add(frame);
  return [...numbers];
}

function region(text: string): Region {
  const n = numbersIn(text);
  const isValid = n?.length === 4 && n.every((each, i) => Number.isInteger(each) && each >= (i < 2 ? 0 : 1));
  return isValid ? [n[0], n[1], n[2], n[3]] : refuse('Expected left, top, width and height, such as 100,50,640,360.');
}

export const pictureOptions = (): Option[] => [
  new Option('-o, --output <file>', '.png for display; .exr or .pfm for linear values')
    .argParser(imagePath)
    .makeOptionMandatory(),
  new Option('--exposure <stops>', 'brighten or darken a PNG').argParser(
    numberWhere((n) => Math.abs(n) <= 64, 'stops from -64 to 64'),
  ),
  new Option('--tone-curve <name>', `how a PNG shows bright light: ${CURVES.join(', ')}`).argParser(
    (text) => CURVES.find((curve) => curve === text.toLowerCase()) ?? refuse(`Expected one of ${CURVES.join(', ')}.`),
  ),
  new Option('--denoise', 'remove noise with Open Image Denoise'),
  new Option('--no-denoise', 'keep the noise in a PNG, whatever the scene says'),
];

export const renderOptions = (): Option[] => [
  ...pictureOptions(),
  new Option('--seconds <s>', 'stop a picture after this long').argParser(numberWhere((n) => n > 0, 'seconds above 0')),
  new Option('--noise <level>', 'stop a picture at this relative error, such as 0.02').argParser(
    numberWhere((n) => n > 0 && n < 1, 'a fraction between 0 and 1, such as 0.02'),
  ),
  new Option('--region <x,y,w,h>', 'render only this part').argParser(region),
  new Option('--frames <list>', 'render a sequence: 12, 0-47, 0,10-12 or all').argParser(frames).conflicts('time'),
  new Option('--frame-rate <n>', "frames a second (default: the scene's, or 24)").argParser(
    numberWhere((n) => n > 0 && n <= 1000, 'frames a second, up to 1000'),
  ),
  new Option('--sample-range <first-last>', 'render these samples into an .exr, for `merge`')
    .argParser((text) => range(text, MAX_SAMPLES - 1))
    .conflicts(['seconds', 'noise']),
];

/** What is wrong with how the options go together. */
export function usageFault({ sampleRange, output, denoise, spp }: RenderOptions): string | undefined {
  if (!sampleRange) return undefined;
  if (formatOf(output) !== '.exr') return '--sample-range writes a part for `merge`, whose name must end in .exr';
  if (denoise) return 'a part cannot be denoised: give --denoise to `merge`';
  if (spp && sampleRange[1] >= spp) return `--sample-range counts from 0, so the last of --spp ${spp} is ${spp - 1}`;
  return undefined;
}
