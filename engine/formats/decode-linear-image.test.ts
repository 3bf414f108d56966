import { expect, test } from 'vitest';
import { decodeLinearImage } from './decode-linear-image.ts';
import { decodeRadiance } from './decode-radiance.ts';
import { encodeExr, encodePfm, encodePng } from './encode-image.ts';
import { EXR } from './testing/images.ts';

const pixels = Float32Array.from({ length: 4 * 5 * 3 }, (_, i) => (i % 4 === 3 ? 1 : i / 7));
const image = { width: 5, height: 3, pixels };

test.each([encodeExr, encodePfm])(
  'what %o writes is read back bit for bit, and half of it is refused',
  async (encode) => {
    const bytes = await encode(image);
    expect(await decodeLinearImage(bytes, 'a')).toEqual(image);
    await expect(decodeLinearImage(bytes.slice(0, bytes.length / 2), 'a')).rejects.toThrow('a: the image is truncated');
  },
);

test('a grey, big-endian PFM with CRLF has its bottom row first', async () => {
  const bytes = Buffer.concat([Buffer.from('Pf\r\n1 2\r\n1.0\r\n'), Buffer.from('3f00000040000000', 'hex')]);
  expect([...(await decodeLinearImage(bytes, 'a')).pixels]).toEqual([2, 2, 2, 1, 0.5, 0.5, 0.5, 1]);
});

test('a PFM that claims a vast size is refused, and other files are left alone', async () => {
  await expect(decodeLinearImage(Buffer.from('PF\n99999 99999\n-1\n'), 'a')).rejects.toThrow('truncated');
  expect(await decodeLinearImage(Buffer.from('GIF89a'), 'a')).toBeUndefined();
});

const hdr = (size, body, newline = '\n') =>
  Buffer.concat([Buffer.from(['#?RADIANCE', 'FORMAT=32-bit_rle_rgbe', '', size, ''].join(newline)), Buffer.from(body)]);
const run = (red, exponent) => [2, 2, 0, 8, 136, red, 136, 64, 136, 0, 136, exponent];

test.each([
  ['flat', hdr('-Y 2 +X 1', [128, 64, 0, 129, 192, 64, 0, 146])],
  ['run lengths', hdr('-Y 2 +X 8', [...run(128, 129), ...run(192, 146)])],
  ['CRLF', hdr('-Y 2 +X 8', [...run(128, 129), ...run(192, 146)], '\r\n')],
])('an HDR with %s is exact, top row first, and is refused when cut short', async (_, bytes) => {
  const { pixels } = await decodeRadiance(bytes, 'a');
  expect([...pixels.subarray(0, 4), ...pixels.subarray(-4)]).toEqual([1, 0.5, 0, 1, 196608, 65536, 0, 1]);
  await expect(decodeRadiance(bytes.subarray(0, -3), 'a')).rejects.toThrow('truncated');
});

test('an HDR or an EXR that claims a vast size is refused', async () => {
  await expect(decodeRadiance(hdr('-Y 8000 +X 16000', run(1, 1)), 'a')).rejects.toThrow('truncated');
  const exr = Buffer.from(await encodeExr(image));
  exr.writeInt32LE(99_999, exr.indexOf('dataWindow') + 29);
  await expect(decodeRadiance(exr, 'a')).rejects.toThrow('100000x3 pixels is past the limit');
});

test('light is finite and not negative, and sRGB images become linear', async () => {
  const wild = { width: 2, height: 1, pixels: new Float32Array([Number.NaN, -1, Infinity, 0, 7, -Infinity, 2, 0]) };
  expect([...(await decodeRadiance(await encodeExr(wild), 'a')).pixels]).toEqual([0, 0, 7, 1, 7, 0, 2, 1]);
  const png = await encodePng({ width: 1, height: 1, pixels: new Uint8Array([0, 188, 255, 9]) });
  expect([...(await decodeRadiance(png, 'a')).pixels]).toEqual([0, expect.closeTo(0.5029, 4), 1, 1]);
});

test.each([
  ['integer channels', (exr) => exr.writeInt32LE(0, exr.indexOf('chlist') + 13)],
  ['both half and float', (exr) => exr.writeInt32LE(1, exr.indexOf('chlist') + 13)],
  ['several parts', (exr) => exr.writeUInt8(0x10, 5)],
  ['truncated or damaged', (exr) => exr.writeInt32LE(1e6, exr.indexOf('chlist') + 7)],
])('an EXR that the decoder would misread is refused: %s', async (cause, change) => {
  const exr = Buffer.from(await encodeExr(image));
  change(exr);
  await expect(decodeRadiance(exr, 'a')).rejects.toThrow(cause);
});

test.each([
  ['piz', 1354, 1],
  ['dwab', 446, 4],
])(
  "OpenEXR's %s is read top row first, and damage that would hang the decoder is refused",
  async (kind, at, length) => {
    const { pixels } = await decodeRadiance(EXR[kind], 'a');
    expect([...pixels.subarray(4 * 15, 4 * 16)]).toEqual([1.875, 0, 1, 1].map((value) => expect.closeTo(value, 1)));
    await expect(decodeRadiance(Buffer.from(EXR[kind]).fill(255, at, at + length), 'a')).rejects.toThrow('damaged');
  },
);
