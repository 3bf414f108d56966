import { InputError } from '../errors.ts';
import type { LinearImage } from '../scene/scene.ts';
import { createStorage, expectFits, readBuffer, write } from './buffers.ts';

const TILE_WIDTH = 8;
const TILE_HEIGHT = 4;
export const TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT;
export const PIXEL_BYTES = 16;
/** A pixel's position is two 16-bit numbers. */
export const MAX_SIDE = 65535;

/** Some samples of a run of pixels, counted in tiles. */
export interface Portion {
  firstPixel: number;
  pixelCount: number;
  firstSample: number;
  endSample: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Region = readonly [left: number, top: number, width: number, height: number];

/** The pixels and the samples of a picture that one film holds. */
export interface FilmPart {
  /** Left out: all of it. */
  region?: Region;
  firstSample?: number;
}

export function checkPictureSize({ width, height }: Size): void {
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) return;
  throw new InputError(`a picture's sides must be from 1 to ${MAX_SIDE} pixels, but the size is ${width}x${height}`);
}

export const sizeOfPart = (picture: Size, { region }: FilmPart): Size =>
  region ? { width: region[2], height: region[3] } : picture;

function tiledIndex(width: number, x: number, y: number): number {
  const tile = Math.floor(y / TILE_HEIGHT) * Math.ceil(width / TILE_WIDTH) + Math.floor(x / TILE_WIDTH);
  return tile * TILE_PIXELS + (y % TILE_HEIGHT) * TILE_WIDTH + (x % TILE_WIDTH);
}

/** The sums of the samples so far: the picture, then each extra layer. */
export class Film {
  readonly buffer: GPUBuffer;
  /** The samples that every pixel has. */
  samples = 0;
  /** The pixels before this one have one more. */
  nextPixel = 0;
  /** What the film holds all or a part of. */
  picture: Size;
  private part: FilmPart = {};
  private readonly tiledPixels: number;

  constructor(
    private readonly device: GPUDevice,
    readonly width: number,
    readonly height: number,
    readonly layers: number,
  ) {
    checkPictureSize(this);
    this.picture = { width, height };
    const bytes = width * height * layers * PIXEL_BYTES;
    expectFits(
      device,
      bytes,
      `a ${width}x${height} picture${layers > 1 ? ` of ${layers} layers` : ''}`,
      'use a smaller size',
    );
    this.buffer = createStorage(device, 'film', bytes);
    this.tiledPixels = Math.ceil(width / TILE_WIDTH) * Math.ceil(height / TILE_HEIGHT) * TILE_PIXELS;
  }

  /** A film of one sample, to show an image that was not traced into one. */
  static of(device: GPUDevice, { width, height, pixels }: LinearImage): Film {
    const film = new Film(device, width, height, 1);
    write(device, film.buffer, pixels);
    film.samples = 1;
    return film;
  }

  /** Makes it a part of a picture. The part must be of the film's size. */
  place({ width, height }: Size, part: FilmPart): void {
    this.picture = { width, height };
    this.part = part;
  }

  /** As a batch takes it. */
  get window(): number[] {
    const [left = 0, top = 0] = this.part.region ?? [];
    return [left, top, this.picture.width, this.picture.height];
  }

  /** The mean number of samples that a pixel has. */
  get progress(): number {
    return this.samples + this.nextPixel / this.tiledPixels;
  }

  clear(): void {
    if (this.samples === 0 && this.nextPixel === 0) return;
    const encoder = this.device.createCommandEncoder();
    encoder.clearBuffer(this.buffer);
    this.device.queue.submit([encoder.finish()]);
    this.samples = this.nextPixel = 0;
  }

  /** Hands out about `size` samples: whole passes over the film if there is room for one, and otherwise some tiles. */
  take(size: number, sampleLimit: number): Portion {
    const { samples, nextPixel, tiledPixels } = this;
    const passes = nextPixel === 0 ? Math.min(Math.max(Math.floor(size / tiledPixels), 1), sampleLimit - samples) : 1;
    const pixelCount = Math.min(TILE_PIXELS * Math.ceil(size / TILE_PIXELS), tiledPixels - nextPixel);
    this.nextPixel = (nextPixel + pixelCount) % tiledPixels;
    if (this.nextPixel === 0) this.samples += passes;
    const firstSample = samples + (this.part.firstSample ?? 0);
    return { firstPixel: nextPixel, pixelCount, firstSample, endSample: firstSample + passes };
  }

  /** The portion that is one sample of one pixel. */
  static single(width: number, x: number, y: number, sample: number): Portion {
    return { firstPixel: tiledIndex(width, x, y), pixelCount: 1, firstSample: sample, endSample: sample + 1 };
  }

  async readSums(layer: number): Promise<Float32Array> {
    const bytes = this.width * this.height * PIXEL_BYTES;
    return new Float32Array(await readBuffer(this.device, this.buffer, layer * bytes, bytes));
  }

  /** The means of one layer. */
  async read(layer: number): Promise<LinearImage> {
    const { width, height, samples, nextPixel } = this;
    const pixels = await this.readSums(layer);
    if (nextPixel === 0) {
      if (samples > 1) for (let at = 0; at < pixels.length; at++) pixels[at] /= samples;
      return { width, height, pixels };
    }
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const count = Math.max(samples + (tiledIndex(width, x, y) < nextPixel ? 1 : 0), 1);
        for (let channel = 0; channel < 4; channel++) pixels[at++] /= count;
      }
    }
    return { width, height, pixels };
  }
}
