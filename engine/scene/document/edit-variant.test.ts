import { expect, test } from 'vitest';
import { isRecord } from '../records.ts';
import { parse, seededRandom } from '../testing/scenes.ts';
import { applyPatches, patchesBetween, setField } from './edit.ts';
import { setVariantField, spelledOut } from './edit-variant.ts';
import { checkDocument } from './read.ts';
import { resolveVariant } from './variants.ts';

function seen(document, variant) {
  const { variants: _, pipeline, ...sections } = resolveVariant(document, variant);
  return { params: {}, ...sections, pipeline: spelledOut(pipeline) };
}

const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    isRecord(part) ? Object.entries(part).sort(([a], [b]) => a.localeCompare(b)) : part,
  );

test('an edit is the smallest patch of its variant, and undoing it by hand leaves none', () => {
  const start = parse({ params: { a: 1, b: 2 }, variants: { one: {}, two: {} } });
  const edited = setVariantField(start, 'two', ['params', 'a'], 5);
  expect(edited.variants).toEqual({ one: {}, two: { params: { a: 5 } } });
  expect(setVariantField(edited, 'two', ['params', 'b'], undefined).variants.two).toEqual({
    params: { a: 5, b: null },
  });
  expect(setVariantField(edited, 'two', ['params', 'a'], 1)).toEqual(start);
});

test('a new hit group adds no pass or ray type, though both were derived from the hit groups', () => {
  const start = parse({ pipeline: { files: ['a.wgsl'], hitGroups: { camera: {} } } });
  const { pipeline } = seen(setVariantField(start, undefined, ['pipeline', 'hitGroups', 'glass'], {}));
  expect(Object.keys(pipeline.hitGroups)).toEqual(['camera', 'glass']);
  expect(pipeline.rayTypes).toEqual({ camera: 'camera' });
  expect(pipeline.materialShaders.default.passes).toEqual({ camera: 'camera' });
});

test('one variant can reorder ray types, which a merge patch cannot say', () => {
  const rayTypes = { surface: 'surface', shadow: 'shadow' };
  for (const pipeline of [{}, { files: ['a.wgsl'], hitGroups: { surface: {}, shadow: {} }, rayTypes }]) {
    const start = parse({ pipeline, variants: { one: {}, two: {} } });
    const edited = setVariantField(start, 'two', ['pipeline', 'rayTypes'], { shadow: 'shadow', surface: 'surface' });
    expect(Object.keys(seen(edited, 'one').pipeline.rayTypes)).toEqual(['surface', 'shadow']);
    expect(Object.keys(seen(edited, 'two').pipeline.rayTypes)).toEqual(['shadow', 'surface']);
  }
});

test.each([1, 2, 3, 4])('random edits change one field of one variant, and travel as patches (seed %i)', (seed) => {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const name = () => pick(['x', 'y', 'constructor', '__proto__']);
  const edits = [
    () => [['params', name()], pick([undefined, random(), [random(), 1]])],
    () => [['pipeline', 'miss', 1], name()],
    () => [['pipeline', 'files'], [`${name()}.wgsl`]],
    () => [['pipeline', 'hitGroups', name()], pick([undefined, {}, { anyHit: name() }])],
    () => [['pipeline', 'hitGroups', 'surface', 'anyHit'], pick([undefined, name()])],
    () => [['pipeline', 'maxRecursionDepth'], pick([1, 2, 3])],
  ];
  const variants = ['a', 'b', 'c'];
  let document = parse({ params: { x: 1 }, variants: { a: {}, b: {}, c: { params: { x: 2 } } } });
  for (let step = 0; step < 100; step++) {
    const [variant, [path, value]] = [pick(variants), pick(edits)()];
    const edited = setVariantField(document, variant, path, value);
    checkDocument(edited);
    for (const each of variants) {
      const before = seen(document, each);
      const wanted = each === variant ? setField(before, path, value).document : before;
      expect(canonical(seen(edited, each))).toBe(canonical(wanted));
    }
    const patches = structuredClone(patchesBetween(document, edited));
    expect(JSON.stringify(applyPatches(document, patches))).toBe(JSON.stringify(edited));
    document = edited;
  }
});
