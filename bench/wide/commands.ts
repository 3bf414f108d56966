/** Whole runs of the command line, from the start of the process. */
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TreeStatistics } from '../../engine/tracer/scene-geometry.ts';
import { type Case, FULL_HD, filmOf, type Measurement } from './case.ts';
import { ballsScene, glbOf, hills, objOf, plyOf, stlOf } from './inputs.ts';

const CLI = join(import.meta.dirname, '../cli/index.js');
const REPORT_MEMORY = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`)}`;

interface Run extends Measurement {
  report: { firstImageMs: number; trees: TreeStatistics };
}

function rayscope(...args: string[]): Run {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', REPORT_MEMORY, CLI, ...args, '--json'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  if (status !== 0) throw new Error(output[2]?.trim().split('\n').at(-1));
  return { ms: performance.now() - started, megabytes: Number(output[3]) / 1024, report: JSON.parse(output[1] ?? '') };
}

const sizeOption = (pixels: number): string => `--size=${Object.values(filmOf(pixels)).join('x')}`;

/** Inputs and outputs go in `folder`. `scale` shrinks the pictures of cases whose size is something else. */
export function commandCases(folder: string, scale: number): Case[] {
  const file = (name: string, contents: Uint8Array | string): string => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
  const balls = (counts = {}): string => file('balls.scene.json', JSON.stringify(ballsScene(counts)));
  const fullHd = sizeOption(scale * FULL_HD);
  const render = (input: string, output: string, ...args: string[]): Run =>
    rayscope('render', input, '-o', join(folder, output), ...args);
  const firstPicture = (input: string): Run => {
    const run = render(input, 'first.pfm', '--spp=1', fullHd);
    return { ...run, ms: run.report.firstImageMs };
  };
  const opening = (format: string, write: typeof objOf | typeof plyOf): Case => ({
    name: `Open ${format.toUpperCase()}`,
    size: 1e6,
    unit: 'triangles',
    run: async (size) => rayscope('info', file(`hills.${format}`, write(hills(size)))),
  });
  const exporting = (name: string, output: string, size: number, ...args: string[]): Case => ({
    name,
    size,
    unit: 'pixels',
    run: async (pixels) => render(balls(), output, '--spp=16', sizeOption(pixels), ...args),
  });

  return [
    {
      name: 'First picture of a glTF',
      size: 1e7,
      unit: 'triangles',
      async run(size) {
        const run = firstPicture(file('hills.glb', await glbOf(hills(size))));
        const { geometryBytes, triangles, buildMs } = run.report.trees;
        return {
          ...run,
          note: `${Math.round(geometryBytes / triangles)} bytes each, built in ${Math.round(buildMs)} ms`,
        };
      },
    },
    {
      name: 'First picture, instanced',
      size: 1e6,
      unit: 'instances',
      run: async (size) => firstPicture(file('copies.glb', await glbOf(hills(200), size))),
    },
    { name: 'First picture, lit', size: 1e4, unit: 'lights', run: async (lights) => firstPicture(balls({ lights })) },
    {
      name: 'First picture, painted',
      size: 1e4,
      unit: 'materials',
      run: async (size) => firstPicture(balls({ balls: size, materials: size })),
    },
    opening('obj', objOf),
    opening('ply', plyOf),
    opening('stl', stlOf),
    exporting('Render a PNG', 'still.png', 4 * FULL_HD),
    exporting('Render an EXR', 'still.exr', 4 * FULL_HD),
    exporting('Render and denoise', 'still.png', FULL_HD, '--denoise'),
    {
      name: 'Render an animation',
      size: 20,
      unit: 'frames',
      run: async (frames) => render(balls(), 'frame.png', '--spp=4', fullHd, `--frames=1-${frames}`),
    },
    {
      name: 'Compare two variants',
      run: async () =>
        rayscope('compare', 'scenes/shadow-miss.scene.json', 'shared-miss', 'shadow-miss', '--seconds=1', fullHd),
    },
  ];
}
