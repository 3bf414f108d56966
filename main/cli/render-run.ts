import { DEFAULT_FRAME_RATE, framePath, framesBetween, lastFrameOf } from '../../engine/render/frames.ts';
import { type Render, renderPicture } from '../../engine/render/render.ts';
import { renderSequence } from '../../engine/render/sequence.ts';
import { DEFAULT_SIZE, type RenderSettings } from '../../engine/render/settings.ts';
import type { Evaluation } from '../../engine/scene/evaluate.ts';
import { lookOf, wantsDenoising, writePicture } from './render-files.ts';
import { formatOf, type RenderOptions } from './render-options.ts';
import { checkOutput } from './support/output.ts';
import { locate } from './support/shader-reports.ts';
import { startTracer } from './support/start-tracer.ts';
import { counted, duration, report, say, showRenderProgress } from './support/terminal.ts';

export async function runRender(path: string, options: RenderOptions): Promise<void> {
  const { output, sampleRange } = options;
  const pathOf = (frame?: number): string => (frame === undefined ? output : framePath(output, frame));
  const firstPath = pathOf(options.frames === 'all' ? 0 : options.frames?.[0]);
  await checkOutput(firstPath);
  // The job sizes the film itself, as the whole picture may not fit.
  const started = await startTracer(path, options, ({ files }) => checkOutput(firstPath, files), {
    region: [0, 0, 1, 1],
  });
  const { tracer, input, evaluation, warnings } = started;
  const settings = settingsOf(options, evaluation.render);
  const look = lookOf(options, evaluation.render);
  const frameRate = options.frameRate ?? evaluation.render.frameRate ?? DEFAULT_FRAME_RATE;
  const frames =
    options.frames === 'all' ? framesBetween(0, lastFrameOf(evaluation.duration, frameRate)) : options.frames;
  for (const frame of frames ?? []) await checkOutput(pathOf(frame), input.files);
  const originAt = sampleRange && (await (await import('./render-origin.ts')).originOf(input.files, options, settings));

  const hooks = { onProgress: showRenderProgress };
  const sceneAt = (time: number) => input.evaluate(options.variant, { ...options, time }).scene;
  const renders: AsyncIterable<Render & { frame?: number }> | (Render & { frame?: number })[] = frames
    ? renderSequence(tracer, { frames, frameRate, sceneAt }, settings, hooks)
    : [await renderPicture(tracer, settings, hooks)];

  const done: Omit<Render, 'picture'>[] = [];
  const [files, faults] = [[] as string[], new Set<string>()];
  for await (const { picture, frame, ...render } of renders) {
    done.push(render);
    for (const fault of render.faults.map((each) => locate(each, path))) {
      if (!faults.has(fault)) say(fault);
      faults.add(fault);
    }
    if (!picture) break;
    const time = frame === undefined ? (options.time ?? 0) : frame / frameRate;
    const part = sampleRange && originAt && { origin: originAt(time), ranges: [sampleRange] };
    const target = { path: pathOf(frame), look, part, inputs: input.files, display: async () => tracer.display };
    files.push(...(await writePicture(picture, target)));
  }
  if (faults.size > 0 || tracer.halted) process.exitCode = 1;

  const { width, height, region } = settings;
  const total = (key: 'rays' | 'renderMs'): number => done.reduce((sum, render) => sum + render[key], 0);
  const [rays, renderMs] = [total('rays'), total('renderMs')];
  const samples = done.reduce((fewest, render) => Math.min(fewest, render.samples), done[0].samples);
  // That clock starts with the process.
  const { firstImageAt: firstImageMs, noise } = done[0];
  const speed = `${Number((rays / renderMs / 1000).toPrecision(3))} Mrays/s`;
  const size = `${region ? `${region[2]}x${region[3]} of ` : ''}${width}x${height}`;
  const summary = `${size}, ${counted(samples, 'sample')} in ${duration(renderMs)}, ${speed}`;
  const names = frames && files.length > 2 ? `${files[0]} to ${files.at(-1)}` : files.join(', ');
  const stopped = `Rendering stopped, and nothing ${files.length > 0 ? `after ${files.at(-1)} ` : ''}was written.`;
  const work = { width, height, region, frames, samples, noise, rays, renderMs, firstImageMs };
  report(options, { files, ...work, trees: tracer.trees, adapter: input.name, warnings, faults: [...faults] }, [
    tracer.halted ? stopped : `Wrote ${names}: ${summary}`,
  ]);
}

function settingsOf(options: RenderOptions, scene: Evaluation['render']): RenderSettings {
  const { seed, spp, seconds, noise, sampleRange } = options;
  const [width, height] = options.size ?? scene.size ?? DEFAULT_SIZE;
  // The scene's region is in the pixels of the scene's size.
  const isOwnSize = String([width, height]) === String(scene.size ?? DEFAULT_SIZE);
  const region = options.region ?? (isOwnSize ? scene.region : undefined);
  const picture = { width, height, seed, region, guides: formatOf(options.output) === '.exr' };
  if (sampleRange) {
    return { ...picture, firstSample: sampleRange[0], samples: sampleRange[1] - sampleRange[0] + 1, denoise: 'later' };
  }
  const limits = spp || seconds || noise ? { samples: spp, seconds, noise } : scene;
  const denoise = wantsDenoising(options, scene);
  return { ...picture, samples: limits.samples, seconds: limits.seconds, noise: limits.noise, denoise };
}
