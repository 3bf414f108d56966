import { expect, test } from 'vitest';
import { develop } from '../render/develop.ts';
import { TONE_CURVES } from '../scene/document/schema/render.ts';
import { device, render, tracer } from '../testing/gpu.ts';
import { grey, stageScene } from '../testing/scenes.ts';
import { submitAndRead } from './buffers.ts';

const level = (linear) => 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const withinOne = (levels) => levels.map((each) => expect.toSatisfy((value) => Math.abs(value - each) <= 1));

async function shown(colors, options) {
  const pixels = Float32Array.from(colors.flatMap((color) => [...color, 1]));
  const bitmap = await develop(tracer.display, { width: colors.length, height: 1, pixels }, options);
  return colors.map((_, i) => [...bitmap.pixels.subarray(4 * i, 4 * i + 3)]);
}

test('exposure is in stops, and Khronos PBR Neutral follows its formula', async () => {
  expect(await shown([[0.1, 0.2, 3]], { exposure: 1 })).toEqual([withinOne([0.2, 0.4, 1].map(level))]);
  // A peak of 1.96 becomes 1 - 0.24² / 1.44 = 0.96, and keeps 1 / 1.15 of its saturation.
  const bright = [1.96, 0.96, 0.46].map((each) => 0.96 - (0.96 - (each * 0.96) / 1.96) / 1.15);
  const colors = [
    [0.7, 0.4, 0.1],
    [2, 1, 0.5],
  ];
  expect(await shown(colors, { toneCurve: 'neutral' })).toEqual(
    [[0.66, 0.36, 0.06], bright].map((c) => withinOne(c.map(level))),
  );
});

test.each(TONE_CURVES)('%s keeps greys grey and in order, from black to white', async (toneCurve) => {
  const greys = [-1, 0, 0.01, 0.18, 0.7, 4, 100, 3e38].map((value) => [value, value, value]);
  const levels = await shown(greys, { toneCurve });
  for (const [r, g, b] of levels) expect([g, b]).toEqual(withinOne([r, r]));
  const reds = levels.map(([r]) => r);
  expect(reds).toEqual(reds.toSorted((a, b) => a - b));
  expect([reds[0], reds[1], reds.at(-1)]).toEqual(withinOne([0, 0, 255]));
  expect(Math.abs(reds[3] - level(0.18))).toBeLessThan(14);
  expect(reds[5] < 255).toBe(toneCurve !== 'srgb');
});

test('alpha is kept only over a transparent background, and the screen shows it over chequers', async () => {
  const scene = stageScene('@ray_generation fn main() -> vec4f { return vec4f(0.05, 0.1, 0.2, 0.25); }');
  await render(scene);
  expect([...(await tracer.readDisplay()).pixels]).toEqual(withinOne([...[0.05, 0.1, 0.2].map(level), 255]));

  await render({ ...scene, environment: { ...grey(1), background: 'transparent' } }, { samples: 3 });
  tracer.look = { exposure: -1 };
  const png = [...(await tracer.readDisplay()).pixels];
  expect([png, tracer.samples]).toEqual([withinOne([...[0.1, 0.2, 0.4].map(level), 64]), 3]);

  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [1, 1], format: 'rgba8unorm', usage });
  tracer.present(texture);
  const encoder = device.createCommandEncoder();
  const screen = await submitAndRead(device, encoder, 4, (buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer }, [1, 1]),
  );
  expect([...new Uint8Array(screen)]).toEqual(
    withinOne([...png.slice(0, 3).map((each) => 0.25 * each + 0.75 * 102), 255]),
  );
});

test('a picture wider than one tile is shown whole', async () => {
  const colors = Array.from({ length: 5000 }, (_, i) => [i % 2, Number(i > 4500), 0]);
  expect(await shown(colors, {})).toEqual(colors.map((color) => color.map((each) => 255 * each)));
});
