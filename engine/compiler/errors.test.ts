import { describe, expect, test } from 'vitest';
import { compile } from '../testing/compile.ts';
import { device, renderWithFaults, tracer } from '../testing/gpu.ts';
import { times } from '../testing/random-scenes.ts';
import { boxes, instance, lineOf, quad, STAGE_FILE, stageScene, translation } from '../testing/scenes.ts';
import { checkScene } from '../tracer/check.ts';
import { ShaderError } from './diagnostic.ts';

const STAGES = `struct Fat { color: vec3f }
struct Thin { lit: bool }
const RAY = Ray(vec3f(0, 0, 5), 0, vec3f(0, 0, -1), 99);
@miss fn sky(payload: ptr<function, Fat>) {}
@closest_hit fn shade(payload: ptr<function, Fat>) {}
@callable fn tint(parameter: ptr<function, Fat>) {}`;

const withMain = (body, top = '') => `${STAGES}
${top}
@ray_generation fn main() -> vec4f {
  var fat = Fat(); var thin = Thin();
  ${body}
  return vec4f(1);
}`;

const TABLE = {
  instances: [instance(quad(), { name: 'wall' })],
  hitGroups: { solid: { closestHit: 'shade' } },
  hit: ['solid'],
  miss: ['sky', {}],
  callable: ['tint'],
};
const TRACE = 'traceRay(0, 0xff, 0, 0, 0, RAY, &fat);';

describe('is refused at the marked line', () => {
  // A name, the body of `main`, what the message must say, other declarations, and changes to the scene.
  test.each([
    [
      'a payload that miss does not take',
      'traceRay(0, 0, 0, 0, 0, RAY, &thin); //!',
      /'main' passes Thin.*miss stage 'sky' \(stages.wgsl:4\), which takes Fat/,
    ],
    [
      'a payload that closest-hit does not take',
      'traceRay(0, 1, 0, 0, 1, RAY, &thin); //!',
      /Thin.*'wall'.*'shade' \(stages.wgsl:5\), which takes Fat/,
    ],
    [
      'a parameter that a callable does not take',
      'callShader(0, &thin); //!',
      /Thin.*'tint' \(stages.wgsl:6\), which takes Fat/,
    ],
    [
      'a hit index outside the table',
      'traceRay(0, 1, 1, 0, 0, RAY, &fat); //!',
      /'wall'.*hit record 1, but the shader table has 1 hit record$/,
    ],
    [
      'a miss index outside the table',
      'traceRay(0, 1, 0, 0, 2, RAY, &fat); //!',
      /miss record 2, but the shader table has 2/,
    ],
    [
      'an index that a helper is passed',
      'relay(3, &fat);',
      /callable record 3, but the shader table has 1/,
      'fn relay(i: u32, p: ptr<function, Fat>) { callShader(i, p); } //!',
    ],
    ['flags that exclude each other', 'traceRay(0x41, 1, 0, 0, 0, RAY, &fat); //!', /0x41 are not a legal/],
    ['an unknown flag', 'traceRay(0x800, 1, 0, 0, 0, RAY, &fat); //!', /0x800 are not a legal/],
    [
      'a trace at a depth of 0',
      `${TRACE} //!`,
      /maxRecursionDepth to be at least 1/,
      '',
      { pipeline: { maxRecursionDepth: 0 } },
    ],
    [
      'too deep a recursion',
      TRACE,
      /'again' runs at depth 1, being called from stages.wgsl:10.*at least 2/,
      '@miss fn again(p: ptr<function, Fat>) { traceRay(0, 0, 0, 0, 1, RAY, p); } //!',
      { miss: ['again', {}] },
    ],
    [
      'too deep a call',
      'callShader(1, &fat);',
      /'again' runs at depth 1.*maxCallableDepth/,
      '@callable fn again(p: ptr<function, Fat>) { callShader(0, p); } //!',
      { callable: ['tint', 'again'] },
    ],
    [
      'boxes without an intersection stage',
      `${TRACE} //!`,
      /'solid' with no intersection stage/,
      '',
      { instances: [instance(boxes([0, 0, 0, 1, 1, 1]))] },
    ],
    [
      'triangles with an intersection stage',
      `${TRACE} //!`,
      /triangles cannot have/,
      '@intersection fn ball() {}',
      { hitGroups: { solid: { intersection: 'ball' } } },
    ],
    [
      'attributes over 32 bytes',
      '',
      /32 bytes, but .* has 36/,
      '@intersection fn ball() { _ = reportHit(1, 0, mat3x3f()); } //!',
      { hitGroups: { solid: { intersection: 'ball' } } },
    ],
    [
      'attributes of another type',
      '',
      /reports u32.*'reads' \(stages.wgsl:8\) takes f32/,
      '@intersection fn ball() { _ = reportHit(1, 0, 1u); } //!\n@closest_hit fn reads(a: f32) {}',
      { hitGroups: { solid: { intersection: 'ball', closestHit: 'reads' } } },
    ],
    [
      'a payload in an intersection stage',
      '',
      /has the form fn ball\(\)/,
      '@intersection fn ball(p: ptr<function, Fat>) {} //!',
    ],
    [
      'an intrinsic reached through a helper',
      'refuse();',
      /ignoreHit is only for any-hit stages.*'main' \(stages.wgsl:8\)/,
      'fn refuse() { ignoreHit(); } //!',
    ],
    [
      'an intrinsic reached through the library',
      '_ = rayscope::surface::currentSurface(); //!',
      /currentHit is only for.*'main'/,
    ],
    ['a syntax error', 'let x = (1 + ; //!', /Expected/],
    ['an undeclared name', '_ = cameraRay(vec2f()); //!', /add: import rayscope::camera::cameraRay;/],
    ['a wrong type', 'let x: u32 = fat.color; //!', /must be u32, but this is vec3<f32>/],
    ['an assignment to a let', `let x = 1; ${TRACE}\nx = 2; //!`, /is a let/],
    ['an operator that only Dawn refuses', `var x = 1u; ${TRACE}\nx += 1.5; //!`, /no matching overload/],
    ['an index that only Dawn refuses', 'fat.color[3] = 1; //!', /out of bounds/],
    ['a switch without a default', `switch sampleIndex() { case 0 { ${TRACE} } } //!`, /default/],
    ['a variable that is too large', 'var all: array<f32, 100000000>; //!', /may have 4,194,304 bytes/],
    ['a recursive function', '', /no recursion/, 'fn f() { f(); } //!'],
    ['a binding', '', /declare no bindings/, '@group(0) @binding(0) var<storage> b: u32; //!'],
    ['a barrier', 'workgroupBarrier(); //!', /cannot use workgroupBarrier/],
    ['a misspelt attribute', '', /@closesthit means nothing/, '@closesthit fn f() {} //!'],
    ['a misspelt feature', '@if(LIGHT) fat.color.x = 1; //!', /LIGHTS/],
    ['a missing file', '', /no shader file nowhere.wgsl/, '', { source: `import super::nowhere::f; //!\n${STAGES}` }],
    [
      'two imports of one name',
      '',
      /already imported/,
      '',
      { source: 'import rayscope::random::pcg as f;\nimport rayscope::random::random as f; //!' },
    ],
    ['missing data', '_ = weights[0];', /has no 'weights'/, '@data var weights: array<f32>; //!'],
    ['a write to a parameter', 'params.gain = 2; //!', /can only read/, 'struct Params { gain: f32 }'],
    ['an array without a length in a record', '', /without a length/, '@record var list: array<f32>; //!'],
    [
      'an array without a length inside data',
      '',
      /without a length/,
      'struct List { items: array<f32> }\n@data var list: List; //!',
    ],
    ['the insides of a ray query', 'var query: RayQuery; query.link = 0; //!', /internal to RayQuery/],
    [
      'a name that a continuing block never gets',
      '',
      /never reached/,
      'fn f() { loop { break; let x = true; continuing { break if x; } } } //!',
    ],
  ])('%s', async (_, body, message, top = '', { source = withMain(body, top), ...fields } = {}) => {
    const error = await checkScene(device, stageScene(source, { ...TABLE, ...fields })).catch((each) => each);
    expect(error).toBeInstanceOf(ShaderError);
    expect(error.diagnostics).toMatchObject([
      { file: STAGE_FILE, line: lineOf(source, '//!'), message: expect.stringMatching(message) },
    ]);
  });

  test('whatever the line endings', () => {
    const source = withMain('oops(); //!');
    for (const ending of ['\r\n', '\r']) {
      const scene = stageScene(source.replaceAll('\n', ending));
      expect(() => compile(scene)).toThrow(`${STAGE_FILE}:${lineOf(source, '//!')}:3:`);
    }
  });
});

describe('each intrinsic is valid in its own stages alone', () => {
  const [withRay, withHit] = ['intersection any_hit closest_hit miss', 'intersection any_hit closest_hit'];
  const all = `ray_generation callable ${withRay}`;
  const reads = (names, stages) => names.split(' ').map((name) => [`_ = ${name}();`, stages]);
  test.each([
    ...reads('dispatchRaysIndex dispatchRaysDimensions', all),
    ...reads('worldRayOrigin worldRayDirection rayTMin rayTCurrent rayFlags', withRay),
    ...reads('instanceIndex instanceId geometryIndex primitiveIndex objectRayOrigin objectRayDirection', withHit),
    ...reads('objectToWorld worldToObject', withHit),
    ...reads('hitKind', 'any_hit closest_hit'),
    ['var p = 0; traceRay(0, 0, 0, 0, 0, Ray(), &p);', 'ray_generation closest_hit miss'],
    ['var p = 0; callShader(0, &p);', 'ray_generation closest_hit miss callable'],
    ['_ = reportHit(1, 0, 0u);', 'intersection'],
    ['ignoreHit();', 'any_hit'],
    ['acceptHitAndEndSearch();', 'any_hit'],
    ['var q: RayQuery; traceRayInline(&q, 0, 1, Ray()); _ = proceed(&q);', all],
  ])('%s', (statement, valid) => {
    const kinds = all.split(' ');
    const stageOf = (kind) =>
      `@${kind} fn in_${kind}() ${kind === 'ray_generation' ? `-> vec4f { ${statement} return vec4f(); }` : `{ ${statement} }`}`;
    let refused = [];
    try {
      compile(stageScene(kinds.map(stageOf).join('\n'), { miss: [{}], callable: [{}] }));
    } catch (error) {
      refused = error.diagnostics.map(
        ({ line, message }) => message.includes(`'in_${kinds[line - 1]}'`) && kinds[line - 1],
      );
    }
    expect(refused).toEqual(kinds.filter((kind) => !valid.includes(kind)));
  });
});

describe('what cannot be proved ends the sample, with a fault at the marked line', () => {
  const RAY = 'Ray(vec3f(bitcast<f32>(params.xBits), 0, 5), params.tMin, vec3f(0, 0, params.dz), 99)';
  const trace = (payload) => `traceRay(params.flags, 0xff, params.offset, 0, params.index, ${RAY}, &${payload});`;
  const STATEMENTS = {
    fat: trace('fat'),
    thin: trace('thin'),
    call: 'callShader(params.index, &fat);',
    thinCall: 'callShader(params.index, &thin);',
    query: 'var q: RayQuery; traceRayInline(&q, 8, 1, RAY);',
    endless: 'while params.index == 0 { fat.color += 1; }',
    reset: 'for (var i = 0u; i < 4; i++) { i *= params.index; }',
    tracing: 'loop { traceRay(0, 0, 0, 0, 0, RAY, &fat); }',
    result: 'return vec4f(bitcast<f32>(params.xBits));',
  };
  const at = (x) => ({ xBits: new Uint32Array(Float32Array.of(x).buffer)[0] });
  const [AT_BOX, ASIDE] = [at(10), at(50)];
  const source = withMain(
    `switch select(99, params.statement, dispatchRaysIndex().x == 1) {
      ${Object.entries(STATEMENTS)
        .map(([name, statement], i) => `case ${i} { ${statement} } //${name}!`)
        .join('\n')}
      default {}
    }`,
    `struct Params { statement: u32, flags: u32, offset: u32, index: u32, xBits: u32, tMin: f32, @default(-1) dz: f32 }
    @miss fn again(p: ptr<function, Fat>) { traceRay(0, 0, 0, 0, 2, RAY, p); }
    @callable fn deeper(p: ptr<function, Fat>) { callShader(1, p); }
    @any_hit fn spin(p: ptr<function, Fat>) { loop { p.color += 1; } }
    @intersection fn ball() { _ = reportHit(1, 128, vec2f()); }`,
  );
  const scene = stageScene(source, {
    instances: [instance(quad()), instance(boxes([-1, -1, -1, 1, 1, 1]), { transform: translation(10, 0, 0) })],
    hitGroups: { solid: { closestHit: 'shade', anyHit: 'spin' }, round: { intersection: 'ball' } },
    hit: ['solid', 'round'],
    miss: ['sky', {}, 'again'],
    callable: ['tint', 'deeper'],
    pipeline: { maxRecursionDepth: 4, maxCallableDepth: 3, sampleBudget: 5000 },
  });

  // A name, the statement and its params, the fault's kind and message, and the text of its line if that is another.
  test.each([
    ['a miss payload', 'thin', ASIDE, 'payload', /'main' passed Thin to the miss stage 'sky' \(stages.wgsl:4\)/],
    ['a closest-hit payload', 'thin', {}, 'payload', /Thin to the closest-hit stage 'shade' \(stages.wgsl:5\)/],
    ['an any-hit payload', 'thin', { flags: 10 }, 'payload', /Thin to the any-hit stage 'spin' \(stages.wgsl:10\)/],
    ['a callable parameter', 'thinCall', {}, 'payload', /Thin to the callable stage 'tint'/],
    ['a hit index', 'fat', { offset: 2 }, 'hitIndex', /hit record 2, but the shader table has 2/],
    ['a miss index', 'fat', { ...ASIDE, index: 3 }, 'missIndex', /miss record 3, but the shader table has 3/],
    ['a callable index', 'call', { index: 2 }, 'callableIndex', /callable record 2, but the shader table has 2/],
    ['a box group on a triangle', 'fat', { offset: 1 }, 'hitGroup', /hit record 1/],
    ['a triangle group on a box', 'fat', AT_BOX, 'hitGroup', /hit record 0/],
    ['a hit kind of 128', 'fat', { ...AT_BOX, offset: 1 }, 'hitKind', /'ball' reported the hit kind 128/, 'fn ball'],
    ...[0x3, 0x30, 0xc0, 0x120, 0x300, 0x400].map((flags) => [
      `the flags ${flags}`,
      'fat',
      { flags },
      'flags',
      /legal/,
    ]),
    ['a negative tMin', 'fat', { tMin: -1 }, 'ray', /invalid ray/],
    ['tMin over tMax', 'fat', { tMin: 100 }, 'ray', /invalid ray/],
    ['no direction', 'fat', { dz: 0 }, 'ray', /invalid ray/],
    ['a NaN origin', 'fat', at(Number.NaN), 'ray', /invalid ray/],
    ['a query that skips closest-hit', 'query', {}, 'flags', /0x8/],
    [
      'runaway recursion',
      'fat',
      { ...ASIDE, index: 2 },
      'recursion',
      /miss stage 'again' traced at depth 4/,
      'fn again',
    ],
    ['runaway calls', 'call', { index: 1 }, 'callableDepth', /'deeper' called at depth 3/, 'fn deeper'],
    ['an endless loop', 'endless', {}, 'budget', /'main' ran out of its budget of 5000/],
    ['a short loop that resets its counter', 'reset', {}, 'budget', /'main' ran out/],
    ['an endless loop of traces', 'tracing', {}, 'budget', /'main' ran out/],
    ['an endless loop in any-hit', 'fat', { flags: 2 }, 'budget', /any-hit stage 'spin' ran out/, 'fn spin'],
    ['a NaN result', 'result', at(Number.NaN), 'result', /'main' gave NaN or infinity/, 'fn main'],
  ])('%s', async (_, name, values, kind, message, marker = `//${name}!`) => {
    const params = { ...values, statement: Object.keys(STATEMENTS).indexOf(name) };
    const [row] = await renderWithFaults({ ...scene, params }, { width: 2 });
    expect(tracer.faults).toMatchObject([
      { kind, file: STAGE_FILE, line: lineOf(source, marker), message: expect.stringMatching(message) },
    ]);
    expect(tracer.faults[0].message).toContain('pixel 1,0, sample 0');
    expect(tracer.halted).toBe(kind === 'budget');
    expect(row.map(([red]) => red)).toEqual([1, 0]);
  });
});

describe('odd shaders', () => {
  function diagnosticsOf(source) {
    try {
      compile(stageScene(source, TABLE));
    } catch (error) {
      return error.diagnostics;
    }
  }

  test.each([
    ['a sum of 20,000 terms', withMain(`var y = 1.0; y = y${' + y'.repeat(20_000)};`)],
    ['5,000 parentheses', withMain(`_ = ${'('.repeat(5000)}1${')'.repeat(5000)};`)],
    [
      'calls that double 40 times',
      withMain('f40();', times(41, (i) => `fn f${i}() { ${i ? `f${i - 1}();`.repeat(2) : ''} }`).join('\n')),
    ],
    ['1,000 traces', withMain(TRACE.repeat(1000))],
  ])('%s is refused', (_, source) => expect(() => compile(stageScene(source, TABLE))).toThrow(ShaderError));

  const doubling = (first, next) => [first, ...times(40, next)].join('\n');
  test.each([
    [
      'structs that double',
      doubling('struct S0 { a: f32 }', (i) => `struct S${i + 1} { a: S${i}, b: S${i} }`),
      /1,024 members/,
    ],
    ['constants that double', doubling('const c0 = 1.0;', (i) => `const c${i + 1} = c${i} - c${i};`), /250,000 terms/],
    ['a vast array', 'const a = array<array<f32, 60000>, 60000>()[5][5];', /4,194,304 bytes/],
    ['a vast payload', `fn f() { var fat: array<vec4f, 2049>; ${TRACE} }`, /payload may have 32,768 bytes/],
    ['5,000 blocks', `fn f() ${'{'.repeat(5000)}${'}'.repeat(5000)}`, /nested too deeply/],
    ['100,000 open comments', '/*'.repeat(100_000), /nested too deeply/],
    ['a no-break space', 'const\u00a0a = 1;', /U\+00A0, which is invisible/],
  ])('%s gets a located error', (_, top, message) => {
    const located = { file: STAGE_FILE, line: expect.any(Number), message: expect.stringMatching(message) };
    expect(diagnosticsOf(withMain('', top))[0]).toMatchObject(located);
  });

  test('a thousand mistakes give a hundred errors', () => {
    expect(diagnosticsOf(withMain('', times(1000, (i) => `fn g${i}() { y = 1; }`).join('\n')))).toHaveLength(100);
  });

  test('30 nested loops compile', () => {
    const source = withMain(`${'for (var i = 0; i < 2; i++) { fat.color += 1;'.repeat(30)}${'}'.repeat(30)}`);
    expect(compile(stageScene(source, TABLE)).code.match(/for \(var i/g).length).toBeGreaterThanOrEqual(30);
  });
});
