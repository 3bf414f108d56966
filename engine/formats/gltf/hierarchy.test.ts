import { expect, test } from 'vitest';
import { GltfBuilder } from '../testing/gltf.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 6));

test('parents come first, nodes share their mesh, and nodes outside the scene are left out', async () => {
  const nodes = [
    { name: 'b', mesh: 0 },
    { name: 'outside' },
    { name: 'a', mesh: 0 },
    { name: 'root', children: [2, 0] },
  ];
  const model = await new GltfBuilder().with({ nodes, scenes: [{ nodes: [0, 3] }] }).load();
  expect(model.nodes.map(({ name, parent }) => [name, parent])).toEqual([
    ['root', undefined],
    ['a', 0],
    ['b', 0],
  ]);
  expect(model.nodes[1].mesh).toBe(model.nodes[2].mesh);
  expect(model.materials[model.nodes[1].materials[0]].baseColor).toEqual([1, 1, 1, 1]);
});

test('a chain of 100,000 nodes needs no recursion', async () => {
  const nodes = Array.from({ length: 100_000 }, (_, i) => (i < 99_999 ? { children: [i + 1] } : { mesh: 0 }));
  expect((await new GltfBuilder().with({ nodes }).load()).nodes.at(-1).parent).toBe(99_998);
});

test('a mirroring matrix splits into parts, and a shearing one is kept', async () => {
  const load = async (matrix) => (await new GltfBuilder().with({ nodes: [{ matrix }] }).load()).nodes[0];
  const mirrored = await load([0, -2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1]);
  expect(mirrored).toMatchObject({
    translation: [5, 6, 7],
    scale: [-2, 3, 4],
    rotation: near([0, 0, Math.SQRT1_2, Math.SQRT1_2]),
  });
  expect(mirrored.matrix).toBeUndefined();
  const shear = [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  expect((await load(shear)).matrix).toEqual(shear);
});

test('GPU instances become children that hold the mesh', async () => {
  const file = new GltfBuilder();
  const attributes = { TRANSLATION: file.accessor([1, 2, 3, 4, 5, 6], 'VEC3') };
  file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
  const [holder, ...instances] = (await file.load()).nodes;
  expect(holder.mesh).toBeUndefined();
  expect(instances).toMatchObject([
    { parent: 0, translation: [1, 2, 3], materials: [0] },
    { parent: 0, translation: [4, 5, 6], materials: [0] },
  ]);
});

test('cameras and lights keep their units', async () => {
  const file = new GltfBuilder().with({
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [{ camera: 0 }, { camera: 1 }, { extensions: { KHR_lights_punctual: { light: 0 } } }],
    cameras: [
      { type: 'perspective', perspective: { yfov: Math.PI / 2, znear: 1 } },
      { type: 'orthographic', orthographic: { xmag: 1, ymag: 3, znear: 1, zfar: 2 } },
    ],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 7, spot: { innerConeAngle: 0.1 } }] } },
  });
  expect((await file.load()).nodes).toMatchObject([
    { camera: { fov: 90 } },
    { camera: { orthographicHeight: 6 } },
    { light: { type: 'spot', color: [1, 1, 1], intensity: 7, innerCone: 0.1, outerCone: Math.PI / 4 } },
  ]);
});

test("animation channels refer to the model's nodes", async () => {
  const file = new GltfBuilder().with({ scenes: [{ nodes: [1] }], nodes: [{ mesh: 0 }, { children: [0] }] });
  const [input, output] = [file.accessor([0, 2], 'SCALAR'), file.accessor([0, 0, 0, 1, 2, 3], 'VEC3')];
  const channels = ['scale', 'weights'].map((path) => ({ sampler: 0, target: { node: 0, path } }));
  const model = await file
    .with({ animations: [{ channels, samplers: [{ input, output, interpolation: 'STEP' }] }] })
    .load();
  expect(model.animations[0].channels).toEqual([
    {
      node: 1,
      path: 'scale',
      interpolation: 'step',
      times: new Float32Array([0, 2]),
      values: new Float32Array([0, 0, 0, 1, 2, 3]),
    },
  ]);
  expect(model.warnings).toEqual([]);
});

test('an invisible node hides its own mesh and those below it', async () => {
  const hidden = { mesh: 0, children: [1], extensions: { KHR_node_visibility: { visible: false } } };
  const file = new GltfBuilder().with({ scenes: [{ nodes: [0, 2] }], nodes: [hidden, { mesh: 0 }, { mesh: 0 }] });
  expect((await file.load()).nodes.map(({ mesh }) => Boolean(mesh))).toEqual([false, false, true]);
});
