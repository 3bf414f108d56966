import { around, between, lerp, lumps, mix, ramp, seededRandom, shade, TURN } from './noise.js';
import { ball, block, point, put, ring, surface, times, tint } from './shapes.js';

const WALL = { left: -2.4, right: 2.8, height: 2.5, thickness: 0.26 };
const WINDOW = { center: 0.8, radius: 0.29, sill: 0.9, spring: 1.14, surround: 0.11 };
const TILE = 0.086;

const masonry = (size, options) =>
  block(size, { bevel: 0.009, wear: 0.004, cell: 0.05, tile: 0.6, color: tint(0.78), ...options });

/** Plaster between two upright edges, from `bottomAt(x)` to `top`, facing +Z. */
function plastered(left, right, bottomAt, top, columns) {
  const place = (u, v) => point(lerp(left, right, u), lerp(bottomAt(lerp(left, right, u)), top, v), 0);
  const color = (_, __, spot) => shade([1, 1, 1], 0.9 + 0.14 * lumps(spot, 0.7) - 0.12 * ramp(spot.y, 1.1, 0.8));
  return surface(columns, 16, place, {
    uv: (_, __, { x, y }) => [x / 1.5, -y / 1.5],
    color: (...at) => color(...at).map((part) => Math.min(1, part)),
  });
}

function tile(x, y, width, height, glaze) {
  const [tiltX, tiltY, lift] = [around(0.025), around(0.025), around(0.0006)];
  const shift = [seededRandom(), seededRandom()];
  const knots = [0, 0.045, 0.5, 0.955, 1];
  const rim = (u, v) => ramp(Math.min(u, v, 1 - u, 1 - v), 0.04, 0);
  const place = (u, v) => {
    const [across, up] = [(u - 0.5) * (width - 0.003), (v - 0.5) * (height - 0.003)];
    const bevel = Math.max(0, Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) - 0.46);
    return point(x + across, y + up, 0.008 + lift + tiltX * across + tiltY * up - 0.1 * bevel);
  };
  const color = (u, v) => mix(shade(glaze, between(0.8, 1.1)), [0.3, 0.4, 0.33], 0.5 * rim(u, v));
  return surface(knots, knots, place, { uv: (u, v) => [0.4 * u + shift[0], 0.4 * v + shift[1]], color });
}

function tiling(left, right) {
  const columns = Math.floor((right - left) / TILE);
  const sea = () => mix([0.012, 0.07, 0.085], [0.07, 0.22, 0.21], seededRandom() ** 1.5);
  return times(columns, (column) =>
    times(10, (row) => tile(left + (column + 0.5) * TILE, (row + 0.5) * TILE, TILE, TILE, sea())),
  );
}

function coping(left, right, y, height, depth, z, cell) {
  const count = Math.round((right - left) / 0.55);
  const length = (right - left) / count;
  return times(count, (index) =>
    put(masonry([length - 0.004, height, depth], { cell }), [left + (index + 0.5) * length, y, z]),
  );
}

function windowFrame() {
  const { center, radius, sill, spring, surround } = WINDOW;
  const [depth, z] = [WALL.thickness + 0.04, -WALL.thickness / 2];
  const jambs = [-1, 1].flatMap((side) =>
    times(2, (course) => {
      const [width, height] = [surround + 0.05 * (1 - course), (spring - sill) / 2];
      return put(masonry([width, height - 0.003, depth]), [
        center + side * (radius + width / 2),
        sill + (course + 0.5) * height,
        z,
      ]);
    }),
  );
  const stones = 7;
  const length = (Math.PI * (radius + surround / 2)) / stones;
  const arch = times(stones, (index) => {
    const warp = ({ x, y, z }) => {
      const [angle, out] = [(Math.PI * (stones - index - 0.5 - x / length)) / stones, radius + surround / 2 + y];
      return point(out * Math.cos(angle), out * Math.sin(angle), z);
    };
    return put(masonry([length - 0.003, surround, depth + around(0.008)], { warp }), [center, spring, z]);
  });
  return [jambs, arch, put(masonry([2 * radius + 0.38, 0.055, depth + 0.14]), [center, sill - 0.0275, z + 0.02])];
}

/** The wall with the window. Its face is the plane z = 0. */
export function wall() {
  const { left, right, height, thickness } = WALL;
  const { center, sill, spring } = WINDOW;
  const gap = WINDOW.radius + WINDOW.surround / 2;
  const archAt = (x) => spring + Math.sqrt(Math.max(0, gap ** 2 - (x - center) ** 2));
  const face = () => [
    plastered(left, center - gap, () => 0, height, 20),
    plastered(center - gap, center + gap, archAt, height, 16),
    plastered(center - gap, center + gap, () => 0, sill - 0.02, 4),
    plastered(center + gap, right, () => 0, height, 12),
  ];
  const quoins = times(8, (course) =>
    put(masonry([0.26 + 0.14 * (course % 2), height / 8 - 0.004, thickness + 0.04], { cell: 0.2 }), [
      right - 0.07 * (course % 2),
      ((course + 0.5) * height) / 8,
      -thickness / 2,
    ]),
  );
  return {
    Plaster: [face(), put(face(), [0, 0, -thickness])],
    Tiles: tiling(left, right - 0.2),
    Stone: [
      windowFrame(),
      quoins,
      coping(left, center - gap - 0.135, 0.878, 0.036, 0.05, 0, 0.06),
      coping(center + gap + 0.135, right - 0.1, 0.878, 0.036, 0.05, 0, 0.06),
      coping(left - thickness, right + 0.16, height + 0.04, 0.08, thickness + 0.12, -thickness / 2, 0.2),
    ],
  };
}

/** It meets the other at the left, and runs towards +Z. */
export function sideWall() {
  const { height, thickness, left } = WALL;
  const length = 3;
  const turned = (parts) => put(parts, [left - thickness / 2, 0, length / 2 - thickness], [0, TURN / 4, 0]);
  return {
    Plaster: turned(
      put(block([length, height, thickness], { bevel: 0.02, tile: 1.5, color: [0.9, 0.9, 0.9] }), [0, height / 2, 0]),
    ),
    Stone: turned(
      coping(-length / 2 - 0.04, length / 2 - thickness - 0.06, height + 0.04, 0.08, thickness + 0.12, 0, 0.2),
    ),
  };
}

/** One leaf, hinged at the origin and reaching along +X. */
export function shutter() {
  const [boards, width] = [3, 0.1];
  const paint = { wear: 0.0006, cell: 0.06, tile: 0.8, bevel: 0.003 };
  const board = (index) => {
    const heightAt = (x) => 0.23 + Math.sqrt(Math.max(0, 0.305 ** 2 - (0.3 - x - (index + 0.5) * width) ** 2));
    const warp = (place) => place.setY((place.y / 0.6 + 0.5) * heightAt(place.x));
    return put(block([width - 0.003, 0.6, 0.022], { ...paint, cell: 0.03, color: tint(0.8), warp }), [
      (index + 0.5) * width,
      0,
      0,
    ]);
  };
  const levels = [0.05, 0.21];
  return {
    Paint: [times(boards, board), levels.map((y) => put(block([0.29, 0.055, 0.016], paint), [0.15, y, 0.018]))],
    Iron: [
      levels.map((y) => [
        put(block([0.22, 0.018, 0.005], { bevel: 0.001 }), [0.09, y, 0.028]),
        [0.03, 0.1, 0.17].map((x) => put(ball(0.005, 8), [x, y, 0.03])),
      ]),
      put(ring(0.018, 0.0025, 20), [0.26, 0.13, 0.016], [TURN / 4, 0, 0]),
    ],
  };
}

export function paving() {
  const slabs = times(9, (row) => {
    const laid = [];
    for (let x = WALL.left; x < 3.2; ) {
      const length = between(0.45, 0.85);
      laid.push(
        put(
          masonry([length - 0.012, 0.06, 0.408], {
            cell: 0.45,
            wear: 0.003,
            bevel: 0.012,
            tile: 0.9,
            color: tint(0.55),
          }),
          [x + length / 2, around(0.002) - 0.03, 0.21 + 0.42 * row],
        ),
      );
      x += length;
    }
    return laid;
  });
  return { Stone: slabs };
}
