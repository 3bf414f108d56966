import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { describe, expect, test } from 'vitest';
import { compressedSquare } from '../testing/compressed.ts';
import { GltfBuilder, geometryOf, loadFiles, TRIANGLE } from '../testing/gltf.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 5));

test.each([
  ['list', 4, [0, 1, 2]],
  ['strip', 5, [0, 1, 2, 1, 3, 2, 2, 3, 4]],
  ['fan', 6, [1, 2, 0, 2, 3, 0, 3, 4, 0]],
])('a %s of five vertices has the corners that the specification gives', async (_, mode, indices) => {
  const file = new GltfBuilder(Array(15).fill(0));
  file.primitive.mode = mode;
  expect([...geometryOf(await file.load()).indices]).toEqual(indices);
});

test('lines are left out with a warning', async () => {
  const file = new GltfBuilder();
  file.primitive.mode = 1;
  const model = await file.load();
  expect(model.nodes[0].mesh).toBeUndefined();
  expect(model.warnings).toEqual([expect.stringContaining('Points and lines')]);
});

test('interleaved, quantised attributes become floats', async () => {
  const file = new GltfBuilder();
  const vertices = [32767, 0, 0, 99, 0, 65535, 0, -32768, 0, 99, 13107, 0, 0, 0, -32767, 99, 0, 0];
  const bufferView = file.view(new Int16Array(vertices), { byteStride: 12 });
  file.json.accessors = [
    { bufferView, componentType: 5122, normalized: true, count: 3, type: 'VEC3' },
    { bufferView, byteOffset: 8, componentType: 5123, normalized: true, count: 3, type: 'VEC2' },
  ];
  file.primitive.attributes.TEXCOORD_0 = 1;
  file.primitive.attributes.COLOR_0 = file.accessor(new Uint8Array(9).fill(51), 'VEC3', { normalized: true });
  const { positions, uvs, colors } = geometryOf(await file.load());
  expect([...positions]).toEqual([1, 0, 0, 0, -1, 0, 0, 0, -1]);
  expect([...uvs]).toEqual(near([0, 1, 0.2, 0, 0, 0]));
  expect([...colors.subarray(8)]).toEqual(near([0.2, 0.2, 0.2, 1]));
});

test.each([
  ['data', 0, [0, 0, 0, 1, 0, 0, 7, 8, 9]],
  ['zeros', undefined, [0, 0, 0, 0, 0, 0, 7, 8, 9]],
])('a sparse accessor patches %s', async (_, bufferView, expected) => {
  const file = new GltfBuilder();
  const indices = { bufferView: file.view(new Uint8Array([2])), componentType: 5121 };
  const values = { bufferView: file.view(new Float32Array([7, 8, 9])) };
  Object.assign(file.json.accessors[0], { bufferView, sparse: { count: 1, indices, values } });
  expect([...geometryOf(await file.load()).positions]).toEqual(expected);
});

test('a triangle with a NaN corner becomes a point, and the others keep their numbers', async () => {
  const model = await new GltfBuilder([Number.NaN, ...TRIANGLE.slice(1), ...TRIANGLE]).load();
  expect([...geometryOf(model).indices]).toEqual([0, 0, 0, 3, 4, 5]);
  expect(geometryOf(model).positions.every(Number.isFinite)).toBe(true);
  expect(model.warnings).toEqual([expect.stringContaining('not finite')]);
});

test("morph targets take the node's weights, or else the mesh's", async () => {
  const file = new GltfBuilder().with({ scenes: [{ nodes: [0, 1] }], nodes: [{ mesh: 0 }, { mesh: 0, weights: [1] }] });
  file.primitive.targets = [{ POSITION: file.accessor([0, 0, 4, 0, 0, 0, 0, 0, 0], 'VEC3') }];
  file.json.meshes[0].weights = [0.5];
  const model = await file.load();
  expect(model.nodes.map(({ weights }) => weights)).toEqual([[0.5], [1]]);
  expect(model.nodes[0].mesh).toBe(model.nodes[1].mesh);
  expect([geometryOf(model).positions[2], geometryOf(model).morphTargets[0].positions[2]]).toEqual([0, 4]);
});

test('a channel of weights has a number for each target, and reaches GPU instances', async () => {
  const file = new GltfBuilder();
  file.primitive.targets = [{ POSITION: 0 }, { POSITION: 0 }];
  file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
  const samplers = [{ input: file.accessor([0, 1], 'SCALAR'), output: file.accessor([0, 1, 1, 0], 'SCALAR') }];
  file.json.animations = [{ samplers, channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }] }];
  const { animations, nodes } = await file.load();
  expect(animations[0].channels).toMatchObject([1, 2, 3].map((node) => ({ node, path: 'weights' })));
  expect(nodes[3].weights).toEqual([0, 0]);
});

test('a skin names its joints in the order of the model, and its weights sum to 1', async () => {
  const file = new GltfBuilder().with({
    scenes: [{ nodes: [0, 2, 1] }],
    nodes: [{ mesh: 0, skin: 0, translation: [100, 0, 0] }, { translation: [0, 0, 3] }, { translation: [0, 0, 5] }],
  });
  const bind = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1];
  file.json.skins = [{ joints: [1, 2], inverseBindMatrices: file.accessor([...bind, ...bind], 'MAT4') }];
  file.primitive.attributes.JOINTS_0 = file.accessor(new Uint8Array([0, 1, 99, 0, 0, 1, 0, 0, 0, 1, 0, 0]), 'VEC4');
  file.primitive.attributes.WEIGHTS_0 = file.accessor([0, 0, 0, 0, 0, 1, 0, 0, 0.25, 0.25, 0, 0], 'VEC4');
  const model = await file.load();
  expect(model.nodes[0].skin).toEqual({ joints: [2, 1], inverseBindMatrices: [bind, bind] });
  const { positions, skin } = geometryOf(model);
  expect([...positions]).toEqual(TRIANGLE);
  expect([...skin.joints]).toEqual([0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0]);
  expect([...skin.weights]).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0.5, 0, 0]);
  file.json.skins[0].joints.pop();
  await expect(file.load()).rejects.toThrow('uses joint 1, but its skin has 1');
});

describe.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])('%s, as written by glTF-Transform', (name, extension) => {
  test('gives back the square, each corner coloured by its position', async () => {
    const { positions, indices, colors } = geometryOf(await loadFiles({ 'a.glb': await compressedSquare(extension) }));
    const corners = [...indices].map((i) => [...positions.subarray(3 * i, 3 * i + 3)]);
    expect(corners.map(String).sort()).toEqual(['0,0,0', '0,0,0', '0,1,0', '1,0,0', '1,1,0', '1,1,0']);
    expect([...indices].map((i) => [...colors.subarray(4 * i, 4 * i + 3)])).toEqual(corners);
  });

  test('is named when its data is damaged', async () => {
    const bytes = await compressedSquare(extension);
    bytes.fill(0xff, 28 + bytes.readUInt32LE(12));
    await expect(loadFiles({ 'a.glb': bytes })).rejects.toThrow(`${name} data is damaged`);
  });
});
