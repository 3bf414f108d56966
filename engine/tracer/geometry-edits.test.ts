import { afterAll, describe, expect, test, vi } from 'vitest';
import { workOn } from '../accel/build-job.ts';
import { allHits, isClearCut } from '../testing/brute-force.ts';
import { baked, jointRows, randomPose, riggedStrip } from '../testing/deform.ts';
import { cast, device, packRays, rowsOf } from '../testing/gpu.ts';
import { grid } from '../testing/grid.ts';
import { dice, randomInstances, randomRay, randomStrip, randomTransform, times } from '../testing/random-scenes.ts';
import { cube, instance, product, ray, scaling, stageScene, translation, triangles } from '../testing/scenes.ts';
import { readBuffer } from './buffers.ts';
import { GeometryBuilder } from './scene-geometry.ts';
import { RECORD } from './scene-tables.ts';
import { Tracer } from './tracer.ts';

const tracer = new Tracer(device, { isEditable: true });
afterAll(() => tracer.destroy());

const CASTER = stageScene(`
  @data var rays: array<vec4f>;
  @ray_generation fn main() -> vec4f {
    let start = rays[2 * dispatchRaysIndex().x];
    let along = rays[2 * dispatchRaysIndex().x + 1];
    var query: RayQuery;
    traceRayInline(&query, RAY_FLAG_FORCE_OPAQUE, 0xff, Ray(start.xyz, start.w, along.xyz, along.w));
    while proceed(&query) {}
    if committedStatus(&query) == COMMITTED_NOTHING { return vec4f(); }
    return vec4f(committedRayT(&query), f32(committedInstanceIndex(&query)), f32(committedPrimitiveIndex(&query)), 1);
  }`);

async function trace(instances, rays) {
  await tracer.setScene({ ...CASTER, instances, data: { rays: { bytes: new Uint8Array(packRays(rays).buffer) } } });
  tracer.setFilm({ width: rays.length, height: 1 });
  while (tracer.samples === 0) await tracer.advance(1);
  return rowsOf(await tracer.readFilm())[0].map(([t, instance, , isHit]) => (isHit ? { t, instance } : undefined));
}

/** Returns how many of the rays hit. */
async function expectBruteForce(instances, random, count) {
  const still = instances.map(baked);
  const cases = times(count, () => randomRay(random))
    .map((each) => ({ ray: each, hits: allHits(still, each) }))
    .filter(({ hits }) => isClearCut(hits));
  const found = await trace(
    instances,
    cases.map((each) => each.ray),
  );
  expect(found).toEqual(cases.map(({ hits: [hit] }) => hit && { t: expect.closeTo(hit.t, 3), instance: hit.instance }));
  return found.filter(Boolean).length;
}

const riggedMesh = (random) => ({
  geometries: [
    riggedStrip(random, 20, 4, true),
    randomStrip(random, 3),
    riggedStrip(random, 9, 8, false),
    riggedStrip(random, 1, 0, true),
  ],
});

describe('deformation', () => {
  test('gives the positions, normals and tangents of the glTF specification', async () => {
    const random = dice(1);
    const mesh = riggedMesh(random);
    const { weights, joints } = randomPose(random);
    const instances = [randomPose(random), { weights }, { joints }].map((deformation) =>
      instance(mesh, { deformation }),
    );
    await expectBruteForce(instances, random, 10);

    const { layout, geometryTable } = tracer.loaded.prepared.geometry;
    const buffer = tracer.buffers.geometry.buffers[2];
    const words = new Float32Array(await readBuffer(device, buffer, 0, buffer.size));
    for (const [copy, index] of layout.deformed) {
      baked(instances[index]).mesh.geometries.forEach((geometry, i) => {
        for (const name of ['positions', 'normals', 'tangents'].filter((each) => geometry[each])) {
          const at = geometryTable.rows[geometryTable.copies.get(copy)[i] * RECORD.length + RECORD.indexOf(name)];
          const found = [...words.subarray(at, at + geometry[name].length)];
          expect(found).toEqual([...geometry[name]].map((value) => expect.closeTo(value, 3)));
        }
      });
    }
    expect(layout.deformed.size).toBe(3);
  });

  test('hits follow each instance from pose to pose, beside still uses of the same mesh', async () => {
    const random = dice(2);
    const mesh = riggedMesh(random);
    let instances = times(6, (i) => instance(mesh, { transform: randomTransform(random), animated: i > 0 }));
    for (let frame = 0; frame < 4; frame++) {
      instances = instances.map((each, i) =>
        i > 1 && i !== frame + 2 ? { ...each, deformation: randomPose(random) } : each,
      );
      expect(await expectBruteForce(instances, random, 300)).toBeGreaterThan(80);
    }
    const rested = instances.map(({ deformation: _, ...each }) => each);
    expect(await expectBruteForce(rested.slice(2), random, 300)).toBeGreaterThan(60);
  });

  test('triangles that touch at rest can part, and one with no area can open', async () => {
    const lips = triangles([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 5, 0, 0, 5, 0, 0, 5, 0, 0]);
    const joints = Uint32Array.from(times(36, (i) => Number(i >= 12 && i < 24)));
    const skin = { joints, weights: Float32Array.from(times(36, (i) => Number(i % 4 === 0))) };
    const morphTargets = [{ positions: Float32Array.from([...times(21, () => 0), 1, 0, 0, 0, 1, 0]) }];
    const deformation = { weights: Float32Array.of(1), joints: jointRows(scaling(1), translation(0, 10, 1)) };
    const rays = [
      [0.2, 0.2],
      [0.8, 0.8],
      [0.8, 10.8],
      [0.6, 5],
      [5.2, 0.2],
    ].map(([x, y]) => ray([x, y, 5], [0, 0, -1]));
    const hits = await cast([instance({ ...lips, skin, morphTargets }, { deformation })], rays);
    expect(hits.map((hit) => hit && [hit.primitive, hit.t])).toEqual([[0, 5], undefined, [1, 4], undefined, [2, 5]]);
  });
});

describe('edits', () => {
  test.each([1, 2])('leave hits equal to brute force, seed %i', async (seed) => {
    const random = dice(seed);
    let instances = randomInstances(random, 24, 0.3);
    const history = [instances];
    const some = (share, edit) => instances.flatMap((each) => (random.chance(share) ? edit(each) : each));
    const moved = (each) => ({ ...each, transform: randomTransform(random) });
    const edits = [
      () => some(0.1, moved),
      () => instances.map((each) => (each.animated ? moved(each) : each)),
      () => some(0.2, () => []),
      () => some(0.1, (each) => [each, instance(each.mesh, { transform: randomTransform(random) })]),
      () =>
        some(0.2, (each) => ({
          ...each,
          subMeshes: each.subMeshes.map((sub) => ({ ...sub, dropped: sub.dropped ? undefined : 'hidden' })),
        })),
      () =>
        some(0.1, (each) => ({ ...each, transform: scaling(0) })).filter(
          (each) => each.transform[0] !== 0 || random.chance(0.5),
        ),
      () => [...randomInstances(random, 5, 0.2), ...instances],
      () => [...instances, instance(riggedMesh(random), { deformation: randomPose(random) })],
      () => random.pick(history),
    ];
    let hits = 0;
    for (let step = 0; step < 30; step++) {
      instances = random.pick(edits)();
      history.push(instances);
      if (step % 10 === 9) await tracer.improveTrees();
      hits += await expectBruteForce(instances, random, 60);
    }
    expect(hits).toBeGreaterThan(500);
  });

  test('dragging one of 10,000 instances uploads a few pages, and no box swells', async () => {
    const mesh = { geometries: [cube(0.3)] };
    let instances = times(10_000, (i) =>
      instance(mesh, { animated: true, transform: translation(i % 100, Math.floor(i / 100), 0) }),
    );
    const rays = [ray([50, 50, 5], [0, 0, -1]), ray([50.5, 250, 5], [0, 0, -1])];
    expect(await trace(instances, rays)).toMatchObject([{ instance: 5050 }, undefined]);
    const nodes = await tracer.buffers.geometry.readNodes();

    const drag = (x, y) => {
      instances = instances.with(5050, { ...instances[5050], transform: translation(x, y, 0) });
      return trace(instances, rays);
    };
    await drag(50, 50);
    const refitted = await tracer.buffers.geometry.readNodes();
    for (let step = 0; step < 10; step++) await drag(50, 60 + step);
    const writes = vi.spyOn(device.queue, 'writeBuffer');
    expect(await drag(50.5, 250)).toMatchObject([undefined, { instance: 5050 }]);
    const bytes = writes.mock.calls.reduce((sum, call) => sum + (call[4] ?? 0), 0);
    writes.mockRestore();
    expect(bytes).toBeLessThan(nodes.byteLength / 2);
    await drag(50, 50);
    expect((await tracer.buffers.geometry.readNodes()).every((word, i) => word === refitted[i])).toBe(true);
  });

  const random = dice(3);
  const model = (parts, size = 50) =>
    times(parts, () => instance(randomStrip(random, size), { transform: randomTransform(random) }));
  const leavesOf = ({ layout }) => [...layout.levels.values()].map(({ leaves }) => leaves);

  test('adding, duplicating, hiding and deleting build no other object again', async () => {
    const builder = new GeometryBuilder(device);
    const build = (instances) => builder.start(instances).built;
    const room = model(10);
    const [roomLeaves] = leavesOf(await build(room));
    const [plant] = model(1, 5000);
    const planted = await build([plant, ...room]);
    const copies = times(200, (i) => instance(plant.mesh, { transform: translation(i, 0, 0) }));
    const garden = await build([plant, ...copies, ...room]);
    expect(garden.statistics).toMatchObject({ merged: 11, instanced: 200 });
    expect(garden.statistics.bytes).toBeLessThan(2.1 * planted.statistics.bytes);

    const hidden = { ...room[0], subMeshes: [{ ...room[0].subMeshes[0], dropped: 'hidden' }] };
    const later = [await build([...copies, hidden, ...room.slice(1)]), await build(room.slice(1)), await build(room)];
    for (const geometry of [planted, garden, ...later]) expect(leavesOf(geometry)[0]).toBe(roomLeaves);
    expect(leavesOf(later[0])[1]).toBe(leavesOf(garden)[2]);
    expect(leavesOf(later[2])).toHaveLength(1);
    expect(later[2].features).toMatchObject({ INSTANCES: false, MASKS: false });
  });

  test('a move that was expected builds nothing', async () => {
    const start = vi.fn((job) => ({ done: Promise.resolve(workOn(job)), stop() {} }));
    const builder = new GeometryBuilder(device, { threads: { limit: 1, start } });
    const [room, statue] = [model(2), instance(grid(142))];
    await builder.start([...room, statue]).built;
    await builder.expectMove([statue]);
    expect(start).toHaveBeenCalledTimes(2);
    const moved = await builder.start([...room, { ...statue, transform: translation(1, 0, 0) }]).built;
    expect(moved.statistics.instanced).toBe(1);
    expect(start).toHaveBeenCalledTimes(2);
  });

  test('a dropped model is merged, and once more after it has been moved', async () => {
    const builder = new GeometryBuilder(device);
    const [room, dropped] = [model(3), model(40)];
    await builder.start(room).built;
    expect((await builder.start([...room, ...dropped]).built).statistics).toMatchObject({ merged: 43, instanced: 0 });
    expect(await builder.improve()).toBe(false);

    const lift = (each) => ({ ...each, transform: product(translation(0, 1, 0), each.transform) });
    const lifted = [...room, ...dropped.map(lift)];
    expect((await builder.start(lifted).built).statistics).toMatchObject({ merged: 3, instanced: 40 });
    expect(await builder.improve()).toBe(true);
    expect((await builder.start(lifted).built).statistics).toMatchObject({ merged: 43, instanced: 0 });
  });
});
