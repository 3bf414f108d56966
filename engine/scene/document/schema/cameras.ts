import * as z from 'zod';
import { direction, nonNegative, positive, real, vec3 } from './fields.ts';
import { interpolation } from './objects.ts';

const keyed = {
  eye: vec3,
  target: vec3,
  fov: z.number().gt(0).lt(180).describe('Vertical, in degrees.'),
  focusDistance: positive.describe('Left out: as far as the target.'),
};

const animation = z
  .strictObject({
    orbit: real.describe('Degrees a second about the vertical through the target: a turntable.'),
    interpolation,
    keyframes: z.array(z.strictObject(keyed).partial().extend({ time: nonNegative })),
  })
  .partial();

export const camera = z
  .strictObject({
    ...keyed,
    up: direction,
    orthographicHeight: positive,
    fStop: positive.describe('Turns depth of field on. The lens is that of a sensor 24 mm high.'),
    animation,
  })
  .partial()
  .extend({ eye: vec3 });
