import { mkdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { writeAtomically } from './atomic-write.ts';
import { type Grants, isShader } from './grants.ts';
import { destination, exists, isInside } from './paths.ts';
import { naming, readFile, spelledAsOnDisk } from './read-file.ts';

/** The asset first, then the files that it needs, as far as they are there and may be read. */
export async function withSidecars(asset: string, grants: Grants): Promise<string[]> {
  const found = new Set<string>();
  const pending = new Set([resolve(asset)]);
  for (const path of pending) {
    if (
      !(await grants.check(path).then(
        () => !isShader(path),
        () => false,
      ))
    )
      continue;
    const onDisk = await spelledAsOnDisk(path);
    if (await exists(onDisk)) found.add(onDisk);
    else continue;
    // The page may not have loaded it yet, and reading it shows what it names.
    if (grants.sidecarsOf(path).length === 0 && /\.(gltf|glb|obj|mtl|ply)$/i.test(path)) await grants.read(path);
    for (const sidecar of grants.sidecarsOf(path)) pending.add(sidecar);
  }
  return [...found];
}

function commonFolder(files: string[]): string {
  let folder = dirname(files[0]);
  while (dirname(folder) !== folder && !files.every((file) => isInside(folder, file))) folder = dirname(folder);
  return folder;
}

async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path).catch(() => undefined)));
  if (!first?.isFile() || !second?.isFile() || first.size !== second.size) return false;
  return Buffer.compare(await readFile(a), await readFile(b)) === 0;
}

/** Whether `target` is free for `file`, or holds it already. Another letter case counts, as it does on most disks. */
async function suits(file: string, target: string): Promise<boolean> {
  const taken = await naming(target, spelledAsOnDisk(target));
  return !(await exists(taken)) || isSameFile(file, taken);
}

/**
 * Copies an asset and its sidecars into `folder`, and returns the copy of the first. Models are never rewritten, so
 * the files keep their places relative to each other. Nothing is replaced: on a clash they get a folder of their own.
 */
export async function copyTogether(files: string[], folder: string): Promise<string> {
  // A file on another drive was named by an absolute path, and loaders then look beside the model.
  const root = commonFolder(files.filter((file) => isInside(resolve(files[0], '/'), file)));
  const ways = files.map((file) => relative(root, isInside(root, file) ? file : join(files[0], '..', basename(file))));
  for (let attempt = 1; ; attempt++) {
    const place = attempt === 1 ? folder : join(folder, `${basename(files[0], extname(files[0]))}-${attempt}`);
    const targets = ways.map((way) => join(place, way));
    let isFree = true;
    for (const [i, file] of files.entries()) isFree &&= await suits(file, targets[i]);
    if (!isFree) continue;
    for (const [i, path] of targets.entries()) {
      if (await exists(await spelledAsOnDisk(path))) continue;
      if (!isInside(await destination(dirname(folder)), await destination(path))) {
        throw new InputError(`${path}: a link leads it out of the scene's folder, so nothing was saved`);
      }
      await naming(path, mkdir(dirname(path), { recursive: true }));
      await writeAtomically({ path, contents: await readFile(files[i]) });
    }
    return targets[0];
  }
}
