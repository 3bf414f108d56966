import * as z from 'zod';
import { color, direction, nonNegative, path, positive, real, vec3 } from './fields.ts';
import { outlinerFlags } from './objects.ts';

const common = z.strictObject({ color, intensity: nonNegative, ...outlinerFlags }).partial().shape;
const cone = z.number().min(0).max(90).optional().describe('Degrees from the axis.');
const angle = z.number().min(0).max(180).optional().describe('Angular diameter in degrees.');

export const light = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('point'), position: vec3, ...common }),
  z.strictObject({ type: z.literal('spot'), position: vec3, direction, ...common, innerCone: cone, outerCone: cone }),
  z.strictObject({ type: z.literal('directional'), direction, ...common, angle }),
  z.strictObject({ type: z.literal('sphere'), position: vec3, radius: positive.optional(), ...common }),
  z.strictObject({
    type: z.literal('rectangle'),
    position: vec3,
    direction,
    up: direction.optional().describe('The way its height runs.'),
    size: z.tuple([positive, positive]).optional().describe('Width and height.'),
    ...common,
  }),
]);

const sky = z
  .strictObject({
    elevation: z.number().min(-10).max(90).describe("The sun's, in degrees."),
    azimuth: real.describe("The sun's, in degrees from +Z towards +X."),
    haze: z.number().min(0).max(10).describe('0 is pure air, 1 a clear day and 10 a very hazy one.'),
  })
  .partial()
  .describe('A physical sky, with its sun.');

export const environment = z.union([
  color,
  z
    .strictObject({
      zenith: color,
      horizon: color,
      ground: color,
      image: path.describe('A picture of latitude and longitude: HDR, EXR, or any texture format.'),
      sky,
      intensity: nonNegative,
      rotation: real.describe('Degrees about Y.'),
      background: z.union([color, z.literal('transparent')]).describe('What the camera sees in its place.'),
    })
    .partial(),
]);
