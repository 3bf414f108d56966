import type { Command } from 'commander';
import { InputError } from '../../engine/errors.ts';
import type { Part } from '../../engine/render/parts.ts';
import { type OpenDevice, openDevice } from '../services/adapters.ts';
import { readFile } from '../services/read-file.ts';
import { lookOf, wantsDenoising, writePicture } from './render-files.ts';
import { type PictureOptions, pictureOptions } from './render-options.ts';
import { announceSoftware } from './support/input.ts';
import { adapterOption, jsonOption, type SharedOptions } from './support/options.ts';
import { checkOutput } from './support/output.ts';
import { counted, report, showProgress, showRenderProgress, warn } from './support/terminal.ts';

type MergeOptions = PictureOptions & Pick<SharedOptions, 'adapter' | 'json'>;

export function register(program: Command): void {
  const command = program.command('merge').description('join the parts of a render');
  for (const option of [...pictureOptions(), jsonOption(), adapterOption()]) command.addOption(option);
  command.argument('<parts...>', 'EXR files from `render --sample-range`').action(merge);
}

async function merge(paths: string[], options: MergeOptions): Promise<void> {
  const { output } = options;
  await checkOutput(output, paths);
  const { picture, look, origin, ranges } = await joinParts(paths);
  const warnings = gapsIn(ranges).map((gap) => `no part holds the samples ${gap}, so the picture is noisier`);
  warn(warnings);

  let gpu: OpenDevice | undefined;
  const device = async (): Promise<GPUDevice> => {
    if (gpu) return gpu.device;
    gpu = await openDevice(options);
    announceSoftware(gpu, { ...options, seed: 0 });
    return gpu.device;
  };
  if (wantsDenoising(options, look) && picture.denoiserGuides) {
    const { denoise } = await import('../../engine/render/denoise.ts');
    picture.denoised = await denoise(await device(), picture, picture.denoiserGuides, {
      onProgress: showRenderProgress,
    });
  }
  const files = await writePicture(picture, {
    path: output,
    look: lookOf(options, look),
    part: picture.denoised || !/\.exr$/i.test(output) ? undefined : { origin, ranges },
    inputs: paths,
    display: async () => new (await import('../../engine/tracer/display.ts')).Display(await device()),
  });
  const { size, samples } = picture;
  report(options, { files, ...size, samples, ranges, warnings }, [
    `Wrote ${files.join(', ')}: ${size.width}x${size.height}, ${counted(samples, 'sample')} from ${counted(paths.length, 'part')}`,
  ]);
}

async function joinParts(paths: readonly string[]): Promise<Part> {
  const { decodePart, Merger } = await import('../../engine/render/parts.ts');
  const merger = new Merger();
  for (const [i, path] of paths.entries()) {
    showProgress('Merging', i / paths.length, path);
    const bytes = await readFile(path);
    let part: Part;
    try {
      part = decodePart(bytes);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
    }
    merger.add(path, part);
  }
  return merger.finish();
}

/** Where a farm's task failed, most likely. */
const gapsIn = (ranges: Part['ranges']): string[] =>
  ranges.flatMap(([first], i) => {
    const from = i === 0 ? 0 : ranges[i - 1][1] + 1;
    return from < first ? [`${from}-${first - 1}`] : [];
  });
