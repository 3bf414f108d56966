import * as z from 'zod';
import { MAP_NAMES, type MapName } from '../../material.ts';
import {
  color,
  fraction,
  integer,
  name,
  named,
  names,
  nonNegative,
  path,
  positive,
  real,
  texture,
  value,
  vec3,
} from './fields.ts';
import { boxes, shape } from './shapes.ts';

const map = z.union([texture, z.literal(false)]).describe("false takes an imported material's map away.");
const maps = Object.fromEntries(MAP_NAMES.map((each) => [each, map])) as Record<MapName, typeof map>;

export const material = z
  .strictObject({
    baseColor: z.tuple([nonNegative, nonNegative, nonNegative, fraction.optional()]).describe('Linear, with alpha.'),
    emission: color,
    metallic: fraction,
    roughness: fraction,
    transmission: fraction,
    ior: nonNegative,
    normalScale: real,
    thinWalled: z.boolean().describe('Light passes without bending, as through a pane or a bubble.'),
    attenuationColor: color.describe('What white light becomes after attenuationDistance inside the solid.'),
    attenuationDistance: positive,
    dispersion: nonNegative.describe('20 over the Abbe number.'),
    specular: fraction,
    specularColor: color,
    clearcoat: fraction,
    clearcoatRoughness: fraction,
    clearcoatNormalScale: real,
    sheenColor: color,
    sheenRoughness: fraction,
    iridescence: fraction,
    iridescenceIor: z.number().min(1).max(100),
    iridescenceThickness: z.tuple([nonNegative, nonNegative]).describe('Nanometres where its map is 0 and 1.'),
    anisotropy: fraction,
    anisotropyRotation: real.describe('Degrees from the tangent.'),
    unlit: z.boolean(),
    shadowCatcher: z.boolean().describe('To the camera it shows only the shadows that fall on it.'),
    ...maps,
    alphaMode: z.enum(['opaque', 'mask', 'blend']),
    alphaCutoff: fraction,
    doubleSided: z.boolean(),
    shader: name.describe("One of the pipeline's material shaders."),
    record: value,
  })
  .partial()
  .meta({ id: 'material' });

const transformFields = {
  position: vec3,
  rotation: vec3.describe('Degrees about X, then Y, then Z.'),
  scale: z.union([real, vec3]),
};

const transform = z.strictObject(transformFields).partial();
const geometryFlags = z.array(z.enum(['opaque', 'noDuplicateAnyHit']));
export const shadowCasting = z.enum(['off', 'on', 'twoSided', 'shadowsOnly']);
export const layer = integer(0, 31);
export const mask = integer(0, 0xff);

const subMesh = z.strictObject({ shape, boxes, ...transformFields, material: name, geometryFlags }).partial();

export const outlinerFlags = {
  hidden: z.boolean().describe('Left out of the picture, with all under it.'),
  locked: z.boolean().describe('It cannot be picked or moved in the viewport.'),
};

const visibility = z
  .strictObject({ camera: z.boolean(), shadow: z.boolean(), reflection: z.boolean() })
  .partial()
  .describe(
    'Which rays meet it and all under it. Reflection rays leave shiny surfaces and glass; shadow rays, all others.',
  );

const nodeOverride = z.strictObject({ ...transformFields, ...outlinerFlags, visibility, material: name }).partial();

export const interpolation = z.enum(['step', 'linear', 'smooth']);

const animation = z
  .strictObject({
    spin: vec3.describe("Degrees a second about the object's own axes."),
    interpolation,
    keyframes: z.array(z.strictObject({ time: nonNegative, ...transform.shape })),
    clips: names.describe("Which of the model's own animations play."),
  })
  .partial();

export const object = z
  .strictObject({
    model: path,
    node: name.describe("Only this node of the model and all under it. The object's transform replaces the node's."),
    shape,
    boxes,
    subMeshes: named(subMesh),
    parent: name,
    ...transformFields,
    animation,
    material: name,
    materials: named(z.union([name, material])).describe("Overrides of the model's materials, by their names."),
    materialVariant: name.describe("One of the model's own sets of materials."),
    nodes: named(nodeOverride).describe(
      "Overrides of the model's nodes, by their names. The second of a name is NAME#2.",
    ),
    ...outlinerFlags,
    visibility,
    id: integer(0, 0xffffff),
    mask,
    layer,
    shadowCasting,
    instanceFlags: z.array(
      z.enum(['triangleCullDisable', 'triangleFrontCounterclockwise', 'forceOpaque', 'forceNonOpaque']),
    ),
    geometryFlags,
    tableOffset: integer(0, 0xffffff),
  })
  .partial();

export type MaterialEntry = z.infer<typeof material>;
export type Transform = z.infer<typeof transform>;
export type SubMeshEntry = z.infer<typeof subMesh>;
export type ObjectAnimation = z.infer<typeof animation>;
export type NodeOverride = z.infer<typeof nodeOverride>;
export type SceneObject = z.infer<typeof object>;
