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

/** 16x16 half floats, by OpenEXR: red is x / 8, green y / 8 and blue 1. */
export const EXR = {
  piz: Buffer.from(
    'di8xAQIAAABjaGFubmVscwBjaGxpc3QANwAAAEIAAQAAAAAAAAABAAAAAQAAAEcAAQAAAAAAAAABAAAAAQAAAFIAAQAAAAAAAAABAAAAAQAAAABjb21wcmVzc2lvbgBjb21wcmVzc2lvbgABAAAABGRhdGFXaW5kb3cAYm94MmkAEAAAAAAAAAAAAAAADwAAAA8AAABkaXNwbGF5V2luZG93AGJveDJpABAAAAAAAAAAAAAAAA8AAAAPAAAAbGluZU9yZGVyAGxpbmVPcmRlcgABAAAAAHBpeGVsQXNwZWN0UmF0aW8AZmxvYXQABAAAAAAAgD9zY3JlZW5XaW5kb3dDZW50ZXIAdjJmAAgAAAAAAAAAAAAAAHNjcmVlbldpbmRvd1dpZHRoAGZsb2F0AAQAAAAAAIA/dHlwZQBzdHJpbmcADQAAAHNjYW5saW5laW1hZ2UAXgEAAAAAAAAAAAAALwQAAAAG8AcBAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAATYCAAAAAAAAAAABAMMBAADzAgAAAAAAAAfwAYb//////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////wIbwQAMIYAGH/Af/9ttts8889tttsf4/2222zzzz2222wv/+2222eeee2222P8f7bbbZ5557bbbYCUUoSUUsMQbbbbDEEtLS0sMQbbbbDEEopaUUsMQbbbbDEEtLS0sMQbbbb//4A==',
    'base64',
  ),
  dwab: Buffer.from(
    'di8xAQIAAABjaGFubmVscwBjaGxpc3QANwAAAEIAAQAAAAAAAAABAAAAAQAAAEcAAQAAAAAAAAABAAAAAQAAAFIAAQAAAAAAAAABAAAAAQAAAABjb21wcmVzc2lvbgBjb21wcmVzc2lvbgABAAAACWRhdGFXaW5kb3cAYm94MmkAEAAAAAAAAAAAAAAADwAAAA8AAABkaXNwbGF5V2luZG93AGJveDJpABAAAAAAAAAAAAAAAA8AAAAPAAAAbGluZU9yZGVyAGxpbmVPcmRlcgABAAAAAHBpeGVsQXNwZWN0UmF0aW8AZmxvYXQABAAAAAAAgD9zY3JlZW5XaW5kb3dDZW50ZXIAdjJmAAgAAAAAAAAAAAAAAHNjcmVlbldpbmRvd1dpZHRoAGZsb2F0AAQAAAAAAIA/dHlwZQBzdHJpbmcADQAAAHNjYW5saW5laW1hZ2UAXgEAAAAAAAAAAAAAZwMAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAN4CAAAAAAAAIwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADkAAAAAAAAAAwAAAAAAAAAAAAAAAAAAAAOAFIAFAFHACQBQgA0AQAAAAAO/wAAIgIAAEAFAAAAAAAAE////////////////////////////////////rhv///////////////////////////////////64X/5G/+R////0H/////8vH/uRv3kf95G/GR/9kf///dB//kf95H/WR///sf+RH/+R/zkf/5H/////8PH//+x/yEf8xH/kR/yMf/JH////////////8QH///x8f////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////qh//////////////////WG////Qf////////qH////Qf/5H/+R//kf/5H/eR/3kf///9B///8UH/WR//kf9ZH/mR/3kf+5H/OR/zkf///9B/8kf+pH/UR/6Ef85H/iR///8kH///1wf+hH///wgf8FH/6R/1Ef/5H////////8B////HH////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////rRABBBBhCPhiAdPXNMF2OGmq1HM1siNB6myZcjQoRhAdsUPDA8gKfw28MFKbNcJD9Yr+GiZFiX4rZPXNH0OOGmmjfM1sqmxZcjU4MIDuf4YHlhtuYKUkTYSH6cPcNE+Z+K3TtPTBdio7qtRyKORGg+OyZUHQoRgWexQ9B4KdvCwSmzXA09Yr+A+sS+/bJ2no+hxUd00b5FHLHYsqDqcGBZ8/0FtywSkibA09OHuAgBn37eF4BGADn/yRrj/YWhGJrCQiriYWBgoB2fvSIeBAA64A/Cqw=',
    'base64',
  ),
};
