import { around, between, lerp, lumps, mix, ramp, TURN } from './noise.js';
import { herb, LEAF, leaf, lemon } from './plants.js';
import { ball, block, lathe, point, put, ring, surface, times, tint, tube } from './shapes.js';

export const TABLE = { height: 0.75, depth: 0.8 };

export function table() {
  const timber = (size, place, options) =>
    put(block(size, { wear: 0.0012, cell: 0.09, tile: 1.1, color: tint(0.7), ...options }), place);
  const { height, depth } = TABLE;
  const rows = times(5, (index) => ((index - 2) * depth) / 5);
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((z) => [0.66 * x, 0.31 * z]));
  const leg = [
    [0, 0],
    [0.02, 0.002],
    [0.028, 0.05],
    [0.022, 0.08],
    [0.032, 0.11],
    [0.024, 0.14],
    [0.04, 0.42],
    [0.028, 0.5],
    [0.04, 0.53],
    [0.028, 0.56],
    [0.034, 0.59],
  ];
  return {
    Wood: [
      ...rows.map((z) => timber([1.6, 0.044, depth / 5 - 0.005], [around(0.008), height - 0.022, z], { bevel: 0.005 })),
      ...[-1, 1].map((side) => timber([1.3, 0.09, 0.025], [0, height - 0.09, 0.32 * side])),
      ...[-1, 1].map((side) => timber([0.025, 0.09, 0.6], [0.67 * side, height - 0.09, 0])),
      ...corners.map(([x, z]) => [
        timber([0.078, 0.13, 0.078], [x, height - 0.11, z]),
        put(lathe(leg, { sides: 16, rings: 3, uv: (u, v) => [0.6 * v, 0.2 * u] }), [x, 0, z]),
      ]),
    ],
    Iron: rows.flatMap((z) =>
      [-0.67, 0.67].flatMap((x) =>
        [-0.04, 0.04].map((offset) => put(ball(0.005, 8).scale(1, 0.4, 1), [x + around(0.006), height, z + offset])),
      ),
    ),
  };
}

/** Six-sided, with flat facets between `[radius, y]` points. */
function hexagonal(profile) {
  const corner = (side, [radius, y]) => point(0, y, radius).applyAxisAngle(point(0, 1, 0), (TURN * (side - 0.5)) / 6);
  return times(6, (side) =>
    profile.slice(1).map((upper, index) =>
      surface(
        1,
        1,
        (u, v) => {
          const level = mix(profile[index], upper, v);
          return corner(side, level).lerp(corner(side + 1, level), u);
        },
        { uv: (u, _, { y }) => [(side + u) / 6, 4 * y] },
      ),
    ),
  );
}

export function lantern() {
  const [radius, floor, eaves] = [0.088, 0.046, 0.262];
  const [apothem, half] = [radius * Math.cos(TURN / 12), radius / 2];
  const onEachSide = (make, turn = 0) => times(6, (side) => put(make(), [0, 0, 0], [0, (TURN * (side + turn)) / 6, 0]));
  const archAt = (across) =>
    eaves - 0.062 + 0.05 * (0.72 * Math.sqrt(Math.max(0, 1 - across ** 2)) + 0.28 * (1 - Math.abs(across)) ** 2);
  const arch = (side) =>
    times(7, (step) => Math.sin((step * TURN) / 24)).map((across) => [
      side * across * (half - 0.003),
      archAt(across),
      apothem,
    ]);
  const spandrel = () =>
    surface(16, 1, (u, v) => point((2 * u - 1) * half, lerp(archAt(2 * u - 1), eaves, v), apothem - 0.0005));
  const dome = [
    [0.07, 0.288],
    [0.077, 0.305],
    [0.072, 0.33],
    [0.052, 0.356],
    [0.026, 0.376],
    [0.012, 0.392],
  ];
  return {
    Brass: [
      hexagonal([
        [0, 0.014],
        [0.1, 0.014],
        [0.103, 0.017],
        [0.103, 0.024],
        [0.096, 0.028],
        [0.092, 0.04],
        [0.096, 0.043],
        [0.094, floor],
        [0, floor],
      ]),
      hexagonal([
        [0.08, eaves],
        [0.093, eaves],
        [0.096, 0.266],
        [0.108, 0.272],
        [0.108, 0.276],
        [0.104, 0.278],
        [0.076, 0.288],
        [0.064, 0.288],
      ]),
      onEachSide(
        () => [
          tube(
            [
              [0, floor, radius],
              [0, eaves, radius],
            ],
            0.0042,
            { sides: 10 },
          ),
          put(ball(0.009), [0, 0.008, 0.088]),
          put(ball(0.005), [0, 0.283, 0.1]),
          [0.056, 0.2].map((y) => put(ball(0.0062), [0, y, radius])),
        ],
        0.5,
      ),
      onEachSide(() => [
        spandrel(),
        [-1, 1].map((side) => tube(arch(side), 0.0022, { rings: 2 })),
        tube(
          [
            [-half, 0.066, apothem],
            [half, 0.066, apothem],
          ],
          0.0016,
          { rings: 1 },
        ),
      ]),
      onEachSide(
        () =>
          tube(
            dome.map(([out, y]) => [0, y, out]),
            0.002,
          ),
        0.5,
      ),
      put(ring(0.071, 0.0035), [0, 0.29, 0]),
      lathe(
        [
          [0.03, 0.372],
          [0.02, 0.384],
          [0.011, 0.396],
          [0.016, 0.402],
          [0.007, 0.408],
          [0.01, 0.416],
          [0, 0.424],
        ],
        { sides: 24 },
      ),
      put(ring(0.03, 0.003), [0, 0.446, 0], [TURN / 4, 0.3, 0]),
      lathe(
        [
          [0.02, floor],
          [0.036, 0.052],
          [0.042, 0.06],
          [0.038, 0.058],
          [0, 0.054],
        ],
        { sides: 24 },
      ),
    ],
    Fretwork: [lathe(dome, { sides: 36, uv: (u, v) => [18 * u, 5 * v] })],
    Pane: onEachSide(() => surface(4, 8, (u, v) => point((2 * u - 1) * half, lerp(floor, eaves, v), apothem - 0.002))),
    Wax: [
      lathe(
        [
          [0.027, 0.055],
          [0.027, 0.1],
          [0.027, 0.135],
          [0.026, 0.146],
          [0.022, 0.146],
          [0.016, 0.139],
          [0, 0.138],
        ],
        {
          sides: 20,
          rings: 2,
          warp: (place) => place.setY(place.y + 0.006 * lumps(place, 0.025) * ramp(place.y, 0.13, 0.146)),
          uv: (u, _, { y }) => [u, Math.min(0.95, (y - 0.05) / 0.11)],
        },
      ),
    ],
    Iron: [
      tube(
        [
          [0, 0.138, 0],
          [0, 0.146, 0],
          [0.001, 0.152, 0],
        ],
        0.0008,
      ),
    ],
    Flame: [
      lathe(
        [
          [0, 0.148],
          [0.0045, 0.153],
          [0.0052, 0.161],
          [0.003, 0.173],
          [0, 0.185],
        ],
        { sides: 8, rings: 2 },
      ),
    ],
  };
}

export function jug() {
  const profile = [
    [0, 0.001],
    [0.05, 0],
    [0.056, 0.006],
    [0.052, 0.016],
    [0.07, 0.05],
    [0.09, 0.1],
    [0.088, 0.145],
    [0.062, 0.195],
    [0.044, 0.228],
    [0.045, 0.256],
    [0.054, 0.282],
    [0.051, 0.286],
    [0.047, 0.28],
    [0.039, 0.25],
    [0.04, 0.22],
    [0.06, 0.17],
    [0, 0.15],
  ];
  const warp = (place, u) => {
    const spout = Math.exp(-(((u - 0.75) / 0.06) ** 2)) * ramp(place.y, 0.235, 0.295);
    const swell = 1 + 0.012 * lumps(place, 0.06) + 0.0025 * Math.sin(place.y * 420);
    return place.multiply(point(swell, 1, swell)).add(point(-0.024 * spout, 0.006 * spout, 0));
  };
  const handle = [
    [0.041, 0.252, 0],
    [0.075, 0.268, 0],
    [0.115, 0.25, 0],
    [0.128, 0.205, 0],
    [0.112, 0.158, 0],
    [0.083, 0.128, 0],
  ];
  return {
    Majolica: [
      lathe(profile, { sides: 64, warp, uv: (u, v, { y }) => [3 * u, v > 0.76 ? 0.05 : Math.min(0.98, y / 0.29)] }),
      tube(handle, [0.008, 0.007], { sides: 14, rings: 6, flatten: 1.7, uv: () => [0.5, 0.96] }),
    ],
  };
}

export function lemonBowl() {
  const profile = [
    [0, 0.004],
    [0.05, 0],
    [0.056, 0.004],
    [0.055, 0.014],
    [0.095, 0.034],
    [0.13, 0.066],
    [0.143, 0.086],
    [0.139, 0.089],
    [0.132, 0.082],
    [0.118, 0.062],
    [0.08, 0.036],
    [0, 0.024],
  ];
  const warp = (place, u, v) => {
    const flute = 1 + 0.014 * Math.cos(22 * TURN * u) * ramp(v, 0.25, 0.4) * ramp(v, 0.85, 0.6);
    return place.multiply(point(flute, 1, flute));
  };
  // Glaze runs thin and pale over the rim and the ridges.
  const color = (u, v) =>
    mix(
      [0.015, 0.14, 0.3],
      [0.3, 0.58, 0.6],
      0.18 + 0.14 * Math.cos(22 * TURN * u) + ramp(Math.abs(v - 0.61), 0.09, 0),
    );
  const fruit = [
    ...times(5, (index) => [
      0.074 * Math.sin((TURN * index) / 5),
      0.08,
      0.074 * Math.cos((TURN * index) / 5),
      (TURN * index) / 5 + around(0.3),
    ]),
    [0, 0.062, 0, 1],
    [-0.036, 0.128, 0.022, 0.5],
    [0.04, 0.127, 0.016, -0.7],
    [0.004, 0.13, -0.044, 0.1],
  ];
  const sprig = [
    [-1, 0.45, 0.3],
    [0.3, 0.8, -0.3],
    [1, 0.35, 0.5],
    [-0.5, 0.7, -0.6],
  ];
  return {
    Glaze: [lathe(profile, { sides: 132, rings: 3, warp, color })],
    Lemon: fruit.map(([x, y, z, turn]) => put(lemon(), [x, y, z], [0, turn, TURN / 4 + around(0.25)])),
    Leaves: sprig.map((heading) => leaf(LEAF.lemon, point(0, 0.155, 0), point(...heading), point(0, 1, 0.8), 0.095)),
  };
}

export function looseLemons() {
  const half = (place, turn) => {
    const rind = lathe(
      [
        [0, -0.044],
        [0.006, -0.041],
        [0.017, -0.032],
        [0.027, -0.017],
        [0.031, 0],
      ],
      { sides: 28 },
    );
    const face = lathe(
      [
        [0.031, 0],
        [0.029, 0.0006],
        [0, 0.001],
      ],
      { sides: 28, rings: 1, uv: (_, __, { x, z }) => [0.5 + x / 0.062, 0.5 + z / 0.062] },
    );
    return [rind, face].map((part) => put(part, place, [1.05, turn, 0]));
  };
  const halves = [half([0, 0.0345, 0], 0.25), half([0.075, 0.0345, -0.03], 0.9)];
  return {
    Lemon: [halves.map(([rind]) => rind), put(lemon(), [-0.1, 0.031, -0.03], [0, 0.5, TURN / 4])],
    Pulp: halves.map(([, face]) => face),
    Leaves: [leaf(LEAF.lemon, point(-0.14, 0.022, -0.005), point(-1, 0.1, 0.5), point(0, 1, 0.5), 0.085)],
  };
}

const FLASK = [
  [0, 0.004],
  [0.035, 0.0005],
  [0.058, 0.012],
  [0.078, 0.05],
  [0.076, 0.092],
  [0.05, 0.132],
  [0.022, 0.158],
  [0.017, 0.185],
  [0.021, 0.2],
];

/** The glass and the water in it are one solid. */
export function flask() {
  const inside = [
    [0.02, 0.205],
    [0.016, 0.202],
    [0.013, 0.185],
    [0.018, 0.157],
    [0.047, 0.129],
    [0.068, 0.101],
    [0.071, 0.092],
    [0.069, 0.0895],
    [0.064, 0.089],
    [0, 0.089],
  ];
  return {
    Glass: [lathe([...FLASK, ...inside], { warp: (place) => place.multiplyScalar(1 + 0.012 * lumps(place, 0.05)) })],
  };
}

export const flaskShadow = () => ({ 'Glass shadow': [lathe(FLASK, { sides: 24, rings: 2 })] });

/** It lies on the table along Z, and hangs over the front edge. */
export function cloth() {
  const [width, lying, hanging, bend] = [0.44, 0.66, 0.3, 0.011];
  const place = (u, v) => {
    const past = lerp(hanging, -lying, v);
    const angle = Math.min(Math.max(past / bend, 0), TURN / 4);
    const drop = Math.max(0, past - (bend * TURN) / 4);
    const flat = point((u - 0.5) * width, 0, past);
    const crease = (1 - Math.abs(lumps(point(flat.x + 0.35 * past, 0, 0.22 * past), 0.085))) ** 4;
    const folds = (1 + Math.sin(24 * u + 2 * Math.sin(9 * u) + 5 * drop)) * 0.075 * drop;
    const lift = bend + 0.0015 + 0.0065 * crease * ramp(past, -0.32, -0.12) + 0.0012 * lumps(flat, 0.03) + folds;
    const x = flat.x * (1 - 0.3 * drop) - 0.2 * Math.min(past, 0) + 0.007 * lumps(flat, 0.15);
    return point(x, lift * Math.cos(angle) - bend - drop + 0.001, Math.min(past, 0) + lift * Math.sin(angle) - 0.007);
  };
  const edge = hanging / (hanging + lying);
  const rows = [
    ...times(20, (row) => ((edge - 0.025) * row) / 20),
    ...times(8, (row) => edge - 0.025 * (1 - row / 8)),
    ...times(45, (row) => lerp(edge, 1, row / 44)),
  ];
  return { Linen: [surface(72, rows, place, { uv: (u, v) => [u, 2 * v] })] };
}

/** A flowerpot of some height, with its soil. */
export function pot(size) {
  const profile = [
    [0, 0],
    [0.34, 0],
    [0.37, 0.04],
    [0.46, 0.42],
    [0.52, 0.78],
    [0.53, 0.8],
    [0.57, 0.82],
    [0.585, 0.9],
    [0.58, 0.98],
    [0.54, 1],
    [0.51, 0.97],
    [0.49, 0.84],
  ];
  const scaled = (points) => points.map(([radius, y]) => [radius * size, y * size]);
  return {
    Terracotta: [lathe(scaled(profile), { sides: 36, rings: 3, uv: (u, _, { y }) => [2 * u, (0.7 * y) / size] })],
    Bark: [
      lathe(
        scaled([
          [0.51, 0.86],
          [0.3, 0.88],
          [0, 0.89],
        ]),
        { sides: 12, rings: 1, color: [0.3, 0.3, 0.3] },
      ),
    ],
  };
}

export function pottedHerb() {
  const [{ Terracotta, Bark: soil }, { Leaves, Bark }] = [pot(0.115), herb(between(0.16, 0.17))];
  return { Terracotta, Leaves: put(Leaves, [0, 0.1, 0]), Bark: [soil, put(Bark, [0, 0.1, 0])] };
}
