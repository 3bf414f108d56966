import { inflateSync } from 'node:zlib';
import { FloatType } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import { expect, test } from 'vitest';
import { decodeImage } from './decode-image.ts';
import { encodeExr, encodePfm, encodePng } from './encode-image.ts';
import { GltfBuilder } from './testing/gltf.ts';
import { files, height, ramp, width } from './testing/images.ts';
import { KTX2 } from './testing/ktx2.ts';

test.each([
  ['png', 0],
  ['webp', 0],
  ['jpeg', 4],
])('%s decodes to within %i levels', async (type, tolerance) => {
  const image = await decodeImage(files[type], 'ramp');
  expect(image).toMatchObject({ width, height });
  expect(Math.max(...image.pixels.map((value, i) => Math.abs(value - ramp(i))))).toBeLessThanOrEqual(tolerance);
});

test.each(Object.keys(files))('a truncated %s is refused, and harms neither the next nor the process', async (type) => {
  for (const fraction of [0.1, 0.3, 0.5, 0.8]) {
    const cut = files[type].subarray(0, files[type].length * fraction);
    await expect(decodeImage(cut, 'cut')).rejects.toThrow(/^cut: .*damaged/);
  }
  expect((await decodeImage(files[type], 'whole')).width).toBe(width);
  expect(process.exitCode).toBeUndefined();
});

test.each(Object.keys(KTX2))('KTX2 in %s has its top row first, and glTF prefers it to the fallback', async (kind) => {
  const file = new GltfBuilder();
  const model = await file
    .with({
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ source: 1, extensions: { KHR_texture_basisu: { source: 0 } } }],
      images: [{ bufferView: file.view(KTX2[kind]) }, { bufferView: file.view(files.png) }],
    })
    .load();
  const { pixels } = model.materials[0].baseColorTexture.image;
  const expected = (i) => (i < 128 ? [255, 0, 0, 255] : [0, 0, 255, 128])[i % 4];
  expect(pixels).toHaveLength(256);
  expect(Math.max(...pixels.map((value, i) => Math.abs(value - expected(i))))).toBeLessThanOrEqual(4);
  await expect(decodeImage(KTX2[kind].subarray(0, -8), 'cut')).rejects.toThrow(/^cut: .*damaged/);
});

test('an image past the limit is refused by its header', async () => {
  const huge = Buffer.from(files.png);
  huge.writeUInt32BE(100_000, 16);
  await expect(decodeImage(huge, 'huge.png')).rejects.toThrow('past the limit');
});

test("a one-pixel PNG holds that pixel, by Node's zlib", async () => {
  const png = Buffer.from(await encodePng({ width: 1, height: 1, pixels: new Uint8Array([10, 20, 30, 40]) }));
  const at = png.indexOf('IDAT');
  // With no neighbours, every filter leaves a pixel as it is.
  expect([...inflateSync(png.subarray(at + 4, at + 4 + png.readUInt32BE(at - 4))).subarray(1)]).toEqual([
    10, 20, 30, 40,
  ]);
});

test('PFM is RGB, little-endian and bottom row first', () => {
  const bytes = Buffer.from(encodePfm({ width: 1, height: 2, pixels: new Float32Array([1, 2, 3, 1, -4, 5, 1e9, 1]) }));
  expect(bytes.toString('latin1', 0, 12)).toBe('PF\n1 2\n-1.0\n');
  expect([...new Float32Array(new Uint8Array(bytes.subarray(12)).buffer)]).toEqual([-4, 5, 1e9, 1, 2, 3]);
});

test.each([
  [1, 1],
  [3, 37],
  [64, 16],
])('an EXR of %ix%i keeps every bit', async (width, height) => {
  const pixels = Float32Array.from({ length: width * height * 4 }, (_, i) => Math.sin(i + 1) * 10 ** ((i % 17) - 8));
  const bytes = await encodeExr({ width, height, pixels });
  const { data } = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(bytes).buffer);
  const row = (values, y) => [...values.subarray(y * width * 4, (y + 1) * width * 4)];
  for (let y = 0; y < height; y++) expect(row(data, height - 1 - y)).toEqual(row(pixels, y));
});
