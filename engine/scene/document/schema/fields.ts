import * as z from 'zod';
import type { Value } from '../../scene.ts';

const FLOAT32_MAX = 3.4e38;

export const real = z.number().min(-FLOAT32_MAX).max(FLOAT32_MAX);
export const positive = z.number().positive().max(FLOAT32_MAX);
export const nonNegative = z.number().min(0).max(FLOAT32_MAX);
export const fraction = z.number().min(0).max(1);
export const integer = (min: number, max: number) => z.int().min(min).max(max);
export const name = z.string().min(1);
export const names = z.array(name);

export const vec3 = z.tuple([real, real, real]);
export const direction = vec3.refine((vector) => vector.some(Boolean), 'must not be all zeros');
export const color = z.tuple([nonNegative, nonNegative, nonNegative]);

export const path = z
  .string()
  .min(1)
  .refine(
    (text) => !/\p{Cc}/u.test(text),
    'holds a control character. In JSON a backslash starts an escape, so write paths with /',
  )
  .refine(
    (text) => !/^([a-z][a-z0-9+.-]+:)?[\\/]{2}/i.test(text),
    'is a network address, and a scene reads only local files. Copy the file beside the scene',
  )
  .meta({ id: 'path', description: "A file, relative to the scene file's folder." });

/** zod passes over a `__proto__` key, so its entry is checked under this one. */
export const PROTO_ALIAS = '\0__proto__';

function aliasProto(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || !Object.hasOwn(input, '__proto__')) return input;
  return { ...input, [PROTO_ALIAS]: Reflect.get(input, '__proto__') };
}

/** Entries keyed by names that the user chose. Read them with `lookUp`, as a name may be `constructor`. */
export function named<T extends z.ZodType>(entry: T, key: z.ZodString = name) {
  return z.preprocess(aliasProto, z.record(key, entry));
}

export const value: z.ZodType<Value> = z
  .lazy(() => z.union([z.number(), z.boolean(), z.string(), z.array(value), named(value)]))
  .meta({ id: 'value', description: 'A WGSL value: vectors, matrices and arrays are lists, structs are objects.' });

const wrap = z.enum(['repeat', 'clamp', 'mirror']);

export const texture = z
  .union([
    path,
    z.strictObject({
      file: path,
      colorSpace: z.enum(['srgb', 'linear']).optional(),
      wrap: z.union([wrap, z.tuple([wrap, wrap])]).optional(),
      filter: z.enum(['linear', 'nearest']).optional(),
      uvSet: z.literal([0, 1]).optional(),
      offset: z.tuple([real, real]).optional(),
      rotation: real.optional().describe('Degrees.'),
      scale: z.tuple([real, real]).optional(),
    }),
  ])
  .meta({ id: 'texture', description: 'A PNG, JPEG or WebP file.' });

export type TextureEntry = z.infer<typeof texture>;
