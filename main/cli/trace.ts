import { type Command, Option } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { readFile } from '../services/read-file.ts';
import { buildThreads } from './support/build-threads.ts';
import { announceSoftware, loadInputAndDevice } from './support/input.ts';
import { inputCommand, type SharedOptions, wholeNumber } from './support/options.ts';
import { checkOutput, writeOutput } from './support/output.ts';
import { rethrowLocated } from './support/shader-reports.ts';
import { counted, duration, grouped, report, showProgress, warn } from './support/terminal.ts';

type TraceOptions = SharedOptions & { rays: string; any?: boolean; repeat: number; output: string };

export function register(program: Command): void {
  inputCommand(program, 'trace', 'cast a file of rays', [
    new Option('--rays <file>', 'eight floats a ray: origin, tMin, direction, tMax').makeOptionMandatory(),
    new Option('-o, --output <file>', '20 bytes a ray: t, instance, primitive, u, v').makeOptionMandatory(),
    new Option('--any', 'stop at any hit, not the closest'),
    new Option('--repeat <n>', 'cast n times and report the median time').argParser(wholeNumber(1, 1e6)).default(1),
  ]).action((path: string, options: TraceOptions) => trace(path, options).catch(rethrowLocated(path)));
}

async function trace(path: string, options: TraceOptions): Promise<void> {
  const { output, any = false, repeat } = options;
  await checkOutput(output, [options.rays]);
  const rays = await readFile(options.rays);
  const { castRays, checkRays, HIT_BYTES } = await import('../../engine/tracer/cast.ts');
  try {
    checkRays(rays);
  } catch (error) {
    throw new InputError(`${options.rays}: not a ray file, or a damaged one: ${(error as Error).message}`);
  }
  const input = await loadInputAndDevice(path, options, false, ({ files }) => checkOutput(output, files));
  const { scene, warnings } = input.evaluate();
  announceSoftware(input, options);
  warn(warnings);

  showProgress('Building trees and casting rays');
  const { hits: records, gpuMs } = await castRays(input.device, scene.instances, rays, {
    any,
    repeat,
    threads: buildThreads,
  });
  await writeOutput(output, records);

  const count = records.length / HIT_BYTES;
  const view = new DataView(records.buffer, records.byteOffset, records.length);
  let hits = 0;
  for (let ray = 0; ray < count; ray++) if (view.getFloat32(ray * HIT_BYTES, true) !== -1) hits++;
  report(options, { rays: count, hits, gpuMs, adapter: input.name, warnings }, [
    `Wrote ${output}: ${grouped(hits)} of ${counted(count, 'ray')} hit, in ${duration(gpuMs)}`,
  ]);
}
