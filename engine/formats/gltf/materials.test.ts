import { expect, test } from 'vitest';
import { encodePng } from '../encode-image.ts';
import { GltfBuilder, geometryOf } from '../testing/gltf.ts';

const image = { width: 2, height: 1, pixels: new Uint8Array([1, 2, 3, 4, 5, 6, 7, 8]) };

async function textured(material) {
  const file = new GltfBuilder();
  file.primitive.material = 0;
  return file.with({
    materials: [material],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }],
    images: [{ bufferView: file.view(await encodePng(image)), mimeType: 'image/jpeg' }],
  });
}

test('factors, textures and samplers are read, whatever the MIME type claims', async () => {
  const file = await textured({
    pbrMetallicRoughness: {
      baseColorFactor: [0.1, 0.2, 0.3, 0.4],
      baseColorTexture: { index: 0 },
      metallicFactor: 0.25,
    },
    emissiveFactor: [1, 0.5, 0],
    emissiveTexture: { index: 0 },
    alphaMode: 'MASK',
    extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 }, KHR_materials_ior: { ior: 1.33 } },
  });
  const [material] = (await file.load()).materials;
  expect(material).toMatchObject({
    baseColor: [0.1, 0.2, 0.3, 0.4],
    emission: [4, 2, 0],
    metallic: 0.25,
    roughness: 1,
    ior: 1.33,
    alphaMode: 'mask',
    alphaCutoff: 0.5,
  });
  expect(material.baseColorTexture).toEqual({
    image,
    colorSpace: 'srgb',
    wrap: ['clamp', 'mirror'],
    filter: 'nearest',
  });
  expect(material.emissionTexture).toBe(material.baseColorTexture);
  expect((await file.load({ textures: false })).materials[0].baseColorTexture).toBeUndefined();
});

test("the texture's coordinate set is scaled, turned anticlockwise and then offset", async () => {
  const KHR_texture_transform = { offset: [10, 20], rotation: Math.PI / 2, scale: [2, 3], texCoord: 1 };
  const file = await textured({
    pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions: { KHR_texture_transform } } },
  });
  file.primitive.attributes.TEXCOORD_0 = file.accessor([9, 9, 9, 9, 9, 9], 'VEC2');
  file.primitive.attributes.TEXCOORD_1 = file.accessor([0, 0, 1, 0, 0, 1], 'VEC2');
  expect([...geometryOf(await file.load()).uvs]).toEqual([10, 20, 10, 18, 13, 20]);
});

test('specular-glossiness gives its diffuse colour as the base colour', async () => {
  const glossy = { diffuseFactor: [0.5, 0, 0, 1], diffuseTexture: { index: 0 }, glossinessFactor: 0.75 };
  const file = await textured({ extensions: { KHR_materials_pbrSpecularGlossiness: glossy } });
  expect((await file.load()).materials[0]).toMatchObject({
    baseColor: [0.5, 0, 0, 1],
    baseColorTexture: { image },
    metallic: 0,
    roughness: 0.25,
  });
});

test('a missing image is a warning, and its surface does not glow all over', async () => {
  const file = await textured({ emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } });
  const model = await file.with({ images: [{ uri: 'glow.png' }] }).load();
  expect(model.materials[0].emission).toEqual([0, 0, 0]);
  expect(model.warnings).toEqual([expect.stringContaining('glow.png: no such file')]);
});

test('what is unsupported is named', async () => {
  const file = await textured({ normalTexture: { index: 0 } });
  const { warnings } = await file.with({ extensionsRequired: ['KHR_materials_sheen'] }).load();
  expect(warnings).toEqual([expect.stringContaining('KHR_materials_sheen'), expect.stringContaining('normalTexture')]);
});
