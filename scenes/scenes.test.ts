import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { variantNames } from '../engine/scene/document/variants.ts';
import { SceneEvaluator } from '../engine/scene/evaluate.ts';
import { openScene } from '../engine/scene/open.ts';
import { readFile } from '../main/services/read-file.ts';

const folder = fileURLToPath(new URL('.', import.meta.url));
const files = readdirSync(folder).filter((file) => file.endsWith('.scene.json'));

test.each(files)('%s has its gallery text, and every variant evaluates without a warning', async (file) => {
  const open = await openScene(folder + file, readFile);
  expect(open).toMatchObject({
    document: { title: expect.any(String), description: expect.any(String) },
    warnings: [],
  });
  for (const variant of [undefined, ...variantNames(open.document)]) {
    const { scene, warnings } = new SceneEvaluator().evaluate(open, { variant });
    expect(scene.instances.length).toBeGreaterThan(0);
    expect(warnings).toEqual([]);
  }
});
