import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';
import type { Host, Reply } from '../../preload/host.ts';
import type { Grants } from './grants.ts';

const text = z.string().max(4096);
const absolutePath = text.refine(isAbsolute, 'expected an absolute path');
const bytes = z.instanceof(Uint8Array);
const isFileName = (name: string): boolean => /^[^/\\]+$/.test(name) && name !== '..';
const fileName = text.refine(isFileName, 'expected a file name');
const pathBelow = text.refine((path) => path.split('/').every(isFileName), 'expected a path inside the drop');

const ARGUMENTS: { [Method in keyof Host]: z.ZodType<Parameters<Host[Method]>> } = {
  firstFile: z.tuple([]),
  listExamples: z.tuple([]),
  read: z.tuple([absolutePath]),
  newScene: z.tuple([]),
  watch: z.tuple([z.array(absolutePath)]),
  nextChange: z.tuple([z.int()]),
  placeOf: z.tuple([absolutePath]),
  writeScene: z.tuple([absolutePath, z.array(z.strictObject({ path: absolutePath, text: z.string() }))]),
  keepDropped: z.tuple([absolutePath, absolutePath, fileName]),
  chooseSavePath: z.tuple([text]),
  pickSavePath: z.tuple([absolutePath]),
  chooseFile: z.tuple([]),
  saveFile: z.tuple([fileName, bytes]),
  listFolder: z.tuple([text]),
  pickFile: z.tuple([absolutePath]),
  storeDropped: z.tuple([z.uuid(), pathBelow, bytes]),
};

/** The one door to the host: every message of every transport is validated here. */
export async function answer(host: Host, method: unknown, args: unknown): Promise<Reply> {
  if (typeof method !== 'string' || !Object.hasOwn(ARGUMENTS, method)) return { error: 'The host has no such method.' };
  const name = method as keyof Host;
  const parsed = ARGUMENTS[name].safeParse(args);
  if (!parsed.success) return { error: `Bad message ${name}: ${parsed.error.issues[0].message}` };
  try {
    return { value: await Reflect.apply(host[name], host, parsed.data) };
  } catch (error) {
    if (!(error instanceof InputError)) console.error(error);
    return { error: (error as Error).message };
  }
}

/** The preload's report of a dropped file. One that is not on disk, as when dragged out of an archive, has no path. */
export function answerDrop(grants: Grants, path: unknown): Reply {
  const parsed = absolutePath.safeParse(path);
  return parsed.success ? { value: grants.open(parsed.data) } : { error: 'The dropped item is not a file on disk.' };
}
