import * as z from 'zod';
import { camera } from './cameras.ts';
import { culling } from './culling.ts';
import { integer, name, named, nonNegative, real, value } from './fields.ts';
import { environment, light } from './lights.ts';
import { interpolation, material, object } from './objects.ts';
import { pipeline } from './pipeline.ts';
import { render } from './render.ts';

export const FORMAT_VERSION = 1;

const paramAnimation = z.strictObject({
  interpolation: interpolation.optional(),
  whole: z.boolean().optional().describe('Rounds the values between keys, for an integer parameter.'),
  keyframes: z.array(z.strictObject({ time: nonNegative, value })),
});

/** What a variant can override. */
export const sections = z
  .strictObject({
    title: z.string(),
    description: z.string(),
    render,
    duration: nonNegative.describe('Seconds of animation. Left out: as long as the longest.'),
    camera: name.describe('Which of the cameras is used. Left out: the first.'),
    cameras: named(camera),
    environment,
    lights: named(light),
    materials: named(material),
    objects: named(object),
    pipeline,
    params: named(value).describe("Values for the fields of the pipeline's Params struct."),
    paramAnimation: named(paramAnimation).describe('Keyframes for parameters, which win over params.'),
    culling,
  })
  .partial();

// JavaScript sorts such keys to the front, which would change which variant is the default.
const variantName = name.regex(/\D/, 'is only digits, and a variant needs a word in its name, as in "4-lights"');

const variant = z
  .strictObject(Object.fromEntries(Object.keys(sections.shape).map((section) => [section, z.unknown().optional()])))
  .describe('A JSON merge patch of the scene: objects merge, null removes, and anything else replaces.');

export const documentSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(FORMAT_VERSION),
    ...sections.shape,
    variants: named(variant, variantName).optional().describe('The first is the default.'),
    graph: z
      .strictObject({ positions: named(z.tuple([real, real])) })
      .optional()
      .describe('Where nodes of the stage graph were moved to, by their ids. It never changes the picture.'),
    bookmarks: named(camera.omit({ animation: true }))
      .optional()
      .describe('Working views to return to. They never change the picture.'),
    pick: z
      .strictObject({
        pixel: z.tuple([integer(0, 65534), integer(0, 65534)]),
        sample: integer(0, 2 ** 32 - 1),
        size: z.tuple([integer(1, 65535), integer(1, 65535)]).describe('Of the picture that the pixel is counted in.'),
        seed: integer(0, 2 ** 32 - 1)
          .optional()
          .describe('Present if that picture was pinned.'),
      })
      .optional()
      .describe('The sample that the debugger opens on. It never changes the picture.'),
  })
  .meta({ title: 'Rayscope scene' });

export type CameraEntry = z.infer<typeof camera>;
export type LightEntry = z.infer<typeof light>;
export type EnvironmentEntry = z.infer<typeof environment>;
/** A document with one variant applied. */
export type Sections = z.infer<typeof sections>;

export type MergePatch<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: MergePatch<T[Key]> | null }
    : T;

export type Variant = MergePatch<Sections>;

/** A scene file's JSON as it was written: no default is filled in. Treat it as immutable. */
export interface SceneDocument extends Sections {
  $schema?: string;
  version: typeof FORMAT_VERSION;
  variants?: Record<string, Variant>;
  graph?: { positions: Record<string, [number, number]> };
  bookmarks?: Record<string, Omit<CameraEntry, 'animation'>>;
  pick?: { pixel: [number, number]; sample: number; size: [number, number]; seed?: number };
}
