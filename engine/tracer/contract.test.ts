import { beforeAll, describe, expect, test } from 'vitest';
import { InstanceFlag } from '../scene/scene.ts';
import { BACK_FACE, Flag, FRONT_FACE } from '../testing/contract-model.ts';
import { CLOSEST_HIT, contractScene, MISS, NOTHING, offsetOf, reportsOf, Verdict } from '../testing/contract-stages.ts';
import { render } from '../testing/gpu.ts';
import { times } from '../testing/random-scenes.ts';
import {
  boxes,
  instance,
  product,
  ray,
  rotation,
  scaling,
  stageScene,
  translation,
  triangles,
} from '../testing/scenes.ts';

// Each rule's ray starts at z = 5 and runs down the z axis, so it meets a pane at z after 5 - z.
const pane = (z = 0) => triangles([-1, -0.5, z, 3, -0.5, z, -1, 3.5, z]);
const backwards = (z = 0) => triangles([-1, -0.5, z, -1, 3.5, z, 3, -0.5, z]);
const BALL = boxes([-1, -1, -1, 1, 1, 1]);

const solid = (fields, shape = pane()) => ({ shape, ...fields });
const sheer = (fields, shape = pane()) => ({ shape, geometryFlags: 0, ...fields });
const holed = (fields, shape) => sheer({ id: Verdict.ignore, ...fields }, shape);
const ball = (fields, shape = BALL) => ({ shape, tableOffset: offsetOf('sphere'), ...fields });

const hit = (fields) => ({ stage: CLOSEST_HIT, ...fields });
const missed = (fields) => ({ stage: MISS, ...fields });
const { triangleCullDisable, triangleFrontCounterclockwise, forceOpaque, forceNonOpaque } = InstanceFlag;
const THREE_PANES = [pane(-2), pane(-1), pane()];

/** A rule, what stands in the ray's way, the trace's arguments, and what must come of it. */
const RULES = [
  [
    'the closest hit wins, and u and v weight vertices 1 and 2',
    [solid({}, pane(-1)), solid({ id: 0xfffffc })],
    {},
    hit({ t: 5, u: 0.25, v: 0.125, id: 0xfffffc, anyHitCalls: 0 }),
  ],
  ['miss sees the original tMax', [holed()], { tMax: 77 }, missed({ t: 77 })],
  ['any-hit accepts by returning', [sheer()], {}, hit({ anyHitCalls: 1 })],
  [
    'an ignored hit keeps its payload writes',
    [holed({ geometryFlags: 2 }, THREE_PANES), solid({}, pane(-3))],
    {},
    hit({ t: 8, anyHitCalls: 3 }),
  ],
  [
    'ending the search commits, and runs closest-hit',
    [sheer({ id: Verdict.end }, THREE_PANES)],
    {},
    hit({ anyHitCalls: 1 }),
  ],
  [
    'the ray can force opaque, over the instance',
    [holed({ flags: forceNonOpaque })],
    { flags: Flag.forceOpaque },
    hit({ anyHitCalls: 0, flags: 1 }),
  ],
  [
    'the ray can force non-opaque, over the instance',
    [solid({ id: Verdict.ignore, flags: forceOpaque })],
    { flags: Flag.forceNonOpaque },
    missed({ anyHitCalls: 1, flags: 2 }),
  ],
  ['the instance can force opaque', [holed({ flags: forceOpaque })], {}, hit({ anyHitCalls: 0 })],
  ['the instance can force non-opaque', [solid({ id: Verdict.ignore, flags: forceNonOpaque })], {}, missed()],
  [
    'the first accepted hit ends the search',
    [sheer({}, THREE_PANES)],
    { flags: Flag.acceptFirstHit },
    hit({ anyHitCalls: 1 }),
  ],
  ['an ignored hit does not', [holed(), solid({}, pane(-1))], { flags: Flag.acceptFirstHit }, hit({ t: 6 })],
  [
    'skipping closest-hit runs no miss either',
    [sheer()],
    { flags: Flag.skipClosestHit },
    { stage: NOTHING, anyHitCalls: 1 },
  ],
  ['skipping closest-hit still runs miss for a miss', [], { flags: Flag.skipClosestHit }, missed()],
  [
    'counter-clockwise is the front',
    [solid({}, backwards(1)), solid()],
    { flags: Flag.cullBack },
    hit({ t: 5, kind: FRONT_FACE }),
  ],
  [
    'front faces can be culled',
    [solid({}, pane(1)), solid({}, backwards())],
    { flags: Flag.cullFront },
    hit({ t: 5, kind: BACK_FACE }),
  ],
  ['an instance can swap its faces', [solid({ flags: triangleFrontCounterclockwise })], {}, hit({ kind: BACK_FACE })],
  [
    'mirroring a merged instance keeps its front',
    [solid({ transform: scaling(-1, 1, 1) })],
    { flags: Flag.cullBack },
    hit({ kind: FRONT_FACE }),
  ],
  [
    'mirroring a true instance keeps its front',
    [solid({ transform: scaling(-1, 1, 1), animated: true })],
    { flags: Flag.cullBack },
    hit({ kind: FRONT_FACE }),
  ],
  [
    'an instance can disable face culling',
    [solid({ flags: triangleCullDisable })],
    { flags: Flag.cullFront },
    hit({ kind: FRONT_FACE }),
  ],
  [
    'but cannot undo skipping triangles',
    [solid({ flags: triangleCullDisable }, pane(2)), ball()],
    { flags: Flag.skipTriangles },
    hit({ t: 4 }),
  ],
  ['face culling leaves boxes alone', [ball()], { flags: Flag.cullFront }, hit({ t: 4 })],
  ['boxes can be skipped', [ball(), solid()], { flags: Flag.skipProcedural }, hit({ t: 5 })],
  [
    'opaque is culled as the instance has it',
    [ball(), sheer({ flags: forceOpaque }), sheer({}, pane(-2))],
    { flags: Flag.cullOpaque },
    hit({ t: 7 }),
  ],
  [
    'non-opaque is culled even with no any-hit stage',
    [ball({ geometryFlags: 0 }), sheer({ tableOffset: offsetOf('closestOnly') }), solid({}, pane(-2))],
    { flags: Flag.cullNonOpaque },
    hit({ t: 7 }),
  ],
  [
    'masks must share one of eight bits',
    [solid({ mask: 0x0f }, pane(2)), solid({ mask: 1, animated: true }, pane(1)), solid({ mask: 0x30 })],
    { mask: 0x110 },
    hit({ t: 5 }),
  ],
  ['a mask of zero meets nothing', [solid()], { mask: 0x100 }, missed()],
  ['a triangle at tMin is missed', [solid()], { tMin: 5 }, missed()],
  ['a triangle at tMax is missed', [solid()], { tMax: 5 }, missed()],
  ['a report at tMin is a hit', [ball()], { tMin: 6 }, hit({ t: 6, kind: 127, u: 7, v: 8 })],
  ['a report at tMax is a hit', [ball()], { tMax: 4 }, hit({ t: 4, kind: 0, u: 5, v: 6 })],
  [
    'directions are not normalised',
    [solid({ transform: scaling(1, 1, 4), animated: true }, pane(1))],
    { speed: 0.5 },
    hit({ t: 2 }),
  ],
  ['each report runs any-hit', [ball({ geometryFlags: 0 })], {}, hit({ t: 4, anyHitCalls: 2 })],
  [
    'ending the search aborts the intersection stage',
    [ball({ geometryFlags: 0, id: Verdict.end })],
    {},
    hit({ t: 6, u: 7, anyHitCalls: 1 }),
  ],
  [
    'a NaN box is inactive, but keeps its index',
    [ball({}, boxes([Number.NaN, -1, 1, 1, 1, 3], [-1, -1, -1, 1, 1, 1]))],
    {},
    hit({ t: 4, primitive: 1 }),
  ],
  [
    'the record is offset + stride × geometry + instance offset',
    [solid({ tableOffset: 20 }, THREE_PANES)],
    { offset: 0x13, stride: 0x25 },
    hit({ record: 33, geometry: 2, primitive: 0 }),
  ],
  ['a stride of zero is legal', [solid({ tableOffset: 20 }, THREE_PANES)], {}, hit({ record: 20, geometry: 2 })],
  ['the miss index has 16 bits', [], { miss: 0x10001 }, missed({ record: 1 })],
  ['a null miss record does nothing', [], { miss: 2 }, { stage: NOTHING }],
  ['a missing any-hit stage accepts', [holed({ tableOffset: offsetOf('closestOnly') })], {}, hit({ anyHitCalls: 0 })],
  [
    'a missing closest-hit stage does nothing',
    [sheer({ tableOffset: offsetOf('anyOnly') })],
    {},
    { stage: NOTHING, anyHitCalls: 1 },
  ],
  ['an empty group blocks rays at triangles', [holed({ tableOffset: offsetOf('empty') })], {}, { stage: NOTHING }],
  ['and so does a null record', [holed({ tableOffset: offsetOf(undefined) })], {}, { stage: NOTHING }],
  [
    'but neither does at boxes',
    [ball({ tableOffset: offsetOf('empty') }), ball({ tableOffset: offsetOf(undefined) })],
    {},
    missed(),
  ],
];

describe.each(['run-time', 'constant'])('with %s arguments', (form) => {
  const instances = RULES.flatMap(([, things], i) =>
    things.map(({ shape, transform = scaling(1), ...fields }) =>
      instance(shape, { ...fields, transform: product(translation(16 * i, 0, 0), transform) }),
    ),
  );
  const calls = RULES.map(([, , { tMin, tMax, speed = 1, ...given }], i) => ({
    ...{ flags: 0, mask: 0xff, offset: 0, stride: 0, miss: 0, ...given },
    ray: ray([16 * i, 0, 5], [0, 0, -speed], tMin, tMax),
  }));
  let reports = [];
  beforeAll(async () => {
    reports = await reportsOf(contractScene(instances, calls, form));
  });
  test.each(RULES.map(([rule], i) => [rule, i]))('%s', (_, i) => expect(reports[i]).toMatchObject(RULES[i][3]));
});

test('each stage sees its own system values', async () => {
  const source = `struct Seen { at: array<vec4f, 12> }
    struct Wide { low: vec4f, high: vec4u }
    @intersection fn reports() {
      let before = rayTCurrent();
      // Before tMin, accepted, ignored, behind the best, accepted, ignored.
      const distances = array(0.5, 9, 3, 9.5, 8, 3);
      var results = vec4f();
      for (var i = sampleIndex(); i < 6; i++) {
        let attributes = Wide(results, vec4u(u32(before), u32(rayTCurrent()), 0, 0));
        results[min(i, 3)] = f32(reportHit(distances[i], i + 1, attributes));
      }
    }
    @any_hit fn decide(seen: ptr<function, Seen>, wide: Wide) {
      if hitKind() % 3 == 0 { seen.at[0] = vec4f(rayTCurrent(), rayTMin(), f32(rayFlags()), f32(instanceId())); ignoreHit(); }
      var query: RayQuery;
      traceRayInline(&query, RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 0xff, Ray(vec3f(0, 0, 5), 0, vec3f(0, 0, -1), 99));
      _ = proceed(&query);
      seen.at[1] = vec4f(committedRayT(&query), rayTCurrent(), wide.low.y, f32(instanceIndex()));
    }
    @closest_hit fn closest(seen: ptr<function, Seen>, wide: Wide) {
      seen.at[2] = wide.low;
      seen.at[3] = vec4f(vec2f(wide.high.xy), rayTCurrent(), f32(hitKind()));
      seen.at[4] = vec4f(worldRayOrigin(), 0);
      seen.at[5] = vec4f(worldRayDirection(), 0);
      seen.at[6] = vec4f(objectRayOrigin(), 0);
      seen.at[7] = vec4f(objectRayDirection(), 0);
      seen.at[8] = vec4f(objectToWorld() * vec4f(1, 2, 3, 1), 0);
      seen.at[9] = vec4f(worldToObject() * vec4f(6, 2, 6, 1), 0);
    }
    @ray_generation fn main() -> vec4f {
      var seen = Seen();
      let infinity = bitcast<f32>(0x7f800000 + sampleIndex());
      traceRay(RAY_FLAG_FORCE_NON_OPAQUE, 0xff, 0, 0, 0, Ray(vec3f(10, 1, 20), 1, vec3f(0, 0, -2), 50), &seen);
      var query: RayQuery;
      traceRayInline(&query, 0, 0xff, Ray(vec3f(0, 0, 7), 0, vec3f(0, 0, -1), infinity));
      seen.at[10] = vec4f(f32(proceed(&query)), committedRayT(&query), f32(committedStatus(&query)), 0);
      return seen.at[dispatchRaysIndex().x];
    }`;
  const transform = product(translation(10, 0, 0), rotation([0, 0, 1], Math.PI / 2), scaling(2));
  const scene = stageScene(source, {
    instances: [instance(pane(), { tableOffset: 1 }), instance(boxes([-1, -1, -1, 1, 1, 9]), { transform, id: 42 })],
    hitGroups: { group: { intersection: 'reports', anyHit: 'decide', closestHit: 'closest' } },
    hit: ['group', {}],
    miss: [{}],
  });
  const expected = [
    [3, 1, Flag.forceNonOpaque, 42],
    [5, 8, 1, 1],
    [0, 1, 0, 0],
    [50, 9, 8, 5],
    [10, 1, 20, 0],
    [0, 0, -2, 0],
    [0.5, 0, 10, 0],
    [0, 0, -1, 0],
    [6, 2, 6, 0],
    [1, 2, 3, 0],
    [0, 7, 1, 0],
  ];
  const [row] = await render(scene, { width: expected.length });
  expect(row).toEqual(expected.map((values) => times(4, (i) => expect.closeTo(values[i], 5))));
});
