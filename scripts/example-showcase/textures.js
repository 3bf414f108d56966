// Paints the showcase's textures, in scenes/showcase.
import { readFileSync, writeFileSync } from 'node:fs';
import encode, { init } from '@jsquash/webp/encode.js';
import { clamp, clouds, fract, hash, lerp, mix, noise, ramp, shade, TURN } from './noise.js';

// Each painter takes a texel's centre, from 0,0 at the top left, and gives any of an sRGB `color` from 0 to 255, `alpha`,
// `roughness`, and a `height` in texels.

function plaster(u, v) {
  const wash = clouds(u, v, 3, 3, 6, 1);
  const trowel = clouds(u + 0.05 * noise(u, v, 5, 5, 2), v + 0.05 * noise(u, v, 4, 4, 3), 7, 10, 4, 4);
  const coat = ramp(trowel, 0.02, 0.1);
  const grit = clouds(u, v, 140, 140, 2, 5);
  const flaked = ramp(clouds(u, v, 4, 5, 6, 6), 0.5, 0.53);
  const crack = ramp(Math.abs(clouds(u, v, 2, 2, 6, 7)), 0.007, 0) * ramp(noise(u, v, 3, 3, 8), 0.1, 0.5);
  const paint = mix([196, 162, 128], [228, 212, 188], 0.55 + 1.1 * wash + 0.12 * coat);
  return {
    color: shade(mix(paint, [184, 172, 154], flaked), 1 + 0.03 * grit - 0.25 * crack),
    height: 3.6 * trowel + 0.35 * coat + grit * (0.42 - 0.22 * coat + 0.3 * flaked) - 0.9 * flaked - crack,
  };
}

function stone(u, v) {
  const beds = clouds(u, v, 3, 7, 6, 11);
  const pits = ramp(clouds(u, v, 34, 52, 3, 12) + 0.5 * noise(u, v, 4, 8, 13), 0.5, 0.8);
  const grit = clouds(u, v, 110, 110, 2, 14);
  const lichen = ramp(clouds(u, v, 6, 6, 5, 15), 0.25, 0.6);
  const color = mix(mix([188, 168, 136], [226, 212, 186], 0.55 + beds), [140, 134, 116], 0.55 * lichen);
  return { color: shade(color, 1 + 0.06 * grit - 0.3 * pits), height: 4 * beds + 0.35 * grit - 1.5 * pits };
}

/** The grain runs along U. */
function grainAt(u, v) {
  const knots = [
    [0.3, 0.27],
    [0.78, 0.7],
  ].map(([x, y]) => Math.hypot((u - x) / 0.035, (v - y) / 0.018));
  const swirl = knots.reduce((sum, distance) => sum + Math.exp(-0.45 * distance), 0);
  const flow = v + 0.035 * noise(u, v, 2, 5, 21) + 0.004 * noise(u, v, 9, 20, 22) + 0.05 * swirl;
  const ring = fract(70 * flow + 2.2 * noise(u, flow, 1, 14, 23));
  const late = ramp(ring, 0.35, 0.9) * ramp(ring, 1, 0.9);
  const fibre = clouds(u, flow, 14, 230, 2, 24);
  const split = ramp(Math.abs(noise(u, flow, 1, 17, 25)), 0.035, 0) * ramp(noise(u, v, 3, 11, 26), 0.1, 0.5);
  const knot = ramp(Math.min(...knots), 1, 0.4);
  return { late, fibre, split, knot, height: 0.5 * late + 0.45 * fibre - 2 * split };
}

function wood(u, v) {
  const { late, fibre, split, knot, height } = grainAt(u, v);
  const bleach = clouds(u, v, 3, 9, 5, 27);
  const color = mix(mix([142, 100, 64], [172, 148, 120], 0.45 + bleach), [84, 54, 34], 0.5 * late + 0.7 * knot);
  return {
    color: shade(color, 1 + 0.2 * fibre - 0.7 * split),
    roughness: 0.56 + 0.2 * bleach - 0.1 * late + 0.3 * split,
    height,
  };
}

function paintedWood(u, v) {
  const { late, fibre, split } = grainAt(u, v);
  const bare = ramp(clouds(u, v, 7, 26, 4, 28) + 0.2 * late + 0.2 * fibre + split, 0.46, 0.52);
  const paint = mix([42, 98, 132], [96, 150, 172], 0.45 + clouds(u, v, 3, 8, 4, 29) + 0.25 * fibre);
  return { color: shade(mix(paint, [150, 134, 114], bare), 1 - 0.6 * split) };
}

function terracotta(u, v) {
  const salt = ramp(clouds(u, v, 5, 9, 5, 31), 0, 0.7);
  const grit = clouds(u, v, 90, 90, 2, 32);
  const clay = mix([170, 88, 54], [202, 124, 82], 0.5 + clouds(u, v, 3, 4, 4, 33));
  return {
    color: shade(mix(clay, [218, 196, 174], 0.6 * salt), 1 + 0.07 * grit),
    height: 0.3 * grit + 0.8 * noise(u, v, 2, 44, 34),
  };
}

function brass(u, v) {
  const tarnish = ramp(clouds(u, v, 5, 5, 5, 41), -0.2, 0.8);
  return {
    color: mix([244, 208, 130], [186, 138, 74], tarnish),
    roughness: 0.24 + 0.2 * tarnish + 0.05 * noise(u, v, 60, 60, 42),
  };
}

/** One rosette of the lantern's roof. */
function fretwork(u, v) {
  const [x, y] = [u - 0.5, v - 0.5];
  const radius = Math.hypot(x, y);
  const across = radius * Math.abs(fract((6 * Math.atan2(y, x)) / TURN) - 0.5) * (TURN / 6);
  const petal = Math.hypot((radius - 0.25) / 0.15, across / 0.075);
  const corner = Math.hypot(0.5 - Math.abs(x), 0.5 - Math.abs(y)) / 0.13;
  return { color: [236, 196, 118], alpha: ramp(Math.min(petal, corner), 0.9, 1.1) };
}

/** A band of scrolling stems and flowers, three times as wide as it is high. `x` and `y` run from -1 to 1. */
function scroll(x, y) {
  const side = Math.floor(x / 2 + 0.5) % 2 ? -1 : 1;
  const [s, t] = [2 * fract(x / 2 + 0.5) - 1, side * y];
  const stem = ramp(Math.abs(t + 0.72 * Math.cos((Math.PI * s) / 2)), 0.075, 0.04);
  const [radius, angle] = [Math.hypot(s, t - 0.2), Math.atan2(t - 0.2, s)];
  const edge = 0.3 + 0.3 * Math.abs(Math.cos(4 * angle)) ** 0.6;
  const petals =
    ramp(radius, edge, edge - 0.03) * ramp(radius, 0.17, 0.2) * ramp(Math.abs(Math.cos(4 * angle)), 0.15, 0.3);
  const leaves = [
    [0.78, 0.6, 1],
    [-0.78, 0.6, -1],
    [0.72, -0.74, 0.5],
    [-0.72, -0.74, -0.5],
  ].map(([left, up, turn]) => {
    const along = (s - left) * Math.cos(turn) + (t - up) * Math.sin(turn);
    const across = (t - up) * Math.cos(turn) - (s - left) * Math.sin(turn);
    return ramp(Math.abs(across) - 0.12 * (1 - (along / 0.3) ** 2), 0.01, -0.02);
  });
  return {
    ink: Math.max(stem, petals * (0.5 + 0.5 * ramp(radius, edge - 0.2, edge - 0.05)), ...leaves),
    heart: ramp(radius, 0.14, 0.11),
  };
}

/** A third of the way round the jug, with its foot at the top. */
function majolica(u, v) {
  const [x, y] = [u + 0.003 * noise(u, v, 14, 14, 51), v + 0.002 * noise(u, v, 8, 20, 52)];
  const band = (at, width) => ramp(Math.abs(y - at), width + 0.002, width - 0.002);
  const { ink, heart } = y > 0.26 && y < 0.62 ? scroll(4 * x, (y - 0.44) / 0.17) : { ink: 0, heart: 0 };
  const tongues = (from, to, count) => {
    const along = (y - from) / (to - from);
    return along > 0 && along < 1
      ? ramp(Math.abs(fract(x * count) - 0.5) - 0.36 * Math.sin(Math.PI * along ** 1.5), 0.02, -0.04)
      : 0;
  };
  const lines = [
    band(0.11, 0.012),
    band(0.235, 0.006),
    band(0.645, 0.006),
    band(0.685, 0.004),
    band(0.9, 0.004),
    band(0.96, 0.03),
  ];
  const blue =
    Math.max(ink, tongues(0.125, 0.22, 8), tongues(0.7, 0.88, 5), ...lines) *
    (0.93 + 0.2 * clouds(u, v, 20, 20, 2, 53));
  const ground = mix([238, 233, 218], [226, 170, 48], Math.max(heart, band(0.665, 0.011)));
  return { color: mix(mix(ground, [96, 132, 196], 2 * blue), [18, 42, 128], 2 * blue - 1) };
}

function linen(u, v) {
  const slub = noise(u, v, 170, 12, 61) + noise(u, v, 12, 170, 62);
  const stripe = (at, width) => ramp(Math.abs(Math.abs(u - 0.5) - at), width + 0.002, width - 0.002);
  const dye = Math.max(stripe(0.33, 0.028), stripe(0.275, 0.006), stripe(0.385, 0.006)) * (0.88 + 0.15 * slub);
  return { color: shade(mix([228, 220, 204], [168, 52, 44], dye), 1 + 0.045 * slub), height: 0.45 * slub };
}

const peel = (u, v) => ({ height: 0.9 * clouds(u, v, 40, 30, 2, 71) + 2 * noise(u, v, 8, 6, 72) });
const glaze = (u, v) => ({ height: 2.2 * clouds(u, v, 5, 5, 3, 73) });

function pulp(u, v) {
  const [radius, turn] = [2 * Math.hypot(u - 0.5, v - 0.5), Math.atan2(v - 0.5, u - 0.5) / TURN + 0.5];
  const fromWall = radius * (0.5 - Math.abs(fract(9 * turn + 0.2 * noise(turn, 0.3, 5, 1, 74)) - 0.5));
  const flesh = ramp(Math.min(0.7 * fromWall, 0.8 - radius, radius - 0.07), 0.005, 0.04);
  const cells = noise(turn, radius, 70, 7, 75);
  const pith = mix([250, 242, 206], [240, 200, 30], ramp(radius, 0.88, 0.96));
  return { color: mix(pith, shade([232, 200, 84], 1 + 0.12 * cells), flesh) };
}

const LEAVES = [
  { blade: [62, 108, 36], vein: [140, 170, 74], widest: 0.95, veins: 8 },
  { blade: [98, 122, 78], vein: [156, 170, 120], widest: 1, veins: 0 },
  { blade: [76, 122, 42], vein: [138, 172, 80], widest: 0.66, veins: 6 },
  { blade: [226, 44, 132], vein: [176, 30, 100], widest: 0.7, veins: 5 },
];

/** Side by side, with their stalks at the top: lemon, olive, and bougainvillea's leaf and bract. */
function leaves(u, v) {
  const { blade, vein, widest, veins } = LEAVES[Math.floor(u * LEAVES.length)];
  const across = Math.abs(2 * fract(u * LEAVES.length) - 1);
  const along = clamp((v - 0.08) / 0.9, 0, 1);
  const reach =
    0.9 * Math.sin(Math.PI * along ** widest) ** 0.85 * lerp(1, 0.75, along ** 4) * (1 + 0.04 * noise(u, v, 8, 14, 81));
  const midrib = ramp(across, 0.06 * (1.1 - along), 0.01);
  const rib = Math.abs(fract(veins * (along - 0.22 * across ** 0.8)) - 0.5);
  const ribs = veins ? ramp(rib, 0.07, 0) : 0;
  return {
    color: shade(mix(blade, vein, Math.max(midrib, 0.4 * ribs)), 1 + 0.14 * clouds(u, v, 16, 6, 4, 82)),
    alpha: ramp(across - Math.max(reach, v < 0.2 ? 0.05 : -1), 0.02, -0.02),
    height: (veins ? 2.2 * Math.sqrt(rib) * ramp(across, 0, 0.2) : 0) - midrib,
  };
}

const wax = (_, v) => ({ color: shade([255, 176, 84], ramp(v, 0.05, 0.75) ** 1.5) });
const bark = (u, v) => ({
  color: shade([112, 94, 74], 1 + 0.45 * clouds(u, v, 14, 4, 4, 91) + 0.1 * hash(u * 999, v * 999, 1)),
});

async function save(name, width, height, quality, texelAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < width * height; at++) data.set(texelAt(at % width, Math.floor(at / width)), 4 * at);
  const bytes = await encode({ width, height, data }, { quality, exact: 1, use_sharp_yuv: 1 });
  writeFileSync(new URL(`../../scenes/showcase/${name}.webp`, import.meta.url), Buffer.from(bytes));
}

async function paint(name, painter, width, height = width) {
  const texels = Array.from({ length: width * height }, (_, at) =>
    painter(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height),
  );
  const at = (x, y) => texels[((y + height) % height) * width + ((x + width) % width)];
  const normalAt = (x, y) => {
    const slope = [at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height, 2];
    return [...slope.map((part) => 127.5 + (127.5 * part) / Math.hypot(...slope)), 255];
  };
  if ('color' in texels[0])
    await save(name, width, height, 88, (x, y) => [...at(x, y).color, 255 * (at(x, y).alpha ?? 1)]);
  if ('height' in texels[0]) await save(`${name}-normal`, width, height, 82, normalAt);
  if ('roughness' in texels[0])
    await save(`${name}-roughness`, width, height, 70, (x, y) => [...Array(3).fill(255 * at(x, y).roughness), 255]);
}

const PAINTINGS = {
  plaster: [plaster, 1024],
  stone: [stone, 512],
  wood: [wood, 1024],
  paint: [paintedWood, 512],
  terracotta: [terracotta, 512],
  brass: [brass, 256],
  fretwork: [fretwork, 128],
  majolica: [majolica, 512, 1024],
  linen: [linen, 512],
  peel: [peel, 256],
  glaze: [glaze, 128],
  pulp: [pulp, 256],
  leaves: [leaves, 512, 256],
  wax: [wax, 4, 64],
  bark: [bark, 128],
};

const encoder = new URL(import.meta.resolve('@jsquash/webp/codec/enc/webp_enc_simd.wasm'));
await init(await WebAssembly.compile(readFileSync(encoder)));
const wanted = process.argv.slice(2);
for (const name of wanted.length ? wanted : Object.keys(PAINTINGS)) await paint(name, ...PAINTINGS[name]);
