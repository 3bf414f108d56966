import { expect, test } from 'vitest';
import { renderWithFaults, tracer } from '../testing/gpu.ts';
import { instance, product, quad, rotation, stageScene, translation } from '../testing/scenes.ts';
import { Inspector } from './inspector.ts';

const inspector = new Inspector(tracer);
const FILM = { width: 8, height: 4 };

// A tilted wall that is lit from the camera's side, behind three panes.
const source = (shadowMiss) => `
import rayscope::camera::cameraRay;
struct Params { @default(0.001) offset: f32, @default(1) ratio: f32, blends: bool, @default(true) lightsUp: bool }
struct Payload { color: vec3f, lit: bool }
@ray_generation fn main() -> vec4f {
  var payload = Payload(vec3f(1), false);
  traceRay(RAY_FLAG_NONE, 0xff, 0, 0, 0, cameraRay(vec2f(0.5)), &payload);
  return vec4f(payload.color, 1);
}
@any_hit fn tint(payload: ptr<function, Payload>) {
  let own = vec3f(f32(instanceIndex()) / 4);
  payload.color = select(payload.color * own, mix(payload.color, own, 0.5), params.blends);
  ignoreHit();
}
@closest_hit fn shade(payload: ptr<function, Payload>) {
  let back = normalize(refract(-worldRayDirection(), vec3f(0, -0.8, -0.6), params.ratio));
  let position = worldRayOrigin() + (rayTCurrent() - params.offset) * worldRayDirection();
  var shadow = Payload();
  const flags = RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER;
  traceRay(flags, 0xff, 0, 0, ${shadowMiss}, Ray(position, 0, back, 0.5), &shadow);
  payload.color *= f32(shadow.lit);
}
@miss fn sky(payload: ptr<function, Payload>) { payload.color = vec3f(0.5); }
@miss fn reached(payload: ptr<function, Payload>) { payload.lit = params.lightsUp; }`;

const WALL = instance(quad(5), {
  name: 'wall',
  transform: product(translation(0.1, 0.3, -0.7), rotation([1, 2, 0], 0.3)),
});
const pane = (z, geometryFlags) => instance(quad(5, z), { name: 'pane', geometryFlags, tableOffset: 1 });

/** The hints of every pixel. */
async function hintsOf({ shadowMiss = 1, paneFlags = 2, ...params }) {
  const scene = stageScene(source(shadowMiss), {
    instances: [WALL, ...[2, 3, 4].map((z) => pane(z, paneFlags))],
    hitGroups: { wall: { closestHit: 'shade' }, pane: { anyHit: 'tint' } },
    hit: ['wall', 'pane'],
    miss: ['sky', 'reached'],
    pipeline: { maxRecursionDepth: 2 },
    params,
  });
  await renderWithFaults(scene, FILM);
  const hints = [];
  for (let i = 0; i < FILM.width * FILM.height; i++) {
    const capture = await inspector.capture({ x: i % FILM.width, y: Math.floor(i / FILM.width), sample: 0 });
    hints.push(...capture.hints.map((hint) => ({ ...hint, at: capture.events[hint.event].kind })));
  }
  return hints;
}

test('a sound pipeline gets no hint, and passes the order check', async () => {
  expect(await hintsOf({})).toEqual([]);
  expect(await inspector.checkOrder(2)).toMatchObject({ pixels: 0, worst: undefined });
});

test.each([
  ['shadow acne', { offset: 0 }, 'self-hit', 'trace', "hits 'wall', the surface that it leaves"],
  ['a miss stage that writes nothing', { lightsUp: false }, 'idle-miss', 'miss', "Miss index 1 runs 'reached'"],
  ['a wrong miss index', { shadowMiss: 0 }, 'idle-miss', 'miss', 'Did you mean miss index 1'],
  ['a failed refraction', { ratio: 1.5 }, 'non-finite', 'trace', "'shade' made this ray with NaN"],
  ['any-hit on opaque geometry', { paneFlags: 1 }, 'opaque', 'trace', "'tint' is never called, because 'pane'"],
  ['order-dependent blending', { blends: true }, 'order', 'candidate', 'depends on the order'],
])('%s gets its hint', async (_, mistake, kind, at, words) => {
  const hints = (await hintsOf(mistake)).filter((hint) => hint.kind !== 'fault');
  expect(hints.length).toBeGreaterThan(0);
  for (const hint of hints) expect(hint).toMatchObject({ kind, at, text: expect.stringContaining(words) });
});

test('the order check shows how far blending moves each pixel', async () => {
  await hintsOf({ blends: true });
  // From 1, mixing in 3/4, 2/4 and 1/4 gives 15/32, and the other way round 21/32.
  expect(await inspector.checkOrder(1)).toMatchObject({ pixels: 32, worst: { difference: 6 / 32 } });
});
