import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readFile } from '../../main/services/read-file.ts';
import { loadModel } from './load-model.ts';

const CORPUS = '../shared/corpus';
const credits = existsSync(CORPUS) ? readFileSync(`${CORPUS}/CREDITS.md`, 'utf8') : '';
const models = [...credits.matchAll(/^\| (\S+\.gl(?:b|tf)) \|[^|]*\| ([\d,]+)/gm)].map(([, file, count]) => ({
  file,
  triangles: Number(count.replaceAll(',', '')),
}));

describe.skipIf(models.length === 0)('the corpus', () => {
  test.each(models)('$file has $triangles triangles and all its images but KTX2', async ({ file, triangles }) => {
    const model = await loadModel(`${CORPUS}/${file}`, readFile);
    const geometries = model.nodes.flatMap((node) => node.mesh?.geometries ?? []);
    expect(geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0)).toBe(triangles);
    expect(model.warnings.filter((warning) => /(?<!KTX.*)Its texture is left out/.test(warning))).toEqual([]);
  });
});
