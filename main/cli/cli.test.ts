import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeImage } from '../../engine/formats/decode-image.ts';
import { encodePng } from '../../engine/formats/encode-image.ts';
import { GltfBuilder } from '../../engine/formats/testing/gltf.ts';
import { buildCommandLine } from './testing/cli.ts';

const cli = buildCommandLine();
const near = (values) => values.map((value) => expect.closeTo(value, 4));
/** The wall fills this view. */
const VIEW = '--eye=0,0,1 --target=0,0,0 --fov 30 --size 4x2 --spp 2';
const wall = () => new GltfBuilder([-50, -50, 0, 50, -50, 0, 0, 50, 0]);

function writePipeline(name, body, extra = {}) {
  const source = `struct Params { level: f32 }\n@ray_generation\nfn main() -> vec4f {\n${body}\n}\n`;
  cli.write(`lesson/${name}.wgsl`, source);
  cli.write(`lesson/${name}.scene.json`, { version: 1, pipeline: { files: [`${name}.wgsl`] }, ...extra });
  return `lesson/${name}.scene.json`;
}

beforeAll(() => {
  cli.write('wall.glb', wall().glb());
  cli.write('cut.glb', wall().glb().subarray(0, 100));
  cli.write('foreign.glb', '<html></html>');
  const nodes = [{ mesh: 0 }, { mesh: 0, translation: [5, 0, -1] }];
  cli.write('two.glb', new GltfBuilder().with({ nodes, scenes: [{ nodes: [0, 1] }] }).glb());
  const down = (x, y) => [x, y, 2, 0, 0, 0, -1, 100];
  cli.write('rays.bin', new Float32Array([...down(0.25, 0.5), ...down(5.5, 0.125), ...down(3, 3)]));
});

describe('render', () => {
  test('a clay wall under a constant sky reflects 0.7 of it', () => {
    const result = cli.json(`render wall.glb --clay --env 1,2,3 ${VIEW} -o wall.pfm`);
    expect(cli.readPfm('wall.pfm')).toEqual(near(Array(8).fill([0.7, 1.4, 2.1]).flat()));
    expect(result).toMatchObject({ width: 4, height: 2, samples: 2, files: ['wall.pfm'] });
    expect(Math.min(result.renderMs, result.firstImageMs)).toBeGreaterThan(0);
  });

  test('with no bounces the wall is black', () => {
    cli.json(`render wall.glb --clay --env 1,1,1 --bounces 0 ${VIEW} -o black.pfm`);
    expect(cli.readPfm('black.pfm')).toEqual(Array(24).fill(0));
  });

  test('a texture too large for one thread colours the wall', async () => {
    // Noise in alpha, which an opaque material ignores, keeps the PNG large.
    const pixels = Uint8Array.from({ length: 4 << 20 }, (_, i) => [255, 0, 255, Math.abs(Math.sin(i)) * 1e6][i % 4]);
    const file = wall();
    Object.assign(file.primitive, { material: 0 }).attributes.TEXCOORD_0 = file.accessor([0, 0, 1, 0, 0, 1], 'VEC2');
    file.with({
      materials: [
        {
          pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 },
          extensions: { KHR_materials_specular: { specularFactor: 0 } },
        },
      ],
      textures: [{ source: 0 }],
      images: [{ uri: 'My%20Paint.PNG' }],
    });
    cli.write('painted.gltf', file.gltf());
    cli.write('my paint.png', await encodePng({ width: 1024, height: 1024, pixels }));
    cli.json(`render painted.gltf --env 1,1,1 ${VIEW} -o painted.pfm`);
    expect(cli.readPfm('painted.pfm').slice(0, 3)).toEqual(near([1, 0, 1]));

    const { status, stderr } = cli.run(['render', 'painted.gltf', '-o', 'my paint.png']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('one of the inputs')]);
  });

  test('a PNG has the top of the view in its first row', async () => {
    cli.write('floor.glb', new GltfBuilder([-50, 0, 0, 0, -50, 0, 50, 0, 0]).glb());
    expect(cli.run(`render floor.glb --env 1,1,1 --bounces 0 ${VIEW} -o floor.PNG`).stdout).toContain(
      'Wrote floor.PNG',
    );
    const { pixels } = await decodeImage(cli.read('floor.PNG'), 'floor.PNG');
    expect(pixels[0]).toBeGreaterThan(200);
    expect([...pixels.subarray(16, 20)]).toEqual([0, 0, 0, 255]);
  });

  test("a variant's parameters give way to --set, and the scene gives the size and samples", () => {
    const scene = writePipeline('level', 'return vec4f(params.level);', {
      render: { size: [1, 1], samples: 3 },
      variants: { low: { params: { level: 1 } }, high: { params: { level: 2 } } },
    });
    const level = (options) => {
      expect(cli.json(`render ${options} -o level.pfm`).samples).toBe(3);
      return cli.readPfm('level.pfm');
    };
    expect(level(`${scene} --variant high`)).toEqual([2, 2, 2]);
    expect(level(`wall.glb --pipeline ${scene} --size 1x1 --spp 3 --set level=-0.5`)).toEqual([-0.5, -0.5, -0.5]);
    const { status, stderr } = cli.run(`render ${scene} --set levle=1 -o level.pfm`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/levle.*It has level/)]);
  });

  test('layers go beside the picture', () => {
    const scene = writePipeline('layers', 'writeAov(depth, vec4f(1, 2, 3, 1)); return vec4f(0);');
    expect(cli.json(`render ${scene} --size 1x1 --spp 2 -o shot.pfm`).files).toEqual(['shot.pfm', 'shot.depth.pfm']);
    expect(cli.readPfm('shot.depth.pfm')).toEqual([1, 2, 3]);
  });

  test('an endless loop is located, and leaves an earlier picture alone', () => {
    const scene = writePipeline('endless', 'var x = 0.0; while params.level < 1 { x += 1; } return vec4f(x);');
    cli.write('earlier.pfm', 'earlier');
    const { status, stderr } = cli.run(`render ${scene} --size 1x1 -o earlier.pfm`);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${join('lesson', 'endless.wgsl')}:4:`)]);
    expect(String(cli.read('earlier.pfm'))).toBe('earlier');
  });
});

test('trace writes t, instance, primitive, u and v', () => {
  const result = cli.json('trace two.glb --clay --rays rays.bin --repeat 3 -o hits.bin');
  expect(result).toMatchObject({ rays: 3, hits: 2, gpuMs: expect.any(Number) });
  const { buffer } = new Uint8Array(cli.read('hits.bin'));
  const [floats, words] = [new Float32Array(buffer), new Uint32Array(buffer)];
  const hit = (i) => [floats[5 * i], words[5 * i + 1], words[5 * i + 2], floats[5 * i + 3], floats[5 * i + 4]];
  expect([hit(0), hit(1), hit(2)[0], floats.length]).toEqual([
    near([2, 0, 0, 0.25, 0.5]),
    near([3, 1, 0, 0.5, 0.125]),
    -1,
    15,
  ]);
});

test('info counts every instance, and needs no adapter', () => {
  const { stdout } = cli.run('info two.glb --json', { VK_DRIVER_FILES: 'none.json' });
  expect(JSON.parse(stdout)).toMatchObject({ triangles: 2, instances: 2, meshes: 1, excluded: [], warnings: [] });
});

test('check compiles every variant, and its errors lead to the file from the working directory', () => {
  writePipeline('broken', 'return nonsense;');
  const variants = { good: {}, bad: { pipeline: { files: ['broken.wgsl'] } } };
  const { status, stdout, stderr } = cli.run(`check ${writePipeline('mixed', 'return vec4f(1);', { variants })}`);
  expect([status, stdout]).toEqual([1, 'good: ok\nbad: failed\n']);
  expect(stderr).toContain(`${join('lesson', 'broken.wgsl')}:4:8:`);
  expect(cli.json('check wall.glb').ok).toBe(true);
});

test('an adapter that is listed can be picked by name, in any letter case', () => {
  const { name } = cli.json('adapters').adapters.at(-1);
  const words = [...'trace two.glb --rays rays.bin --any -o any.bin --adapter'.split(' '), name.toUpperCase()];
  expect(cli.json(words)).toMatchObject({ adapter: name, hits: 2 });
});

describe('failures are one line', () => {
  test.each([
    [1, 'render missing.glb -o a.png', 'missing.glb: no such file'],
    [1, 'render cut.glb -o a.png', 'cut.glb: the file is truncated'],
    [1, 'render foreign.glb -o a.png', 'foreign.glb: not a glTF file'],
    [1, 'render wall.glb -o nowhere/a.png', 'the folder nowhere does not exist'],
    [1, 'render wall.glb -o a.png --adapter abacus', 'No adapter is named "abacus"'],
    [1, 'render wall.glb -o a.png --variant b', 'no variant "b"'],
    [1, 'trace wall.glb --rays cut.glb -o a.png', 'not a ray file'],
    [1, 'trace wall.glb --rays rays.bin -o wall.glb', 'one of the inputs'],
    [2, 'rendr wall.glb -o a.png', "'rendr' is neither a command nor a file"],
    [2, 'wall.glb -o a.png', "unexpected '-o'"],
    [2, '--spp 4', "unknown option '--spp'"],
    [2, 'render wall.glb --nonsense -o a.png', "unknown option '--nonsense'"],
    [2, 'render wall.glb', '--output'],
    [2, 'render wall.glb -o a.jpg', '.png, .exr, .pfm'],
    [2, 'render wall.glb -o a.png --size 0x4', '--size'],
    [2, 'render wall.glb -o a.png --spp 1.5', 'whole number'],
    [2, 'render wall.glb -o a.png --eye 1,,2', 'three numbers'],
    [2, 'render wall.glb -o a.png --eye 1,2,3 --target 1,2,3', 'same point'],
    [1, 'render wall.glb -o a.png --env sky.hdr', 'sky.hdr'],
    [2, 'render wall.glb -o a.png --set radius', 'NAME=VALUE'],
  ])('exit %i: %s', (code, words, cause) => {
    const { status, stdout, stderr } = cli.run(words);
    expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([code, '', [expect.stringContaining(cause)]]);
    expect(existsSync(join(cli.folder, 'a.png'))).toBe(false);
  });

  test.runIf(process.platform === 'linux').each(['render wall.glb -o a.png', 'adapters'])('no adapter: %s', (words) => {
    const { status, stdout, stderr } = cli.run(`${words} --json`, { VK_DRIVER_FILES: 'none.json' });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^No WebGPU adapter: .*\n$/)]);
    expect(JSON.parse(stdout)).toEqual({ error: stderr.trim() });
  });
});

const VIEWS = '../shared/peers/views.json';
const views = existsSync(VIEWS) && existsSync('../shared/corpus') ? JSON.parse(readFileSync(VIEWS, 'utf8')) : {};

describe.skipIf(Object.keys(views).length === 0)('the corpus', () => {
  test.each(Object.entries(views))('%s renders', (name, { eye, target, fov }) => {
    const view = `--eye=${eye} --target=${target} --fov ${fov} --size 32x18 --spp 4 --env 1,1,1 -o ${name}.pfm`;
    const { faults } = cli.json(['render', resolve(`../shared/corpus/bench/${name}.glb`), ...view.split(' ')]);
    const values = cli.readPfm(`${name}.pfm`);
    expect(faults).toEqual([]);
    expect(values.every((value) => value >= 0 && value < Infinity)).toBe(true);
    // Neither blank nor the bare sky.
    expect(new Set(values).size).toBeGreaterThan(20);
  });
});

describe('inspect', () => {
  const command = `inspect wall.glb --clay --env 1,2,3 ${VIEW} --pixel 3,1`;

  test('prints the tree as text and as JSON', () => {
    const { radiance, events, ...rest } = cli.json(`${command} --sample 5`);
    expect(radiance).toEqual(near([0.7, 1.4, 2.1]));
    expect(rest).toMatchObject({ x: 3, y: 1, sample: 5, agrees: true, isCut: false, hints: [] });
    const stages = events.filter(({ shader }) => shader);
    expect(stages.map(({ kind, parent }) => [kind, events[parent]?.kind])).toEqual([
      ['ray-generation', undefined],
      ['closest-hit', 'trace'],
      ['miss', 'trace'],
    ]);
    expect(stages[1]).toMatchObject({
      payloadType: 'SurfacePayload',
      payloadBefore: { found: false },
      payloadAfter: { found: true, albedo: near([0.7, 0.7, 0.7]) },
    });
    expect(cli.run(command).stdout).toMatch(
      /^Pixel 3,1, sample 0: \(0\.7, 1\.4, 2\.1\)\nray-generation tracePath.*\n {4}closest-hit surfaceHit.*found: false → true.*light LDE \(1, 2, 3\)/s,
    );
  });

  test('spells out infinity in JSON, and refuses a pixel that is not in the picture', () => {
    const scene = writePipeline('infinite', 'return vec4f(1 / params.level);');
    const { events, hints } = cli.json(`inspect ${scene} --pixel 0,0`);
    expect(events[0].result[0]).toBe('Infinity');
    expect(hints[0].text).toContain('NaN or infinity');
    expect(cli.run(`inspect ${scene} --size 4x2 --pixel 4,0`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('outside the 4x2 picture'),
    });
    expect(cli.run(`inspect ${scene} --pixel 4`).status).toBe(2);
  });
});
