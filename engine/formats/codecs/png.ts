import init, { decode as decodePng, encode as encodePng } from '@jsquash/png/codec/pkg/squoosh_png.js';
import wasm from '@jsquash/png/codec/pkg/squoosh_png_bg.wasm?url&inline';
import type { Bitmap } from '../../scene/scene.ts';
import { compileWasm } from '../wasm.ts';

const ready = compileWasm(wasm).then(init);

export async function decode(bytes: ArrayBuffer): Promise<ImageData> {
  await ready;
  return decodePng(new Uint8Array(bytes));
}

export async function encode({ width, height, pixels }: Bitmap): Promise<Uint8Array> {
  await ready;
  return encodePng(pixels, width, height, 8);
}
