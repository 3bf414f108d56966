import type { Bitmap, LinearImage } from '../../engine/scene/scene.ts';
import { readBuffer } from '../../engine/tracer/buffers.ts';
import { Film, PIXEL_BYTES } from '../../engine/tracer/film.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import type { Size } from './frame-loop.ts';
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
export const pixelOf = ({ width, height }: Size, u: number, v: number): [x: number, y: number] => [
  Math.min(Math.floor(u * width), width - 1),
  Math.min(Math.floor(v * height), height - 1),
];

/** The mean of one pixel, without reading the rest. */
export async function readPixel(device: GPUDevice, film: Film, layer: number, u: number, v: number): Promise<number[]> {
  const { width, height, buffer } = film;
  const [x, y] = pixelOf(film, u, v);
  const samples = film.samples + Number(Film.single(width, x, y, 0).firstPixel < film.nextPixel);
  const sums = await readBuffer(device, buffer, PIXEL_BYTES * ((layer * height + y) * width + x), PIXEL_BYTES);
  return [...new Float32Array(sums)].map((sum) => sum / samples);
}

export function pixelAt({ samples, linear, display, layers }: FilmCopy, u: number, v: number): PixelFacts {
  const { width, height } = linear;
  const [x, y] = pixelOf(linear, u, v);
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
