import { expect, test } from 'vitest';
import { parse } from '../testing/scenes.ts';
import { fileReferences, pathRewriter } from './paths.ts';

const document = parse({
  materials: { wood: { baseColorTexture: { file: 'wood.png' }, emissionTexture: 'glow.png' } },
  objects: { ['__proto__']: { model: 'car.glb' }, cells: { boxes: { grid: [1, 1, 1] } } },
  pipeline: { files: ['a.wgsl', 'b.wgsl'], data: { map: { texture: 'map.png' }, list: { file: 'list.bin' } } },
  variants: { one: { pipeline: { files: ['c.wgsl'] } }, bare: { objects: { cells: null } } },
});

test('every path is rewritten, and nothing else', () => {
  const rewritten = pathRewriter((file) => `new/${file}`)(document);
  expect(fileReferences(rewritten)).toHaveLength(8);
  expect(JSON.stringify(rewritten)).toBe(JSON.stringify(document).replace(/\w+\.(png|glb|wgsl|bin)/g, 'new/$&'));
});

test('versions of a document go on sharing their parts', () => {
  const rewrite = pathRewriter((file) => `new/${file}`);
  expect(rewrite(document)).toBe(rewrite(document));
  expect(rewrite({ ...document, params: { x: 1 } }).objects).toBe(rewrite(document).objects);
  expect(rewrite(document).objects.cells).toBe(document.objects.cells);
});
