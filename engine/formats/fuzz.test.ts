import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, test, vi } from 'vitest';
import { InputError } from '../errors.ts';
import { seededRandom } from '../scene/testing/scenes.ts';
import { decodeRadiance } from './decode-radiance.ts';
import { encodeExr, encodePfm } from './encode-image.ts';
import { compressedSquare } from './testing/compressed.ts';
import { GltfBuilder, loadFiles, TRIANGLE } from './testing/gltf.ts';
import { EXR, files, TGA } from './testing/images.ts';
import { KTX2 } from './testing/ktx2.ts';
import { binaryStl, ply, SQUARE_OBJ, TEXT_STL, XYZ } from './testing/meshes.ts';

const ROUNDS = Number(process.env.RAYSCOPE_FUZZ ?? 60);
const WORDS = [
  '',
  '0',
  '-1',
  '2',
  '3',
  '0.5',
  '1e39',
  '-1e308',
  '4294967296',
  '20000000',
  'nan',
  '/',
  '\\',
  '\n',
  '#',
  '__proto__',
  'list',
  'f',
  'v',
  '%',
];
const VALUES = [
  undefined,
  null,
  0,
  1,
  2,
  3,
  5,
  -1,
  0.5,
  1e39,
  2e7,
  2 ** 32,
  '',
  'constructor',
  true,
  [],
  {},
  [0],
  [0, 0, 0],
];

// The EXR decoder names each attribute that it skips.
vi.spyOn(console, 'warn').mockImplementation(() => {});

const pick = (random, items) => items[Math.floor(random() * items.length)];

function damageBytes(seed, random) {
  const bytes = Buffer.from(seed);
  const at = Math.floor(random() * bytes.length);
  const choice = random();
  if (choice < 0.1) return bytes.subarray(0, at);
  if (choice < 0.2) return Buffer.concat([bytes.subarray(0, at), bytes.subarray(Math.floor(random() * bytes.length))]);
  return bytes.fill(
    pick(random, [0, 1, 127, 255, random() * 256]),
    at,
    Math.min(at + pick(random, [1, 1, 4]), bytes.length),
  );
}

function damageWords(seed, random) {
  const words = seed.toString().split(/([\s/])/);
  words[Math.floor(random() * words.length)] = pick(random, random() < 0.7 ? WORDS : words);
  return random() < 0.2 ? damageBytes(words.join(''), random) : Buffer.from(words.join(''));
}

function damageJson(seed, random) {
  const json = JSON.parse(seed);
  const fieldsOf = (value) =>
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[value, key], ...fieldsOf(value[key])])
      : [];
  const [parent, key] = pick(random, fieldsOf(json));
  parent[key] = pick(random, VALUES);
  return Buffer.from(JSON.stringify(json));
}

function everyFeature() {
  const file = new GltfBuilder();
  const [vec3, vec4] = [file.accessor([0, 0, 1, 0, 0, 1, 0, 0, 1], 'VEC3'), file.accessor(Array(12).fill(1), 'VEC4')];
  const times = file.accessor([0, 1, 2], 'SCALAR');
  const uvs = file.accessor([0, 0, 1, 0, 0, 1], 'VEC2');
  const indices = file.accessor(Uint8Array.of(0, 1, 2), 'SCALAR');
  file.json.accessors[vec3].sparse = {
    count: 1,
    indices: { bufferView: indices, componentType: 5121 },
    values: { bufferView: 0 },
  };
  Object.assign(file.primitive.attributes, {
    NORMAL: vec3,
    TEXCOORD_0: uvs,
    COLOR_0: vec4,
    JOINTS_0: vec4,
    WEIGHTS_0: vec4,
  });
  const mappings = [{ material: 0, variants: [0] }];
  Object.assign(file.primitive, {
    indices,
    mode: 4,
    material: 0,
    targets: [{ POSITION: vec3 }],
    extensions: { KHR_materials_variants: { mappings } },
  });
  const map = {
    index: 0,
    texCoord: 0,
    scale: 1,
    extensions: { KHR_texture_transform: { rotation: 1, scale: [2, 2] } },
  };
  const glossy = { glossinessFactor: 0.5, specularGlossinessTexture: map };
  const channel = (path, sampler) => ({ sampler, target: { node: 0, path } });
  return file.with({
    extensions: {
      KHR_materials_variants: { variants: [{}] },
      KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 2 }] },
    },
    nodes: [
      { mesh: 0, skin: 0, weights: [1], children: [1], rotation: [0, 0, 0, 1], translation: [1, 2, 3] },
      {
        mesh: 0,
        camera: 0,
        extensions: { KHR_lights_punctual: { light: 0 }, EXT_mesh_gpu_instancing: { attributes: { SCALE: vec3 } } },
      },
    ],
    cameras: [{ type: 'perspective', perspective: { yfov: 1 } }],
    skins: [{ joints: [0, 1], inverseBindMatrices: file.accessor(Array(32).fill(1), 'MAT4') }],
    animations: [
      {
        channels: [channel('weights', 0), channel('rotation', 1)],
        samplers: [
          { input: times, output: times },
          { input: times, output: vec4 },
        ],
      },
    ],
    materials: [
      {
        normalTexture: map,
        emissiveFactor: [1, 1, 1],
        extensions: {
          KHR_materials_pbrSpecularGlossiness: glossy,
          KHR_materials_ior: { ior: 2 },
          KHR_materials_volume: { thicknessFactor: 1, attenuationDistance: 2 },
        },
      },
    ],
    textures: [{ source: 0 }],
    images: [{ bufferView: file.view(TGA) }],
  });
}

/** All that the rest of the engine relies on. */
function checkModel(model) {
  JSON.stringify(model, (key, value) => {
    const numbers = ArrayBuffer.isView(value) ? value : typeof value === 'number' ? [value] : undefined;
    if (numbers?.some((number) => !Number.isFinite(Math.fround(number)))) throw new Error(`${key} is not finite`);
    return numbers ? 0 : value;
  });
  for (const { mesh, materials, variantMaterials = [] } of model.nodes.filter(({ mesh }) => mesh)) {
    for (const list of [materials, ...variantMaterials]) {
      expect(list.filter((index) => model.materials[index])).toHaveLength(mesh.geometries.length);
    }
    for (const geometry of mesh.geometries) {
      const count = geometry.positions.length / 3;
      expect(geometry.indices.length % 3 === 0 && geometry.indices.every((index) => index < count)).toBe(true);
      for (const [name, size] of Object.entries({ normals: 3, uvs: 2, uvs1: 2, colors: 4, tangents: 4 })) {
        if (geometry[name]) expect(geometry[name].length).toBe(count * size);
      }
    }
  }
}

const MTL =
  'newmtl paint\nKd 1 0 0\nKs 1 1 1\nKe 1 1 1\nNs 10\nNi 1.5\nd 0.5\nillum 3\nmap_Kd -s 2 2 -clamp on a.tga\nmap_d a.tga\nbump -bm 2 a.tga';
const OBJ = `${SQUARE_OBJ}v 0.9 0.5 0 1 0 0\ng two\ns 1\nf 1 -1 3 2\nf 1//1 2//1 3//1\n`;
const sidecars = { 'a.obj': Buffer.from(OBJ), 'a.mtl': Buffer.from(MTL), 'a.tga': TGA };
const model =
  (name, first = name) =>
  async (bytes) =>
    checkModel(await loadFiles({ [first]: bytes, ...sidecars, [name]: bytes }));
const image = async (bytes) => {
  const { width, height, pixels } = await decodeRadiance(bytes, 'a.image');
  expect(pixels.length === width * height * 4 && pixels.every((value) => value >= 0 && value < Infinity)).toBe(true);
};
const plyOf = (format) =>
  ply(
    format,
    [...XYZ, 'uchar red', 'uchar green', 'uchar blue'],
    [0, 3, 6, 0].map((i) => [...TRIANGLE.slice(i, i + 3), 1, 2, 3]),
    [
      [0, 1, 2],
      [0, 1, 2, 3],
    ],
  );
const linear = { width: 3, height: 2, pixels: new Float32Array(24).fill(0.5) };
const hdr = Buffer.from('#?RADIANCE\n\n-Y 1 +X 8\n\x02\x02\x00\x08\x88\x80\x88\x40\x88\x00\x88\x81', 'latin1');

test.each([
  ['glTF', everyFeature().gltf(), damageJson, model('a.gltf')],
  ['GLB', everyFeature().glb(), damageBytes, model('a.glb')],
  ['Draco', await compressedSquare(KHRDracoMeshCompression), damageBytes, model('a.glb')],
  ['meshopt', await compressedSquare(EXTMeshoptCompression), damageBytes, model('a.glb')],
  ['OBJ', Buffer.from(OBJ), damageWords, model('a.obj')],
  ['MTL', Buffer.from(MTL), damageWords, model('a.mtl', 'a.obj')],
  ['text PLY', plyOf('ascii'), damageWords, model('a.ply')],
  ['binary PLY', plyOf('binary_little_endian'), damageBytes, model('a.ply')],
  ['text STL', Buffer.from(TEXT_STL), damageWords, model('a.stl')],
  ['binary STL', binaryStl('solid COLOR='), damageBytes, model('a.stl')],
  ...Object.entries({
    ...files,
    ...KTX2,
    ...EXR,
    tga: TGA,
    hdr,
    exr: await encodeExr(linear),
    pfm: encodePfm(linear),
  }).map(([kind, bytes]) => [kind, bytes, damageBytes, image]),
])(
  'damaged %s gives a sound result, or one line that names the file',
  { timeout: ROUNDS * 1000 },
  async (_, seed, damage, load) => {
    await load(seed);
    const random = seededRandom(1);
    for (let round = 0; round < ROUNDS; round++) {
      let bytes = damage(seed, random);
      while (random() < 0.4) bytes = damage(bytes, random);
      await load(bytes).catch((error) => {
        if (error instanceof InputError && /^a\.\w+: [^\n]+$/.test(error.message)) return;
        throw new Error(`Round ${round}, from the bytes ${bytes.toString('base64')}`, { cause: error });
      });
    }
    // No damage has harmed a decoder.
    await load(seed);
  },
);
