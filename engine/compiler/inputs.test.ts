import { describe, expect, test } from 'vitest';
import { InputError } from '../errors.ts';
import { render, rowsOf, tracer } from '../testing/gpu.ts';
import { times } from '../testing/random-scenes.ts';
import { stageScene } from '../testing/scenes.ts';
import { collectSources } from './sources.ts';

/** Ray generation that gives pixel x the value of the x-th expression. */
const showing = (...expressions) => `@ray_generation fn main() -> vec4f {
  return array(${expressions.map((each) => `vec4f(${each})`).join(', ')})[dispatchRaysIndex().x];
}`;

describe('params', () => {
  const scene = stageScene(`struct Params {
    // How bright.
    @range(0.5, 4) @default(2) gain: f32,
    @color @default(0.25, 0.5, 1) tint: vec3f,
    @options(flat, glossy, glass) @default(glass) mode: u32,
    @range(-9, -2) bias: i32,
    on: bool,
  }
  ${showing('params.tint, params.gain', 'f32(params.mode), f32(params.bias), f32(params.on), 0')}`);
  const show = async (params) => (await render({ ...scene, params }, { width: 2 }))[0].flat();

  test('take their defaults, or else the value in range that is nearest zero', async () => {
    expect(await show({})).toEqual([0.25, 0.5, 1, 2, 2, -2, 0, 0]);
    expect(tracer.params).toMatchObject([
      { name: 'gain', type: 'f32', default: 2, range: [0.5, 4], description: 'How bright.' },
      { name: 'tint', type: 'vec3f', default: [0.25, 0.5, 1], color: true },
      { name: 'mode', options: ['flat', 'glossy', 'glass'] },
      { name: 'bias', type: 'i32' },
      { name: 'on', type: 'bool', default: false },
    ]);
  });

  test('take the values of the scene', async () => {
    expect(await show({ gain: 3, tint: 7, mode: 'glossy', bias: -5, on: true, gian: 1 })).toEqual([
      7, 7, 7, 3, 1, -5, 1, 0,
    ]);
    expect(tracer.warnings).toEqual([expect.stringContaining("'gian'")]);
  });

  test.each([
    [{ gain: 5 }, /'gain' must be from 0.5 to 4/],
    [{ mode: 'matte' }, /one of flat, glossy, glass/],
    [{ bias: -2.5 }, /whole number/],
    [{ tint: [1, 2] }, /a list of 3/],
  ])('refuse %j', (params, message) => expect(show(params)).rejects.toThrow(message));
});

test('data and records are packed tightly, and an index past the end reads the last element', async () => {
  const source = `struct Item { at: vec3f, on: bool, steps: array<i32, 2>, turn: mat2x2f }
    @data var none: array<f32>;
    @data var items: array<Item>;
    @data var points: array<vec3f>;
    @data var single: Item;
    @record var own: Item;
    @callable fn report(out: ptr<function, vec4f>) { let before = own.at.x; callShader(2, out); *out = vec4f(before, own.at.y, out.x, 0); }
    @callable fn inner(out: ptr<function, vec4f>) { out.x = f32(own.steps[1]); }
    fn called(index: u32) -> vec4f { var out = vec4f(); callShader(index, &out); return out; }
    ${showing(
      'none[0], f32(arrayLength(&none)), f32(arrayLength(&items)), f32(arrayLength(&points))',
      'items[1].at, f32(items[1].on)',
      'items[0].turn[1], f32(items[0].steps[1]), single.at.z',
      'points[1], points[sampleIndex() + 7].z',
      'called(0)',
      'called(1)',
    )}`;
  const turn = [
    [1, 2],
    [3, 4],
  ];
  const scene = stageScene(source, {
    data: {
      none: { value: [] },
      items: {
        value: [
          { at: 9, steps: [5, -6], turn },
          { at: [1, 2, 3], on: true },
        ],
      },
      points: { bytes: new Uint8Array(Float32Array.of(1, 2, 3, 4, 5, 6).buffer) },
      single: { value: { at: [0, 0, 8] } },
    },
    callable: [{ shader: 'report', data: { at: [1, 2, 3] } }, 'report', { shader: 'inner', data: { steps: [0, -7] } }],
    pipeline: { maxCallableDepth: 2 },
  });
  expect((await render(scene, { width: 6 }))[0]).toEqual([
    [0, 0, 2, 2],
    [1, 2, 3, 1],
    [3, 4, -6, 8],
    [4, 5, 6, 6],
    [1, 2, -7, 0],
    [0, 0, -7, 0],
  ]);
});

describe('textures', () => {
  const [WIDTH, HEIGHT] = [3, 2];
  const byte = (x, y, channel) => 15 + 60 * x + 31 * y + 20 * channel;
  const pixels = Uint8Array.from(times(HEIGHT, (y) => times(WIDTH, (x) => times(4, (c) => byte(x, y, c)))).flat(2));
  const neighbour = { width: 4, height: 4, pixels: new Uint8Array(64).fill(255) };
  const uvs = times(60, (i) => [-2.47 + 0.0831 * i, 2.93 - 0.1013 * i]);
  const scene = stageScene(`@data var picture: Texture;
    @data var uvs: array<vec2f>;
    @ray_generation fn main() -> vec4f { return sampleTexture(picture, uvs[dispatchRaysIndex().x]); }`);

  const modulo = (i, size) => ((i % size) + size) % size;
  const WRAPS = {
    repeat: modulo,
    clamp: (i, size) => Math.min(Math.max(i, 0), size - 1),
    mirror: (i, size) => (modulo(Math.floor(i / size), 2) ? size - 1 - modulo(i, size) : modulo(i, size)),
  };

  function expected({ wrap, filter, colorSpace }, [u, v], channel) {
    const texel = (x, y) => {
      const value = byte(WRAPS[wrap[0]](x, WIDTH), WRAPS[wrap[1]](y, HEIGHT), channel) / 255;
      return colorSpace === 'srgb' && channel < 3 ? ((value + 0.055) / 1.055) ** 2.4 : value;
    };
    if (filter === 'nearest') return texel(Math.floor(u * WIDTH), Math.floor(v * HEIGHT));
    const blend = (at, value) =>
      value(Math.floor(at)) * (1 - modulo(at, 1)) + value(Math.floor(at) + 1) * modulo(at, 1);
    return blend(v * HEIGHT - 0.5, (y) => blend(u * WIDTH - 0.5, (x) => texel(x, y)));
  }

  test.each([
    ['repeat', 'clamp', 'linear', 'linear'],
    ['clamp', 'mirror', 'linear', 'srgb'],
    ['mirror', 'repeat', 'linear', 'linear'],
    ['repeat', 'mirror', 'nearest', 'srgb'],
    ['mirror', 'clamp', 'nearest', 'linear'],
  ])('%s by %s, %s filter, %s', async (wrapU, wrapV, filter, colorSpace) => {
    const texture = { image: { width: WIDTH, height: HEIGHT, pixels }, wrap: [wrapU, wrapV], filter, colorSpace };
    const data = { other: { texture: { ...texture, image: neighbour } }, picture: { texture }, uvs: { value: uvs } };
    const [row] = await render({ ...scene, data }, { width: uvs.length });
    expect(row).toEqual(uvs.map((uv) => times(4, (channel) => expect.closeTo(expected(texture, uv, channel), 2))));
  });
});

test("a layer holds the mean of each sample's last write, or zero", async () => {
  const source = `@miss fn miss() { writeAov(odd, vec4f(f32(sampleIndex()))); }
    @ray_generation fn main() -> vec4f {
      writeAov(pixel, vec4f(9));
      writeAov(pixel, vec4f(vec2f(dispatchRaysIndex().xy), vec2f(dispatchRaysDimensions().xy)));
      var unused = 0;
      if sampleIndex() % 2 == 1 { traceRay(0, 0, 0, 0, 0, Ray(vec3f(), 0, vec3f(1), 1), &unused); }
      return vec4f(f32(renderSeed()));
    }`;
  const rows = await render(stageScene(source, { miss: ['miss'] }), { width: 11, height: 5, samples: 4, seed: 7 });
  const { pixel, odd } = await tracer.readAovs();
  expect(new Set(rows.flat(2))).toEqual(new Set([7]));
  expect(rowsOf(pixel)).toEqual(times(5, (y) => times(11, (x) => [x, y, 11, 5])));
  expect(new Set(odd.pixels)).toEqual(new Set([(1 + 3) / 4]));
  expect(tracer.rays).toBe(11 * 5 * 2);
});

test('imports follow their paths, and files keep their own names', async () => {
  const files = {
    'app/main.wgsl': `import package::parts::one::{value as first, Params};
      import super::super::common::two;
      import rayscope::sampling::PI;
      fn value() -> f32 { return 3; }
      @if(LIGHTS) const LIT = 1; @else const LIT = 0;
      ${showing('first(), two::value(), value(), floor(PI) + params.bias + LIT + f32(RAY_TYPE_SOFT_SHADOW + 10 * RAY_TYPE_COUNT)')}`,
    'app/parts/one.wgsl': 'struct Params { @default(100) bias: f32 } fn value() -> f32 { return package::base::ONE; }',
    'app/base.wgsl': 'const ONE = 1;',
    'common/two.wgsl': 'fn value() -> f32 { return params.bias / 50; }',
  };
  const sources = await collectSources(
    ['app/main.wgsl'],
    async (path) => files[path] ?? Promise.reject(new InputError(path)),
  );
  expect(sources).toEqual(files);
  const pipeline = { files: ['app/main.wgsl'], sources, rayTypes: ['camera', 'softShadow'] };
  expect(await render(stageScene('', { pipeline }))).toEqual([[[1, 2, 3, 124]]]);
});
