import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Example, START_SCENES } from '../../preload/host.ts';
import { readFile } from './read-file.ts';

const SUFFIX = '.scene.json';
const COMPARISON = `shadow-miss${SUFFIX}`;
/** Where the first variant is not the one to meet first: a slow baseline, or the start of a series. */
const OPENING_VARIANTS = new Map([
  [`chopper${SUFFIX}`, 'bvh'],
  [`whitted${SUFFIX}`, 'refractions'],
]);

/** The start scenes, then the others by title. One that does not parse is listed, and says why when opened. */
export async function listExamples(folder: string): Promise<Example[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(SUFFIX));
  const pictures = await readdir(join(folder, 'pictures')).catch((): string[] => []);
  const examples = await Promise.all(
    names.map(async (name) => {
      const path = join(folder, name);
      const document = await readFile(path)
        .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
        .catch(() => undefined);
      const picture = name.replace(SUFFIX, '.png');
      return {
        path,
        title: String(document?.title ?? name.slice(0, -SUFFIX.length)),
        description: String(document?.description ?? ''),
        picture: pictures.includes(picture) ? `pictures/${picture}` : undefined,
        variant: OPENING_VARIANTS.get(name),
        isComparison: name === COMPARISON,
      };
    }),
  );
  const first = Object.values(START_SCENES).map((name) => join(folder, name));
  const rank = ({ path }: Example): number => (first.includes(path) ? first.indexOf(path) : first.length);
  return examples.sort((a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title));
}
