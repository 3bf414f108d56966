import { DataTexture, FloatType, RGBAFormat } from 'three';
import { EXRExporter, ZIP_COMPRESSION } from 'three/examples/jsm/exporters/EXRExporter.js';
import type { LinearImage } from '../../scene/scene.ts';

export function encode({ width, height, pixels }: LinearImage): Promise<Uint8Array> {
  // A three.js texture has its bottom row first.
  const flipped = new Float32Array(pixels.length);
  const row = width * 4;
  for (let y = 0; y < height; y++) flipped.set(pixels.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  const texture = new DataTexture(flipped, width, height, RGBAFormat, FloatType);
  return new EXRExporter().parse(texture, { type: FloatType, compression: ZIP_COMPRESSION });
}
