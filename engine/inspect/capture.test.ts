import { describe, expect, test } from 'vitest';
import { childrenOf } from '../testing/captures.ts';
import { compile } from '../testing/compile.ts';
import { render, renderWithFaults, tracer } from '../testing/gpu.ts';
import { boxes, instance, lineOf, quad, stageScene, translation } from '../testing/scenes.ts';
import { payloadChanges, summarise } from './format.ts';
import { Inspector } from './inspector.ts';
import { regionTotal } from './survey.ts';

const inspector = new Inspector(tracer);

// Each ray goes down from z = 5, through a pane at z = 2 and a box at z = 1, to a wall at z = 0.
const SOURCE = `
struct Params { loops: u32, @default(1) gain: f32, @default(99) odd: u32, mistake: u32, zero: f32 }
struct Inner { flags: array<bool, 2>, turn: mat2x2f }
struct Payload { color: vec3f, count: i32, inner: array<Inner, 2> }
struct Bump { height: f32, side: u32 }
const DOWN = vec3f(0, 0, -1);

fn makes(mistake: u32) -> bool {
  return params.mistake == mistake && dispatchRaysIndex().x + 4 * dispatchRaysIndex().y + sampleIndex() * 8 >= params.odd;
}

@ray_generation fn main() -> vec4f {
  var payload = Payload(vec3f(1, 2, 3), -7, array(Inner(), Inner()));
  for (var i = 0u; i < params.loops; i++) { debugPrint(i); }
  traceRay(RAY_FLAG_NONE, 0x0f, 0, 1, 0, Ray(vec3f(0.5, -0.25, 5), 0.5, select(DOWN, vec3f(), makes(1)), 9), &payload);
  debugPrint(payload.count + 1, payload.inner[1]);
  debugAssert(!makes(2));
  return vec4f(payload.color * select(params.gain, 10, makes(3)), select(1, 1 / params.zero, makes(6)));
}
@any_hit fn pane(payload: ptr<function, Payload>, uv: vec2f) {
  payload.count += 10;
  ignoreHit();
}
@intersection fn bump() {
  _ = reportHit(20, 1, Bump(0, 0));
  _ = reportHit(4, 7, Bump(0.5, 3));
}
@any_hit fn refuse(payload: ptr<function, Payload>, bump: Bump) { ignoreHit(); }
@closest_hit fn wall(payload: ptr<function, Payload>, uv: vec2f) {
  payload.inner[1].flags[0] = true;
  payload.inner[1].turn[1].x = select(0.5, -2, makes(4));
  callShader(0, &payload.color);
  var query: RayQuery;
  traceRayInline(&query, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 0xff, Ray(vec3f(0.5, -0.25, 0.5), 0, -DOWN, 9));
  if proceed(&query) { commitNonOpaqueTriangleHit(&query); }
}
@callable fn twice(color: ptr<function, vec3f>) { *color *= select(2, 1 / params.zero, makes(5)); }
@miss fn nothing() {}`;

const BASE = stageScene(SOURCE, {
  instances: [
    instance(quad(), { name: 'wall', id: 41, animated: true, transform: translation(0, -0.5, 0) }),
    instance(quad(1, 2), { name: 'pane', geometryFlags: 0, tableOffset: 1 }),
    instance(boxes([-1, -1, 0.9, 1, 1, 1.1]), { name: 'box', geometryFlags: 0, tableOffset: 2 }),
  ],
  hitGroups: {
    wall: { closestHit: 'wall' },
    pane: { anyHit: 'pane' },
    box: { intersection: 'bump', anyHit: 'refuse' },
  },
  hit: ['wall', 'pane', 'box'],
  miss: ['nothing'],
  callable: ['twice'],
});
const FILM = { width: 4, height: 2 };
const PLACE = { x: 3, y: 1, sample: 6 };

async function capture(params = {}) {
  await renderWithFaults({ ...BASE, params }, FILM);
  return inspector.capture(PLACE);
}
const byShader = (events, name) => events.find(({ shader }) => shader === name);
const outline = (events, parent = null) =>
  childrenOf(events, parent).flatMap((event) => [
    `${event.kind} ${summarise(events[event.index])}`,
    ...outline(events, event.index).map((line) => `  ${line}`),
  ]);

describe('a capture', () => {
  test('nests each event under its cause', async () => {
    const { events, ...rest } = await capture();
    expect(rest).toMatchObject({ radiance: [2, 4, 6], rendered: [2, 4, 6], agrees: true, isCut: false, hints: [] });
    expect(outline(events)).toEqual([
      'ray-generation main',
      "  trace hits 'wall' triangle 0 at t = 5",
      "    candidate 'pane' triangle 0 at t = 3: ignored",
      '      any-hit pane: ignored',
      "    candidate 'box' box 0: no hit",
      '      intersection bump',
      '        report t = 20: outside the interval',
      '        report t = 4: ignored',
      '          any-hit refuse: ignored',
      '    closest-hit wall',
      '      call callable 0',
      '        callable twice',
      "      query hits 'pane' triangle 0 at t = 1.5",
      "        candidate 'pane' triangle 0 at t = 1.5: accepted",
      '  print payload.count + 1 = 4, payload.inner[1] = { flags: (true, false), turn: ((0, 0), (0.5, 0)) }',
    ]);
    expect(events[1]).toMatchObject({
      ray: { origin: [0.5, -0.25, 5], tMin: 0.5, direction: [0, 0, -1], tMax: 9 },
      mask: 0x0f,
      place: { line: lineOf(SOURCE, 'traceRay(') },
      outcome: { hit: { position: [0.5, -0.25, 0], record: { index: 0, stride: 1, group: 'wall' } } },
    });
  });

  test('has payloads before and after each stage, with their types', async () => {
    const { events } = await capture();
    expect(payloadChanges(byShader(events, 'pane'))).toEqual([{ path: 'count', before: -7, after: 3 }]);
    expect(payloadChanges(byShader(events, 'wall'))).toEqual([
      { path: 'color', before: [1, 2, 3], after: [2, 4, 6] },
      { path: 'inner[1].flags', before: [false, false], after: [true, false] },
      { path: 'inner[1].turn[1]', before: [0, 0], after: [0.5, 0] },
    ]);
    expect(byShader(events, 'twice')).toMatchObject({ payloadBefore: [1, 2, 3], payloadAfter: [2, 4, 6] });
    expect(events[1].payloadAfter).toEqual(byShader(events, 'wall').payloadAfter);
    expect(events[1].payloadType.fields.map(({ type }) => type.name)).toEqual(['vec3f', 'i32', 'array<Inner, 2>']);
    expect(events[0].result).toEqual([2, 4, 6, 1]);
  });

  test('has attributes and built-ins', async () => {
    const { events } = await capture();
    // In the wall's own space the hit is at (0.5, 0.25) = (-1, -1) + u (2, 0) + v (2, 2).
    expect(byShader(events, 'wall')).toMatchObject({
      attributes: { value: [0.125, 0.625] },
      builtIns: {
        rayTCurrent: 5,
        rayTMin: 0.5,
        instanceIndex: 0,
        instanceId: 41,
        hitKind: 254,
        objectRayOrigin: [0.5, 0.25, 5],
        dispatchRaysIndex: [3, 1, 0],
        dispatchRaysDimensions: [4, 2, 1],
        sampleIndex: 6,
      },
    });
    expect(byShader(events, 'refuse')).toMatchObject({
      attributes: { type: { name: 'Bump' }, value: { height: 0.5, side: 3 } },
      builtIns: { rayTCurrent: 4, hitKind: 7, instanceIndex: 2 },
    });
    expect(byShader(events, 'bump').builtIns).not.toHaveProperty('hitKind');
    expect(byShader(events, 'twice').builtIns).not.toHaveProperty('rayTCurrent');
  });

  test('says when it is cut, and still has the radiance', async () => {
    await tracer.setScene({ ...BASE, params: { loops: 400_000 } });
    const { events, isCut, radiance } = await inspector.capture({ x: 0, y: 0, sample: 0 });
    expect({ isCut, radiance }).toEqual({ isCut: true, radiance: [2, 4, 6] });
    expect(events.length).toBeGreaterThan(10_000);
    expect(events.at(-1).values[0].value).toBe(events.length - 2);
  });

  test('ends in the loop that used up the budget', async () => {
    await tracer.setScene({ ...BASE, params: { loops: 1e9 }, pipeline: { ...BASE.pipeline, sampleBudget: 100 } });
    const { events, hints } = await inspector.capture({ x: 0, y: 0, sample: 0 });
    expect(events[hints[0].event]).toMatchObject({
      kind: 'fault',
      parent: 0,
      place: { line: lineOf(SOURCE, 'for (') },
    });
    await expect(inspector.heatMaps(1)).rejects.toThrow('budget');
  });

  test('of a pixel outside the picture is refused', async () => {
    await render(BASE, FILM);
    await expect(inspector.capture({ x: 4, y: 0, sample: 0 })).rejects.toThrow('outside the 4x2 picture');
  });
});

describe('a search', () => {
  // The mistake begins at pixel 1,1 of sample 2.
  test.each([
    [1, { kind: 'invalid-ray' }, { kind: 'trace' }],
    [1, { kind: 'fault' }, { kind: 'fault', parent: 1 }],
    [2, { kind: 'assertion' }, { kind: 'assert', message: '!makes(2) does not hold' }],
    [4, { kind: 'payload', condition: 'inner[1].turn[1].x < -1' }, { shader: 'wall' }],
    [4, { kind: 'payload', condition: 'Payload.inner[1].turn <= -2' }, { shader: 'wall' }],
    [5, { kind: 'payload', condition: 'payload.b > 6' }, { shader: 'twice' }],
    [5, { kind: 'non-finite' }, { shader: 'twice' }],
    [6, { kind: 'fault' }, { kind: 'fault', parent: 0 }],
  ])('finds mistake %i by %j', async (mistake, search, event) => {
    await renderWithFaults({ ...BASE, params: { mistake, odd: 21 } }, FILM);
    const { found } = await inspector.search(search, 16);
    expect(found).toEqual({ x: 1, y: 1, sample: 2 });
    const { events, match } = await inspector.capture(found, { search });
    expect(events[match]).toMatchObject(event);
    expect(await inspector.search(search, 2)).toMatchObject({ found: undefined, pixels: 0, samples: 2 });
  });

  test('finds the brightest sample', async () => {
    await render({ ...BASE, params: { mistake: 3, odd: 23 } }, FILM);
    expect((await inspector.search({ kind: 'brightest' }, 3)).found).toEqual({ x: 3, y: 1, sample: 2 });
  });

  test.each([
    ['count == 3', 8],
    ['count != 3', 0],
    ['count > -1', 8],
    ['inner[1].flags[0] == true', 8],
    ['inner[0].flags[0] == true', 0],
  ])('for %s meets %i pixels', async (condition, pixels) => {
    await render(BASE, FILM);
    expect((await inspector.search({ kind: 'payload', condition }, 1)).pixels).toBe(pixels);
  });

  test.each([
    ['count', 'is not a condition'],
    ['colour > 1', 'There are: color, count, inner'],
    ['inner > 1', 'No payload has a number'],
    ['count > 0.5', 'whole number'],
  ])('for %s is refused', async (condition, reason) => {
    await render(BASE, FILM);
    await expect(inspector.search({ kind: 'payload', condition }, 1)).rejects.toThrow(reason);
  });

  test('can be cancelled', async () => {
    await render(BASE, FILM);
    await expect(inspector.search({ kind: 'fault' }, 9, { signal: AbortSignal.abort() })).rejects.toThrow('abort');
  });
});

test('counts are exact, by pixel, call, stage and object', async () => {
  await render(BASE, FILM);
  const heat = await inspector.heatMaps(3);
  const { total, byCall, byShader, byObject } = heat.counts;
  expect(total).toMatchObject({ rays: 48, anyHits: 48, depth: 1 });
  for (const measure of Object.keys(total)) expect(regionTotal(heat, measure, 0, 0, 4, 2)).toBe(total[measure]);
  expect(regionTotal(heat, 'rays', 1, 0, 3, 1)).toBe(12);
  expect(Object.fromEntries(byCall.map(({ call, calls, hits, misses }) => [call, [calls, hits, misses]]))).toEqual({
    traceRay: [24, 24, 0],
    traceRayInline: [24, 24, 0],
    callShader: [24, 0, 0],
  });
  expect(byShader.find(({ shader }) => shader === 'pane')).toMatchObject({ calls: 24, ignored: 24 });
  expect(byObject.map(({ name, rays, anyHits }) => [name, rays, anyHits])).toEqual([
    ['wall', 24, 0],
    ['pane', 24, 24],
    ['box', 0, 24],
  ]);
});

describe('with the debugger closed', () => {
  const kernelOf = (body) =>
    compile(
      stageScene(
        `import rayscope::random::{random, sampleSeed};
        import rayscope::surface::currentSurface;
        @closest_hit fn hit(color: ptr<function, vec3f>) { var seed = sampleSeed(); ${body} }
        @ray_generation fn main() -> vec4f {
          var color = vec3f();
          for (var i = 0u; i < sampleIndex(); i++) { traceRay(0, 0xff, 0, 0, 0, Ray(vec3f(), 0, vec3f(1), 9), &color); }
          return vec4f(color, 1);
        }`,
        { hitGroups: { hit: { closestHit: 'hit' } }, hit: ['hit'], miss: [{}], instances: [instance(quad())] },
      ),
    ).code;

  test('prints, assertions and marks leave no trace in the kernel', () => {
    const marked = `markEye(); debugPrint(color, rayTCurrent(), currentSurface().normal); debugAssert(length(*color) < 1);
      markBounce(BOUNCE_SPECULAR); markTriangleTest(instanceIndex(), 0); *color = 2 * markLight(*color + 1);`;
    expect(kernelOf(marked)).toBe(kernelOf('*color = 2 * (*color + 1);'));
  });

  test('an argument that draws a random number still does', () => {
    expect(kernelOf('debugPrint(random(&seed)); color.r = random(&seed);')).toBe(
      kernelOf('_ = random(&seed); color.r = random(&seed);'),
    );
  });

  test('the kernel and the picture are as before it was opened', async () => {
    const picture = await render(BASE, { ...FILM, samples: 2 });
    const { job } = tracer.loaded;
    await inspector.capture(PLACE, { film: { width: 9, height: 3 } });
    await inspector.heatMaps(1);
    expect([tracer.loaded.job, tracer.samples]).toEqual([job, 2]);
    await inspector.setLightPaths('LDE');
    await inspector.setLightPaths(undefined);
    expect(tracer.loaded.job.compiled.code).toBe(job.compiled.code);
    expect(job.compiled.code).not.toContain('endEntry');
    expect(await render(BASE, FILM)).toEqual(picture);
  });
});
