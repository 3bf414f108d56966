import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { decode as decodeExr } from '../../engine/formats/codecs/exr.ts';
import { decodeImage } from '../../engine/formats/decode-image.ts';
import { GltfBuilder } from '../../engine/formats/testing/gltf.ts';
import { buildCommandLine } from './testing/cli.ts';

process.env.GALLIVM_PERF ??= 'nopt';
const cli = buildCommandLine();
const filesLike = (pattern) => readdirSync(cli.folder).filter((name) => pattern.test(name));

/** Red is noise, green the time and blue over 1. */
const STAGE = `
import rayscope::camera::sceneTime;
import rayscope::random::{random, sampleSeed};
@ray_generation fn main() -> vec4f {
  var seed = sampleSeed();
  return vec4f(random(&seed), sceneTime(), 3, 0.5);
}`;

beforeAll(() => {
  const scene = { version: 1, pipeline: { files: ['shot.wgsl'] }, render: { size: [8, 20], samples: 64 } };
  cli.write('shot.wgsl', STAGE);
  cli.write('shot.scene.json', scene);
  cli.write('mine.scene.json', { ...scene, variants: { old: {}, new: {} } });
  cli.write('room.glb', new GltfBuilder([-50, -50, 0, 50, -50, 0, 0, 50, 0]).glb());
  cpSync('scenes', join(cli.folder, 'scenes'), { recursive: true, filter: (path) => !path.includes('pictures') });
});

test("the manual's commands run, and write what it says", async () => {
  const manual = ['command-line', 'rendering'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join('\n');
  const commands = [...manual.matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) => block.trim().split('\n'));
  expect(commands.length).toBeGreaterThan(10);
  for (const command of commands) {
    const words = command.replace(/^rayscope /, '');
    // Smaller and shorter, and with no verdict on this machine's timing.
    const small =
      { render: ' --size 8x20', compare: ' --size 8x8 --seconds 0.05 --no-counts' }[words.split(' ')[0]] ?? '';
    const { status, stderr } = cli.run(words.replace(/--max-slowdown \S+/, '--max-slowdown 1e6') + small);
    expect(status, `${command}\n${stderr}`).toBe(0);
  }
  // three.js reads these files, and had no part in writing them.
  expect(filesLike(/^turn/)).toEqual(['turn-000.exr', 'turn-001.exr', 'turn-002.exr']);
  expect([...decodeExr(cli.read('turn-002.exr')).pixels.subarray(1, 4)]).toEqual([expect.closeTo(2 / 30, 6), 3, 0.5]);

  cli.json('render shot.scene.json -o one.pfm');
  expect(cli.json('merge part-1.exr part-0.exr -o merged.pfm')).toMatchObject({ samples: 64, warnings: [] });
  expect(cli.readPfm('merged.pfm')).toEqual(cli.readPfm('one.pfm').map((value) => expect.closeTo(value, 5)));
  expect((await decodeImage(cli.read('shot.png'), 'shot.png')).pixels[3]).toBe(255);
});

test('merge names what is wrong with its parts', () => {
  cli.json('render shot.scene.json --sample-range 4-5 -o early.exr');
  cli.write('elsewhere/shot.scene.json', cli.read('shot.scene.json'));
  cli.write('elsewhere/shot.wgsl', STAGE.replace('3,', '4,'));
  cli.json('render elsewhere/shot.scene.json --sample-range 0-3 --seed 1 -o other.exr');
  expect(cli.json('merge early.exr -o gap.pfm').warnings).toEqual([expect.stringContaining('samples 0-3')]);
  for (const [parts, cause] of [
    ['early.exr other.exr', 'they differ in the files that they read, --seed'],
    ['early.exr early.exr', 'both hold the samples 4-5'],
    ['room.glb', 'room.glb: it is not an EXR file'],
  ]) {
    expect(cli.run(`merge ${parts} -o refused.exr`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(filesLike(/refused/)).toEqual([]);
});

test.runIf(process.platform !== 'win32').each(['SIGTERM', 'SIGKILL'])(
  '%s in the middle of writing leaves no half-written picture',
  async (signal) => {
    const name = `${signal}.pfm`;
    cli.write(name, 'earlier');
    const words = `render shot.scene.json --size 1000x1000 --spp 1 -o ${name}`.split(' ');
    const child = spawn(process.execPath, [cli.entry, ...words], { cwd: cli.folder, stdio: 'ignore' });
    const watcher = watch(cli.folder, () => child.kill(signal));
    expect((await once(child, 'exit'))[1]).toBe(signal);
    watcher.close();
    expect(['earlier'.length, 'PF\n1000 1000\n-1.0\n'.length + 12e6]).toContain(cli.read(name).length);
    if (signal === 'SIGTERM') expect(filesLike(/SIGTERM/)).toEqual([name]);
  },
);

test.runIf(spawnSync('exrheader').status !== null)("OpenEXR's own tools read a region's channels and windows", () => {
  cli.json('render shot.scene.json --spp 1 --region 2,1,5,18 -o region.exr');
  const tool = (name, ...words) => spawnSync(name, words, { cwd: cli.folder, encoding: 'utf8' });
  const { stdout } = tool('exrheader', 'region.exr');
  expect(stdout.match(/\S+(?=, 32-bit floating)/g).join(' ')).toBe(
    'A B G R Z albedo.B albedo.G albedo.R id.X normal.X normal.Y normal.Z',
  );
  expect(stdout).toMatch(/dataWindow.*\(2 1\) - \(6 18\)\ndisplayWindow.*\(0 0\) - \(7 19\)/);
  expect(tool('exrmaketiled', '-z', 'none', 'region.exr', 'copy.exr').status).toBe(0);
  expect(decodeExr(cli.read('copy.exr'))).toEqual(decodeExr(cli.read('region.exr')));
});
