import { expect, test } from 'vitest';
import { parse } from '../testing/scenes.ts';
import { fileReferences, rebaseDocument } from './paths.ts';
import { parseDocument } from './read.ts';
import { writeDocument, writeJsonSchema } from './write.ts';

test('the published JSON Schema is up to date (vitest -u rewrites it)', async () => {
  await expect(writeJsonSchema()).toMatchFileSnapshot('../../../scenes/scene.schema.json');
});

test('fields are written in one order, names in their own, and no default is added', () => {
  const document = parse({
    variants: { z: { objects: { b: { scale: 2, position: null } } }, a: {} },
    objects: { b: { position: [0, 1, 0], shape: { flat: true, type: 'cone' } }, ['__proto__']: { mask: 1, id: 2 } },
    title: 'Order',
  });
  const text = writeDocument(document);
  expect(text).toBe(`{
  "version": 1,
  "title": "Order",
  "objects": {"b": {"shape": {"type": "cone", "flat": true}, "position": [0, 1, 0]}, "__proto__": {"id": 2, "mask": 1}},
  "variants": {"z": {"objects": {"b": {"position": null, "scale": 2}}}, "a": {}}
}
`);
  expect(parseDocument(text, 'a.json')).toEqual(document);
});

test('rebasing keeps every path leading to the same file', () => {
  const document = parse({
    materials: { a: { baseColorTexture: 'maps\\a.png', emissionTexture: { file: '/library/b.png' } } },
    objects: { a: { model: '../c.glb', materials: { m: { baseColorTexture: { file: 'd.png' } }, n: 'a' } } },
    pipeline: { files: ['rayscope:pipelines/path_tracer.wgsl', 'e.wgsl'], data: { f: { file: 'f.bin' } } },
    variants: { b: { objects: { g: { subMeshes: { h: { boxes: 'h.json' } } } } } },
  });
  const moved = rebaseDocument(document, '/art/shot/a.scene.json', '/art/b.scene.json');
  expect(
    fileReferences(moved)
      .map(({ file }) => file)
      .sort(),
  ).toEqual([
    '/library/b.png',
    'c.glb',
    'rayscope:pipelines/path_tracer.wgsl',
    'shot/d.png',
    'shot/e.wgsl',
    'shot/f.bin',
    'shot/h.json',
    'shot/maps/a.png',
  ]);
});
