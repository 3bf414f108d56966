import { expect, test } from 'vitest';
import { encodePng } from '../encode-image.ts';
import { geometryOf, loadFiles } from '../testing/gltf.ts';
import { TGA } from '../testing/images.ts';
import { SQUARE_OBJ } from '../testing/meshes.ts';

const png = (width, ...pixels) =>
  encodePng({ width, height: pixels.length / width, pixels: Uint8Array.from(pixels.flat()) });
const grey = (value) => [value, value, value, 255];
const images = {
  'm/木 目.png': await png(1, [10, 20, 30, 255]),
  'm/maps/mask.png': await png(2, grey(0), grey(200)),
  'm/normal.png': await png(1, [120, 130, 250, 255]),
  'm/hill.png': await png(200, ...Array.from({ length: 600 }, (_, i) => grey((i % 200) + 20 * Math.floor(i / 200)))),
  'm/blue.tga': TGA,
};
const load = (statements) =>
  loadFiles({
    'm/b.obj': Buffer.from(SQUARE_OBJ),
    'm/a.mtl': Buffer.from(`newmtl paint\n${statements.replaceAll('; ', '\n')}`),
    ...images,
  });

test.each([
  ['Kd\t0.5; Ks 0 0 0; Ni 0; Ke 2 3 4', { baseColor: [0.5, 0.5, 0.5, 1], specular: 0, ior: 1.5, emission: [2, 3, 4] }],
  ['Ns 30; Ks 1 1 1', { roughness: 0.5, specular: 1, metallic: 0 }],
  ['d 0.25; Tr 0', { baseColor: [0.8, 0.8, 0.8, 0.25], alphaMode: 'blend' }],
  ['Tr 0.25', { baseColor: [0.8, 0.8, 0.8, 0.75] }],
  ['illum 4; Tf 1 1 1; Tr 1', { transmission: 0, alphaMode: 'opaque' }],
  [
    'illum 7; Ni 1.33; Tf 0 1 1; d 0.1',
    { transmission: 1, ior: 1.33, baseColor: [0, 1, 1, 1], thinWalled: false, roughness: 0 },
  ],
  ['illum 3; Kd 0 0 0; Ks 0.9 0.8 0.7', { metallic: 1, baseColor: [0.9, 0.8, 0.7, 1], roughness: 0 }],
  [
    'Ns 900; Pr 0.7; Pm 1; Ps 0.5; Pc 0.4; Pcr 0.3; aniso 0.2; anisor 0.25',
    {
      roughness: 0.7,
      metallic: 1,
      sheenColor: [0.5, 0.5, 0.5],
      clearcoat: 0.4,
      clearcoatRoughness: 0.3,
      anisotropy: 0.2,
      anisotropyRotation: 90,
    },
  ],
  ['Kd 0 0 0; map_Kd 木 目.png', { baseColor: [1, 1, 1, 1], baseColorTexture: { colorSpace: 'srgb' } }],
  ['MAP_KD .\\gone\\木%20目.png', { baseColorTexture: { image: { width: 1 } } }],
  ['map_Kd blue.tga', { baseColorTexture: { image: { pixels: Uint8Array.of(0, 0, 255, 255, 0, 0, 255, 255) } } }],
  [
    'map_Kd -clamp on -o 0.5 0.25 0 -s 2 3 -blendu off 木 目.png',
    { baseColorTexture: { wrap: ['clamp', 'clamp'], transform: { offset: [0.5, -2.25], scale: [2, 3] } } },
  ],
  [
    'map_Kd 木 目.png; map_d maps\\mask.png',
    { alphaMode: 'blend', baseColorTexture: { image: { pixels: Uint8Array.of(10, 20, 30, 0, 10, 20, 30, 200) } } },
  ],
  [
    'map_Bump -bm 0.5 normal.png',
    { normalScale: 0.5, normalTexture: { colorSpace: 'linear', image: { pixels: Uint8Array.of(120, 130, 250, 255) } } },
  ],
])('%s', async (statements, expected) => {
  expect(await load(statements)).toMatchObject({ materials: [expected], warnings: [] });
});

test("Blender's own factors come back", async () => {
  const { materials } = await loadFiles({
    'b.obj': Buffer.from(SQUARE_OBJ),
    'a.mtl': Buffer.from(
      "\ufeff# Blender 4.2 MTL File: 'a'\r\nnewmtl paint\r\nNs 250\r\nKa 0.75 0.75 0.75\r\nKs 0.5 0.5 0.5\r\nillum 3",
    ),
  });
  expect(materials[0]).toMatchObject({ roughness: 0.5, metallic: 0.75, specular: 1 });
});

test('a bump map that rises down and to the right tilts normals up and to the left', async () => {
  const model = await load('bump hill.png');
  const [x, y, z] = model.materials[0].normalTexture.image.pixels.subarray(4 * 300);
  expect(x).toBeLessThan(128);
  expect((y - 127.5) / (z - 127.5)).toBeCloseTo(20 / 255, 2);
  expect(geometryOf(model).tangents).toHaveLength(16);
});

test('what is lost or unsupported is named', async () => {
  const statements = 'Kd 0.1 0.2 0.3; map_Kd gone.png; Ke 1 1 1; map_Ke gone.png; disp hill.png; Ns 1,5';
  expect((await load(statements)).materials[0]).toMatchObject({ baseColor: [0.1, 0.2, 0.3, 1], emission: [0, 0, 0] });
  expect((await load(statements)).warnings).toEqual(
    ['disp', '1,5', 'gone.png: no such file'].map((part) => expect.stringContaining(part)),
  );
  expect((await loadFiles({ 'b.obj': Buffer.from(SQUARE_OBJ) })).warnings).toEqual([
    expect.stringContaining('a.mtl: no such file'),
  ]);
});
