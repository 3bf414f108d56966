import { describe, expect, test } from 'vitest';
import { closedMesh, raysAtSeams } from '../testing/closed-mesh.ts';
import { Flag, modelTrace } from '../testing/contract-model.ts';
import {
  CLOSEST_HIT,
  contractScene,
  MISS,
  NOTHING,
  offsetOf,
  reportsOf,
  TWINS,
  Verdict,
} from '../testing/contract-stages.ts';
import { tracer } from '../testing/gpu.ts';
import { dice, randomInstances, randomRay, randomTransform, times } from '../testing/random-scenes.ts';
import { boxes, instance, ray, scaling } from '../testing/scenes.ts';

const PLAIN = { flags: 0, mask: 0xff, offset: 0, stride: 0, miss: 0 };

function randomArguments(random) {
  const sometimes = (...flags) => (random.chance(0.4) ? random.pick(flags) : 0);
  const opacity = sometimes(Flag.forceOpaque, Flag.forceNonOpaque, Flag.cullOpaque, Flag.cullNonOpaque);
  const shape = sometimes(Flag.cullBack, Flag.cullFront, Flag.skipTriangles, Flag.skipProcedural | Flag.cullBack);
  return {
    flags: opacity | shape | sometimes(Flag.acceptFirstHit, 0) | sometimes(Flag.skipClosestHit, 0),
    mask: random.pick([0xff, random.below(512)]),
    offset: random.below(32),
    stride: random.below(32),
    miss: random.below(3),
  };
}

/** Triangles and balls with any flags, masks and verdicts. Triangles take their records from `groups`. */
function randomThings(random, groups) {
  const ball = () => {
    const [centre, radius] = [random.point(1), random.between(0.1, 0.4)];
    return [-radius, radius].flatMap((reach) => centre.map((x) => x + reach));
  };
  const balls = times(5, () =>
    instance(
      times(2, () => boxes(ball(), ball())),
      { transform: randomTransform(random) },
    ),
  );
  return [...randomInstances(random, 25, 0.5), ...balls].map((each) => ({
    ...each,
    id: random.below(2 ** 24),
    mask: random.pick([0xff, random.below(256)]),
    flags: random.below(4) | random.pick([0, 0, 4, 8]),
    tableOffset: offsetOf(balls.includes(each) ? 'sphere' : random.pick(groups)) + random.below(64),
    subMeshes: each.subMeshes.map(() => ({
      material: 0,
      flags: random.below(4),
      dropped: random.chance(0.1) ? 'a rule' : undefined,
    })),
  }));
}

const hitFields = ({ t, instance, id, geometry, primitive }) => ({
  t: expect.closeTo(t, 3),
  instance,
  id,
  geometry,
  primitive,
});
const faceFields = ({ u, v, kind }) => ({ u: expect.closeTo(u, 2), v: expect.closeTo(v, 2), kind });

/** Calls `check` with each report whose outcome rounding cannot change, and what the model allows. */
async function compare(scene, check) {
  const reports = await reportsOf(scene);
  let hits = 0;
  for (const [i, call] of scene.data.calls.value.entries()) {
    const model = modelTrace(scene, call, TWINS);
    if (model.clearCut) check(reports[i], model, call);
    if (model.clearCut && model.endings[0].hit) hits++;
  }
  expect(hits).toBeGreaterThan(reports.length / 8);
}

function checkTrace(report, { endings, anyHitCalls: [fewest, most] }, { flags, ray }) {
  const allowed = endings.map(({ stage, record, hit }) => {
    if (!stage) return { stage: NOTHING };
    if (!hit) return { stage: MISS, record, flags, t: ray.tMax };
    return { stage: CLOSEST_HIT, record, flags, ...hitFields(hit), ...faceFields(hit) };
  });
  expect(report).toBeOneOf(allowed.map((each) => expect.objectContaining(each)));
  expect(report.anyHitCalls).toBeGreaterThanOrEqual(fewest);
  expect(report.anyHitCalls).toBeLessThanOrEqual(most);
}

const GROUPS = ['full', 'full', 'full', 'closestOnly', 'anyOnly', 'empty', undefined];

describe('random scenes, flags, masks and tables agree with the model', () => {
  test.each([1, 2, 3])('with run-time arguments, seed %i', async (seed) => {
    const random = dice(seed);
    const calls = times(600, () => ({ ...randomArguments(random), ray: randomRay(random) }));
    await compare(contractScene(randomThings(random, GROUPS), calls, 'run-time'), checkTrace);
  });

  // With one call in the kernel, all of its flags fold away.
  test.each([
    [5, 4],
    [6, 1],
  ])('with constant arguments, seed %i, %i calls', async (seed, count) => {
    const random = dice(seed);
    const sites = times(count, () => randomArguments(random));
    const calls = times(600, () => ({ ...random.pick(sites), ray: randomRay(random) }));
    await compare(contractScene(randomThings(random, GROUPS), calls, 'constant'), checkTrace);
  });

  test('as ray queries', async () => {
    const random = dice(8);
    const calls = times(600, () => {
      const { flags, mask } = randomArguments(random);
      return { ...PLAIN, flags: flags & ~Flag.skipClosestHit, mask, ray: randomRay(random) };
    });
    await compare(contractScene(randomThings(random, ['full']), calls, 'query'), (report, { endings }) => {
      const allowed = endings.map(({ hit, record }) => {
        if (!hit) return { stage: 0 };
        return {
          record,
          ...hitFields(hit),
          ...(hit.group.intersection ? { stage: 2 } : { stage: 1, ...faceFields(hit) }),
        };
      });
      expect(report).toBeOneOf(allowed.map((each) => expect.objectContaining(each)));
    });
  });
});

test('a scene agrees with the model after every move, hide, addition and removal', async () => {
  const random = dice(11);
  const calls = times(200, () => ({ ...PLAIN, ray: randomRay(random) }));
  const spare = randomThings(random, ['full']);
  let scene = contractScene(randomThings(random, ['full']), calls, 'run-time');
  const change = (list, fields) => {
    const at = random.below(list.length);
    return list.with(at, { ...list[at], ...fields(list[at]) });
  };
  const marked = (dropped) => (each) => ({ subMeshes: each.subMeshes.map((subMesh) => ({ ...subMesh, dropped })) });
  const edits = [
    (list) => change(list, () => ({ transform: randomTransform(random) })),
    (list) => change(list, marked('a rule')),
    (list) => list.map((each) => ({ ...each, ...marked(undefined)(each) })),
    (list) => list.toSpliced(random.below(list.length), 0, spare.pop()),
    (list) => list.toSpliced(random.below(list.length), 1),
    (list) => list.toReversed(),
  ];
  for (const edit of [(list) => list, ...edits, ...edits]) {
    scene = { ...scene, instances: edit(edit(edit(scene.instances))) };
    await compare(scene, checkTrace);
    expect(tracer.trees.merged).toBeGreaterThan(0);
  }
});

test('a ray through a shared edge or vertex has exactly one candidate', async () => {
  const random = dice(12);
  const mesh = closedMesh(random, 8, 12);
  const floats = raysAtSeams(random, mesh, scaling(1), 5000);
  const calls = times(5000, (i) => ({
    ...PLAIN,
    ray: ray([...floats.subarray(8 * i, 8 * i + 3)], [...floats.subarray(8 * i + 4, 8 * i + 7)]),
  }));
  const shell = instance(mesh, { geometryFlags: 2, id: Verdict.ignore });
  const reports = await reportsOf(contractScene([shell], calls, 'run-time'));
  expect(reports.map(({ anyHitCalls }) => anyHitCalls).filter((count) => count !== 1)).toEqual([]);
});
