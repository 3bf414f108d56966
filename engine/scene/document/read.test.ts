import { describe, expect, test } from 'vitest';
import { InputError } from '../../errors.ts';
import { evaluate, parse, seededRandom } from '../testing/scenes.ts';
import { decodeText } from './json.ts';
import { parseDocument } from './read.ts';

const readText = (text) => () => parseDocument(text, 'a.scene.json');
const withObject = (object) => ({ objects: { ball: object } });

describe('bad JSON', () => {
  test.each([
    ['', 'a.scene.json: The file is empty.'],
    ['{\n  "version": 1\n  "title": "x"\n}', 'a.scene.json:3:3: A comma is missing'],
    ['{\n  "version": 1,\n}', 'a.scene.json:3:1: A name in double quotes is expected here. JSON allows no comma'],
    ['{ // note\n"version": 1 }', 'a.scene.json:1:3: JSON has no comments'],
    ['{ “version”: 1 }', 'a.scene.json:1:3: This is not JSON. Names and text go in straight double quotes'],
    ['{ "version": 1, "objects": {', 'a.scene.json:1:29: The file ends before its JSON does'],
    ['{ "title": "C:\\models" }', 'a.scene.json:1:12: This text has a backslash'],
    ['{ "objects": {\n"a": {},\n"a": {} } }', 'a.scene.json:3:1: "a" is given twice'],
    ['['.repeat(100_000), 'a.scene.json:1:65: The JSON nests deeper than the limit of 64'],
    ['[]', 'a.scene.json: The file must be an object, not a list.'],
  ])('case %#', (text, message) => expect(readText(text)).toThrow(message));
});

describe('bad fields', () => {
  test('are placed by line and column', () => {
    const text = '{\n  "version": 1,\n  "objects": {\n    "my ball": { "mask": 256 }\n  }\n}';
    expect(readText(text)).toThrow('a.scene.json:4:18: objects["my ball"].mask must be at most 255, not 256.');
  });

  test.each([
    [{ version: undefined }, 'version is missing'],
    [{ version: undefined, asset: {} }, 'This looks like glTF'],
    [{ version: '1' }, 'version must be 1, not "1"'],
    [{ version: 2, novelty: true }, 'version is 2, and this Rayscope reads scenes up to version 1'],
    [
      { materials: { red: { base_color: [1, 0, 0] } } },
      'materials.red.base_color is not a field. Write it as "baseColor"',
    ],
    [{ materials: { red: { baseColor: '#f00' } } }, 'baseColor must be a list, not "#f00"'],
    [{ cameras: { main: {} } }, 'cameras.main.eye is missing. It must be a list'],
    [{ cameras: { main: { eye: [0, 0, 0] } } }, 'has its eye at its target'],
    [{ camera: 'top' }, 'camera names "top", which is not there. There are no cameras'],
    [
      { lights: { sun: { type: 'sun' } } },
      'lights.sun.type must be "point", "spot", "directional", "sphere" or "rectangle", not "sun"',
    ],
    [{ lights: { sun: { type: 'directional', direction: [0, 0, 0] } } }, 'direction must not be all zeros'],
    [withObject({ position: [1, 2] }), 'position must hold at least 3 values, not 2'],
    [withObject({ position: [1, '2', 3] }), 'position[1] must be a number, not "2"'],
    [withObject({ scale: 'big' }), 'scale must be a number or a list, not "big"'],
    [withObject({ layer: 1.5 }), 'layer must be a whole number, not 1.5'],
    [withObject({ shape: 'cube' }), '"torus", "knot" or an object, not "cube"'],
    [withObject({ shape: { type: 'sphere', radius: 0 } }), 'shape.radius must be above 0, not 0'],
    [withObject({ shape: { type: 'sphere', size: 1 } }), 'The fields here are type, radius, segments and flat'],
    [withObject({ shape: 'box', model: 'a.glb' }), 'has model and shape, and can have only one'],
    [withObject({ model: 'models\tree.glb' }), 'write paths with /'],
    [withObject({ model: 'https://example.com/a.glb' }), 'is a network address'],
    [withObject({ model: '\\\\server\\share\\a.glb' }), 'is a network address'],
    [withObject({ material: 'constructor' }), 'material names "constructor", which is not there'],
    [withObject({ parent: 'ball' }), 'makes "ball" its own ancestor'],
    [withObject({ instanceFlags: ['forceOpaque', 'forceNonOpaque'] }), 'cannot hold both'],
    [withObject({ subMeshes: { a: { shape: 'box' }, b: { boxes: [] } } }), 'mixes shapes and boxes'],
    [withObject({ boxes: { grid: [1e6, 1e6, 1e6] } }), 'past the limit of 20,000,000'],
    [withObject({ animation: { keyframes: [{ time: 1 }, { time: 1 }] } }), 'keyframes[1].time must be later'],
    [
      withObject({ shape: { type: 'triangles', positions: Array(3).fill([0, 0, 0]), indices: [[0, 1, 3]] } }),
      'indices[0] must count positions from 0 to 2',
    ],
    [{ pipeline: { rayTypes: { ao: 'AO' } } }, 'rayTypes.ao names "AO", which is not there. The passes are "surface"'],
    [{ pipeline: { rayTypes: { 'a;b': 'shadow' } } }, 'becomes a WGSL constant'],
    [{ pipeline: { hitRecords: { 0: 'glass' } } }, 'The hit groups are "surface" and "shadow"'],
    [{ pipeline: { hitRecords: { first: {} } } }, 'must be a record index'],
    [{ pipeline: { maxRecursionDepth: 32 } }, 'must be at most 31, not 32'],
    [{ pipeline: { data: { mask: { texture: 3 } } } }, 'pipeline.data.mask.texture must be text or an object, not 3'],
    [
      { params: { radius: null } },
      'params.radius must be a number, true or false, text, a list or an object, not null',
    ],
    [{ variants: { 16: {} } }, 'is only digits'],
    [{ variants: { b: { param: {} } } }, 'variants.b.param is not a field'],
    [{ variants: { a: {}, b: withObject({ mask: -1 }) } }, 'variants.b.objects.ball.mask must be at least 0'],
    [
      { ...withObject({ material: 'red' }), materials: { red: {} }, variants: { b: { materials: { red: null } } } },
      'There are no materials (in variant "b")',
    ],
  ])('%j', (sections, message) => expect(() => parse(sections)).toThrow(message));

  test('a sixteenth ray type is refused', () => {
    const rayTypes = (count) => Object.fromEntries(Array.from({ length: count - 2 }, (_, i) => [`r${i}`, 'shadow']));
    expect(evaluate({ pipeline: { rayTypes: rayTypes(15) } }).scene.pipeline.rayTypes).toHaveLength(15);
    expect(() => parse({ pipeline: { rayTypes: rayTypes(16) } })).toThrow('at most 15 ray types, not 16');
  });
});

describe('files as people save them', () => {
  test('a byte order mark and CRLF change nothing, places included', () => {
    const decode = (text) => decodeText(Buffer.from(text), 'a.scene.json');
    expect(readText(decode('\uFEFF{\r\n"version": 1\r\n}\r\n'))()).toEqual({ version: 1 });
    expect(readText(decode('\uFEFF{\r\n"version": 1,\r\n"x": 1}'))).toThrow('a.scene.json:3:1:');
  });

  test('other encodings are named', () => {
    expect(() => decodeText(Buffer.from('\uFEFF{}', 'utf16le'), 'a.json')).toThrow('Save it as UTF-8');
    expect(() => decodeText(Buffer.from('"café"', 'latin1'), 'a.json')).toThrow('Save it as UTF-8');
  });
});

test.each(['__proto__', 'constructor', 'toString'])('%s is a plain name', (name) => {
  const { scene } = evaluate({
    materials: { [name]: { metallic: 1, shader: name } },
    objects: { child: { parent: name, shape: 'box', material: name }, [name]: { position: [1, 0, 0] } },
    pipeline: { materialShaders: { [name]: { passes: { surface: name } } }, hitGroups: { [name]: { anyHit: 'f' } } },
    variants: { [name]: { objects: { [name]: { position: [2, 0, 0] } } } },
  });
  expect(scene.instances[0].transform[12]).toBe(2);
  expect(scene.materials).toMatchObject([{ name, metallic: 1 }]);
  expect(scene.table.hit).toEqual([{ shader: name }, {}]);
  expect(() => parse({ objects: { [name]: { mask: 'all' } } })).toThrow(`objects.${name}.mask must be a number`);
  expect({}.position).toBeUndefined();
});

test('a document with one value damaged at random is refused in words, or evaluates', () => {
  const valid = JSON.stringify({
    cameras: { main: { eye: [1, 2, 3], up: [0, 1, 0] } },
    lights: { lamp: { type: 'spot', position: [0, 1, 0], direction: [0, -1, 0] } },
    materials: { red: { baseColor: [1, 0, 0], shader: 'plain', record: { a: 1 } } },
    objects: {
      a: {
        shape: { type: 'torus', segments: [3, 3] },
        material: 'red',
        animation: { keyframes: [{ time: 1, scale: 2 }] },
      },
      b: { parent: 'a', subMeshes: { c: { shape: 'box', scale: -1 } } },
    },
    pipeline: { materialShaders: { plain: { passes: { surface: 'shadow' } } }, hitRecords: { 5: {} } },
    culling: { sphere: { radius: 5 }, instanceTests: { all: { layers: [0] } } },
    variants: { one: { objects: { b: { position: [1, 1, 1] } }, params: { bounces: 1 } } },
  });
  const junk = [null, undefined, 0, -1, 1e300, '', 'a', true, [], {}, [[]], [0, 0, 0], { a: null }];
  const random = seededRandom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  let refused = 0;
  for (let round = 0; round < 1000; round++) {
    const sections = JSON.parse(valid);
    let parent = sections;
    let key = pick(Object.keys(parent));
    while (typeof parent[key] === 'object' && Object.keys(parent[key]).length && random() < 0.8) {
      parent = parent[key];
      key = pick(Object.keys(parent));
    }
    parent[key] = pick(junk);
    try {
      evaluate(sections, { time: 0.5 });
    } catch (error) {
      expect(error, JSON.stringify(sections)).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^test\.scene\.json:\d+:\d+: /);
      expect(error.message).not.toMatch(/Invalid|Too (small|big)|undefined/);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(500);
});
