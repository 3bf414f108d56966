import * as z from 'zod';
import { direction, named, names, nonNegative, real, vec3 } from './fields.ts';
import { layer, mask, shadowCasting } from './objects.ts';
import { queue } from './pipeline.ts';

const tags = named(z.union([z.string(), z.array(z.string())]));
const materialClass = z.enum(['opaque', 'transparent', 'alphaTested']);

const classRule = z
  .strictObject({
    queue: z.tuple([queue, queue]).refine(([low, high]) => low <= high, 'must give its lower bound first'),
    tags,
    keywords: names,
  })
  .partial();

const instanceTest = z
  .strictObject({
    layers: z.array(layer),
    shadowCasting: z.array(shadowCasting),
    materialClasses: z.array(materialClass),
    mask,
  })
  .partial();

const subMeshFlags = z.array(z.enum(['enabled', 'closestHitOnly', 'uniqueAnyHitCalls']));

export const culling = z
  .strictObject({
    materialTest: z.strictObject({ requiredPasses: names, deniedPasses: names, requiredTags: tags }).partial(),
    materialClasses: z.strictObject({ transparent: classRule, alphaTested: classRule }).partial(),
    subMeshFlags: z
      .strictObject({ opaque: subMeshFlags, transparent: subMeshFlags, alphaTested: subMeshFlags })
      .partial(),
    instanceTests: named(instanceTest),
    triangleCulling: z
      .strictObject({
        forceDoubleSided: z.boolean(),
        doubleSidedKeywords: names,
        checkDoubleSidedMaterial: z.boolean(),
        frontCounterclockwise: z.boolean(),
      })
      .partial(),
    sphere: z.strictObject({ center: vec3.optional().describe('Left out: the camera.'), radius: nonNegative }),
    planes: named(z.strictObject({ normal: direction, distance: real.optional() })),
    minSolidAngle: z.number().min(0).max(180).describe('Degrees.'),
  })
  .partial();

export type Tags = z.infer<typeof tags>;
export type MaterialClass = z.infer<typeof materialClass>;
export type InstanceTest = z.infer<typeof instanceTest>;
export type Culling = z.infer<typeof culling>;
