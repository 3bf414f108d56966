const MULTIPART = 0x10;
const CHANNEL_BYTES = 16;
/** The decoder reads these types without a look at their stated size. */
const SIZES = new Map(
  Object.entries({
    box2i: 16,
    chromaticities: 32,
    compression: 1,
    envmap: 1,
    float: 4,
    int: 4,
    lineOrder: 1,
    rational: 8,
    tiledesc: 9,
    timecode: 8,
    v2f: 8,
    v3f: 12,
  }),
);

/**
 * The width and height of each part. It throws unless the header is sound, since three's decoder allocates what one
 * claims, and never returns from one that leads it past the end of the file.
 */
export function readExrSizes(bytes: Uint8Array): [number, number][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const sizes: [number, number][] = [];
  let at = 8;
  const int = (index: number) => view.getInt32(at + 4 * index, true);
  function readName(): string {
    const [from, end] = [at, bytes.indexOf(0, at)];
    if (end < 0) throw new RangeError('Too short');
    at = end + 1;
    return new TextDecoder().decode(bytes.subarray(from, end));
  }
  do {
    for (let name = readName(); name; name = readName()) {
      const [type, size] = [readName(), view.getUint32(at, true)];
      const end = at + 4 + size;
      if (size !== (SIZES.get(type) ?? size)) throw new RangeError(`Wrong size of ${name}`);
      if (name === 'dataWindow') sizes.push([int(3) - int(1) + 1, int(4) - int(2) + 1]);
      if (type === 'chlist') {
        for (at += 4; readName(); ) at += CHANNEL_BYTES;
        if (at !== end) throw new RangeError('Wrong size of channels');
      }
      at = end;
    }
  } while (bytes[5] & MULTIPART && bytes[at] !== 0);
  return sizes;
}
