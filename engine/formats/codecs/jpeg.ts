import wasm from '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?url&inline';
import decodeJpeg, { init } from '@jsquash/jpeg/decode.js';
import { compileWasm } from '../wasm.ts';

const ready = compileWasm(wasm).then(init);

export async function decode(bytes: ArrayBuffer): Promise<ImageData> {
  await ready;
  return decodeJpeg(bytes);
}
