import { TGALoader } from 'three/examples/jsm/loaders/TGALoader.js';

const HEADER_BYTES = 18;

export async function decode(buffer: ArrayBuffer): Promise<{ width: number; height: number; data: Uint8Array }> {
  const view = new DataView(buffer);
  const [width, height, pixelBytes] = [view.getUint16(12, true), view.getUint16(14, true), view.getUint8(16) >> 3];
  const hasRuns = view.getUint8(2) >= 9;
  // The loader allocates what the header claims, and makes black of what is missing.
  let end = HEADER_BYTES + (hasRuns ? 0 : width * height * pixelBytes);
  for (let left = width * height; hasRuns && left > 0; ) {
    const packet = view.getUint8(end);
    left -= (packet & 127) + 1;
    end += 1 + pixelBytes * (packet > 127 ? 1 : packet + 1);
  }
  if (end > buffer.byteLength) throw new RangeError('Too short');
  return { width, height, data: new TGALoader().parse(buffer).data as Uint8Array };
}
