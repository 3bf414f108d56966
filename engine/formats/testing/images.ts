import { readFileSync } from 'node:fs';
import encodeJpeg, { init as initJpeg } from '@jsquash/jpeg/encode.js';
import encodeWebp, { init as initWebp } from '@jsquash/webp/encode.js';
import { encodePng } from '../encode-image.ts';

export const [width, height] = [24, 20];
export const ramp = (i) => [((i >> 2) % width) * 10, Math.floor(i / 4 / width) * 10, 128, 255][i % 4];
const bitmap = { width, height, pixels: Uint8Array.from({ length: width * height * 4 }, (_, i) => ramp(i)) };
const imageData = { width, height, data: bitmap.pixels };

const wasm = (path) => new WebAssembly.Module(readFileSync(`node_modules/@jsquash/${path}.wasm`));
await initJpeg(wasm('jpeg/codec/enc/mozjpeg_enc'));
await initWebp(wasm('webp/codec/enc/webp_enc_simd'));
export const files = {
  png: await encodePng(bitmap),
  jpeg: new Uint8Array(await encodeJpeg(imageData, { quality: 100, progressive: false })),
  webp: new Uint8Array(await encodeWebp(imageData, { lossless: 1 })),
};

/** One run of two blue pixels. */
export const TGA = Buffer.from([0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, 129, 255, 0, 0]);
