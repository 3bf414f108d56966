import { InputError } from '../errors.ts';

const DEEP_OR_MULTIPART = 0x18;
const TILED = 0x2;
const [DWAA, DWAB] = [8, 9];
const HALF_AND_FLOAT = [1, 2];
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
 * Throws unless the header is sound and of a kind that three's decoder reads rightly. That allocates what a header
 * claims, and makes noise of some mixes of channels.
 */
export function readExrSize(bytes: Uint8Array, file: string): { width: number; height: number } {
  const unsupported = (what: string) =>
    new InputError(`${file}: EXR with ${what} is not supported; save it as plain RGB`);
  if (bytes[5] & DEEP_OR_MULTIPART) throw unsupported('several parts or deep pixels');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 8;
  const int = (index: number) => view.getInt32(at + 4 * index, true);
  function readName(): string {
    const [from, end] = [at, bytes.indexOf(0, at)];
    if (end < 0) throw new RangeError('Too short');
    at = end + 1;
    return new TextDecoder().decode(bytes.subarray(from, end));
  }

  let [width, height, compression, hasLayers] = [0, 0, 0, false];
  const colorTypes = new Set<number>();
  for (let name = readName(); name; name = readName()) {
    const [type, size] = [readName(), view.getUint32(at, true)];
    at += 4;
    const end = at + size;
    if (size !== (SIZES.get(type) ?? size)) throw new RangeError(`Wrong size of ${name}`);
    if (name === 'dataWindow') [width, height] = [int(2) - int(0) + 1, int(3) - int(1) + 1];
    if (name === 'compression') compression = bytes[at];
    if (type === 'chlist') {
      for (let channel = readName(); channel; at += CHANNEL_BYTES, channel = readName()) {
        if (!HALF_AND_FLOAT.includes(int(0))) throw unsupported('integer channels');
        if (int(2) !== 1 || int(3) !== 1) throw unsupported('subsampled channels');
        if (/^[RGBAY]$/.test(channel)) colorTypes.add(int(0));
        else hasLayers = true;
      }
      if (at !== end) throw new RangeError('Wrong size of channels');
    }
    at = end;
  }
  if (colorTypes.size > 1) throw unsupported('both half and float colour channels');
  if (compression === DWAA && bytes[5] & TILED) throw unsupported('tiles in DWAA compression');
  if ([DWAA, DWAB].includes(compression) && hasLayers) throw unsupported('layers in DWA compression');
  return { width, height };
}
