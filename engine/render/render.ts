import type { Fault } from '../compiler/faults.ts';
import type { Scene } from '../scene/scene.ts';
import { maxBindingBytes } from '../tracer/buffers.ts';
import { checkPictureSize, PIXEL_BYTES, type Region } from '../tracer/film.ts';
import type { Tracer } from '../tracer/tracer.ts';
import { NoiseMeter } from './noise.ts';
import { type Picture, stripsOf, withStrip } from './picture.ts';
import { MAX_SAMPLES, type RenderSettings, regionOf, sampleLimitOf } from './settings.ts';

export interface Progress {
  step: 'Rendering' | 'Adding layers' | 'Denoising';
  /** Of this step. */
  fraction: number;
  /** Until this step ends. Unknown at first. */
  secondsLeft?: number;
  /** While rendering: the part of the picture that the tracer's film holds, and the samples that it has. */
  strip?: Region;
  samples?: number;
}

export interface RenderHooks {
  /** Rejects the render with its reason. */
  signal?: AbortSignal;
  /** Ends the sampling early, and keeps the picture. */
  enough?: AbortSignal;
  /** Awaited between batches, so it may use the tracer. */
  onProgress?(progress: Progress): unknown;
}

export interface Render {
  /** Absent if a sample ran out of its budget. */
  picture?: Picture;
  faults: Fault[];
  samples: number;
  rays: number;
  /** The wall time of sampling alone. */
  renderMs: number;
  /** `performance.now()` when every pixel had a sample. */
  firstImageAt: number;
  /** As last estimated, if it was a limit. */
  noise?: number;
}

/** Renders the tracer's scene, in strips if the adapter cannot hold the whole film. */
export async function renderPicture(
  tracer: Tracer,
  settings: RenderSettings,
  hooks: RenderHooks = {},
): Promise<Render> {
  checkPictureSize(settings);
  const region = regionOf(settings);
  const strips = stripsOf(region, maxBindingBytes(tracer.device) / (PIXEL_BYTES * tracer.film.layers));
  const render: Render = { faults: [], samples: Number.POSITIVE_INFINITY, rays: 0, renderMs: 0, firstImageAt: 0 };
  const layers: Picture['layers'] = Object.create(null);
  let color: Picture['color'] | undefined;
  for (const strip of strips) {
    await sampleStrip(tracer, settings, strip, render, hooks);
    if (tracer.halted) return render;
    color = withStrip(color, region, strip, await tracer.readFilm());
    for (const [name, rows] of Object.entries(await tracer.readAovs())) {
      layers[name] = withStrip(layers[name], region, strip, rows);
    }
  }
  const picture: Picture = {
    size: { width: settings.width, height: settings.height },
    region,
    samples: render.samples,
    color: color as Picture['color'],
    layers,
    alpha: alphaOf(tracer.loaded?.prepared.scene),
  };
  if (settings.guides || settings.denoise) await (await import('./finish.ts')).finish(tracer, picture, settings, hooks);
  return { ...render, picture };
}

export function alphaOf(scene?: Scene): Picture['alpha'] {
  if (scene?.environment.background !== 'transparent') return 'opaque';
  return scene.materials.some(({ shadowCatcher }) => shadowCatcher) ? 'shadows' : 'coverage';
}

/** Samples in whole passes until a limit is reached, and adds what it did to `render`. */
async function sampleStrip(
  tracer: Tracer,
  settings: RenderSettings,
  strip: Region,
  render: Render,
  { signal, enough, onProgress }: RenderHooks,
): Promise<void> {
  const [, top, , height] = regionOf(settings);
  const [before, share] = [(strip[1] - top) / height, strip[3] / height];
  const allowedMs = ((1000 * (settings.seconds ?? Number.POSITIVE_INFINITY) - render.renderMs) * share) / (1 - before);
  const meter = settings.noise ? new NoiseMeter(settings.noise) : undefined;
  const sampleLimit = sampleLimitOf(settings);
  tracer.setFilm(settings, { region: strip, firstSample: settings.firstSample });

  const started = performance.now();
  let [reached, elapsedMs, firstSampleMs] = [0, 0, 0];
  while (!tracer.halted) {
    signal?.throwIfAborted();
    const { samples, progress } = tracer.film;
    if (samples === meter?.nextCheck) meter.check(await tracer.readFilm(), samples);
    const inTime = samples === 0 ? 1 : Math.floor((progress * allowedMs) / elapsedMs);
    const last = enough?.aborted || meter?.isMet ? 1 : Math.min(sampleLimit, inTime, meter?.nextCheck ?? sampleLimit);
    const goal = Math.max(last, 1, Math.ceil(progress));
    if (samples >= goal) break;

    const expected = Math.min(sampleLimit, meter?.samplesNeeded ?? sampleLimit);
    reached = Math.min(Math.max(reached, progress / expected, elapsedMs / allowedMs), 1);
    const fraction = before + share * reached;
    const isKnown = samples > 0 && (expected < MAX_SAMPLES || settings.seconds);
    // The first sample also pays for the driver's compiling.
    const sampleMs = progress > 1 ? (elapsedMs - firstSampleMs) / (progress - 1) : elapsedMs;
    const stripMs = Math.min(elapsedMs + Math.max(expected - progress, 0) * sampleMs, allowedMs);
    const secondsLeft = isKnown ? Math.max((stripMs * (1 - before)) / share - elapsedMs, 0) / 1000 : undefined;
    await onProgress?.({ step: 'Rendering', fraction, secondsLeft, strip, samples });

    await tracer.advance(goal);
    elapsedMs = performance.now() - started;
    if (samples === 0) [firstSampleMs, render.firstImageAt] = [elapsedMs, started + elapsedMs];
  }
  render.renderMs += elapsedMs;
  render.rays += tracer.rays;
  render.samples = Math.min(render.samples, tracer.samples);
  const isNew = (fault: Fault) => !render.faults.some(({ file, line }) => file === fault.file && line === fault.line);
  render.faults.push(...tracer.faults.filter(isNew));
  if (meter && Number.isFinite(meter.noise)) render.noise = Math.max(render.noise ?? 0, meter.noise);
}
