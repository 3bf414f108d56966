import type { LinearImage } from '../scene/scene.ts';
import { checked, maxBindingBytes } from '../tracer/buffers.ts';
import { PIXEL_BYTES, type Region } from '../tracer/film.ts';
import type { Tracer } from '../tracer/tracer.ts';
import { GUIDE_LAYERS, Guides, type GuideView } from './guides.ts';
import { type Features, type Picture, stripsOf, withStrip } from './picture.ts';
import type { RenderHooks } from './render.ts';
import type { RenderSettings } from './settings.ts';

type GuideLayer = keyof typeof GUIDE_LAYERS;

/** Enough to smooth an edge. */
const MAX_GUIDE_SAMPLES = 64;

/** Adds the guides and the denoised picture that the settings ask for. */
export async function finish(tracer: Tracer, picture: Picture, settings: RenderSettings, hooks: RenderHooks) {
  const guides = new Guides(tracer);
  const view = { ...settings, region: picture.region, samples: picture.samples, signal: hooks.signal };
  await hooks.onProgress?.({ step: 'Adding layers', fraction: 0 });
  if (settings.guides) {
    const { place } = await readGuides(guides, { ...view, samples: undefined }, ['place']);
    picture.guides = { ...(await readFeatures(guides, view)), place };
  }
  if (!settings.denoise) return;
  await hooks.onProgress?.({ step: 'Adding layers', fraction: 0.5 });
  const features = await readFeatures(guides, { ...view, throughMirrors: true });
  if (settings.denoise === 'later') picture.denoiserGuides = features;
  else picture.denoised = await (await import('./denoise.ts')).denoise(tracer.device, picture, features, hooks);
}

export function readFeatures(guides: Guides, view: GuideView & { samples: number }): Promise<Features> {
  return readGuides(guides, { ...view, samples: Math.min(view.samples, MAX_GUIDE_SAMPLES) }, ['albedo', 'normal']);
}

async function readGuides<Name extends GuideLayer>(
  guides: Guides,
  view: GuideView,
  names: Name[],
): Promise<Record<Name, LinearImage>> {
  const { device } = guides.tracer;
  const region: Region = view.region ?? [0, 0, view.width, view.height];
  const images = {} as Record<Name, LinearImage>;
  for (const strip of stripsOf(region, maxBindingBytes(device) / (PIXEL_BYTES * Object.keys(GUIDE_LAYERS).length))) {
    const film = await guides.trace({ ...view, region: strip });
    try {
      for (const name of names) {
        images[name] = withStrip(
          images[name],
          region,
          strip,
          await checked(device, () => film.read(GUIDE_LAYERS[name])),
        );
      }
    } finally {
      film.buffer.destroy();
    }
  }
  return images;
}
