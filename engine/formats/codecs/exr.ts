import { DataTexture, FloatType, RGBAFormat } from 'three';
import { EXRExporter, ZIP_COMPRESSION } from 'three/examples/jsm/exporters/EXRExporter.js';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import type { LinearImage } from '../../scene/scene.ts';

/** A three.js texture has its bottom row first. */
function flipRows({ width, height, pixels }: LinearImage): Float32Array {
  const flipped = new Float32Array(pixels.length);
  const row = width * 4;
  for (let y = 0; y < height; y++) flipped.set(pixels.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return flipped;
}

export function encode(image: LinearImage): Promise<Uint8Array> {
  const texture = new DataTexture(flipRows(image), image.width, image.height, RGBAFormat, FloatType);
  return new EXRExporter().parse(texture, { type: FloatType, compression: ZIP_COMPRESSION });
}

export function decode(bytes: Uint8Array): LinearImage {
  const { width = 0, height = 0, data } = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(bytes).buffer);
  return { width, height, pixels: flipRows({ width, height, pixels: data as Float32Array }) };
}
