import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseDocument } from './read.ts';

test.each(['scene-file.md', 'culling.md'])('the scenes in docs/%s are valid', (page) => {
  const text = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');
  const samples = [...text.matchAll(/```json\n(.*?)```/gs)];
  expect(samples.length).toBeGreaterThan(0);
  for (const [, sample] of samples) expect(parseDocument(sample, page).version).toBe(1);
});
