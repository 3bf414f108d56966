import wasm from '@jsquash/webp/codec/dec/webp_dec.wasm?url&inline';
import decodeWebp, { init } from '@jsquash/webp/decode.js';
import { compileWasm } from '../wasm.ts';

const ready = compileWasm(wasm).then(init);

export async function decode(bytes: ArrayBuffer): Promise<ImageData> {
  await ready;
  return decodeWebp(bytes);
}
