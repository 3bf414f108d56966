import { beforeAll, describe, expect, test } from 'vitest';
import { compile } from '../../testing/compile.ts';
import { render } from '../../testing/gpu.ts';
import { times } from '../../testing/random-scenes.ts';
import { stageScene } from '../../testing/scenes.ts';

const HELPERS = `
struct Pair { a: u32, b: u32 }
struct Nest { pair: Pair, list: array<Pair, 2>, v: vec3u }
const SEVENS = Nest(Pair(7, 70), array(Pair(1, 2), Pair(3, 4)), vec3(5));
var<private> nest = SEVENS;

fn bump(n: ptr<function, u32>) -> u32 { *n += 1; return *n; }
fn share(n: u32, parts: u32) -> u32 { if n > 5 { return n / parts; } return n << (parts + 40); }
fn inverse(x: f32, isWanted: bool) -> f32 { return select(3, 1 / x, isWanted); }
fn at(list: array<u32, 2>, i: u32, isWanted: bool) -> u32 { if isWanted { return list[i]; } return 4; }
fn ordered(pair: Pair) -> Pair { if pair.a > pair.b { return Pair(pair.b, pair.a); } return pair; }
fn find(n: u32) -> u32 {
  if n > 0 { if n == 9 { return 99; } }
  for (var i = 0u; i < 4; i++) {
    switch i { case 0 { continue; } default { for (var j = 0u; j < 4; j++) { if i * j == n { return 10 * i + j; } } } }
  }
  return 0;
}
fn sign(n: u32) -> u32 { switch n { case 0 { return 5; } case 1 { break; } default { return 7; } } return 6; }
fn hasFlag(flags: u32, flag: u32) -> bool { return (flags & flag) != 0; }`;

/** Each is the body of a function of `one`, a 1 that is only known at run time, with what it should return. */
const CASES = {
  'constant arguments that WGSL would refuse in place': [
    'return share(one, 0) + u32(inverse(0, one == 2)) + at(array(1, 2), 9, one == 2);',
    256 + 3 + 4,
  ],
  'operands around a call that changes them': ['var n = one; return n + 10 * bump(&n) + 100 * n;', 221],
  'a compound assignment around one': ['var n = one; n += bump(&n); return n;', 3],
  'an index around one': [
    'var n = 0u; var list = array(0u, 0u); list[n] = bump(&n); return 10 * list[0] + list[1];',
    10,
  ],
  'a call that && skips': [
    'var n = one; if n == 2 && bump(&n) > 0 { return 9; } if n == 1 && bump(&n) > 0 { n *= 3; } return n;',
    6,
  ],
  'members that swap': ['var p = Pair(one, 2); if one == 1 { p.b++; } p = Pair(p.b, p.a); return 10 * p.a + p.b;', 31],
  'a struct from several returns': ['let p = ordered(Pair(5, one)); return 10 * p.a + p.b;', 15],
  'returns from loops and switches': [
    'return find(6 * one) + 100 * find(9 * one) + find(7 * one) + 10000 * sign(one) + sign(0);',
    69928,
  ],
  'the same sum before and after a write': [
    'var v = vec2u(one); let a = v.x + v.y; v.y = 5; let b = v.x + v.y; if one == 1 { v.x = 2; } let c = v.x + v.y; return 100 * a + 10 * b + c;',
    267,
  ],
  'a value that a later pass changes': [
    'var n = one; var sum = 0u; let first = n + 1; for (var i = 0; i < 3; i++) { let next = n + 1; sum += next; n = 5; } return sum + first;',
    16,
  ],
  'a loop that is left at once': [
    'var n = one; loop { if !hasFlag(0, 1) { break; } let m = n; continuing { n += m; } } return n;',
    1,
  ],
  'structs in arrays in structs': [
    'nest.list[one] = nest.pair; nest.v[one] = 8; let copy = nest; nest = Nest(); return copy.list[1].b + copy.v.y + SEVENS.list[one].a + nest.pair.a;',
    81,
  ],
  'flags that are known in part': [
    'let flags = (one & 3) | 8; return u32(hasFlag(flags, 1)) + 2 * u32(hasFlag(flags, 2)) + 4 * u32(hasFlag(flags, 4)) + 8 * u32(hasFlag(flags, 8));',
    9,
  ],
  'arithmetic that wraps': ['let n = 0u; return ((n - 1) >> 28) + (n - 1) * (n - 1) + (n - 1) % 7;', 15 + 1 + 3],
  'the parts of modf': ['let parts = modf(2.5 * f32(one)); return u32(10 * parts.whole + 2 * parts.fract);', 21],
};

const withResult = (helpers, body) =>
  stageScene(`${helpers}\n@ray_generation fn main() -> vec4f { let one = dispatchRaysDimensions().y; ${body} }`);

describe('a simplified kernel computes', () => {
  const cases = Object.entries(CASES);
  let row = [];
  beforeAll(async () => {
    const functions = cases.map(([, [body]], i) => `fn case${i}(one: u32) -> u32 { ${body} }`).join('\n');
    const calls = cases.map((_, i) => `if dispatchRaysIndex().x == ${i} { return vec4f(f32(case${i}(one))); }`);
    [row] = await render(withResult(HELPERS + functions, `${calls.join('\n')} return vec4f();`), {
      width: cases.length,
    });
  });
  test.each(cases.map(([name, [, expected]], i) => [name, expected, i]))('%s', (_, expected, i) =>
    expect(row[i][0]).toBe(expected),
  );
});

test('calls may nest deeper than Dawn lets blocks', async () => {
  const chain = times(70, (i) => `fn g${i}(n: u32) -> u32 { if n > ${i} { return g${i + 1}(n + 1); } return 0; }`);
  const scene = withResult(`${chain.join('\n')} fn g70(n: u32) -> u32 { return n; }`, 'return vec4f(f32(g0(one)));');
  expect((await render(scene))[0][0][0]).toBe(71);
});

test('a member that nothing reads is not computed, but its mistakes are found', async () => {
  const sceneWith = (unread) =>
    withResult(
      `struct Two { read: f32, unread: f32 }\nfn two(x: f32) -> Two { return Two(tanh(x), ${unread}); }`,
      'return vec4f(two(f32(one)).read);',
    );
  const simplified = compile(sceneWith('acosh(x)')).simplified();
  expect(simplified).toContain('tanh(');
  expect(simplified).not.toContain('acosh(');
  await expect(render(sceneWith('x + acosh(0.5)'))).rejects.toMatchObject({ diagnostics: [{ line: 2 }] });
});
