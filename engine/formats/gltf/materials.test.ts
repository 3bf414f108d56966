import { expect, test } from 'vitest';
import { DEFAULT_MATERIAL, MATERIAL_MAPS } from '../../scene/material.ts';
import { encodePng } from '../encode-image.ts';
import { GltfBuilder, geometryOf } from '../testing/gltf.ts';

const image = { width: 2, height: 1, pixels: new Uint8Array([1, 2, 3, 4, 5, 6, 7, 8]) };

async function textured(material, picture = image) {
  const file = new GltfBuilder();
  file.primitive.material = 0;
  return file.with({
    materials: [material],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }],
    images: [{ bufferView: file.view(await encodePng(picture)), mimeType: 'image/jpeg' }],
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

const map = { index: 0 };
const everyMap = (factor) => ({
  pbrMetallicRoughness: {
    baseColorFactor: [factor, 0, 0, 1],
    baseColorTexture: map,
    metallicFactor: factor,
    roughnessFactor: factor,
    metallicRoughnessTexture: map,
  },
  normalTexture: { index: 0, scale: factor },
  occlusionTexture: map,
  emissiveFactor: [factor, 0, 0],
  emissiveTexture: map,
  extensions: {
    KHR_materials_transmission: { transmissionFactor: factor, transmissionTexture: map },
    KHR_materials_specular: {
      specularFactor: factor,
      specularColorFactor: [2, 1, 0],
      specularTexture: map,
      specularColorTexture: map,
    },
    KHR_materials_clearcoat: {
      clearcoatFactor: factor,
      clearcoatRoughnessFactor: 0.1,
      clearcoatTexture: map,
      clearcoatRoughnessTexture: map,
      clearcoatNormalTexture: { index: 0, scale: 3 },
    },
    KHR_materials_sheen: {
      sheenColorFactor: [0, factor, 0],
      sheenRoughnessFactor: 0.2,
      sheenColorTexture: map,
      sheenRoughnessTexture: map,
    },
    KHR_materials_iridescence: {
      iridescenceFactor: factor,
      iridescenceIor: 1.8,
      iridescenceThicknessMaximum: 900,
      iridescenceTexture: map,
      iridescenceThicknessTexture: map,
    },
    KHR_materials_anisotropy: { anisotropyStrength: factor, anisotropyRotation: Math.PI / 2, anisotropyTexture: map },
    KHR_materials_dispersion: { dispersion: 0.4 },
  },
});
const materialOf = async (source, picture) => (await (await textured(source, picture)).load()).materials[0];

test('every extension is read, and every map in its colour space', async () => {
  const {
    materials: [material],
    warnings,
  } = await (await textured(everyMap(0.5))).load();
  expect(material).toMatchObject({
    normalScale: 0.5,
    transmission: 0.5,
    specular: 0.5,
    specularColor: [2, 1, 0],
    clearcoat: 0.5,
    clearcoatRoughness: 0.1,
    clearcoatNormalScale: 3,
    sheenColor: [0, 0.5, 0],
    sheenRoughness: 0.2,
    iridescence: 0.5,
    iridescenceIor: 1.8,
    iridescenceThickness: [100, 900],
    anisotropy: 0.5,
    anisotropyRotation: 90,
    dispersion: 0.4,
  });
  for (const [name, colorSpace] of Object.entries(MATERIAL_MAPS))
    expect(material[name]).toMatchObject({ image, colorSpace });
  expect(material.metallicTexture).toBe(material.roughnessTexture);
  expect(material.normalTexture.image).toBe(material.baseColorTexture.image);
  expect(warnings).toEqual([]);
});

test('a map whose factor is 0 is not decoded', async () => {
  const model = await (await textured(everyMap(0))).load({ decoders: {} });
  expect(Object.keys(model.materials[0])).toEqual(Object.keys(DEFAULT_MATERIAL));
});

test('an unlit material keeps only its base colour', async () => {
  const source = everyMap(1);
  const material = await materialOf({ ...source, extensions: { ...source.extensions, KHR_materials_unlit: {} } });
  expect(material).toMatchObject({ unlit: true, baseColor: [1, 0, 0, 1], emission: [0, 0, 0], transmission: 0 });
  expect(Object.keys(material).filter((key) => key in MATERIAL_MAPS)).toEqual(['baseColorTexture']);
});

test.each([
  [undefined, true, [1, 1, 1]],
  [{ attenuationColor: [1, 0, 0], attenuationDistance: 2 }, true, [1, 1, 1]],
  [{ thicknessFactor: 1, attenuationColor: [1, 0, 0] }, false, [1, 1, 1]],
  [{ thicknessFactor: 1, attenuationColor: [1, 0, 0], attenuationDistance: null }, false, [1, 1, 1]],
  [{ thicknessFactor: 1, attenuationColor: [1, 0, 0], attenuationDistance: 2 }, false, [1, 0, 0]],
])('a volume of %j', async (KHR_materials_volume, thinWalled, attenuationColor) => {
  expect(await materialOf({ extensions: { KHR_materials_volume } })).toMatchObject({ thinWalled, attenuationColor });
});

test.each([
  [
    [0, 1],
    [0, 1],
    [0, 1],
  ],
  [
    [1, 1],
    [1, 1],
    [0, 1],
  ],
  [
    [3, 0],
    [1, 0],
    [0, 3],
  ],
  [
    [2, 3],
    [0, 1],
    [2, 3],
  ],
])('maps on the sets %j read the slots %j, which hold the sets %j, untransformed', async (sets, slots, held) => {
  const transform = { offset: [10, 20], rotation: 1, scale: [2, 3] };
  const extensions = { KHR_texture_transform: { ...transform, texCoord: sets[0] } };
  const file = await textured({
    pbrMetallicRoughness: {
      baseColorTexture: { index: 0, extensions },
      metallicRoughnessTexture: { index: 0, texCoord: sets[1] },
    },
  });
  for (const set of [0, 1, 2, 3])
    file.primitive.attributes[`TEXCOORD_${set}`] = file.accessor(Array(6).fill(set), 'VEC2');
  const model = await file.load();
  const [{ baseColorTexture, roughnessTexture }] = model.materials;
  expect([baseColorTexture.uvSet ?? 0, roughnessTexture.uvSet ?? 0]).toEqual(slots);
  expect([baseColorTexture.transform, roughnessTexture.transform]).toEqual([transform, undefined]);
  expect([geometryOf(model).uvs[0], geometryOf(model).uvs1[0]]).toEqual(held);
});

test('specular-glossiness keeps its diffuse colour, its reflectance and its glossiness', async () => {
  const glossy = {
    diffuseFactor: [0.5, 0, 0, 1],
    diffuseTexture: map,
    specularFactor: [0.9, 0.5, 0],
    glossinessFactor: 0.75,
    specularGlossinessTexture: map,
  };
  const source = { extensions: { KHR_materials_pbrSpecularGlossiness: glossy } };
  const material = await materialOf(source, { ...image, pixels: new Uint8Array([1, 2, 3, 200, 4, 5, 6, 0]) });
  expect(material).toMatchObject({
    baseColor: [0.5, 0, 0, 1],
    metallic: 0,
    roughness: 1,
    specularColorTexture: { colorSpace: 'srgb' },
  });
  const headOn = ((material.ior - 1) / (material.ior + 1)) ** 2;
  expect(material.specularColor.map((c) => c * headOn)).toEqual([0.9, 0.5, 0].map((c) => expect.closeTo(c, 9)));
  expect([1, 5].map((at) => material.roughnessTexture.image.pixels[at])).toEqual([255 - 150, 255]);
  const opaque = await materialOf(source, { ...image, pixels: new Uint8Array(8).fill(255) });
  expect(opaque).toMatchObject({ roughness: 0.25, roughnessTexture: undefined });
});

test('each variant has its list of materials', async () => {
  const file = new GltfBuilder().with({
    materials: [{}, {}],
    extensions: { KHR_materials_variants: { variants: [{ name: 'Red' }, { name: 'Blue' }] } },
  });
  file.primitive.extensions = { KHR_materials_variants: { mappings: [{ material: 1, variants: [1] }] } };
  const model = await file.load();
  expect(model.materialVariants).toEqual(['Red', 'Blue']);
  expect(model.nodes[0]).toMatchObject({ materials: [2], variantMaterials: [[2], [1]] });
});

test('a mirrored square gets tangents along U and bitangents up the image, and splits only at its seam', async () => {
  const file = await textured({ normalTexture: map });
  Object.assign(file.primitive, {
    indices: file.accessor(new Uint8Array([0, 1, 2, 0, 2, 3]), 'SCALAR'),
    attributes: {
      POSITION: file.accessor([0, 0, 0, 1, 1, 0, 0, 2, 0, -1, 1, 0], 'VEC3'),
      NORMAL: file.accessor([0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2], 'VEC3'),
      TEXCOORD_0: file.accessor([0, 1, 1, 0.5, 0, 0, 1, 0.5], 'VEC2'),
    },
  });
  const { indices, positions, tangents } = geometryOf(await file.load());
  const atCorners = (values, size) => [...indices].map((i) => String(values.subarray(size * i, size * i + size)));
  expect(atCorners(positions, 3)).toEqual(['0,0,0', '1,1,0', '0,2,0', '0,0,0', '0,2,0', '-1,1,0']);
  expect(atCorners(tangents, 4)).toEqual([...Array(3).fill('1,0,0,1'), ...Array(3).fill('-1,0,0,-1')]);
  expect(positions).toHaveLength(6 * 3);

  file.primitive.attributes.TANGENT = file.accessor(Array(16).fill(1), 'VEC4');
  expect([...geometryOf(await file.load()).tangents]).toEqual(Array(16).fill(1));
  expect(geometryOf(await file.with({ materials: [{}] }).load()).tangents).toBeUndefined();
});

test('a missing image is a warning, and its surface does not glow all over', async () => {
  const file = await textured({ emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } });
  const model = await file.with({ images: [{ uri: 'glow.png' }] }).load();
  expect(model.materials[0].emission).toEqual([0, 0, 0]);
  expect(model.warnings).toEqual([expect.stringContaining('glow.png: no such file')]);
});

test('what is unsupported is named', async () => {
  const { warnings } = await new GltfBuilder().with({ extensionsRequired: ['KHR_materials_subsurface'] }).load();
  expect(warnings).toEqual([expect.stringContaining('KHR_materials_subsurface')]);
});
