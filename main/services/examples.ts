import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Example } from '../../preload/host.ts';
import { readFile } from './read-file.ts';

const SUFFIX = '.scene.json';

/** The scenes in a folder, by title. One that does not parse is still listed, and says why when it is opened. */
export async function listExamples(folder: string): Promise<Example[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(SUFFIX));
  const examples = await Promise.all(
    names.map(async (name) => {
      const path = join(folder, name);
      const document = await readFile(path)
        .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
        .catch(() => undefined);
      return {
        path,
        title: String(document?.title ?? name.slice(0, -SUFFIX.length)),
        description: String(document?.description ?? ''),
      };
    }),
  );
  return examples.sort((a, b) => a.title.localeCompare(b.title));
}
