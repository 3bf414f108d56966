/** What the path tracer's tests share. */
import { expect } from 'vitest';
import { render } from './gpu.ts';
import { material } from './scenes.ts';

export const FILM = { width: 8, height: 8, samples: 4 };
export const reds = (rows) => rows.flat().map(([red]) => red);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Red, green, blue and alpha, over the whole picture. */
export async function meanColor(scene, samples = 256, size = 8) {
  const pixels = (await render(scene, { width: size, height: size, samples })).flat();
  return [0, 1, 2, 3].map((channel) => mean(pixels.map((pixel) => pixel[channel])));
}

export function expectWithin(share, value, expected) {
  expect(Math.abs(value / expected - 1), `${value} against ${expected}`).toBeLessThan(share);
}

export async function expectEven(scene, value, digits = 4, film = FILM) {
  const values = reds(await render(scene, film));
  const near = expect.closeTo(value, digits);
  expect([Math.min(...values), Math.max(...values)]).toEqual([near, near]);
}

/** Lambert's law and nothing else. */
export const paint = (albedo, fields) => material({ baseColor: [albedo, albedo, albedo, 1], specular: 0, ...fields });
export const white = (fields) => material({ baseColor: [1, 1, 1, 1], ...fields });
export const cameraAt = (eye, fov = 10) => ({ eye, target: [0, 0, 0], up: [0, 1, 0], fov });
/** Sees only the origin, at this many degrees from +z. */
export const pencilAt = (degrees) =>
  cameraAt([5 * Math.sin((degrees * Math.PI) / 180), 0, 5 * Math.cos((degrees * Math.PI) / 180)], 1e-3);

export const light = (type, fields) => ({
  ...{ type, position: [0, 0, 2], direction: [0, 0, -1], color: [1, 1, 1], intensity: 1 },
  ...{ innerCone: 0, outerCone: 1, angle: 0, ...fields },
});

/** `texel(x, y)` gives four bytes. */
export function textureOf(width, height, texel, fields) {
  const pixels = Uint8Array.from({ length: 4 * width * height }, (_, i) =>
    texel((i >> 2) % width, Math.floor(i / 4 / width)).at(i % 4),
  );
  return {
    image: { width, height, pixels },
    colorSpace: 'linear',
    wrap: ['repeat', 'repeat'],
    filter: 'linear',
    ...fields,
  };
}

/** For `quad`, with the image upright. */
export const QUAD_UVS = Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0);
