import type { Bitmap, LinearImage } from '../../engine/scene/scene.ts';
import { readBuffer } from '../../engine/tracer/buffers.ts';
import { Film, PIXEL_BYTES } from '../../engine/tracer/film.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import type { Size } from './frame-loop.ts';
import { LOUPE_SIDE, type PixelFacts } from './report.ts';

/** Reading the film back stalls tracing, so while samples arrive the pixel panel lags by this much. */
const FILM_COPY_MS = 1000;

interface FilmCopy {
  samples: number;
  linear: LinearImage;
  display: Bitmap;
  layers: Record<string, LinearImage>;
}

async function copyFilm(tracer: Tracer): Promise<FilmCopy> {
  return {
    samples: tracer.samples,
    linear: await tracer.readFilm(),
    display: await tracer.readDisplay(),
    layers: await tracer.readAovs(),
  };
}

/** `u` and `v` run from 0 to 1, from the top left. */
const pixelOf = ({ width, height }: Size, u: number, v: number): [x: number, y: number] => [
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

function pixelAt({ samples, linear, display, layers }: FilmCopy, u: number, v: number): PixelFacts {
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

/** Answers for the pixels of a tracer's film from one copy of it. */
export class PixelReader {
  readonly #tracer: Tracer;
  #copy?: { film: FilmCopy; at: number };

  constructor(tracer: Tracer) {
    this.#tracer = tracer;
  }

  forget(): void {
    this.#copy = undefined;
  }

  async at(u: number, v: number, isRefining: boolean): Promise<PixelFacts> {
    const copy = this.#copy;
    const isRecent = copy && isRefining && performance.now() - copy.at < FILM_COPY_MS;
    if (copy && (isRecent || copy.film.samples === this.#tracer.samples)) return pixelAt(copy.film, u, v);
    this.#copy = { film: await copyFilm(this.#tracer), at: performance.now() };
    return pixelAt(this.#copy.film, u, v);
  }
}
