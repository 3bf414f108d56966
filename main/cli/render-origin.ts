import { createHash } from 'node:crypto';
import type { Part } from '../../engine/render/parts.ts';
import type { RenderSettings } from '../../engine/render/settings.ts';
import { version } from '../../package.json' with { type: 'json' };
import { readFile } from '../services/read-file.ts';
import type { RenderOptions } from './render-options.ts';

const hashOf = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

/**
 * All that decides a render's samples, at each time. Files count by their contents, as each machine may keep them in
 * another place.
 */
export async function originOf(
  files: Iterable<string>,
  options: RenderOptions,
  { width, height, region = [0, 0, width, height] }: RenderSettings,
): Promise<(time: number) => Part['origin']> {
  const hashes: string[] = [];
  for (const file of files) hashes.push(hashOf(await readFile(file)));
  const { variant, set = {}, bounces, clamp, seed, eye, target, fov, env, clay, transparent } = options;
  const values = {
    "Rayscope's version": version,
    'the files that they read': hashOf(hashes.sort().join()),
    '--size': [width, height],
    '--region': region,
    '--set': Object.entries(set).sort(),
    '--env': Array.isArray(env) ? env : env && 'a file',
  };
  const flags = Object.entries({ variant, bounces, clamp, seed, eye, target, fov, clay, transparent });
  const entries = [...Object.entries(values), ...flags.map(([name, value]) => [`--${name}`, value])];
  const origin = Object.fromEntries(entries.map(([name, value]) => [name, JSON.stringify(value ?? null)]));
  return (time) => ({ ...origin, 'the frame or time': String(time) });
}
