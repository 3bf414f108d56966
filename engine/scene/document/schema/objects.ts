import * as z from 'zod';
import {
  color,
  fraction,
  integer,
  name,
  named,
  names,
  nonNegative,
  path,
  real,
  texture,
  value,
  vec3,
} from './fields.ts';
import { boxes, shape } from './shapes.ts';

export const material = z
  .strictObject({
    baseColor: z.tuple([nonNegative, nonNegative, nonNegative, fraction.optional()]).describe('Linear, with alpha.'),
    baseColorTexture: texture,
    emission: color,
    emissionTexture: texture,
    metallic: fraction,
    roughness: fraction,
    transmission: fraction,
    ior: nonNegative,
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

const animation = z
  .strictObject({
    spin: vec3.describe("Degrees a second about the object's own axes."),
    interpolation: z.enum(['step', 'linear', 'smooth']),
    keyframes: z.array(z.strictObject({ time: nonNegative, ...transform.shape })),
    clips: names.describe("Which of the model's own animations play."),
  })
  .partial();

export const object = z
  .strictObject({
    model: path,
    shape,
    boxes,
    subMeshes: named(subMesh),
    parent: name,
    ...transformFields,
    animation,
    material: name,
    materials: named(z.union([name, material])).describe("Overrides of the model's materials, by their names."),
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
export type SceneObject = z.infer<typeof object>;
