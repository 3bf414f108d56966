import { describe, expect, test } from 'vitest';
import { InputError } from '../../errors.ts';
import { geometryOf, loadFiles, TRIANGLE } from '../testing/gltf.ts';
import { binaryStl, ply, SQUARE_OBJ, TEXT_STL, XYZ } from '../testing/meshes.ts';

const load = (name, contents) =>
  loadFiles({ [name]: Buffer.from(contents), 'a.mtl': Buffer.from('newmtl paint\nKd 1 0 0') });
const atCorners = (geometry, name, size = 3) =>
  [...geometry.indices].flatMap((i) => [...geometry[name].subarray(size * i, size * i + size)]);
const near = (values) => values.map((value) => expect.closeTo(value, 4));

function signedAreas(geometry) {
  const p = atCorners(geometry, 'positions');
  return Array.from({ length: p.length / 9 }, (_, t) => {
    const [ax, ay, , bx, by, , cx, cy] = p.slice(9 * t);
    return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
  });
}

describe.each([
  [
    'a dart',
    [
      [0, 0],
      [2, 1],
      [4, 0],
      [2, 4],
    ],
    6,
  ],
  [
    'a U',
    [
      [0, 0],
      [3, 0],
      [3, 3],
      [2, 3],
      [2, 1],
      [1, 1],
      [1, 3],
      [0, 3],
    ],
    7,
  ],
])('%s is covered exactly, from any corner and either way round', (_, outline, area) => {
  const points = outline.map(([x, y]) => [x, y, 0]);
  const writers = {
    obj: (face) => `${points.map((point) => `v ${point.join(' ')}\n`).join('')}f ${face.map((i) => i + 1).join(' ')}`,
    ply: (face) => ply('binary_little_endian', XYZ, points, [face]),
  };
  test.each(Object.keys(writers))('in %s', async (format) => {
    for (const start of points.keys()) {
      for (const sign of [1, -1]) {
        const face = points.map((_, i) => (start + sign * i + points.length) % points.length);
        const areas = signedAreas(geometryOf(await load(`a.${format}`, writers[format](face))));
        expect(areas).toHaveLength(points.length - 2);
        expect(areas.every((each) => each * sign >= 0)).toBe(true);
        expect(areas.reduce((a, b) => a + b)).toBe(sign * area);
      }
    }
  });
});

describe('OBJ', () => {
  test('a square is welded, with V turned down the image', async () => {
    const model = await load('a.obj', SQUARE_OBJ);
    expect(model).toMatchObject({ nodes: [{ name: 'Floor' }], materials: [{ baseColor: [1, 0, 0, 1] }], warnings: [] });
    expect([...geometryOf(model).indices]).toEqual([0, 1, 2, 0, 2, 3]);
    expect([...geometryOf(model).uvs]).toEqual([0, 1, 1, 0.75, 1, 0.75, 0, 1]);
  });

  test.each([
    ['a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
    ['tabs', (text) => text.replaceAll(' ', '\t ')],
    ['upper case', (text) => text.replace(/^\w+/gm, (word) => word.toUpperCase()).replace('paint', 'PAINT')],
    ['comments', (text) => `# C:\\models\\\n${text.replace(/^[vf].*/gm, '$& # note')}`],
    ['continued lines', (text) => text.replace('2/2/1 ', '2/2/1\\\n')],
    ['relative indices', (text) => text.replace('1/1/1 2/2/1', '-4/-2/-1 -3/-1/-1')],
    ['weights and a third texture coordinate', (text) => text.replace(/^vt? .*/gm, '$& 1')],
    ['no mtllib', (text) => text.replace('mtllib a.mtl', '')],
    ['a renamed library', (text) => text.replace('a.mtl', 'old name.mtl')],
    ["the author's own path", (text) => text.replace('a.mtl', '"C:\\My Models\\a.mtl"')],
  ])('%s change nothing', async (_, change) => {
    expect(await load('a.OBJ', change(SQUARE_OBJ))).toEqual(await load('a.obj', SQUARE_OBJ));
  });

  test.each([-1, 0, 1])('a line end %i bytes past the first mebibyte is one line end', async (offset) => {
    const text = `#${'-'.repeat(2 ** 20 - 2 + offset)}\r\nv 0 0`;
    await expect(load('a.obj', text)).rejects.toThrow('line 2: a vertex needs 3 numbers');
  });

  test('a loose edge is named, and its object keeps its faces', async () => {
    const model = await load('a.obj', `${SQUARE_OBJ}l 1 2`);
    expect(signedAreas(geometryOf(model))).toEqual([0.5, 0.5]);
    expect(model.warnings).toEqual([expect.stringContaining('Points and lines')]);
  });

  test('materials carry on from object to object, and each is one sub-mesh', async () => {
    const face = 'f 1 2 3\n';
    const { nodes, materials, warnings } = await load(
      'a.obj',
      `v 0 0 0\nv 1 0 0\nv 0 1 0\n${face}usemtl paint\n${face}usemtl __proto__\n${face}usemtl paint\n${face}g 一\n${face}g empty\ng two\n${face}`,
    );
    expect(materials.map(({ name }) => name)).toEqual(['Default', 'paint', '__proto__']);
    expect(nodes.map(({ name, materials }) => [name, materials])).toEqual([
      ['a', [0, 1, 2]],
      ['一', [1]],
      ['two', [1]],
    ]);
    expect(nodes[0].mesh.geometries.map(({ indices }) => indices.length)).toEqual([3, 6, 3]);
    expect(warnings).toEqual([expect.stringContaining('"__proto__"')]);
  });

  test('faces without normals are smooth within a smoothing group, and flat outside one', async () => {
    const fold = async (a, b) =>
      geometryOf(await load('a.obj', `v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns ${a}\nf 1 2 3\ns ${b}\nf 1 3 4`));
    expect(atCorners(await fold(1, 1), 'normals').slice(0, 6)).toEqual(near([Math.SQRT1_2, 0, Math.SQRT1_2, 0, 0, 1]));
    expect(atCorners(await fold(1, 2), 'normals').slice(6, 12)).toEqual(near([0, 0, 1, 1, 0, 0]));
    expect((await fold('off', 0)).normals).toBeUndefined();
  });

  test.each(['0.6 0 1', '153 0 255'])('the vertex colour %s is sRGB', async (color) => {
    const model = await load('a.obj', `v 0 0 0 ${color}\nv 1 0 0\nv 0 1 0\nf 1 2 3`);
    expect([...geometryOf(model).colors.subarray(0, 8)]).toEqual(near([0.31855, 0, 1, 1, 1, 1, 1, 1]));
    expect(model.materials[0].baseColor).toEqual([1, 1, 1, 1]);
  });
});

describe('PLY', () => {
  const properties = [...XYZ, 'uchar red', 'uchar green', 'uchar blue', 'float s', 'float t'];
  const vertices = [
    [0, 0, 0, 10, 153, 255, 0, 0],
    [1, 0, 0, 0, 0, 0, 1, 0.25],
    [0, 1, 0, 0, 0, 0, 0, 1],
  ];

  test.each(['ascii', 'binary_little_endian', 'binary_big_endian'])('%s has sRGB colours and UVs', async (format) => {
    const bytes = ply(format, properties, vertices, [[0, 1, 2]]);
    const { positions, colors, uvs, normals } = geometryOf(await load('a.ply', bytes));
    expect([...positions]).toEqual(TRIANGLE);
    expect([...colors.subarray(0, 4)]).toEqual(near([10 / 255 / 12.92, 0.31855, 1, 1]));
    expect([[...uvs], normals]).toEqual([[0, 1, 1, 0.75, 0, 0], undefined]);

    const bodyAt = bytes.indexOf('end_header') + 11;
    const header = `\ufeff${bytes.subarray(0, bodyAt)}`
      .replace('element', 'Made by 彫刻\nelement')
      .replaceAll('\n', '\r\n');
    expect(await load('a.ply', Buffer.concat([Buffer.from(header), bytes.subarray(bodyAt)]))).toEqual(
      await load('a.ply', bytes),
    );
    await expect(load('a.ply', bytes.subarray(0, -3))).rejects.toThrow('truncated');
  });

  test("a face's own UVs and colour reach its corners", async () => {
    const text = `${ply(
      'ascii',
      XYZ,
      [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
      [[0, 1, 2]],
    )} 6 0 0 1 0 0 0.25 255 0 0`;
    const extra =
      'property list uchar float texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header';
    const geometry = geometryOf(await load('a.ply', text.replace('end_header', extra)));
    expect(atCorners(geometry, 'uvs', 2)).toEqual([0, 1, 1, 1, 0, 0.75]);
    expect(atCorners(geometry, 'colors', 4).slice(8)).toEqual([1, 0, 0, 1]);
  });
});

test.each([
  ['a.obj', (points) => `${points.map((point) => `v ${point.join(' ')}\n`).join('')}f 1 2 3`],
  ['a.ply', (points) => ply('binary_little_endian', ['double x', 'double y', 'double z'], points, [[0, 1, 2]])],
])('%s keeps its millimetres four million metres out', async (name, write) => {
  const points = [
    [4e6, 3e6, 0],
    [4e6 + 0.001, 3e6, 0],
    [4e6, 3e6 + 0.002, 0],
  ];
  const model = await load(name, write(points));
  const world = [...geometryOf(model).positions].map((value, i) => value + model.nodes[0].translation[i % 3]);
  expect(world).toEqual(points.flat().map((value) => expect.closeTo(value, 7)));
});

test.each([
  ['text', TEXT_STL],
  ['upper-case text with a byte order mark and CRLF', `\ufeff${TEXT_STL.toUpperCase().replaceAll('\n', '\r\n')}`],
  [
    'text with no normals, named for a keyword',
    TEXT_STL.replace('0 0 1', '-nan(ind) nan 1.#QNAN').replaceAll('part', 'facet vertex'),
  ],
  ['binary', binaryStl()],
  ['binary that begins "solid"', binaryStl('solid part')],
  ['binary that begins "solid" and ends with a line feed', Buffer.concat([binaryStl('solid part'), Buffer.from('\n')])],
  ['binary with a count of 0', binaryStl('', 0)],
])('STL: %s', async (_, contents) => {
  const model = await load('a.stl', contents);
  expect([atCorners(geometryOf(model), 'positions'), model.warnings]).toEqual([TRIANGLE, []]);
});

const points = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];
test.each([
  ['a.obj', 'line 11: a face uses vertex 5, but 4', SQUARE_OBJ.replace('4/1/1', '5/1/1')],
  ['a.obj', 'line 11: a face uses normal 2', SQUARE_OBJ.replace('4/1/1', '4/1/2')],
  ['a.obj', 'line 8: "0,25" is not a number; use decimal points', SQUARE_OBJ.replace('0.25', '0,25')],
  ['a.obj', 'not text in UTF-8', Buffer.from(`\ufeff${SQUARE_OBJ}`, 'utf16le')],
  ['a.obj', 'not an OBJ file', '<html>'],
  ['a.obj', 'points but no faces', 'v 0 0 0'],
  ['a.ply', 'not a PLY file', SQUARE_OBJ],
  ['a.ply', 'face 0 uses vertex 3', ply('ascii', XYZ, points, [[0, 1, 3]])],
  ['a.ply', 'point clouds', ply('ascii', XYZ, points, [])],
  ['a.ply', 'no room for 4000000000', `${ply('ascii', XYZ, points, [])}`.replace('vertex 3', 'vertex 4000000000')],
  ['a.stl', 'claims 4000000000 facets', binaryStl('solid', 4e9)],
  ['a.stl', 'line 8: a facet has 2 vertices', TEXT_STL.replace('vertex 0 0 0', '')],
  ['a.stl', 'ends inside a facet', TEXT_STL.slice(0, TEXT_STL.indexOf('endloop'))],
  ['a.stl', 'no facets', 'solid\nendsolid'],
])('%s is refused: %s', async (name, cause, contents) => {
  const error = await load(name, contents).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(new RegExp(`^${name}: .*${cause}`));
});
