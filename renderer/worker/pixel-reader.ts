import type { Bitmap, LinearImage } from '../../engine/scene/scene.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import { LOUPE_SIDE, type PixelFacts } from './report.ts';

export interface FilmCopy {
  samples: number;
  linear: LinearImage;
  display: Bitmap;
  layers: Record<string, LinearImage>;
}

export async function copyFilm(tracer: Tracer): Promise<FilmCopy> {
  return {
    samples: tracer.samples,
    linear: await tracer.readFilm(),
    display: await tracer.readDisplay(),
    layers: await tracer.readAovs(),
  };
}

/** `u` and `v` run from 0 to 1, from the top left. */
export function pixelAt({ samples, linear, display, layers }: FilmCopy, u: number, v: number): PixelFacts {
  const { width, height } = linear;
  const x = Math.min(Math.floor(u * width), width - 1);
  const y = Math.min(Math.floor(v * height), height - 1);
  const read = ({ pixels }: LinearImage | Bitmap, column: number, row: number): number[] => [
    ...pixels.subarray((row * width + column) * 4, (row * width + column + 1) * 4),
  ];
  const reach = (LOUPE_SIDE - 1) / 2;
  return {
    x,
    y,
    samples,
    linear: read(linear, x, y),
    layers: Object.fromEntries(Object.entries(layers).map(([name, layer]) => [name, read(layer, x, y)])),
    loupe: Array.from({ length: LOUPE_SIDE ** 2 }, (_, i) => {
      const [column, row] = [x - reach + (i % LOUPE_SIDE), y - reach + Math.floor(i / LOUPE_SIDE)];
      return column >= 0 && column < width && row >= 0 && row < height ? read(display, column, row) : undefined;
    }),
  };
}
