import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { SceneEvaluator } from '../evaluate.ts';
import { rounded, sceneOf } from '../testing/scenes.ts';
import { SkyBaker } from './bake-sky.ts';

const evaluator = new SceneEvaluator();
const under = (environment, view) => evaluator.evaluate(sceneOf({ environment }), view).scene;

/** Each pixel's direction in the world, solid angle and green radiance. */
function texels({ image: { width, height, pixels }, rotation, intensity }) {
  return Array.from({ length: width * height }, (_, at) => {
    const polar = (Math.PI * (Math.floor(at / width) + 0.5)) / height;
    const around = 2 * Math.PI * (((at % width) + 0.5) / width - 0.5);
    const direction = new Vector3(
      Math.sin(polar) * Math.cos(around),
      Math.cos(polar),
      Math.sin(polar) * Math.sin(around),
    );
    direction.applyAxisAngle(new Vector3(0, 1, 0), rotation);
    return {
      direction,
      area: (Math.sin(polar) * 2 * Math.PI ** 2) / (width * height),
      green: pixels[4 * at + 1] * intensity,
    };
  });
}

test("pure air dims the sun overhead by Beer's law, and scatters as a thin layer does", () => {
  const { sun, image } = new SkyBaker().bake(90, 0);
  // Rayleigh's coefficient times its scale height, and ozone's times its half width.
  const depths = [5.802e-3 * 8 + 2e-3 * 15, 13.558e-3 * 8 + 1.881e-3 * 15, 33.1e-3 * 8 + 0.085e-3 * 15];
  for (const [channel, depth] of depths.entries()) expect(sun[channel] / 4 / Math.exp(-depth)).toBeCloseTo(1, 1.5);
  const once = (sun[0] * 5.802e-3 * 8 * 3) / (8 * Math.PI);
  expect(image.pixels[0] / once).toBeGreaterThan(1);
  expect(image.pixels[0] / once).toBeLessThan(1.7);
});

test('the sky is brightest at its sun, and the ground gives back 0.3 of the light that falls on it', () => {
  const { environment, lights } = under({ sky: { elevation: 30, azimuth: 200 }, rotation: 70, intensity: 2 });
  const [{ direction, color, intensity, angle }] = lights;
  expect(rounded([...direction, (angle * 180) / Math.PI], 3)).toEqual([0.866, -0.5, 0, 0.53]);
  const all = texels(environment.map);
  const brightest = all.reduce((best, texel) => (texel.green > best.green ? texel : best));
  // The glow peaks a little below the sun, where there is more air.
  expect(brightest.direction.dot(new Vector3(...direction))).toBeLessThan(-0.998);
  const fromSky = all.reduce((sum, { direction, area, green }) => sum + Math.max(0, direction.y) * area * green, 0);
  expect((all.at(-1).green * Math.PI) / (fromSky + 0.5 * intensity * color[1])).toBeCloseTo(0.3, 2);
});

test('a high sun shows white near 1, a low one is red, and a set one is gone', () => {
  const [noon] = under({ sky: { elevation: 70 } }).lights;
  expect(noon.intensity / Math.PI).toBeCloseTo(1, 0.5);
  expect(Math.min(...noon.color)).toBeGreaterThan(0.75);
  expect(under({ sky: { elevation: 3 } }).lights[0].color[2]).toBeLessThan(0.1);
  for (const haze of [0, 10]) {
    const { lights, environment } = under({ sky: { elevation: -10, haze } });
    expect([lights, environment.map.image.pixels.every((value) => value >= 0 && value < 2)]).toEqual([[], true]);
  }
});

test("turning or dimming the sky bakes nothing, and the view's environment takes the sun away too", () => {
  const { image } = under({ sky: {} }).environment.map;
  expect(under({ sky: { azimuth: 5 }, intensity: 3 }).environment.map.image).toBe(image);
  const environment = { zenith: [1, 1, 1], horizon: [1, 1, 1], ground: [1, 1, 1] };
  expect(under({ sky: {} }, { environment })).toMatchObject({ environment, lights: [] });
});
