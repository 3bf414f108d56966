import { Film } from '../tracer/film.ts';
import type { Tracer } from '../tracer/tracer.ts';
import { denoise } from './denoise.ts';
import { readFeatures } from './finish.ts';
import type { Guides } from './guides.ts';
import { alphaOf } from './render.ts';

/** A view is denoised again and again, so its guides are quicker than a final render's. */
const MAX_GUIDE_SAMPLES = 16;

/** The tracer's picture as it stands, denoised. It must not overlap the tracer's work. The caller destroys its buffer. */
export async function denoiseFilm(tracer: Tracer, guides: Guides, signal?: AbortSignal): Promise<Film> {
  const samples = Math.min(Math.max(tracer.samples, 1), MAX_GUIDE_SAMPLES);
  const features = await readFeatures(guides, { ...tracer.filmSettings, samples, throughMirrors: true, signal });
  const noisy = { color: await tracer.readFilm(), alpha: alphaOf(tracer.loaded?.prepared.scene) };
  return Film.of(tracer.device, await denoise(tracer.device, noisy, features, { signal }));
}
