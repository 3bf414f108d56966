import { extname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { encodeExr, encodePfm, encodePng } from '../../engine/formats/encode-image.ts';
import type { LinearImage } from '../../engine/scene/scene.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import { inputCommand, type SharedOptions } from './support/options.ts';
import { checkOutput, writeOutput } from './support/output.ts';
import { locate, rethrowLocated } from './support/shader-reports.ts';
import { startTracer } from './support/start-tracer.ts';
import { counted, duration, report, say, showProgress } from './support/terminal.ts';

type RenderOptions = SharedOptions & { output: string };

const DEFAULT_SPP = 64;
const FORMATS = ['.png', '.exr', '.pfm'];

function imagePath(path: string): string {
  if (FORMATS.includes(extname(path).toLowerCase())) return path;
  throw new InvalidArgumentError(`The name must end in one of ${FORMATS.join(', ')}.`);
}

export function register(program: Command): void {
  const output = new Option('-o, --output <file>', '.png for display; .exr or .pfm for linear values');
  inputCommand(program, 'render', 'render a picture', [output.argParser(imagePath).makeOptionMandatory()]).action(
    (path: string, options: RenderOptions) => render(path, options).catch(rethrowLocated(path)),
  );
}

async function render(path: string, options: RenderOptions): Promise<void> {
  const { output } = options;
  await checkOutput(output);
  const { tracer, input, evaluation, warnings } = await startTracer(path, options, ({ files }) =>
    checkOutput(output, files),
  );
  const { width, height } = tracer.filmSettings;

  const { renderMs, firstImageMs } = await sample(tracer, options.spp ?? evaluation.render.samples ?? DEFAULT_SPP);
  const faults = tracer.faults.map((fault) => locate(fault, path));
  for (const fault of faults) say(fault);
  if (faults.length > 0 || tracer.halted) process.exitCode = 1;
  const files = tracer.halted ? [] : await writeImages(tracer, output, input.files);

  const { samples, rays, trees } = tracer;
  const speed = `${Number((rays / renderMs / 1000).toPrecision(3))} Mrays/s`;
  const summary = `${width}x${height}, ${counted(samples, 'sample')} in ${duration(renderMs)}, ${speed}`;
  report(
    options,
    { files, width, height, samples, rays, renderMs, firstImageMs, trees, adapter: input.name, warnings, faults },
    [tracer.halted ? 'Rendering stopped, and nothing was written.' : `Wrote ${files.join(', ')}: ${summary}`],
  );
}

async function sample(tracer: Tracer, spp: number): Promise<{ renderMs: number; firstImageMs: number }> {
  const start = performance.now();
  const sampleTo = async (limit: number) => {
    while (tracer.samples < limit && !tracer.halted) {
      const done = tracer.samples / spp;
      const left = done ? `, ${duration((performance.now() - start) * (1 / done - 1))} left` : '';
      showProgress('Rendering', done, `${tracer.samples} of ${spp} samples${left}`);
      await tracer.advance(limit);
    }
  };
  await sampleTo(1);
  // This clock starts with the process.
  const firstImageMs = performance.now();
  await sampleTo(spp);
  return { renderMs: performance.now() - start, firstImageMs };
}

/** Writes the picture, then each layer beside it, and returns their paths. */
async function writeImages(tracer: Tracer, output: string, inputs: Iterable<string>): Promise<string[]> {
  const extension = extname(output);
  const format = extension.toLowerCase();
  const encodeLinear = format === '.png' ? encodeClamped : format === '.exr' ? encodeExr : encodePfm;
  const picture = format === '.png' ? encodePng(await tracer.readDisplay()) : encodeLinear(await tracer.readFilm());
  await writeOutput(output, await picture);

  const files = [output];
  for (const [layer, image] of Object.entries(await tracer.readAovs())) {
    const file = `${output.slice(0, -extension.length)}.${layer}${extension}`;
    await checkOutput(file, inputs);
    await writeOutput(file, await encodeLinear(image));
    files.push(file);
  }
  return files;
}

/** A layer is data, so it gets no tone curve: 0 to 1 becomes 0 to 255. */
function encodeClamped({ width, height, pixels }: LinearImage): Promise<Uint8Array> {
  const levels = new Uint8ClampedArray(pixels.length);
  for (let i = 0; i < pixels.length; i++) levels[i] = i % 4 === 3 ? 255 : pixels[i] * 255;
  return encodePng({ width, height, pixels: new Uint8Array(levels.buffer) });
}
