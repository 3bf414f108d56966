import { createHash } from 'node:crypto';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { buildCommandLine } from './testing/cli.ts';

const cli = buildCommandLine();
// The left half of the picture sees the wall.
const SOURCE = `
struct Params { level: f32, waste: u32, poison: f32 }
@closest_hit fn wall(value: ptr<function, f32>) { *value = params.level; }
@miss fn sky(value: ptr<function, f32>) { *value = 1 / (1 - params.poison); }
@ray_generation fn main() -> vec4f {
  var x = dispatchRaysIndex().x;
  let side = select(1.0, -1.0, 2 * x < dispatchRaysDimensions().x);
  for (var i = 0u; i < params.waste; i++) { x = x * x + i; }
  var value = 0.0;
  traceRay(0, 0xff, 0, 0, 0, Ray(vec3f(0.1, 1, 0.2), 0, vec3f(0, side, 0), 9), &value);
  return vec4f(value, 0, 0, f32(x));
}`;
const QUICK = '--size 8x4 --spp 1 --seconds 0.3';

beforeAll(() => {
  cli.write('stages.wgsl', SOURCE);
  cli.write('a.scene.json', {
    version: 1,
    objects: { wall: { shape: 'plane' } },
    pipeline: { files: ['stages.wgsl'], hitGroups: { wall: { closestHit: 'wall' } }, miss: ['sky'] },
    variants: {
      plain: {},
      slow: { params: { waste: 20_000 } },
      '=bright': { params: { level: 0.5 } },
      broken: { params: { poison: 1 } },
    },
  });
});

test('a planted slowdown is found, with exact counts, and fails --max-slowdown', () => {
  const { status, stdout, stderr } = cli.run(
    `compare a.scene.json plain slow ${QUICK} --max-slowdown 10 --max-difference 0 --json`,
  );
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({
    verdict: 'a-faster',
    maxDifference: 0,
    rmse: 0,
    failures: [expect.stringContaining('slow takes at least')],
  });
  expect(result.interval[0]).toBeLessThanOrEqual(result.ratio);
  expect(result.sentence).toMatch(/^In the fused schedule, plain is .* faster than slow/);
  expect(result.variants[0].counts.byCall).toMatchObject([{ calls: 32, hits: 16, misses: 16, payloadBytes: 4 }]);
  expect(result.variants[0].sources).toEqual({ 'stages.wgsl': createHash('sha256').update(SOURCE).digest('hex') });
  expect([status, stderr]).toEqual([1, expect.stringContaining('which is over 10%')]);
});

test('three variants are ranked in the staged schedule; a picture that differs fails; the CSV keeps names as text', () => {
  const options = `${QUICK} --schedule staged --no-counts --max-difference 1e-5 --report out.csv --json`;
  const { status, stdout, stderr } = cli.run(`compare a.scene.json plain =bright slow ${options}`);
  const { maxDifference, rmse, variants, timings } = JSON.parse(stdout);
  expect([maxDifference, rmse]).toEqual([0.5, expect.closeTo(0.5 / Math.sqrt(6), 6)]);
  expect(variants[2].rank).toBe(3);
  expect(variants[2].stages.toSorted((a, b) => b.ms - a.ms)[0].shader).toBe('main');
  expect([status, stderr]).toEqual([1, expect.stringContaining('=bright differs from plain by 0.500 at pixel 0,0')]);

  const { data } = Papa.parse(String(cli.read('out.csv')), { header: true, skipEmptyLines: true });
  expect(data.map(({ msPerSample }) => Number(msPerSample))).toEqual(timings.trials.map(({ ms }) => ms));
  expect(new Set(data.map(({ variant }) => variant))).toEqual(new Set(['plain', "'=bright", 'slow']));
  expect(data[0].note).toContain('not of ray tracing hardware');
});

test('a sweep gives each value its own comparison', () => {
  const { points } = cli.json(`compare a.scene.json plain plain ${QUICK} --no-counts --sweep level=0.25,2`);
  expect(points.map(({ value, comparison }) => [value, comparison.variants[1].params.level])).toEqual([
    [0.25, 0.25],
    [2, 2],
  ]);
});

test.each([
  ['plain broken', /stages\.wgsl:5:.*NaN or infinity/],
  ['plain absent', /absent/],
  ['plain slow --sweep lamps=1,2', /lamps/],
])('compare %s times nothing', (words, cause) => {
  const { status, stdout, stderr } = cli.run(`compare a.scene.json ${words} ${QUICK}`);
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(cause)]);
});
