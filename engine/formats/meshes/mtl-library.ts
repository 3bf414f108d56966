import { basename, dirname, extname, isAbsolute, join } from 'pathe';
import { MTLLoader } from 'three/examples/jsm/loaders/MTLLoader.js';
import { InputError } from '../../errors.ts';
import type { ReadFile } from '../../files.ts';
import type { Material } from '../../scene/scene.ts';
import { allLinesOf } from './mesh-file.ts';
import { type MtlEntry, readFactors } from './mtl-factors.ts';
import { withMaps } from './mtl-maps.ts';
import { type NamedImages, readNamed } from './named-images.ts';

/** The materials of the OBJ at `path`, in the order of `names`. One that cannot be had is a warning. */
export async function loadLibraries(
  libraries: readonly string[],
  names: readonly string[],
  path: string,
  read: ReadFile,
  warnings: Set<string>,
  images?: NamedImages,
): Promise<(Material | undefined)[]> {
  const entries = new Map<string, MtlEntry>();
  const failures: string[] = [];
  async function load(library: string): Promise<void> {
    try {
      const bytes = await readNamed(library, dirname(path), read);
      const folder = isAbsolute(library) ? dirname(path) : join(dirname(path), dirname(library));
      for (const entry of parse(bytes, folder, warnings)) if (!entries.has(entry.name)) entries.set(entry.name, entry);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(`Materials from ${library} are left out: ${error.message}.`);
    }
  }
  for (const library of new Set(libraries)) await load(library.replace(/^"(.*)"$/, '$1'));
  const problems = [...failures];
  // The pair was renamed, or the exporter wrote no mtllib.
  if (entries.size === 0) await load(`${basename(path, extname(path))}.mtl`);
  if (names.some((name) => name && !entries.has(name))) for (const problem of problems) warnings.add(problem);

  const byLowerCase = new Map([...entries].map(([name, entry]) => [name.toLowerCase(), entry]));
  return Promise.all(
    names.map((name) => {
      const entry = entries.get(name) ?? byLowerCase.get(name.toLowerCase());
      // Blender writes these two for no material.
      if (!entry && problems.length === 0 && !['', '(null)', 'None'].includes(name))
        warnings.add(`No MTL file defines "${name}", so it is plain grey.`);
      if (!entry) return undefined;
      const factors = readFactors(entry, warnings);
      return images ? withMaps(factors, entry, images, warnings) : factors;
    }),
  );
}

function parse(bytes: Uint8Array, folder: string, warnings: Set<string>): MtlEntry[] {
  const lines = allLinesOf(bytes).map((line) =>
    line
      .trim()
      // The loader splits at a space only, and reads colours without saying what it could not.
      .replace(/\s+/, ' ')
      .replace(/^k(?=[ades] )/i, 'color_k'),
  );
  if (lines.some((line) => line[0] !== '#' && line.includes('\ufffd'))) {
    warnings.add('An MTL file is not UTF-8, so names in it may be misread.');
  }
  const isFromBlender = /^# Blender/.test(lines[0]);
  const { materialsInfo } = new MTLLoader().parse(lines.join('\n'), '');
  return Object.entries(materialsInfo).map(([name, info]) => ({
    name,
    folder,
    isFromBlender,
    statements: new Map(Object.entries(info).map(([key, value]) => [key.replace(/^color_/, ''), String(value)])),
  }));
}
