import { DEFAULT_SIZE } from '../../../engine/render/settings.ts';
import type { FilmPart } from '../../../engine/tracer/film.ts';
import { buildThreads } from './build-threads.ts';
import { withHeadStart } from './head-start.ts';
import { announceSoftware, loadInputAndDevice } from './input.ts';
import type { SharedOptions } from './options.ts';
import { checkParameterNames } from './shader-reports.ts';
import { showProgress, warn } from './terminal.ts';

/** Loads the input into a tracer whose film is ready for its first sample. */
export function startTracer(
  path: string,
  options: SharedOptions,
  onLoaded?: Parameters<typeof loadInputAndDevice>[3],
  part?: FilmPart,
) {
  return withHeadStart(options, async (draftKernel) => {
    const input = await loadInputAndDevice(path, options, !options.clay, onLoaded);
    const evaluation = input.evaluate();
    const [width, height] = options.size ?? evaluation.render.size ?? DEFAULT_SIZE;
    const tracer = new (await import('../../../engine/tracer/tracer.ts')).Tracer(input.device, {
      schedule: options.schedule,
      threads: buildThreads,
      draftKernel,
    });
    tracer.setFilm({ width, height, seed: options.seed }, part);
    showProgress('Building trees and compiling');
    await tracer.setScene(evaluation.scene);
    checkParameterNames(options, tracer.params);
    const warnings = [...evaluation.warnings, ...tracer.warnings];
    announceSoftware(input, options);
    warn(warnings);
    return { tracer, input, evaluation, warnings };
  });
}
