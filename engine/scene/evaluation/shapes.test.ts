import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { evaluate, rounded } from '../testing/scenes.ts';

const geometryOf = (object) =>
  evaluate({ objects: { a: object }, pipeline: { files: ['a.wgsl'] } }).scene.instances[0].mesh.geometries[0];

function trianglesOf({ positions, indices }) {
  const corner = (index) => new Vector3().fromArray(positions, 3 * indices[index]);
  return Array.from({ length: indices.length / 3 }, (_, at) => [0, 1, 2].map((index) => corner(3 * at + index)));
}

/** Positive only if the faces point outwards. */
const volumeOf = (geometry) => trianglesOf(geometry).reduce((sum, [a, b, c]) => sum + a.dot(b.cross(c)) / 6, 0);

/** Edges that no other triangle runs along, bit for bit, the other way. */
function openEdges(geometry) {
  const edges = new Set();
  for (const triangle of trianglesOf(geometry)) {
    const corners = triangle.map((corner) => corner.toArray().join());
    if (new Set(corners).size === 3) for (const at of [0, 1, 2]) edges.add(`${corners[at]}|${corners[(at + 1) % 3]}`);
  }
  return [...edges].filter((edge) => !edges.has(edge.split('|').reverse().join('|')));
}

const { PI } = Math;

test.each([
  [{ type: 'box', size: [1, 2, 3] }, 6],
  [{ type: 'sphere', radius: 2 }, (4 / 3) * PI * 8],
  [{ type: 'icosphere', radius: 2, segments: 12 }, (4 / 3) * PI * 8],
  [{ type: 'cylinder', radius: 2, height: 3 }, PI * 4 * 3],
  [{ type: 'cylinder', radius: 2, topRadius: 1, height: 3 }, PI * (4 + 2 + 1)],
  [{ type: 'cone', radius: 2, height: 3 }, PI * 4],
  [{ type: 'capsule', radius: 1, height: 5 }, PI * 3 + (4 / 3) * PI],
  [{ type: 'torus', radius: 3, tube: 1 }, 2 * PI ** 2 * 3],
  [
    {
      type: 'lathe',
      profile: [
        [0, 0],
        [1, 0],
        [1, 2],
        [0, 2],
      ],
    },
    2 * PI,
  ],
])('%j is closed, faces outwards and has its volume', (shape, volume) => {
  const geometry = geometryOf({ shape });
  expect(Math.abs(volumeOf(geometry) / volume - 1)).toBeLessThan(0.01);
  expect(openEdges(geometry)).toEqual([]);
});

test('the knot is closed', () => expect(openEdges(geometryOf({ shape: 'knot' }))).toEqual([]));

test('a plane lies at y = 0, faces up, and has the top left of its image at -X, -Z', () => {
  const geometry = geometryOf({ shape: { type: 'plane', size: [4, 2] } });
  const [a, b, c] = trianglesOf(geometry)[0];
  expect(rounded(b.sub(a).cross(c.sub(a)).normalize())).toEqual([0, 1, 0]);
  expect([...geometry.positions.subarray(0, 3), ...geometry.uvs.subarray(0, 2)]).toEqual([-2, 0, -1, 0, 0]);
});

test('a flat shape has no normals, and a smooth sphere radial ones', () => {
  expect(geometryOf({ shape: { type: 'sphere', flat: true } }).normals).toBeUndefined();
  const { positions, normals } = geometryOf({ shape: { type: 'sphere', radius: 1, segments: 4 } });
  expect(rounded(normals, 4)).toEqual(rounded(positions, 4));
});

test("a sub-mesh's transform is baked in, and a mirror does not turn it inside out", () => {
  const object = { subMeshes: { wing: { shape: 'box', position: [5, 0, 0], scale: [-2, 1, 1] } } };
  expect(volumeOf(geometryOf(object))).toBeCloseTo(2);
  expect(evaluate({ objects: { object } }).bounds).toEqual({ min: [4, -0.5, -0.5], max: [6, 0.5, 0.5] });
});

test('listed triangles keep their corners and texture coordinates', () => {
  const positions = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ];
  const geometry = geometryOf({
    shape: {
      type: 'triangles',
      positions,
      uvs: [
        [0, 1e-9],
        [1, 0],
        [0, 0.25],
      ],
    },
  });
  expect([...geometry.positions]).toEqual(positions.flat());
  expect([...geometry.indices]).toEqual([0, 1, 2]);
  expect(rounded(geometry.uvs)).toEqual([0, 0, 1, 0, 0, 0.25]);
});

test("a grid's cell x, y, z is box x + width * (y + height * z)", () => {
  const { boxes } = geometryOf({ boxes: { grid: [4, 3, 2] } });
  const index = 2 + 4 * (1 + 3 * 1);
  expect(boxes).toHaveLength(6 * 24);
  expect([...boxes.subarray(6 * index, 6 * index + 6)]).toEqual([2, 1, 1, 3, 2, 2]);
});

test('equal shapes share a mesh, however they are spelt', () => {
  const shapes = ['cone', { type: 'cone' }, { type: 'cone', radius: 2 }, { radius: 2, type: 'cone' }];
  const objects = Object.fromEntries(shapes.map((shape, index) => [`o${index}`, { shape, scale: index + 1 }]));
  const meshes = evaluate({ objects }).scene.instances.map(({ mesh }) => mesh);
  expect(meshes.map((mesh) => meshes.indexOf(mesh))).toEqual([0, 0, 2, 2]);
});
