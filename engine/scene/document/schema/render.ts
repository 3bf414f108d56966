import * as z from 'zod';
import { integer, positive } from './fields.ts';

export const TONE_CURVES = ['srgb', 'neutral', 'agx', 'aces'] as const;
export type ToneCurve = (typeof TONE_CURVES)[number];

const pixels = integer(1, 65536);
const corner = integer(0, 65535);

export const render = z
  .strictObject({
    size: z.tuple([pixels, pixels]),
    samples: integer(1, 2 ** 24),
    seconds: positive.describe('Stops a picture after this long.'),
    noise: positive.describe('Stops a picture once its relative error is this low.'),
    region: z.tuple([corner, corner, pixels, pixels]).describe('Left, top, width and height of the part to render.'),
    exposure: z.number().min(-64).max(64).describe('Stops. Like the tone curve, it leaves linear output alone.'),
    toneCurve: z.enum(TONE_CURVES),
    denoise: z.boolean().describe('For the viewport and PNG files.'),
    frameRate: z.number().positive().max(1000),
  })
  .partial();
