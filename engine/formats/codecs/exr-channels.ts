/**
 * EXR files of many named channels, which no library for JavaScript writes: one part, scan lines, 32-bit floats, ZIP.
 * The reader takes only that kind.
 */
import { unzlibSync } from 'fflate';
import { InputError } from '../../errors.ts';

/** One channel of an RGBA image. */
export interface Channel {
  pixels: Float32Array;
  component: number;
}

export interface ExrHeader {
  size: { width: number; height: number };
  /** Left, top, width and height of the pixels that the file holds. */
  region: readonly [number, number, number, number];
  /** The attributes that are strings. */
  notes: Record<string, string>;
}

const MAGIC = 20000630;
const VERSION = 2;
const LONG_NAMES = 0x400;
const FLOAT = 2;
const ZIP = 3;
const BLOCK_ROWS = 16;
const BLOCKS_AT_ONCE = 8;
/** Deflate cannot do better, which bounds what a small file can claim to hold. */
const MAX_RATIO = 1032;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => new Uint8Array(buffer, byteOffset, byteLength);
const ints = (...values: number[]): Uint8Array => bytesOf(Int32Array.from(values));
const floats = (...values: number[]): Uint8Array => bytesOf(Float32Array.from(values));
const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

const attribute = (name: string, type: string, value: Uint8Array): Uint8Array =>
  joined([utf8(`${name}\0${type}\0`), ints(value.length), value]);

/** Even bytes, then odd ones, each as its step from the last. A block that would not shrink is left as it is. */
async function compress(raw: Uint8Array): Promise<Uint8Array> {
  const steps = new Uint8Array(raw.length);
  for (let parity = 0, to = 0, last = 128; parity < 2; parity++) {
    for (let from = parity; from < raw.length; from += 2) {
      steps[to++] = raw[from] - last + 128;
      last = raw[from];
    }
  }
  // The platform's deflate is five times as fast as one in JavaScript, and Node runs it on other threads.
  const { readable, writable } = new CompressionStream('deflate');
  const writer = writable.getWriter();
  const [deflated] = await Promise.all([new Response(readable).arrayBuffer(), writer.write(steps), writer.close()]);
  const packed = new Uint8Array(deflated);
  return packed.length < raw.length ? packed : raw;
}

function expand(packed: Uint8Array, length: number): Uint8Array {
  if (packed.length === length) return new Uint8Array(packed);
  const steps = unzlibSync(packed, { out: new Uint8Array(length) });
  if (steps.length !== length) throw new RangeError();
  const raw = new Uint8Array(length);
  for (let parity = 0, from = 0, last = 128; parity < 2; parity++) {
    for (let to = parity; to < length; to += 2) raw[to] = last = (last + steps[from++] - 128) & 255;
  }
  return raw;
}

export async function encodeChannels(
  { size, region, notes }: ExrHeader,
  channels: ReadonlyMap<string, Channel>,
): Promise<Uint8Array> {
  const [left, top, width, height] = region;
  const sorted = [...channels].sort(([a], [b]) => (a < b ? -1 : 1));
  const list = sorted.flatMap(([name]) => [utf8(`${name}\0`), ints(FLOAT, 0, 1, 1)]);
  const hasLongNames = sorted.some(([name]) => utf8(name).length > 31);
  const header = joined([
    ints(MAGIC, VERSION | (hasLongNames ? LONG_NAMES : 0)),
    attribute('channels', 'chlist', joined([...list, Uint8Array.of(0)])),
    attribute('compression', 'compression', Uint8Array.of(ZIP)),
    attribute('dataWindow', 'box2i', ints(left, top, left + width - 1, top + height - 1)),
    attribute('displayWindow', 'box2i', ints(0, 0, size.width - 1, size.height - 1)),
    attribute('lineOrder', 'lineOrder', Uint8Array.of(0)),
    attribute('pixelAspectRatio', 'float', floats(1)),
    attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    attribute('screenWindowWidth', 'float', floats(1)),
    ...Object.entries(notes).map(([name, text]) => attribute(name, 'string', utf8(text))),
    Uint8Array.of(0),
  ]);

  const offsets = new BigUint64Array(Math.ceil(height / BLOCK_ROWS));
  const blockAt = (first: number): Uint8Array => {
    const end = Math.min(first + BLOCK_ROWS, height);
    const values = new Float32Array((end - first) * sorted.length * width);
    for (let y = first, to = 0; y < end; y++) {
      for (const [, { pixels, component }] of sorted) {
        for (let x = 0; x < width; x++) values[to++] = pixels[4 * (y * width + x) + component];
      }
    }
    return bytesOf(values);
  };
  const packing: Promise<Uint8Array>[] = [];
  for (let block = 0; block < offsets.length; block++) {
    await packing[block - BLOCKS_AT_ONCE];
    packing.push(compress(blockAt(block * BLOCK_ROWS)));
  }
  let offset = header.length + offsets.byteLength;
  const blocks = (await Promise.all(packing)).flatMap((data, block) => {
    offsets[block] = BigInt(offset);
    offset += 8 + data.length;
    return [ints(top + block * BLOCK_ROWS, data.length), data];
  });
  return joined([header, bytesOf(offsets), ...blocks]);
}

/** Throws a RangeError past the end. */
class Cursor {
  at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  take(length: number): Uint8Array {
    if (length < 0 || this.at + length > this.bytes.length) throw new RangeError();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  ints(count: number): number[] {
    return [...new Int32Array(new Uint8Array(this.take(4 * count)).buffer)];
  }

  name(): string {
    const length = this.bytes.indexOf(0, this.at) - this.at;
    return new TextDecoder().decode(this.take(length + 1).subarray(0, -1));
  }
}

/** `placeFor` is given the header and the channels' names, and says where each channel goes. It may refuse the file. */
export function decodeChannels(bytes: Uint8Array, placeFor: (header: ExrHeader, names: string[]) => Channel[]): void {
  const file = new Cursor(bytes);
  try {
    if (bytes.length < 8 || file.ints(2)[0] !== MAGIC) throw new InputError('it is not an EXR file');
    const { header, names, isOurs } = readHeader(file);
    const [, top, width, height] = header.region;
    if (!isOurs) throw new InputError('it is not as Rayscope wrote it: another program made or changed it');
    if (width < 1 || height < 1 || 4 * width * height * names.length > MAX_RATIO * bytes.length) throw new RangeError();
    const channels = placeFor(header, names);
    file.take(8 * Math.ceil(height / BLOCK_ROWS));
    for (let first = 0; first < height; first += BLOCK_ROWS) {
      const end = Math.min(first + BLOCK_ROWS, height);
      const [row, length] = file.ints(2);
      if (row !== top + first) throw new RangeError();
      const values = new Float32Array(expand(file.take(length), 4 * (end - first) * names.length * width).buffer);
      for (let y = first, from = 0; y < end; y++) {
        for (const { pixels, component } of channels) {
          for (let x = 0; x < width; x++) pixels[4 * (y * width + x) + component] = values[from++];
        }
      }
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('the file is truncated or damaged');
  }
}

function readHeader(file: Cursor): { header: ExrHeader; names: string[]; isOurs: boolean } {
  const values = new Map<string, Uint8Array>();
  const notes: ExrHeader['notes'] = {};
  for (let name = file.name(); name; name = file.name()) {
    const type = file.name();
    values.set(name, file.take(file.ints(1)[0]));
    if (type === 'string') notes[name] = new TextDecoder().decode(values.get(name));
  }
  const cursorOf = (name: string) => new Cursor(values.get(name) ?? new Uint8Array());
  const list = cursorOf('channels');
  const names: string[] = [];
  let isOurs = values.get('compression')?.[0] === ZIP && values.get('lineOrder')?.[0] === 0 && !values.has('tiles');
  for (let name = list.name(); name; name = list.name()) {
    names.push(name);
    if (list.ints(4)[0] !== FLOAT) isOurs = false;
  }
  const [left, top, right, bottom] = cursorOf('dataWindow').ints(4);
  const [, , lastX, lastY] = cursorOf('displayWindow').ints(4);
  const region = [left, top, right - left + 1, bottom - top + 1] as const;
  return { header: { size: { width: lastX + 1, height: lastY + 1 }, region, notes }, names, isOurs };
}
