import type { Bitmap, LinearImage } from '../scene/scene.ts';
import { checked } from '../tracer/buffers.ts';
import type { Display, DisplayOptions } from '../tracer/display.ts';
import { Film } from '../tracer/film.ts';
import { cutRegion } from './picture.ts';

/** Fits the default limits on textures and bindings. */
const TILE = { width: 4096, height: 2048 };

/** An image of any size as the screen would show it, with straight alpha. */
export async function develop(display: Display, image: LinearImage, options: DisplayOptions): Promise<Bitmap> {
  const { device } = display;
  const read = async (part: LinearImage): Promise<Bitmap> => {
    const film = await checked(device, () => Film.of(device, part));
    return checked(device, () => display.read(film, options)).finally(() => film.buffer.destroy());
  };
  if (image.width <= TILE.width && image.height <= TILE.height) return read(image);

  const pixels = new Uint8Array(image.pixels.length);
  for (const [left, top, width, height] of cutRegion([0, 0, image.width, image.height], TILE)) {
    const starts = Array.from({ length: height }, (_, y) => 4 * ((top + y) * image.width + left));
    const part = new Float32Array(4 * width * height);
    for (const [y, at] of starts.entries()) part.set(image.pixels.subarray(at, at + 4 * width), 4 * width * y);
    const shown = await read({ width, height, pixels: part });
    for (const [y, at] of starts.entries()) pixels.set(shown.pixels.subarray(4 * width * y, 4 * width * (y + 1)), at);
  }
  return { width: image.width, height: image.height, pixels };
}
