import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';
import { GPU_CHOICES, type Host, type Reply, WANTED, type Wanted } from '../../preload/host.ts';
import type { Grants } from './grants.ts';
import { unsavedWork } from './recovery.ts';

const text = z
  .string()
  .max(4096)
  .refine((text) => !text.includes('\0'), 'expected no null character');
const absolutePath = text.refine(isAbsolute, 'expected an absolute path');
const bytes = z.instanceof(Uint8Array);
const isFileName = (name: string): boolean => /^[^/\\]+$/.test(name) && name !== '..';
const fileName = text.refine(isFileName, 'expected a file name');
const pathBelow = text.refine((path) => path.split('/').every(isFileName), 'expected a path inside the drop');

const wanted = z.enum(Object.keys(WANTED) as Wanted[]).optional();

const ARGUMENTS: { [Method in keyof Host]: z.ZodType<Parameters<Host[Method]>> } = {
  firstFile: z.tuple([]),
  startScene: z.tuple([]),
  listExamples: z.tuple([]),
  newScene: z.tuple([z.enum(['studio', 'untitled']).optional()]),
  read: z.tuple([absolutePath]),
  watch: z.tuple([z.array(absolutePath)]),
  nextChange: z.tuple([z.int()]),
  changedSinceRead: z.tuple([z.array(absolutePath)]),
  placeOf: z.tuple([absolutePath]),
  writeScene: z.tuple([absolutePath, z.array(z.strictObject({ path: absolutePath, text: z.string() }))]),
  keepAssets: z.tuple([absolutePath, z.array(absolutePath), z.enum(['outside', 'ours'])]),
  listOutputs: z.tuple([absolutePath]),
  writeOutput: z.tuple([absolutePath, fileName, bytes]),

  chooseFile: z.tuple([wanted]),
  chooseSavePath: z.tuple([text]),
  chooseFolder: z.tuple([]),
  saveFile: z.tuple([fileName, bytes]),
  findBeside: z.tuple([absolutePath, z.array(fileName)]),
  listFolder: z.tuple([text, wanted]),
  pickFile: z.tuple([absolutePath, wanted]),
  pickSavePath: z.tuple([absolutePath]),
  pickFolder: z.tuple([absolutePath]),
  storeDropped: z.tuple([z.uuid(), pathBelow, bytes]),

  readSettings: z.tuple([]),
  writeSettings: z.tuple([z.record(z.string(), z.json())]),
  listRecent: z.tuple([]),
  addRecent: z.tuple([absolutePath]),
  clearRecent: z.tuple([]),
  autosave: z.tuple([z.uuid(), unsavedWork.extend({ path: absolutePath })]),
  discardAutosave: z.tuple([z.uuid()]),
  listAutosaves: z.tuple([]),
  readAutosave: z.tuple([z.uuid()]),
  gpuStatus: z.tuple([]),
  listGpus: z.tuple([]),
  chooseGpu: z.tuple([z.enum(GPU_CHOICES)]),
  reportGpu: z.tuple([z.boolean()]),
  relaunch: z.tuple([absolutePath.nullable()]),
  log: z.tuple([text]),
  readLog: z.tuple([]),
};

/** The one door to the host: every message of every transport is validated here. */
export async function answer(host: Host, method: unknown, args: unknown): Promise<Reply> {
  if (typeof method !== 'string' || !Object.hasOwn(ARGUMENTS, method)) return { error: 'The host has no such method.' };
  const name = method as keyof Host;
  try {
    const parsed = ARGUMENTS[name].safeParse(args);
    if (!parsed.success) return { error: `Bad message ${name}: ${parsed.error.issues[0].message}` };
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
