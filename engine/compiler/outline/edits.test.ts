import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../scene/testing/scenes.ts';
import { STAGE_KINDS } from '../tree.ts';
import { setArgument, setFlag } from './argument-edits.ts';
import { RAY_FLAGS } from './ray-flags.ts';
import { addStage, deleteStage, homeOf, renameStage } from './stage-edits.ts';
import { outlineOf, pipelineWith } from './testing/outlines.ts';
import { applyEdits } from './text-edits.ts';

const [A, B, C] = ['RAY_FLAG_FORCE_OPAQUE', 'RAY_FLAG_SKIP_CLOSEST_HIT_SHADER', 'RAY_FLAG_SKIP_TRIANGLES'];
const [a, b, c] = [0x1, 0x8, 0x100];
const call = (flags, rest = '0xff, 0, 1, 0') => `traceRay(${flags}, ${rest}, ray, &paint);`;
const argumentsOf = (source) => outlineOf(source).calls[0].arguments;
const tick = (source, bit, isOn) => applyEdits(source, setFlag(source, argumentsOf(source).flags, bit, isOn));

describe('flags', () => {
  const CASES = [
    ['RAY_FLAG_NONE', a, true, A],
    ['0', a, true, A],
    [A, a, false, 'RAY_FLAG_NONE'],
    [A, b, true, `${A} | ${B}`],
    [`${B}|${A}`, c, true, `${B}|${A}|${C}`],
    [`${A} | // why\n      ${B}`, c, true, `${A} | // why\n      ${B} |\n      ${C}`],
    [`${A} | ${B} | ${C}`, b, false, `${A} | ${C}`],
    [`${A}\n    | ${B}`, b, false, A],
    [`${A} | // a | b\n    ${B}`, b, false, `${A} // a | b\n    `],
    ['0x01u', b, true, '0x09u'],
    [`(${A} | ${B}) | ${C}`, b, false, `${A} | ${C}`],
    ['1u << 3u', a, true, `${A} | ${B}`],
  ];

  test.each(CASES)('%j with bit %i set to %s', (before, bit, isOn, after) => {
    expect(tick(pipelineWith(call(before)), bit, isOn)).toBe(pipelineWith(call(after)));
  });

  test.each(['const', 'let'])('a local %s is edited where it is declared', (keyword) => {
    const source = (flags) => pipelineWith(`${keyword} flags = ${flags}; // kept\n${call('flags')}`);
    expect(tick(source(A), b, true)).toBe(source(`${A} | ${B}`));
  });

  test('a constant that something else may read is left alone', () => {
    const shared = (flags) => pipelineWith(`const flags = ${A}; ${call(flags)} ${call('flags')}`);
    expect(tick(shared('flags'), b, true)).toBe(shared(`flags | ${B}`));
    const global = (flags) => pipelineWith(call(flags), `const USUAL = ${A} | ${B};`);
    expect(tick(global(`USUAL | ${C}`), a, false)).toBe(global(`${B} | ${C}`));
  });

  test('any run of ticks gives the value that arithmetic does', () => {
    const random = seededRandom(4);
    for (const [start] of CASES) {
      let source = pipelineWith(call(start));
      let { value } = argumentsOf(source).flags;
      for (let step = 0; step < 12; step++) {
        const { bit } = RAY_FLAGS[Math.floor(random() * RAY_FLAGS.length)];
        source = tick(source, bit, !(value & bit));
        value ^= bit;
        expect(argumentsOf(source).flags.value, source).toBe(value);
      }
    }
  });
});

test.each([
  ['mask', 10, '0x0A, 0, 1, 0u'],
  ['missIndex', 1, '0xFF, 0, 1, 1u'],
  ['tableOffset', 'RAY_TYPE_CAMERA', '0xFF, RAY_TYPE_CAMERA, 1, 0u'],
])('%s is set in the style that it had', (name, value, after) => {
  const source = pipelineWith(call(0, '0xFF, 0, 1, 0u'));
  expect(applyEdits(source, setArgument(source, argumentsOf(source)[name], value))).toBe(pipelineWith(call(0, after)));
});

describe('stages', () => {
  const SOURCES = {
    'a.wgsl': pipelineWith('', 'fn helper() -> f32 { return f32(sampleIndex()); }').replace(
      /^/,
      'import super::b::{Far, distant};\nimport super::b::alone;\n',
    ),
    'b.wgsl':
      'struct Far { t: f32 }\r\n\r\n// About distant.\r\n@miss\r\nfn distant(p: ptr<function, Far>) {}\r\n\r\n@miss fn alone() {}\r\n',
  };
  const outline = outlineOf(SOURCES);
  const read = (file) => SOURCES[file];
  const stage = (name) => outline.stages.find((each) => each.name === name);
  const apply = (edits) =>
    Object.fromEntries(
      Object.entries(SOURCES).map(([path, text]) => [
        path,
        applyEdits(
          text,
          edits.filter(({ file }) => file === path),
        ),
      ]),
    );
  const add = (fresh) => addStage(outline, fresh, homeOf(outline, fresh), read);

  test.each(STAGE_KINDS)('the %s template type-checks with a new payload and an imported one', (kind) => {
    const hasPayload = kind !== 'ray_generation' && kind !== 'intersection';
    for (const payload of [{ name: 'Fresh', fields: 'lit: bool' }, stage('distant').payload]) {
      const added = outlineOf(apply(add({ kind, name: 'added', payload }))).stages.find(({ name }) => name === 'added');
      expect([added.kind, added.payload?.name]).toEqual([kind, hasPayload ? payload.name : undefined]);
    }
  });

  test('a new stage takes the line breaks of its file', () => {
    const source = pipelineWith('').replaceAll('\n', '\r\n');
    const own = outlineOf(source);
    const edits = addStage(own, { kind: 'ray_generation', name: 'other' }, own.files[0], () => source);
    expect(applyEdits(source, edits)).not.toMatch(/(?<!\r)\n/);
  });

  test.each(['', '2nd', 'two words', 'loop', 'length', 'sky', 'helper', 'Far', 'sampleIndex'])(
    '%j is refused as a name',
    (name) => {
      expect(() => add({ kind: 'miss', name })).toThrow(`"${name}"`);
      expect(() => renameStage(outline, stage('lit'), name, read)).toThrow(`"${name}"`);
    },
  );

  test('renaming follows imports', () => {
    expect(apply(renameStage(outline, stage('distant'), 'beyond', read))).toEqual({
      'a.wgsl': SOURCES['a.wgsl'].replace('distant', 'beyond'),
      'b.wgsl': SOURCES['b.wgsl'].replace('fn distant', 'fn beyond'),
    });
  });

  test('deleting takes the attributes, the comment and the imports', () => {
    expect(apply(deleteStage(stage('distant'), read))).toEqual({
      'a.wgsl': SOURCES['a.wgsl'].replace(', distant', ''),
      'b.wgsl': 'struct Far { t: f32 }\r\n\r\n@miss fn alone() {}\r\n',
    });
    expect(apply(deleteStage(stage('alone'), read))).toEqual({
      'a.wgsl': SOURCES['a.wgsl'].replace('import super::b::alone;\n', ''),
      'b.wgsl': SOURCES['b.wgsl'].replace('\r\n\r\n@miss fn alone() {}', ''),
    });
  });
});
