import { describe, expect, test } from 'vitest';
import { stdFns } from 'wesl/core';
import { shippedShaders } from '../../../shaders/index.ts';
import { NOT_FOR_STAGES } from '../front/expressions.ts';
import { INTRINSIC_ENTRIES } from './dialect-words.ts';
import { importEdit, renameModule } from './imports.ts';
import { check, complete, definition, hover, signatureHelp } from './service.ts';
import { WGSL_NAMES } from './wgsl-words.ts';

const TYPES = `
struct Params { @range(0, 1) radius: f32, steps: u32 }
struct Payload {
  // What came back.
  color: vec3f,
  ray: Ray,
}
`;

const workspaceOf = (text, others = {}) => ({
  files: ['main.wgsl'],
  sources: { 'main.wgsl': text, ...others },
  rayTypes: ['surface', 'shadow'],
});

/** ‸ marks the cursor. */
const at = (text, others) => ({
  workspace: workspaceOf(text.replace('‸', ''), others),
  file: 'main.wgsl',
  offset: text.indexOf('‸'),
});
const inMiss = (body) => at(`${TYPES}@miss fn sky(payload: ptr<function, Payload>) {\n${body}`);
const names = (cursor) => complete(cursor)?.entries.map(({ name }) => name) ?? [];

describe('completion', () => {
  test.each([
    ['payload.‸ }', ['color', 'ray']],
    ['payload.‸', ['color', 'ray']],
    ['if (*payload).co‸ { } }', ['color', 'ray']],
    ['let a = 1 + payload.ray.‸\n let b = 2; }', ['origin', 'tMin', 'direction', 'tMax']],
    ['let x = max(1, params.‸) }', ['radius', 'steps']],
    ['var all: array<Payload, 2>; all[params.steps % 2].‸', ['color', 'ray']],
    ['let copy = *payload; for (var p = copy; p.‸', ['color', 'ray']],
    ['let p = 1; { let p = Params(); p.‸', ['radius', 'steps']],
    ['var p: Params = nonsense; p.‸', ['radius', 'steps']],
    ['broken().‸ } fn broken() -> Params { let a = ; return no; }', ['radius', 'steps']],
    ['payload.color.xy.‸', ['x', 'y', 'r', 'g']],
    ['var hit: Hit; hit.‸', ['t']],
    ['let a = 1.‸', []],
    ['let a = 1.5e‸', []],
    ['// payload.‸', []],
    ['/* /* */ payload.‸ */', []],
    ['let pa‸', []],
    ['unknown.‸', []],
  ])('%s', (body, expected) => expect(names(inMiss(body))).toEqual(expected));

  test('offers the locals that are in scope, with their types', () => {
    const { entries } = complete(
      inMiss(
        'let a = 1u; for (var i = 0; i < 2; i++) { let b = 2; } { var c = payload.color; let d = ‸; } let e = 1; }',
      ),
    );
    const locals = entries.filter(({ origin }) => origin === 'local').map(({ signature }) => signature);
    expect(locals).toEqual(['payload: ptr<function, Payload>', 'let a: u32', 'var c: vec3f']);
  });

  test('offers only the intrinsics that the stage may call', () => {
    const offered = names(inMiss('‸'));
    expect(offered).toEqual(
      expect.arrayContaining(['traceRay', 'rayTCurrent', 'RAY_TYPE_SHADOW', 'RAY_FLAG_NONE', 'params', 'mix']),
    );
    for (const name of ['ignoreHit', 'primitiveIndex', 'dpdx']) expect(offered).not.toContain(name);
    expect(names(at('@any_hit fn cut() { ‸ }'))).toContain('ignoreHit');
  });

  test('names the import that a library function needs, until the file has it', () => {
    const entry = (head) => complete(at(`${head} fn f() { ‸ }`)).entries.filter(({ name }) => name === 'random2');
    expect(entry('').map((each) => each.importFrom)).toEqual(['rayscope::random']);
    expect(entry('import rayscope::random::random2;').map((each) => each.importFrom)).toEqual([undefined]);
  });

  test('follows import paths', () => {
    const others = { 'common.wgsl': 'fn shade() {}', 'more/fog.wgsl': 'const DENSITY = 1;' };
    expect(names(at('import ‸'))).toEqual(['rayscope', 'super', 'package']);
    expect(names(at('import rayscope::‸'))).toEqual(expect.arrayContaining(['camera', 'random']));
    expect(names(at('import rayscope::{camera::cameraRay, random::{pcg, ‸'))).toContain('sampleSeed');
    expect(names(at('import super::‸', others))).toEqual(['common', 'more']);
    expect(names(at('import package::more::fog::‸', others))).toEqual(['DENSITY']);
    expect(names(at('import super::common; fn f() { common::‸ }', others))).toEqual(['shade']);
  });

  test('offers the attributes and types that fit the place', () => {
    expect(names(at('@‸'))).toContain('@closest_hit');
    expect(names(at('struct Params { @ra‸'))).toContain('@range');
    expect(names(at('struct Params { @ra‸'))).not.toContain('@miss');
    expect(names(at('fn f() { @if(‸'))).toContain('LIGHTS');
    const types = complete(at(`${TYPES} fn f(p: ptr<function, ‸`)).entries;
    expect(types.map(({ name }) => name)).toContain('Payload');
    expect(new Set(types.map(({ kind }) => kind))).toEqual(new Set(['type']));
  });

  test('describes every built-in function and intrinsic', () => {
    const described = WGSL_NAMES.filter(({ kind }) => kind === 'function').map(({ name }) => name);
    expect(described.sort()).toEqual(stdFns.filter((name) => !NOT_FOR_STAGES.test(name)).sort());
    expect(INTRINSIC_ENTRIES.filter(({ doc }) => !doc)).toEqual([]);
  });
});

test.each([
  ['fn f() {}', 'import rayscope::random::pcg;\n\nfn f() {}'],
  ['// About.\n\nfn f() {}', '// About.\nimport rayscope::random::pcg;\n\nfn f() {}'],
  [
    'import rayscope::sampling::PI; // Why.\n',
    'import rayscope::sampling::PI; // Why.\nimport rayscope::random::pcg;\n',
  ],
  ['import rayscope::random::random;', 'import rayscope::random::{random, pcg};'],
  ['import rayscope::random::{\n  random,\n};', 'import rayscope::random::{\n  random, pcg\n};'],
  ['import rayscope::random::{random, random2};', 'import rayscope::random::{random, random2, pcg};'],
])('adds an import to %j', (text, expected) => {
  const { from, to, insert } = importEdit(text, 'rayscope::random', 'pcg');
  expect(text.slice(0, from) + insert + text.slice(to)).toBe(expected);
  expect(check(workspaceOf(expected))).toEqual([]);
});

test('renames a module in imports and paths, and nothing else', () => {
  const text = (path, whole) => `import super::{${path}::shade, ${whole}}; // super::fog::shade
    fn f() { let fog = fog::DENSITY + super::${path}::DENSITY; }`;
  const renamed = renameModule(text('fog', 'fog'), 'haze', (path) => path.join() === 'super,fog');
  expect(renamed).toBe(text('haze', 'haze as fog'));
  expect(check(workspaceOf(renamed, { 'haze.wgsl': 'const DENSITY = 1; fn shade() {}' }))).toEqual([]);
});

test('hover gives signatures and the comments of the sources', () => {
  expect(hover(inMiss('payload.co‸lor = vec3f(); }')).entry).toMatchObject({
    signature: 'color: vec3f',
    doc: 'What came back.',
  });
  expect(hover(inMiss('let le‸n = length(payload.color); }')).entry.signature).toBe('let len: f32');
  expect(hover(at('fn f(a: u32, si‸ze: array<f32, 2>, b: u32) {}')).entry.signature).toBe('size: array<f32, 2>');
  expect(
    hover(at('// Twice.\r\n@must_use\r\nfn twice(x: f32) -> f32 { return 2 * x; }\r\nconst a = tw‸ice(1);')).entry,
  ).toMatchObject({
    signature: 'fn twice(x: f32) -> f32',
    doc: 'Twice.',
  });
  expect(hover(inMiss('traceRayIn‸line')).entry.signature).not.toContain('place');
  expect(hover(at('@mi‸ss fn f() {}')).entry.doc).toContain('hits nothing');
});

test('finds definitions in the file, its imports and the library', () => {
  expect(definition(inMiss('let a = 1;\n  { let a = 2; }\n  _ = ‸a; }'))).toEqual({
    file: 'main.wgsl',
    line: 9,
    column: 5,
  });
  expect(definition(inMiss('params.ste‸ps'))).toEqual({ file: 'main.wgsl', line: 2, column: 43 });
  const aliased = at('import super::common::shade as s; fn f() { s‸(); }', { 'common.wgsl': '\nfn shade() {}' });
  expect(definition(aliased)).toEqual({ file: 'common.wgsl', line: 2, column: 4 });
  const { file, line } = definition(at('import rayscope::random::{p‸cg};'));
  expect(shippedShaders.get(file).split('\n')[line - 1]).toMatch(/^fn pcg\(/);
  expect(definition(inMiss('mi‸x(1, 2, 3)'))).toBeUndefined();
});

test("signature help counts traceRay's arguments past nested calls", () => {
  const help = (text) => {
    const found = signatureHelp(inMiss(text));
    return found && `${found.entry.name} ${found.entry.parameters[found.argument].label}`;
  };
  expect(help('traceRay(‸')).toBe('traceRay flags: u32');
  expect(help('traceRay(0, min(1, 2), array<u32, 2>(1, 2)[0], /* , */ (1), (‸')).toBe('traceRay missIndex: u32');
  expect(help('traceRay(0, min(1, ‸')).toBe('min b: T');
  expect(help('let p = Payload(vec3f(), ‸')).toBe('Payload ray: Ray');
  expect(help('min(1, 2)‸')).toBeUndefined();
});

test('an error has its exact range', () => {
  const { workspace } = inMiss('  payload.color = skyColour;\n}');
  expect(check(workspace)).toEqual([
    { message: "'skyColour' is not declared", file: 'main.wgsl', line: 9, column: 19, end: { line: 9, column: 28 } },
  ]);
});

test('answers wherever a real shader is cut short', () => {
  const text = shippedShaders.get('rayscope:pipelines/path_tracer.wgsl');
  let answers = 0;
  for (let offset = 0; offset < text.length; offset += Math.ceil(text.length / 60)) {
    for (const rest of ['', text.slice(offset + 9)]) {
      const cursor = at(`${text.slice(0, offset)}‸${rest}`);
      for (const ask of [complete, hover, definition, signatureHelp]) if (ask(cursor)) answers++;
    }
  }
  expect(answers).toBeGreaterThan(100);
});
