import { expect, test } from 'vitest';
import { decodeLinearImage } from './decode-linear-image.ts';
import { encodeExr, encodePfm } from './encode-image.ts';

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
