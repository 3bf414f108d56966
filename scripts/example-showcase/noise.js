import { MathUtils } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

export const { lerp, clamp, seededRandom } = MathUtils;
export const TURN = 2 * Math.PI;

export const between = (low, high) => lerp(low, high, seededRandom());
export const around = (reach) => between(-reach, reach);

/** From 0 at `from` to 1 at `to`, which may be the lower. */
export const ramp = (value, from, to) => MathUtils.smoothstep((value - from) / (to - from), 0, 1);
export const mix = (a, b, blend) => a.map((value, index) => lerp(value, b[index], clamp(blend, 0, 1)));
export const shade = (color, factor) => color.map((value) => value * factor);
export const fract = (value) => value - Math.floor(value);

const perlin = new ImprovedNoise();

/** About -1 to 1, with features `size` metres across. */
export const lumps = ({ x, y, z }, size, seed = 0) =>
  perlin.noise(x / size + 17.3 * seed, y / size + 3.1, z / size + 7.7);

/** 0 to 1. */
export function hash(x, y, seed) {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 77, 0x165667b1) ^ Math.imul(seed + 13, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const wrapped = (cell, cells) => ((cell % cells) + cells) % cells;

/** Gradient noise, about -1 to 1, that tiles the unit square with `across` by `down` cells. */
export function noise(u, v, across, down, seed) {
  const [x, y] = [Math.floor(u * across), Math.floor(v * down)];
  const [s, t] = [u * across - x, v * down - y];
  const corner = (right, below) => {
    const angle = TURN * hash(wrapped(x + right, across), wrapped(y + below, down), seed);
    return Math.cos(angle) * (s - right) + Math.sin(angle) * (t - below);
  };
  const [sideways, downwards] = [MathUtils.smootherstep(s, 0, 1), MathUtils.smootherstep(t, 0, 1)];
  return 1.6 * lerp(lerp(corner(0, 0), corner(1, 0), sideways), lerp(corner(0, 1), corner(1, 1), sideways), downwards);
}

export function clouds(u, v, across, down, octaves, seed) {
  let sum = 0;
  for (let octave = 0; octave < octaves; octave++) {
    sum += 0.58 ** octave * noise(u, v, across << octave, down << octave, seed + 31 * octave);
  }
  return 0.7 * sum;
}
