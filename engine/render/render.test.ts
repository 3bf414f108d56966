import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { device, rowsOf, tracer } from '../testing/gpu.ts';
import { instance, quad, stageScene } from '../testing/scenes.ts';
import { denoise } from './denoise.ts';
import { framePath, lastFrameOf } from './frames.ts';
import { decodePart, encodePart, Merger } from './parts.ts';
import { blankImage } from './picture.ts';
import { renderPicture } from './render.ts';

/** Grey from 0 to 2, whose relative error after n samples is 1 / √(3n). */
const NOISE = `
import rayscope::random::{random, sampleSeed};
@ray_generation fn main() -> vec4f {
  var seed = sampleSeed();
  writeAov(normal, vec4f(vec2f(dispatchRaysIndex().xy), vec2f(dispatchRaysDimensions().xy)));
  return vec4f(vec3f(2 * random(&seed)), 1);
}`;
const SIZE = { width: 37, height: 35 };
const pictureOf = async (settings, hooks) => (await renderPicture(tracer, { ...SIZE, ...settings }, hooks)).picture;
const largestDifference = (a, b) => Math.max(...a.pixels.map((value, i) => Math.abs(value - b.pixels[i])));
const errorAgainst = ({ pixels }, truthAt) =>
  Math.sqrt(
    pixels.reduce((sum, value, i) => (i % 4 ? sum : sum + (value - truthAt(i / 4)) ** 2), 0) / (pixels.length / 4),
  );

beforeAll(() => tracer.setScene(stageScene(NOISE, { instances: [instance(quad(0.3))] })));
afterEach(() => vi.restoreAllMocks());

test('a region, and a film cut into strips, hold the pixels of the whole picture', async () => {
  const whole = await pictureOf({ samples: 2, guides: true });
  const part = await pictureOf({ samples: 2, guides: true, region: [5, 9, 20, 3] });
  const crop = (image) =>
    rowsOf(image)
      .slice(9, 12)
      .map((row) => row.slice(5, 25));
  expect(rowsOf(part.color)).toEqual(crop(whole.color));
  expect(rowsOf(part.guides.place)).toEqual(crop(whole.guides.place));
  expect(rowsOf(part.layers.normal)[1][2]).toEqual([7, 10, 37, 35]);

  vi.spyOn(device, 'limits', 'get').mockReturnValue({ maxBufferSize: 12_000, maxStorageBufferBindingSize: 12_000 });
  const strips = new Set();
  expect(
    await pictureOf({ samples: 2, guides: true }, { onProgress: ({ strip }) => strip && strips.add(strip) }),
  ).toEqual(whole);
  expect(strips.size).toBe(4);
});

test('it stops at a noise level, near the sample count that theory gives', async () => {
  const { color, samples } = await pictureOf({ noise: 0.05 });
  expect(errorAgainst(color, () => 1)).toBeLessThan(0.053);
  expect(samples).toBeLessThan(1.4 / (3 * 0.05 ** 2));
  expect((await pictureOf({ noise: 0.05, samples: 20 })).samples).toBe(20);
});

test('it stops within a time, on a whole pass, and its estimate is right', async () => {
  // Each sample takes a second of this clock.
  tracer.setFilm(SIZE);
  vi.spyOn(performance, 'now').mockImplementation(() => 1000 * tracer.film.progress);
  const left = [];
  const onProgress = ({ samples, secondsLeft }) => samples > 0 && left.push(tracer.film.progress + secondsLeft);
  expect((await pictureOf({ seconds: 5.5 }, { onProgress })).samples).toBe(5);
  expect(left.at(-1)).toBeCloseTo(5.5);
  expect((await pictureOf({ seconds: 0.01 })).samples).toBe(1);
});

test('it can be cancelled, or ended early with a whole picture', async () => {
  const stopAfterOne = (name) => {
    const controller = new AbortController();
    return pictureOf(
      { samples: 1e6 },
      { [name]: controller.signal, onProgress: ({ samples }) => samples && controller.abort() },
    );
  };
  await expect(stopAfterOne('signal')).rejects.toThrow(/abort/i);
  const { color, samples } = await stopAfterOne('enough');
  expect(samples).toBeLessThan(1e6);
  expect(color).toEqual((await pictureOf({ samples })).color);
});

test('what cannot be rendered is refused before anything is allocated', async () => {
  await expect(pictureOf({ region: [30, 0, 8, 1] })).rejects.toThrow('leaves the 37x35 picture');
  await expect(pictureOf({ width: 60_000, height: 60_000 })).rejects.toThrow('more pixels than the limit');
});

test('four unequal ranges, through their files and in any order, merge into one render', async () => {
  const settings = { guides: true, denoise: 'later' };
  const merger = new Merger();
  let file = new Uint8Array();
  for (const [first, last] of [
    [3, 9],
    [0, 2],
    [11, 15],
    [10, 10],
  ]) {
    const picture = await pictureOf({ ...settings, firstSample: first, samples: last - first + 1 });
    file = await encodePart({ picture, origin: { seed: '0' }, ranges: [[first, last]], look: {} });
    merger.add(`${first}.exr`, decodePart(file));
  }
  expect(() => merger.add('again.exr', decodePart(file))).toThrow('10.exr and again.exr overlap');
  expect(() => merger.add('b.exr', { ...decodePart(file), origin: { seed: '1' } })).toThrow('they differ in seed');
  const [{ picture, ranges }, one] = [merger.finish(), await pictureOf({ ...settings, samples: 16 })];
  expect([ranges, picture.samples]).toEqual([[[0, 15]], 16]);
  expect(largestDifference(picture.color, one.color)).toBeLessThan(1e-6);
  expect(largestDifference(picture.guides.normal, one.guides.normal)).toBeLessThan(1e-6);
  expect(picture.layers.normal).toEqual(one.layers.normal);

  for (let length = 0; length < file.length; length += 97) {
    expect(() => decodePart(file.subarray(0, length))).toThrow(/truncated|not an EXR/);
  }
});

test.each([1, 1000])(
  'denoising at a brightness of %d cuts the error, keeps an edge, and cleans a shadow',
  async (gain) => {
    const { color } = await pictureOf({ samples: 16 });
    const truthAt = (pixel) => (pixel % SIZE.width < 20 ? 0.8 : 0.2);
    const [albedo, normal] = [blankImage(SIZE.width, SIZE.height), blankImage(SIZE.width, SIZE.height)];
    for (let at = 0; at < color.pixels.length; at += 4) {
      const noise = color.pixels[at];
      color.pixels.set([...Array(3).fill(gain * truthAt(at / 4) * noise), 1 - noise / 2], at);
      albedo.pixels.fill(truthAt(at / 4), at, at + 3);
      normal.pixels[at + 2] = 1;
    }
    // The first pixel is background.
    for (const { pixels } of [color, albedo, normal]) pixels.fill(0, 0, 3);
    const denoised = await denoise(device, { color, alpha: 'shadows' }, { albedo, normal });
    expect(denoised.pixels.subarray(0, 4)).toEqual(color.pixels.subarray(0, 4));
    const colorError = (image) => errorAgainst(image, (pixel) => pixel && gain * truthAt(pixel));
    const alphaError = ({ pixels }) => errorAgainst({ pixels: pixels.map((_, at) => pixels[at | 3]) }, () => 0.5);
    expect(colorError(color) / colorError(denoised)).toBeGreaterThan(3);
    expect(alphaError(color) / alphaError(denoised)).toBeGreaterThan(3);
  },
);

test('frames are named by their number, and a loop does not repeat its first', () => {
  const names = ['a.png', 'take#2/a.b.exr', 'a_##.png', '#a###.png'].map((name) => framePath(name, 7));
  expect(names).toEqual(['a.0007.png', 'take#2/a.b.0007.exr', 'a_07.png', '#a007.png']);
  expect([lastFrameOf(2, 24), lastFrameOf(0, 24), lastFrameOf(Math.fround(0.1), 30)]).toEqual([47, 0, 2]);
});
