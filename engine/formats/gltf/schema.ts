import { z } from 'zod';
import { InputError } from '../../errors.ts';

const natural = z.int().nonnegative();
const index = natural;
const name = z.string().default('').catch('');
const MAX_FLOAT = 3.4028235e38;
const number = z.number().min(-MAX_FLOAT).max(MAX_FLOAT);
const vec2 = z.tuple([number, number]);
const vec3 = z.tuple([number, number, number]);
const vec4 = z.tuple([number, number, number, number]);
const list = <T extends z.ZodType>(item: T) => z.array(item).default([]);
const attributes = z.record(z.string(), index);
const componentType = z.literal([5120, 5121, 5122, 5123, 5125, 5126]);
const inView = { bufferView: index, byteOffset: natural.default(0) };

/** An object's `extensions`, any of which may be absent. */
const extensions = <T extends z.ZodRawShape>(shape: T) => z.object(shape).partial().optional();

const accessor = z.object({
  ...inView,
  bufferView: index.optional(),
  componentType,
  normalized: z.boolean().default(false),
  count: natural,
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: z
    .object({ count: natural, indices: z.object({ ...inView, componentType }), values: z.object(inView) })
    .optional(),
});

const inBuffer = { buffer: index, byteOffset: natural.default(0), byteLength: natural };
const meshopt = z.object({
  ...inBuffer,
  byteStride: natural.max(256),
  count: natural,
  mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']).default('NONE'),
});
const bufferView = z.object({
  ...inBuffer,
  byteStride: natural.optional(),
  extensions: extensions({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
});

const primitive = z.object({
  attributes,
  indices: index.optional(),
  material: index.optional(),
  mode: natural.max(6).default(4),
  targets: list(attributes),
  extensions: extensions({
    KHR_draco_mesh_compression: z.object({ bufferView: index, attributes }),
    KHR_materials_variants: z.object({ mappings: list(z.object({ material: index, variants: list(index) })) }),
  }),
});

const textureInfo = z.object({
  // Some exporters write -1 for none.
  index: z.int().min(-1),
  texCoord: index.default(0),
  /** A normal map's. */
  scale: number.default(1),
  extensions: extensions({
    KHR_texture_transform: z.object({
      offset: vec2.default([0, 0]),
      rotation: number.default(0),
      scale: vec2.default([1, 1]),
      texCoord: index.optional(),
    }),
  }),
});
const map = textureInfo.optional();

const clamped = (min: number, max: number) => z.number().overwrite((value) => Math.min(Math.max(value, min), max));
const unit = clamped(0, 1);
/** Its square is still a 32-bit float. */
const amount = clamped(0, 1e18);
const color = z.tuple([unit, unit, unit]);
const colorAndAlpha = z.tuple([unit, unit, unit, unit]);
const brightColor = z.tuple([amount, amount, amount]);

const material = z.object({
  name,
  pbrMetallicRoughness: z
    .object({
      baseColorFactor: colorAndAlpha.default([1, 1, 1, 1]),
      baseColorTexture: map,
      metallicFactor: unit.default(1),
      roughnessFactor: unit.default(1),
      metallicRoughnessTexture: map,
    })
    .prefault({}),
  normalTexture: map,
  emissiveFactor: brightColor.default([0, 0, 0]),
  emissiveTexture: map,
  alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']).default('OPAQUE'),
  alphaCutoff: amount.default(0.5),
  doubleSided: z.boolean().default(false),
  // An extension that is absent means the same as one with its defaults, but for the last two.
  extensions: z
    .object({
      KHR_materials_emissive_strength: z.object({ emissiveStrength: amount.default(1) }).prefault({}),
      KHR_materials_ior: z.object({ ior: amount.default(1.5) }).prefault({}),
      KHR_materials_transmission: z
        .object({ transmissionFactor: unit.default(0), transmissionTexture: map })
        .prefault({}),
      KHR_materials_volume: z
        .object({
          thicknessFactor: number.default(0),
          attenuationColor: color.default([1, 1, 1]),
          // JavaScript exporters turn the default, infinity, into null.
          attenuationDistance: amount.nullish(),
        })
        .prefault({}),
      KHR_materials_dispersion: z.object({ dispersion: amount.default(0) }).prefault({}),
      KHR_materials_specular: z
        .object({
          specularFactor: unit.default(1),
          specularTexture: map,
          specularColorFactor: brightColor.default([1, 1, 1]),
          specularColorTexture: map,
        })
        .prefault({}),
      KHR_materials_clearcoat: z
        .object({
          clearcoatFactor: unit.default(0),
          clearcoatTexture: map,
          clearcoatRoughnessFactor: unit.default(0),
          clearcoatRoughnessTexture: map,
          clearcoatNormalTexture: map,
        })
        .prefault({}),
      KHR_materials_sheen: z
        .object({
          sheenColorFactor: color.default([0, 0, 0]),
          sheenColorTexture: map,
          sheenRoughnessFactor: unit.default(0),
          sheenRoughnessTexture: map,
        })
        .prefault({}),
      KHR_materials_iridescence: z
        .object({
          iridescenceFactor: unit.default(0),
          iridescenceTexture: map,
          iridescenceIor: clamped(1, 1e18).default(1.3),
          iridescenceThicknessMinimum: amount.default(100),
          iridescenceThicknessMaximum: amount.default(400),
          iridescenceThicknessTexture: map,
        })
        .prefault({}),
      KHR_materials_anisotropy: z
        .object({ anisotropyStrength: unit.default(0), anisotropyRotation: number.default(0), anisotropyTexture: map })
        .prefault({}),
      KHR_materials_unlit: z.object({}).optional(),
      KHR_materials_pbrSpecularGlossiness: z
        .object({
          diffuseFactor: colorAndAlpha.default([1, 1, 1, 1]),
          diffuseTexture: map,
          specularFactor: color.default([1, 1, 1]),
          glossinessFactor: unit.default(1),
          specularGlossinessTexture: map,
        })
        .optional(),
    })
    .prefault({}),
});

const imageSource = z.object({ source: index.optional() });
const texture = imageSource.extend({
  sampler: index.optional(),
  extensions: extensions({ EXT_texture_webp: imageSource, KHR_texture_basisu: imageSource }),
});

const node = z.object({
  name,
  children: z.array(index).optional(),
  matrix: z.array(number).length(16).optional(),
  translation: vec3.optional(),
  rotation: vec4.optional(),
  scale: vec3.optional(),
  mesh: index.optional(),
  camera: index.optional(),
  skin: index.optional(),
  weights: z.array(number).optional(),
  extensions: extensions({
    KHR_lights_punctual: z.object({ light: index }),
    KHR_node_visibility: z.object({ visible: z.boolean().default(true) }),
    EXT_mesh_gpu_instancing: z.object({ attributes }),
  }),
});

const cone = clamped(0, Math.PI / 2);
const light = z.object({
  type: z.enum(['point', 'spot', 'directional']),
  color: brightColor.default([1, 1, 1]),
  intensity: amount.default(1),
  spot: z.object({ innerConeAngle: cone.default(0), outerConeAngle: cone.default(Math.PI / 4) }).prefault({}),
});

const camera = z.discriminatedUnion('type', [
  z.object({ type: z.literal('perspective'), perspective: z.object({ yfov: number }) }),
  z.object({ type: z.literal('orthographic'), orthographic: z.object({ ymag: number }) }),
]);

const animation = z.object({
  name,
  channels: list(z.object({ sampler: index, target: z.object({ node: index.optional(), path: z.string() }) })),
  samplers: list(
    z.object({
      input: index,
      output: index,
      interpolation: z.enum(['STEP', 'LINEAR', 'CUBICSPLINE']).default('LINEAR'),
    }),
  ),
});

/** The part of glTF 2.0 that we read, with its defaults. */
const gltf = z.object({
  extensionsUsed: list(z.string()),
  extensionsRequired: list(z.string()),
  extensions: extensions({
    KHR_lights_punctual: z.object({ lights: list(light) }),
    KHR_materials_variants: z.object({ variants: list(z.object({ name })) }),
  }),
  scene: index.optional(),
  scenes: list(z.object({ nodes: list(index) })),
  nodes: list(node),
  meshes: list(z.object({ name, primitives: list(primitive), weights: list(number) })),
  skins: list(z.object({ joints: z.array(index), inverseBindMatrices: index.optional() })),
  cameras: list(camera),
  animations: list(animation),
  materials: list(material),
  textures: list(texture),
  samplers: list(z.object({ magFilter: number.optional(), wrapS: number.optional(), wrapT: number.optional() })),
  images: list(z.object({ name, uri: z.string().optional(), bufferView: index.optional() })),
  accessors: list(accessor),
  bufferViews: list(bufferView),
  buffers: list(z.object({ uri: z.string().optional(), byteLength: natural })),
});

export type Gltf = z.infer<typeof gltf>;
export type GltfAccessor = z.infer<typeof accessor>;
export type GltfMaterial = z.infer<typeof material>;
export type GltfPrimitive = z.infer<typeof primitive>;
export type TextureInfo = z.infer<typeof textureInfo>;

export const DEFAULT_MATERIAL: GltfMaterial = material.parse({ name: 'Default' });

export function parseGltf(json: unknown): Gltf {
  const { version, minVersion } = (json as { asset?: Record<string, unknown> }).asset ?? {};
  if (version === undefined) throw new InputError('not a glTF file: it has no asset.version');
  if (!/^2(\.|$)/.test(String(version))) throw new InputError(`this is glTF ${version}; only glTF 2 is supported`);
  if (Number(minVersion) > 2) throw new InputError(`it requires glTF ${minVersion}; only glTF 2.0 is supported`);
  const result = gltf.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${z.core.toDotPath(path)}: ${message}`);
}

/** Follows an index from one part of the file to another. */
export function lookUp<T>(items: readonly T[], index: number, listName: string, from: string): T {
  if (index < items.length) return items[index];
  throw new InputError(`${from} refers to ${listName}[${index}], but the file has ${items.length}`);
}
