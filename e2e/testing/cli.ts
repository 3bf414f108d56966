import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { test } from '@playwright/test';
import { ROOT } from './app.ts';

export const rayscope = (...args) => promisify(execFile)(process.execPath, [join(ROOT, 'out/cli/index.js'), ...args]);

/** The PNG that the built command line renders with a pin's settings. */
export async function render(input, { width, height, samples, seed }, ...more) {
  const output = test.info().outputPath('render.png');
  const settings = ['--size', `${width}x${height}`, '--spp', samples, '--seed', seed].map(String);
  await rayscope('render', input, ...settings, ...more, '-o', output);
  return readFile(output);
}

/** In levels of 255. The app and the command line may run on different adapters, which round differently. */
export function meanDifference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return Number.POSITIVE_INFINITY;
  return a.pixels.reduce((sum, value, i) => sum + Math.abs(value - b.pixels[i]), 0) / a.pixels.length;
}
