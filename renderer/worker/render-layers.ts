import { encodePng } from '../../engine/formats/encode-image.ts';
import { develop } from '../../engine/render/develop.ts';
import type { Picture } from '../../engine/render/picture.ts';
import type { Bitmap, LinearImage } from '../../engine/scene/scene.ts';
import type { Content, Display, Look } from '../../engine/tracer/display.ts';

export type PictureFormat = 'png' | 'exr';

/** By the names that the page shows. The first is the picture at its best. */
export function layersOf({ color, denoised, guides, layers }: Picture): Map<string, [LinearImage, Content]> {
  const all: [string, LinearImage | undefined, Content][] = [
    ['Denoised', denoised, 'light'],
    ['Raw', color, 'light'],
    ['Albedo', guides?.albedo, 'albedo'],
    ['Normal', guides?.normal, 'normal'],
    ['Depth', guides?.place, 'depth'],
    ['Object id', guides?.place, 'id'],
    ...Object.entries(layers).map(([name, image]): (typeof all)[number] => [`Stage: ${name}`, image, 'albedo']),
  ];
  return new Map(all.flatMap(([name, image, content]) => (image ? [[name, [image, content]]] : [])));
}

/** The geometric mean, which a far floor does not drag away. */
function typicalDepth({ pixels }: LinearImage): number {
  let [logSum, count] = [0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at] <= 0) continue;
    logSum += Math.log(pixels[at]);
    count++;
  }
  return count > 0 ? Math.exp(logSum / count) : 1;
}

/** A picture that lacks the layer gives its first. */
export function developLayer(display: Display, picture: Picture, look: Look, layer = ''): Promise<Bitmap> {
  const layers = layersOf(picture);
  const [image, content] = layers.get(layer) ?? [...layers.values()][0];
  const isTransparent = content === 'light' && picture.alpha !== 'opaque';
  const depthScale = content === 'depth' ? typicalDepth(image) : undefined;
  return develop(display, image, { ...look, content, isTransparent, depthScale });
}

/** A PNG is one layer as it is shown. An EXR is all of them, and its own channels are never the denoised ones. */
export async function encodeFile(
  display: Display,
  picture: Picture,
  format: PictureFormat,
  look: Look,
  layer?: string,
): Promise<Uint8Array> {
  if (format === 'png') return encodePng(await developLayer(display, picture, look, layer));
  return (await import('../../engine/render/exr-file.ts')).encodeExrPicture(picture, { isRawFirst: true });
}
