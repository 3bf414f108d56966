import * as z from 'zod';
import { integer, nonNegative, path, positive, real, vec3 } from './fields.ts';

export const MAX_SEGMENTS = 2048;

const around = integer(3, MAX_SEGMENTS);
const across = integer(1, MAX_SEGMENTS);
const radius = positive.optional();
const height = positive.optional();
const segments = around.optional();
const twoWaySegments = z.union([around, z.tuple([around, integer(2, MAX_SEGMENTS)])]).optional();

function shapeOf<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return z.strictObject({ type: z.literal(type), ...fields, flat: z.boolean().optional() });
}

const detailedShape = z.discriminatedUnion('type', [
  shapeOf('plane', {
    size: z.union([positive, z.tuple([positive, positive])]).optional(),
    segments: z.union([across, z.tuple([across, across])]).optional(),
  }),
  shapeOf('disc', { radius, segments }),
  shapeOf('box', { size: z.union([positive, z.tuple([positive, positive, positive])]).optional() }),
  shapeOf('sphere', { radius, segments: twoWaySegments }),
  shapeOf('icosphere', { radius, segments: integer(1, 512).optional() }),
  shapeOf('cylinder', { radius, topRadius: nonNegative.optional(), height, segments }),
  shapeOf('cone', { radius, height, segments }),
  shapeOf('capsule', { radius, height, segments }),
  shapeOf('torus', { radius, tube: positive.optional(), segments: twoWaySegments }),
  shapeOf('knot', { radius, tube: positive.optional(), segments: twoWaySegments }),
  shapeOf('lathe', { profile: z.array(z.tuple([nonNegative, real])).min(2), segments }),
  shapeOf('triangles', {
    positions: z.array(vec3).min(3),
    indices: z.array(z.tuple([z.int().min(0), z.int().min(0), z.int().min(0)])).optional(),
    uvs: z.array(z.tuple([real, real])).optional(),
  }),
]);

export const shape = z
  .union([
    z.enum(['plane', 'disc', 'box', 'sphere', 'icosphere', 'cylinder', 'cone', 'capsule', 'torus', 'knot']),
    detailedShape,
  ])
  .meta({ id: 'shape', description: 'A built-in shape, centred on the origin with its axis along Y.' });

const cells = integer(1, 2 ** 24);

export const boxList = z.array(z.tuple([real, real, real, real, real, real]));

export const boxes = z.union([boxList, path, z.strictObject({ grid: z.tuple([cells, cells, cells]) })]).meta({
  id: 'boxes',
  description: 'Procedural primitives: minimum then maximum corners, a file of them, or a grid.',
});

export type Shape = z.infer<typeof detailedShape>;
export type ShapeEntry = z.infer<typeof shape>;
export type BoxesEntry = z.infer<typeof boxes>;
