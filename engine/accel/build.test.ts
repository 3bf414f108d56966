import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { grid } from '../testing/grid.ts';
import { times } from '../testing/random-scenes.ts';
import { boxes, cube, instance, product, rotation, scaling, translation, triangles } from '../testing/scenes.ts';
import { bottomDepthLimit, buildBottomLevels } from './bottom-level.ts';
import { primitiveCount } from './geometries.ts';
import { LEAF_WORDS, Link, linkAt, ROW_WORDS } from './node-format.ts';
import { chooseOrigin, WORLD_ORIGIN } from './origin.ts';

const contentsOf = (...users) => ({
  users,
  firstSurface: 0,
  primitives: users.reduce((sum, { mesh }) => sum + primitiveCount(mesh), 0),
  origin: WORLD_ORIGIN,
});

test('any number of threads builds the very same trees', async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'rayscope-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const rolldownOptions = { output: { entryFileNames: 'worker.mjs' } };
  const ssr = 'main/cli/support/build-worker.ts';
  await build({ configFile: false, publicDir: false, logLevel: 'error', build: { ssr, outDir, rolldownOptions } });
  let started = 0;
  const start = (workerData) => {
    const worker = new Worker(join(outDir, 'worker.mjs'), { workerData });
    started++;
    return { done: once(worker, 'message'), stop: () => worker.terminate() };
  };

  const hills = grid(140, (x, z) => 9 * Math.sin(x / 7) * Math.cos(z / 5));
  const trees = [
    contentsOf(instance([hills, cube()]), instance(hills, { transform: rotation([1, 2, 3], 1) })),
    contentsOf(instance([])),
    contentsOf(instance(boxes(...times(3000, (i) => [i % 7, i % 31, i, 8, 32, i + 2])))),
    ...times(20, (i) => contentsOf(instance(grid(1 + i)))),
  ];
  const hash = (words) => createHash('sha1').update(words).digest('hex');
  const digest = ({ nodes, leaves, ...rest }) => ({ ...rest, nodes: hash(nodes), leaves: hash(leaves) });
  const [alone, shared] = [await buildBottomLevels(trees), await buildBottomLevels(trees, { limit: 8, start })];
  expect(started).toBeGreaterThan(1);
  expect(shared.map(digest)).toEqual(alone.map(digest));
});

test.each([
  ['doubling sizes', triangles(times(100, (i) => [-1, -1, 1, 3, -1, 1, -1, 3, 1].map((x) => x * 2 ** (i - 50))))],
  ['identical triangles', triangles(times(10_000, () => [-1, -1, 0, 3, -1, 0, -1, 3, 0]))],
  ['a flat grid that spans chunks', grid(130)],
])('the tree of %s holds each triangle once, no deeper than the stack allows for', async (_, geometry) => {
  const contents = contentsOf(instance(geometry));
  const [{ nodes, leaves, root, depth }] = await buildBottomLevels([contents]);
  const found = [];
  const descend = (link) => {
    if (link < Link.box) return 1 + Math.max(...[0, 1].map((side) => descend(nodes[linkAt(link * ROW_WORDS, side)])));
    const end = (link - Link.pair) * ROW_WORDS + LEAF_WORDS;
    found.push(...new Set(leaves.subarray(end - 3, end - 1)));
    return 0;
  };
  expect(descend(root)).toBe(depth);
  expect(depth).toBeLessThanOrEqual(bottomDepthLimit(contents.primitives));
  expect(found.sort((a, b) => a - b)).toEqual(times(contents.primitives, (i) => i));
});

describe('the origin', () => {
  const dense = grid(40);
  const at = (shape, x, size) => instance(shape, { transform: product(translation(x, 0, 0), scaling(size)) });

  test.each([
    ['nothing', []],
    ['a room whose triangles are mostly in one ornament', [at(cube(), 0, 5), at([cube(), dense, cube()], 4, 1e-3)]],
    ['a part in millimetres beside the origin', [at(dense, 2000, 1)]],
    ['a landscape', times(1000, (i) => at(cube(), 100 * i, 1))],
  ])("stays the world's for %s", (_, instances) => {
    expect(chooseOrigin(instances)).toBe(WORLD_ORIGIN);
  });

  test('moves to a far town or a tiny grain, stays through small edits, and comes back', () => {
    const origin = chooseOrigin([at(cube(), 0, 1), at(dense, 4e6, 25)]);
    expect(Math.abs(origin[0] - 4e6 - 500)).toBeLessThan(500);
    expect(chooseOrigin([at(dense, 4e6 + 900, 25)], origin)).toBe(origin);
    expect(chooseOrigin([at(dense, 0, 25)], origin)).toBe(WORLD_ORIGIN);
    expect(chooseOrigin([at(cube(), 10, 1e-5)])[0]).toBeCloseTo(10, 4);
  });
});
