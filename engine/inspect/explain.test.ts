import { expect, test } from 'vitest';
import { InstanceFlag } from '../scene/scene.ts';
import { expectEventsToFollowModel } from '../testing/captures.ts';
import { Flag } from '../testing/contract-model.ts';
import { contractScene, offsetOf, TWINS, Verdict } from '../testing/contract-stages.ts';
import { tracer } from '../testing/gpu.ts';
import { dice, randomInstances, randomRay, times } from '../testing/random-scenes.ts';
import { boxes, instance, quad, ray, translation } from '../testing/scenes.ts';
import { Inspector } from './inspector.ts';

const inspector = new Inspector(tracer);
const PLAIN = { flags: 0, mask: 0xff, offset: 0, stride: 0, miss: 0, ray: ray([0.25, 0.1, 5], [0, 0, -1]) };

/** Far from every ray. They give each scene the same features, and so the same kernel. */
const BYSTANDERS = [
  instance(boxes([90, 0, 0, 91, 1, 1]), { tableOffset: offsetOf('sphere'), mask: 1, geometryFlags: 0 }),
  instance(quad(), { transform: translation(90, 0, 0), animated: true, geometryFlags: 0 }),
];

async function capture(instances, calls, x = 0) {
  const scene = contractScene([...instances, ...BYSTANDERS], calls, 'run-time');
  await tracer.setScene(scene);
  return [scene, await inspector.capture({ x, y: 0, sample: 0 }, { film: { width: calls.length, height: 1 } })];
}

const sheet = (fields, z = 0) => instance(quad(1, z), { name: 'sheet', ...fields });
const ball = (fields) => instance(boxes([-1, -1, -1, 1, 1, 1]), { tableOffset: offsetOf('sphere'), ...fields });
const seeThrough = (id) => ({ geometryFlags: 0, id });

// The question is always about the first instance.
test.each([
  ['culling-rule', 'no shadows', [sheet({ subMeshes: [{ material: 0, flags: 1, dropped: 'no shadows' }] })], {}],
  ['mask', '0x0f shares no bit with the mask 0xf0', [sheet({ mask: 0xf0 })], { mask: 0x0f }],
  ['no-crossing', 'does not meet', [sheet({ transform: translation(5, 0, 0) })], {}],
  ['ray-flag', 'SKIP_TRIANGLES', [sheet()], { flags: Flag.skipTriangles }],
  ['ray-flag', 'SKIP_PROCEDURAL', [ball()], { flags: Flag.skipProcedural }],
  ['ray-flag', 'SKIP_CLOSEST_HIT', [sheet()], { flags: Flag.skipClosestHit }],
  ['interval', 't = 5, is not before tMax = 4', [sheet()], { ray: ray([0.25, 0.1, 5], [0, 0, -1], 0, 4) }],
  ['interval', 't = 5, is not past tMin = 6', [sheet()], { ray: ray([0.25, 0.1, 5], [0, 0, -1], 6) }],
  ['no-crossing', 'ahead of its origin', [sheet({}, 7)], {}],
  ['facing', 'its front', [sheet()], { flags: Flag.cullFront }],
  ['facing', 'its back', [sheet({ flags: InstanceFlag.triangleFrontCounterclockwise })], { flags: Flag.cullBack }],
  ['hit', "is the ray's hit", [sheet({ flags: InstanceFlag.triangleCullDisable })], { flags: Flag.cullFront }],
  ['opaque', 'RAY_FLAG_CULL_OPAQUE', [sheet()], { flags: Flag.cullOpaque }],
  ['opaque', 'RAY_FLAG_CULL_NON_OPAQUE', [sheet(seeThrough())], { flags: Flag.cullNonOpaque }],
  ['opaque', 'its geometry is flagged opaque', [sheet()], {}],
  ['opaque', 'the instance forces it', [sheet({ geometryFlags: 0, flags: InstanceFlag.forceOpaque })], {}],
  ['opaque', 'RAY_FLAG_FORCE_OPAQUE', [sheet(seeThrough())], { flags: Flag.forceOpaque }],
  ['ignored', "'decide' ignored it", [sheet(seeThrough(Verdict.ignore))], {}],
  ['ignored', "'sphere' reported no hit that was accepted", [ball(seeThrough(Verdict.ignore))], {}],
  ['closer-hit', "behind the hit on 'cover' at t = 4", [sheet(), sheet({ name: 'cover' }, 1)], {}],
  ['hit', "'decide' ran", [sheet(seeThrough(Verdict.accept))], {}],
  ['hit', "'closest' ran", [ball()], {}],
  [
    'table',
    "record 5 = offset 2 + stride 3 × geometry 1 + instance offset 0 holds the hit group 'full'",
    [instance([quad(1, 9), quad()])],
    { offset: 2, stride: 3 },
  ],
  ['table', 'is null', [sheet({ tableOffset: offsetOf(undefined) })], {}],
  ['table', 'has no closest-hit stage', [sheet({ tableOffset: offsetOf('empty') })], {}],
  ['table', 'past the end', [sheet({ tableOffset: 9999 })], {}],
])('%s: %s', async (cause, words, instances, call) => {
  const [, { events }] = await capture(instances, [{ ...PLAIN, ...call }]);
  const findings = await inspector.explain(events, 1, 0);
  expect(findings.map((each) => `${each.cause}: ${each.text}`)).toContainEqual(
    expect.toSatisfy((line) => line.startsWith(cause) && line.includes(words)),
  );
});

test('captures of random rays, flags and verdicts follow the model', async () => {
  const random = dice(3);
  const things = randomInstances(random, 30, 0.5).map((each) => ({
    ...each,
    id: random.below(4),
    mask: random.pick([0xff, random.below(256)]),
    flags: random.below(4),
    subMeshes: each.subMeshes.map(() => ({ material: 0, flags: random.pick([1, 2, 2]) })),
  }));
  const calls = times(100, () => ({
    ...PLAIN,
    flags: random.pick([0, 0, ...Object.values(Flag)]),
    mask: random.pick([0xff, random.below(256)]),
    offset: random.below(16),
    stride: random.below(16),
    miss: random.below(3),
    ray: randomRay(random),
  }));
  const [scene] = await capture([...things, ball(seeThrough(Verdict.accept))], calls);
  let compared = 0;
  for (let x = 0; x < calls.length; x++) {
    const captured = await inspector.capture({ x, y: 0, sample: 0 }, { film: { width: calls.length, height: 1 } });
    compared += expectEventsToFollowModel(scene, captured, TWINS);
  }
  expect(compared).toBeGreaterThan(80);
});
