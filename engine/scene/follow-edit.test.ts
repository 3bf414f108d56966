import { expect, test } from 'vitest';
import { encodePng } from '../formats/encode-image.ts';
import { GltfBuilder } from '../formats/testing/gltf.ts';
import { setField } from './document/edit.ts';
import { SceneEvaluator } from './evaluate.ts';
import { followEdit } from './follow-edit.ts';
import { missingFiles } from './load-assets.ts';
import { openScene } from './open.ts';
import { memoryFiles } from './testing/scenes.ts';

const document = {
  version: 1,
  environment: { image: 'sky.hdr', rotation: 90, intensity: 2, background: 'transparent' },
  materials: { wall: { normalTexture: 'bumps.png' } },
  objects: {
    car: { model: 'car.glb' },
    van: { model: 'car.glb' },
    cells: { boxes: 'cells.bin' },
    load: { parent: 'car', shape: 'box', material: 'wall' },
  },
};
const read = memoryFiles({
  '/a.scene.json': document,
  '/found.glb': new GltfBuilder().glb(),
  '/found.png': await encodePng({ width: 1, height: 1, pixels: Uint8Array.of(255, 255, 255, 255) }),
});
const options = { allowMissing: true };

test('missing files fail a scene, unless it is asked to open without them', async () => {
  await expect(openScene('/a.scene.json', read)).rejects.toThrow(
    /a\.scene\.json:1:\d+: .* cannot be loaded: .*no such file/,
  );
  const open = await openScene('/a.scene.json', read, options);
  expect(open.document).toEqual(document);
  expect(missingFiles(open.document, open.assets).map(({ file, fields }) => `${file} ${fields.join(' ')}`)).toEqual([
    'sky.hdr environment,image',
    'bumps.png materials,wall,normalTexture',
    'car.glb objects,car,model objects,van,model',
    'cells.bin objects,cells,boxes',
  ]);
  const { scene, outline } = new SceneEvaluator().evaluate(open);
  expect([scene.instances.map(({ name }) => name), outline.row(':van').kind]).toEqual([['load'], 'model']);
});

test('an edit reads only what it newly names', async () => {
  let open = await openScene('/a.scene.json', read, options);
  const edit = async (path, value) => {
    open = await followEdit(open, setField(open.document, path.split('.'), value).document, read, options);
  };
  read.reads.length = 0;
  await edit('objects.van.position', [1, 0, 0]);
  await edit('objects.car.model', 'found.glb');
  await edit('environment.image', 'found.png');
  expect(read.reads).toEqual(['/found.glb', '/found.png']);
  expect(missingFiles(open.document, open.assets).map(({ fields }) => fields.length)).toEqual([1, 1, 1]);
  expect(new SceneEvaluator().evaluate(open).scene.environment).toMatchObject({
    map: { image: { pixels: Float32Array.of(1, 1, 1, 1) }, intensity: 2, rotation: Math.PI / 2 },
    background: 'transparent',
  });
  await edit('materials.wall.normalTexture', 'found.glb');
  expect(new SceneEvaluator().evaluate(open).outline.row(':car').childCount).toBe(2);
  await expect(edit('materials.wall', undefined)).rejects.toThrow('objects.load.material names "wall"');
});
