import { describe, expect, test } from 'vitest';
import { ShaderError } from '../diagnostic.ts';
import { callAt } from './outline.ts';
import { outlineOf, pipelineWith, USE } from './testing/outlines.ts';

const trace = (args, more = {}) => outlineOf(pipelineWith(`traceRay(${args}, ray, &paint);`), more).calls[0];
const selection = (call, table) => call.selections.filter((each) => each.table === table);

test('stages have their kind, place and payload', () => {
  const { stages, rayGeneration } = outlineOf(pipelineWith(''));
  expect(rayGeneration).toBe('main');
  expect(stages.map(({ name, kind, payload }) => [name, kind, payload?.name])).toEqual([
    ['shade', 'closest_hit', 'Paint'],
    ['sky', 'miss', 'Paint'],
    ['lit', 'miss', 'Shadow'],
    ['main', 'ray_generation', undefined],
  ]);
  expect(stages[1].place).toMatchObject({ file: 'a.wgsl', line: 4, column: 10 });
});

// The second is the example in "Structure Member Layout" of the WGSL specification.
test.each([
  ['color: vec3f, weight: f32, depth: i32', '', 20, 32],
  [
    'a: vec2f, b: vec3f, c: f32, d: f32, e: A, f: vec3f, g: array<A, 3>, h: i32',
    'struct A { u: f32, v: f32, w: vec2f, x: f32 }',
    124,
    160,
  ],
  ['lit: bool', '', 4, 4],
  ['m: mat3x3f, list: array<vec3f, 2>', '', 60, 80],
  ['a: f32, @align(16) b: f32, @size(20) c: f32', '', 12, 48],
])('a payload of %s has both its sizes', (fields, more, packedBytes, wgslBytes) => {
  const { stages } = outlineOf(`${more} struct P { ${fields} } @miss fn m(p: ptr<function, P>) {}`);
  expect(stages[0].payload).toMatchObject({ packedBytes, wgslBytes });
});

describe('calls', () => {
  const HELPER = `fn fire(miss: u32) { var p = Paint(); traceRay(0, sampleIndex(), 0, 1, miss, Ray(), &p); }
    @closest_hit fn again() { fire(0); }`;

  test('one in a helper stands once, with all the stages that make it', () => {
    const outline = outlineOf(pipelineWith('fire(0); fire(0);', HELPER));
    expect(outline.calls).toMatchObject([
      {
        id: 'call:a.wgsl#fire.0',
        stages: ['again', 'main'],
        arguments: {
          flags: { origin: 'constant', value: 0 },
          mask: { origin: 'runtime', value: undefined, text: 'sampleIndex()' },
          missIndex: { origin: 'caller', value: 0 },
        },
      },
    ]);
    expect(callAt(outline, 'a.wgsl', outline.calls[0].place.line)).toBe(outline.calls[0]);
  });

  test('callers that pass different constants select a record each', () => {
    const [call] = outlineOf(pipelineWith('fire(1);', HELPER)).calls;
    expect(call.arguments.missIndex).toMatchObject({ origin: 'caller', value: undefined });
    expect(selection(call, 'miss').map(({ shader, problem }) => [shader, Boolean(problem)])).toEqual([
      ['sky', false],
      ['lit', true],
    ]);
  });

  test('queries and callables are listed', () => {
    const source = pipelineWith(
      'var query: RayQuery; traceRayInline(&query, RAY_FLAG_CULL_OPAQUE, 3, ray); callShader(0, &paint);',
      '@callable fn tint(p: ptr<function, Paint>) {}',
    );
    expect(outlineOf(source, { callable: ['tint'] }).calls).toMatchObject([
      { kind: 'traceRayInline', arguments: { flags: { value: 0x40 }, mask: { value: 3 } }, selections: [] },
      { kind: 'callShader', selections: [{ table: 'callable', shader: 'tint', runs: ['tint'] }] },
    ]);
  });

  test('hit records follow the index sum, and flags decide what runs', () => {
    const more = { hit: [undefined, 'solid', undefined, 'solid'], uses: [USE, { ...USE, geometryIndex: 1 }] };
    expect(selection(trace('0, 0xff, 1, 2, 0', more), 'hit')).toMatchObject([{ records: [1, 3], runs: ['shade'] }]);
    expect(selection(trace('8, 0xff, 1, 2, 0', more), 'hit')).toMatchObject([{ records: [1, 3], runs: [] }]);
  });

  test('an index computed at run time may select every record that suits the payload', () => {
    expect(selection(trace('0, 0xff, 0, 1, sampleIndex()'), 'miss')).toMatchObject([
      { shader: 'sky', isDynamic: true },
    ]);
  });
});

describe('mistakes', () => {
  test('a payload mismatch marks its own edge and no other', () => {
    const call = trace('0, 0xff, 0, 1, 1');
    expect(selection(call, 'miss')[0].problem).toMatch(/passes Paint.*'lit'.*takes Shadow/);
    expect(selection(call, 'hit')).toMatchObject([{ shader: 'solid', problem: undefined, runs: ['shade'] }]);
  });

  test('bad flags and two indices out of range are all found at once', () => {
    const call = trace('3, 0xff, 5, 1, 7');
    expect(call.problem).toContain('not a legal combination');
    expect(selection(call, 'miss')[0].problem).toContain('miss record 7');
    expect(selection(trace('0, 0xff, 5, 1, 7'), 'hit')[0].problem).toContain('hit record 5');
  });

  test('names that lead nowhere are reported', () => {
    const outline = outlineOf(pipelineWith(''), { miss: ['gone'], hitGroups: { solid: { closestHit: 'sky' } } });
    expect(outline.problems).toEqual([expect.stringContaining("'gone'")]);
    expect(outline.groups[0].problem).toContain("'sky' is @miss");
  });

  test('too deep a recursion marks the call', () => {
    const call = 'var p = Paint(); traceRay(0, 0xff, 0, 1, 0, Ray(), &p);';
    const source = pipelineWith(call, `@closest_hit fn again() { ${call} }`);
    const { calls } = outlineOf(source, { hitGroups: { solid: { closestHit: 'again' } } });
    expect(calls.map(({ problem }) => problem)).toEqual([expect.stringContaining('maxRecursionDepth'), undefined]);
  });

  test('a syntax error throws', () => {
    expect(() => outlineOf(pipelineWith('let;'))).toThrow(ShaderError);
  });
});
