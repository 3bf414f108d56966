import { expect, test } from 'vitest';
import { parse, seededRandom } from '../testing/scenes.ts';
import { applyPatches, editDocument, setField } from './edit.ts';

const start = () =>
  parse({
    objects: {
      a: { position: [0, 0, 0] },
      constructor: { position: [0, 0, 0] },
      ['__proto__']: { position: [0, 0, 0] },
    },
    pipeline: { miss: ['one', 'two'] },
    variants: { first: {}, second: {} },
  });

test('an edit is a small patch that leaves the rest, and the old document, alone', () => {
  const before = start();
  const { document, patches, inverse } = editDocument(before, (draft) => {
    draft.objects.a.position[1] = 5;
  });
  expect(patches).toEqual([{ op: 'replace', path: ['objects', 'a', 'position', 1], value: 5 }]);
  expect(inverse).toEqual([{ op: 'replace', path: ['objects', 'a', 'position', 1], value: 0 }]);
  expect(document.pipeline).toBe(before.pipeline);
  expect(before).toEqual(start());
});

test('undoing the removal of the default variant makes it the default again', () => {
  const { document, inverse } = editDocument(start(), (draft) => {
    delete draft.variants.first;
  });
  expect(Object.keys(applyPatches(document, inverse).variants)).toEqual(['first', 'second']);
});

test('setField makes the records on its way, and setting the same value is no edit', () => {
  const { document } = setField(start(), ['materials', '__proto__', 'ior'], 2);
  expect(JSON.stringify(document.materials)).toBe('{"__proto__":{"ior":2}}');
  expect(setField(document, ['materials', '__proto__', 'ior'], 2).patches).toEqual([]);
});

test.each([1, 2, 3, 4, 5])('random edits undo and redo exactly, order included (seed %i)', (seed) => {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const anyName = () => pick(['a', 'b', 'c', '7', 'constructor', '__proto__']);
  const recipe = (change) => (document) => editDocument(document, change);
  const edits = [
    (document) => setField(document, ['objects', anyName(), 'position'], [random(), 0, 0]),
    (document) => setField(document, ['objects', anyName()], undefined),
    recipe((draft) => delete draft.objects[anyName()]),
    recipe((draft) => draft.pipeline.miss.splice(Math.floor(random() * 3), pick([0, 1]), ...pick([[], ['x', 'y']]))),
    recipe((draft) => {
      for (const object of Object.values(draft.objects)) object.position[2] = random();
    }),
    recipe((draft) => {
      delete draft.objects.a;
      draft.objects.a = { position: [1, 1, 1] };
    }),
  ];
  let document = start();
  for (let step = 0; step < 100; step++) {
    const before = JSON.stringify(document);
    const edit = pick(edits)(document);
    expect(JSON.stringify(document)).toBe(before);
    const [patches, inverse] = JSON.parse(JSON.stringify([edit.patches, edit.inverse]));
    expect(JSON.stringify(applyPatches(document, patches))).toBe(JSON.stringify(edit.document));
    expect(JSON.stringify(applyPatches(edit.document, inverse))).toBe(before);
    document = edit.document;
  }
});
