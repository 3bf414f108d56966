import { describe, expect, test } from 'vitest';
import { allHits, isClearCut } from '../testing/brute-force.ts';
import { closedMesh, raysAtSeams } from '../testing/closed-mesh.ts';
import { cast } from '../testing/gpu.ts';
import { grid } from '../testing/grid.ts';
import { dice, randomInstances, randomRay, randomTransform, times } from '../testing/random-scenes.ts';
import { cube, instance, product, quad, ray, scaling, translation, triangles } from '../testing/scenes.ts';

const near = ({ instance, primitive, t, u, v }) => ({
  instance,
  primitive,
  t: expect.closeTo(t, 3),
  u: expect.closeTo(u, 2),
  v: expect.closeTo(v, 2),
});

describe.each([
  ['merged', 0],
  ['mixed', 0.5],
  ['instanced', 1],
])('random %s scenes', (_, animatedShare) => {
  test.each([1, 2])('equal brute force, seed %i', async (seed) => {
    const random = dice(10 * seed + 2 * animatedShare);
    const instances = randomInstances(random, 25, animatedShare);
    const cases = times(1000, () => randomRay(random))
      .map((each) => ({ ray: each, hits: allHits(instances, each) }))
      .filter(({ hits }) => isClearCut(hits));
    expect(cases.filter(({ hits }) => hits.length > 0).length).toBeGreaterThan(300);
    const rays = cases.map((each) => each.ray);
    expect(await cast(instances, rays)).toEqual(cases.map(({ hits: [first] }) => first && near(first)));
    for (const [i, found] of (await cast(instances, rays, true)).entries()) {
      expect(found ? cases[i].hits.map(near) : [cases[i].hits[0]]).toContainEqual(found);
    }
  });
});

describe.each([
  ['merged', false],
  ['instanced', true],
])('%s', (_, animated) => {
  const place = (shape, fields) => instance(shape, { animated, ...fields });
  const down = (x, y) => ray([x, y, 5], [0, 0, -1]);

  test.each([
    ['as it is', scaling(1)],
    ['tiny', scaling(1e-4)],
    ['large, far away and skewed', product(translation(3e4, -2e4, 1e4), scaling(1e3), randomTransform(dice(1)))],
  ])('no ray leaks through the seams of a closed mesh, %s', async (_, transform) => {
    const random = dice(2);
    const mesh = closedMesh(random);
    const rays = raysAtSeams(random, mesh, transform, Number(process.env.RAYSCOPE_SEAM_RAYS ?? 30_000));
    const hits = await cast([place(mesh, { transform })], rays);
    expect(hits.filter((hit) => !(Math.abs(hit?.t - 1) < 1e-3)).length).toBe(0);
  });

  test('ties go to the lowest instance, geometry and primitive', async () => {
    const copies = triangles(times(10_000, () => [-1, -1, 0, 3, -1, 0, -1, 3, 0]));
    const mesh = { geometries: [quad(0.1, -1), copies, copies] };
    const instances = [place(quad(9, -2)), ...times(3, () => place(mesh))];
    expect(await cast(instances, [down(0.3, 0.2)])).toMatchObject([{ t: 5, instance: 1, primitive: 2 }]);
  });

  test('the sign of a zero in a direction changes nothing', async () => {
    const rays = times(24, (i) => {
      const [axis, sign] = [i >> 3, i & 4 ? -1 : 1];
      const turned = (vector) => times(3, (each) => vector[(each + 3 - axis) % 3]);
      return ray(turned([-3 * sign, 0.3, 0.2]), turned([sign, i & 1 ? -0 : 0, i & 2 ? -0 : 0]));
    });
    const instances = [place(cube())];
    expect(await cast(instances, rays)).toEqual(rays.map((each) => near({ ...allHits(instances, each)[0], t: 2 })));
  });

  test('axis-parallel rays on the lines of a grid find no hole', async () => {
    const side = 64;
    const across = 2 * side - 1;
    const rays = times(across ** 2, (i) =>
      ray([(1 + (i % across)) / 2, 3, (1 + Math.floor(i / across)) / 2], [0, -1, 0]),
    );
    const hits = await cast([place(grid(side))], rays);
    expect(new Set(hits.map((hit) => hit?.t))).toEqual(new Set([3]));
  });

  test('degenerate and NaN triangles are never hit, but keep their index', async () => {
    const mesh = triangles([
      [0, 0, 1, 0, 0, 1, 0, 0, 1],
      [0, 0, 1, 0, 0, 1, 0, 0, 2],
      [-1, 0, 1, 0, 0, 1, 1, 0, 1],
      [Number.NaN, -1, 1, 3, -1, 1, -1, 3, 1],
      [-1, -1, 1, 3, Number.NaN, 1, -1, 3, 1],
      [-1, -1, 0, 3, -1, 0, -1, 3, 0],
    ]);
    const flattened = place(quad(1, 3), { transform: scaling(1, 1, 0) });
    expect(await cast([flattened, place(mesh)], [down(0, 0)])).toEqual([
      { t: 5, instance: 1, primitive: 5, u: 0.25, v: 0.25 },
    ]);
  });

  test('a scene with no extent in x is hit across, and missed along', async () => {
    const wall = triangles([2, -1, -1, 2, 1, -1, 2, 1, 1, 2, -1, 1], [0, 1, 2, 0, 2, 3]);
    const hits = await cast([place(wall)], [ray([0, 0.3, 0.2], [1, 0, 0]), ray([2, 0.3, 5], [0, 0, -1])]);
    expect(hits.map((hit) => hit?.t)).toEqual([2, undefined]);
  });

  test('triangles of sizes from 2^-50 to 2^49 are each found from both sides', async () => {
    const sizes = times(100, (i) => 2 ** (i - 50));
    const mesh = triangles(sizes.map((s) => [-s, -s, s, 3 * s, -s, s, -s, 3 * s, s]));
    const rays = [
      ...sizes.map((s) => ray([0, 0, 0], [0, 0, 1], 0.75 * s)),
      ...sizes.map((s) => ray([0, 0, 1.5 * s], [0, 0, -1])),
    ];
    const hits = await cast([place(mesh)], rays);
    expect(hits.map((hit) => hit?.primitive)).toEqual(times(200, (i) => i % 100));
  });
});

test('an empty scene is missed', async () => {
  const rays = [ray([0, 0, 0], [0, 0, 1])];
  expect(await cast([], rays)).toEqual([undefined]);
  expect(await cast([instance(triangles([])), instance([], { animated: true })], rays)).toEqual([undefined]);
});
