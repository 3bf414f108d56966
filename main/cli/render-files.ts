import { extname } from 'node:path';
import { encodeExr, encodePfm, encodePng } from '../../engine/formats/encode-image.ts';
import type { Part } from '../../engine/render/parts.ts';
import type { Picture } from '../../engine/render/picture.ts';
import type { LinearImage } from '../../engine/scene/scene.ts';
import type { Display } from '../../engine/tracer/display.ts';
import { formatOf, type PictureOptions } from './render-options.ts';
import { checkOutput, writeOutput } from './support/output.ts';
import { showProgress } from './support/terminal.ts';

export interface Target {
  path: string;
  look: Part['look'];
  /** Makes an EXR one that `merge` takes. */
  part?: Pick<Part, 'origin' | 'ranges'>;
  inputs: Iterable<string>;
  /** Only a PNG needs it. */
  display(): Promise<Display>;
}

export function lookOf(options: PictureOptions, scene: Part['look']): Part['look'] {
  const { exposure = scene.exposure, toneCurve = scene.toneCurve, denoise = scene.denoise } = options;
  return { exposure, toneCurve, denoise };
}

/** Linear output is denoised only when the command line asks. */
export const wantsDenoising = ({ denoise, output }: PictureOptions, scene: Part['look']): boolean =>
  denoise ?? (formatOf(output) === '.png' && scene.denoise === true);

/** Writes the picture, then each of the stages' layers beside it, and returns their paths. */
export async function writePicture(picture: Picture, target: Target): Promise<string[]> {
  const { path, part, inputs } = target;
  showProgress(`Writing ${path}`);
  await writeOutput(path, await encodePicture(picture, target));
  const files = [path];
  const [extension, format] = [extname(path), formatOf(path)];
  const encodeLayer = format === '.png' ? encodeClamped : format === '.exr' ? encodeExr : encodePfm;
  // A part's would be taken for parts by a pattern such as part-*.exr.
  for (const [layer, image] of part ? [] : Object.entries(picture.layers)) {
    const file = `${path.slice(0, -extension.length)}.${layer}${extension}`;
    await checkOutput(file, inputs);
    await writeOutput(file, await encodeLayer(image));
    files.push(file);
  }
  return files;
}

async function encodePicture(picture: Picture, { path, look, part, display }: Target): Promise<Uint8Array> {
  const image = picture.denoised ?? picture.color;
  if (formatOf(path) === '.pfm') return encodePfm(image);
  if (formatOf(path) === '.png') {
    const { develop } = await import('../../engine/render/develop.ts');
    return encodePng(await develop(await display(), image, { ...look, isTransparent: picture.alpha !== 'opaque' }));
  }
  if (part) return (await import('../../engine/render/parts.ts')).encodePart({ ...part, picture, look });
  return (await import('../../engine/render/exr-file.ts')).encodeExrPicture(picture);
}

/** A layer is data, so it gets no tone curve: 0 to 1 becomes 0 to 255. */
function encodeClamped({ width, height, pixels }: LinearImage): Promise<Uint8Array> {
  const levels = new Uint8ClampedArray(pixels.length);
  for (let i = 0; i < pixels.length; i++) levels[i] = i % 4 === 3 ? 255 : pixels[i] * 255;
  return encodePng({ width, height, pixels: new Uint8Array(levels.buffer) });
}
