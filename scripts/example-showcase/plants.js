import { around, between, lerp, lumps, seededRandom, shade, TURN } from './noise.js';
import { anyDirection, curveThrough, lathe, point, put, surface, times, tube } from './shapes.js';

/** Each one's place in leaves.webp, and its width over its length. */
export const LEAF = { lemon: [0, 0.5], olive: [1, 0.2], vine: [2, 0.68], bract: [3, 0.85] };
const UP = point(0, 1, 0);

function greenery() {
  const [light, young] = [between(0.55, 1), seededRandom() ** 2];
  return [light * lerp(0.7, 1, young), light, light * lerp(1, 0.6, young)];
}

/** A card that arches and folds along its midrib. Far ones need do neither. */
export function leaf([cell, ratio], root, heading, facing, length, { color = greenery(), isFar = false } = {}) {
  const along = heading.clone().normalize();
  const side = along.clone().cross(facing).normalize();
  const up = side.clone().cross(along);
  const [arch, fold, twist] = isFar ? [0, 0, 0] : [between(0.1, 0.4), between(0.1, 0.5), around(0.7)];
  const place = (u, v) => {
    const across = (u - 0.5) * ratio;
    const lift = fold * Math.hypot(across, 0.02) - arch * v * v + twist * across * v;
    return along
      .clone()
      .multiplyScalar(v)
      .addScaledVector(side, across)
      .addScaledVector(up, lift)
      .multiplyScalar(length)
      .add(root);
  };
  return surface(isFar ? 1 : 2, isFar ? 1 : 3, place, { uv: (u, v) => [(cell + u) / 4, v], color });
}

/** Leaves to either side of a line. */
function leavesAlong(points, kind, length, spacing, { from = 0.1, facing = UP, droop = 0.2, isFar } = {}) {
  const curve = curveThrough(points);
  const count = Math.ceil((curve.getLength() * (1 - from)) / spacing);
  return times(count + 1, (index) => {
    const at = lerp(from, 1, index / count);
    const tangent = curve.getTangentAt(at);
    const heading = tangent
      .clone()
      .cross(facing)
      .normalize()
      .multiplyScalar(index === count ? 0 : (-1) ** index);
    heading.addScaledVector(tangent, 0.8).addScaledVector(anyDirection(), 0.5).addScaledVector(UP, -droop);
    const size = length * between(0.7, 1.1) * lerp(1, 0.75, at ** 3);
    return leaf(kind, curve.getPointAt(at), heading, anyDirection().multiplyScalar(0.6).add(facing), size, { isFar });
  });
}

/** A line that sets off one way, wanders and sags. */
function wander(start, heading, length, sag, steps = 4) {
  const [here, way] = [start.clone(), heading.clone().normalize()];
  const further = () => {
    way.addScaledVector(anyDirection(), 0.22).addScaledVector(UP, -sag).normalize();
    return here.addScaledVector(way, length / steps).toArray();
  };
  return [start.toArray(), ...times(steps, further)];
}

const twig = (points, radius) => tube(points, [radius, radius / 2.5], { sides: 4, rings: 2 });
const OUT_OF_WALL = point(0.25, 0.45, 1).normalize();

function blossom(center) {
  const axis = anyDirection().add(OUT_OF_WALL).normalize();
  const spoke = anyDirection().cross(axis).normalize();
  const color = [between(0.8, 1), between(0.5, 1), between(0.6, 1)];
  return times(3, (index) => {
    const heading = spoke
      .clone()
      .applyAxisAngle(axis, (TURN * index) / 3)
      .addScaledVector(axis, 0.7);
    return leaf(LEAF.bract, center, heading, axis, between(0.026, 0.036), { color });
  });
}

/** It climbs the wall, which is the plane z = 0, and runs along it above the table and the window. */
export function bougainvillea() {
  const trunk = [
    [-1.75, 0, 0.16],
    [-1.68, 0.5, 0.08],
    [-1.74, 1, 0.06],
    [-1.5, 1.55, 0.07],
    [-0.9, 1.8, 0.08],
    [-0.2, 1.86, 0.07],
    [0.5, 1.98, 0.08],
    [1.2, 1.95, 0.07],
    [1.9, 2.1, 0.06],
  ];
  const plant = { Bark: [tube(trunk, [0.032, 0.008], { sides: 8, rings: 6 })], Leaves: [] };
  const grow = (start, heading, length, sag, clusters) => {
    const shoot = wander(start, heading, length, sag, 5).map(([x, y, z]) => [x, y, Math.max(z, 0.05)]);
    plant.Bark.push(twig(shoot, 0.003));
    plant.Leaves.push(...leavesAlong(shoot, LEAF.vine, 0.062, 0.026, { facing: OUT_OF_WALL, droop: 0.5 }));
    const curve = curveThrough(shoot);
    for (let left = clusters; left > 0; left--) {
      const center = curve.getPointAt(between(0.55, 1)).addScaledVector(OUT_OF_WALL, 0.03);
      plant.Leaves.push(...times(6, () => blossom(anyDirection().multiplyScalar(0.03).add(center))).flat());
    }
  };
  const line = curveThrough(trunk);
  for (let shoots = 0; shoots < 75; shoots++)
    grow(line.getPointAt(between(0.22, 1)), point(around(1), around(0.8), 0.45), between(0.2, 0.42), 0.25, shoots % 3);
  for (const [x, length] of [
    [-0.95, 0.72],
    [-0.8, 0.62],
    [-0.66, 0.6],
    [-0.55, 0.52],
    [-0.42, 0.46],
    [-0.3, 0.4],
    [-0.1, 0.42],
    [0.02, 0.48],
    [0.1, 0.44],
    [0.18, 0.6],
    [0.26, 0.52],
    [0.34, 0.46],
    [1.3, 0.5],
    [1.42, 0.6],
    [1.52, 0.7],
  ]) {
    grow(point(x, 1.84, 0.08), point(around(0.4), -0.5, 0.4), length, 0.5, 3);
  }
  return plant;
}

export function lemon(sides = 28) {
  const seed = between(0, 9);
  const profile = [
    [0, -0.043],
    [0.005, -0.0425],
    [0.011, -0.038],
    [0.024, -0.026],
    [0.031, -0.005],
    [0.029, 0.015],
    [0.019, 0.032],
    [0.008, 0.04],
    [0.005, 0.046],
    [0, 0.048],
  ];
  const [girth, ripe] = [between(0.95, 1.08), between(0.85, 1)];
  const warp = (place) => place.multiply(point(girth, 1, girth)).multiplyScalar(1 + 0.07 * lumps(place, 0.035, seed));
  const color = (_, v) => [lerp(0.6, 1, Math.min(1, 5 * v)), ripe, 1];
  return lathe(profile, { sides, rings: sides > 20 ? 3 : 1, warp, color, uv: (u, _, { y }) => [u, 0.5 + 8 * y] });
}

/** `gaps` are `[ray, radius]`, which the crown leaves open. A limb reaches out to each ray of `blocked`. */
export function lemonTree(gaps, blocked) {
  const fork = point(-0.05, 1.55, 0);
  const tree = {
    Bark: [tube([[0, 0.4, 0], [0.04, 0.8, 0.02], [-0.02, 1.2, -0.02], fork.toArray()], [0.05, 0.035], { sides: 10 })],
    Leaves: [],
    Lemon: [],
  };
  const isInBeam = (place) => gaps.some(([ray, radius]) => ray.distanceToPoint(point(...place)) < radius);
  const wild = times(15, (index) =>
    wander(fork, point(0, 0, 0).setFromSphericalCoords(1, 0.25 + index / 14, 2.4 * index), between(0.85, 1.25), 0),
  );
  const trained = blocked.map((ray) => {
    const [near, far] = [0.9, 0.3].map((lift) =>
      ray.closestPointToPoint(fork.clone().addScaledVector(UP, lift), point(0, 0, 0)),
    );
    return [
      fork,
      near,
      near.clone().addScaledVector(ray.direction, -0.25),
      far.addScaledVector(ray.direction, -0.4),
    ].map((spot) => spot.toArray());
  });
  for (const limb of [...wild.filter((each) => !each.slice(2).some(isInBeam)), ...trained]) {
    tree.Bark.push(tube(limb, [0.02, 0.005], { sides: 5, rings: 2 }));
    for (let shoots = 0; shoots < (trained.includes(limb) ? 26 : 10); shoots++) {
      const shoot = wander(
        curveThrough(limb).getPointAt(between(0.3, 1)),
        anyDirection(),
        between(0.25, 0.45),
        0.05,
        3,
      );
      if (shoot.some(isInBeam)) continue;
      tree.Bark.push(twig(shoot, 0.004));
      tree.Leaves.push(
        ...leavesAlong(shoot, LEAF.lemon, 0.12, 0.035, {
          isFar: true,
          facing: anyDirection().add(UP).normalize(),
          droop: 0.4,
        }),
      );
      if (seededRandom() < 0.2)
        tree.Lemon.push(...put(lemon(10), point(...shoot[2]).addScaledVector(UP, -0.045), [Math.PI, 0, 0]));
    }
  }
  return tree;
}

/** They stand in the flask, whose mouth is at y = 0.2. */
export function oliveSprigs() {
  const stems = [
    [
      [0.03, 0.012, 0],
      [0, 0.19, 0],
      [-0.04, 0.31, 0.01],
      [-0.12, 0.42, 0.03],
      [-0.21, 0.47, 0.05],
    ],
    [
      [-0.03, 0.012, 0.01],
      [0, 0.19, 0.004],
      [0.03, 0.3, 0],
      [0.09, 0.39, -0.02],
      [0.16, 0.43, -0.02],
    ],
    [
      [0, 0.012, 0.03],
      [0.003, 0.19, -0.004],
      [-0.005, 0.33, -0.02],
      [-0.03, 0.45, -0.04],
      [-0.02, 0.54, -0.05],
    ],
  ];
  return {
    Bark: stems.map((stem) => tube(stem, [0.0024, 0.001])),
    Leaves: stems.flatMap((stem) =>
      leavesAlong(stem, LEAF.olive, 0.075, 0.0125, { from: 0.42, facing: point(0, 0.3, 1).normalize(), droop: -0.1 }),
    ),
  };
}

/** A leafy mound that grows from the origin. */
export function herb(height) {
  const stems = times(34, () =>
    wander(
      point(around(0.025), 0, around(0.025)),
      anyDirection().multiplyScalar(0.8).add(UP),
      height * between(0.55, 1),
      0.03,
      3,
    ),
  );
  return {
    Leaves: stems.flatMap((stem) =>
      leavesAlong(stem, LEAF.vine, 0.24 * height, 0.11 * height, {
        from: 0.3,
        facing: anyDirection().multiplyScalar(0.4).add(UP).normalize(),
      }),
    ),
    Bark: stems.map((stem) => twig(stem, 0.0014)),
  };
}

/** A shell of leaves around a dark core, for the garden. `radiusAt` takes a height from 0 to 1. */
function crown(height, radiusAt, count, makeLeaf) {
  const place = (u, v, depth) => {
    const radius = depth * radiusAt(v);
    const spot = point(radius * Math.sin(TURN * u), v * height, radius * Math.cos(TURN * u));
    const swell = 1 + 0.4 * lumps(spot, 0.45);
    return spot.multiply(point(swell, 1, swell));
  };
  const core = surface(10, 10, (u, v) => place(u, 0.02 + 0.9 * v, 0.7), {
    uv: () => [0.1, 0.5],
    color: [0.25, 0.25, 0.25],
  });
  return { Leaves: [core, ...times(count, () => makeLeaf(place(seededRandom(), seededRandom(), between(0.7, 1))))] };
}

export const shrub = (blooms) =>
  crown(
    1.2,
    (v) => 0.8 * Math.sqrt(1 - (1.6 * v - 0.6) ** 2),
    1300,
    (spot) => {
      const kind = lumps(spot, 0.2) > 0.6 - blooms ? LEAF.bract : LEAF.vine;
      return leaf(kind, spot, anyDirection(), spot.clone().normalize().add(anyDirection()), 0.14, { isFar: true });
    },
  );

export const cypress = () =>
  crown(
    4.5,
    (v) => 0.48 * Math.sin(Math.PI * (0.04 + 0.96 * v) ** 0.6),
    1500,
    (spot) => {
      const heading = anyDirection().multiplyScalar(0.4).add(UP);
      return leaf(LEAF.lemon, spot, heading, anyDirection(), 0.28, { isFar: true, color: shade(greenery(), 0.6) });
    },
  );

export const fallenBracts = () => ({
  Leaves: times(9, () =>
    leaf(LEAF.bract, point(around(0.7), 0.01, between(0.05, 0.38)), anyDirection().setY(0.15), UP, 0.032, {
      color: [1, 0.8, 0.8],
    }),
  ),
});
