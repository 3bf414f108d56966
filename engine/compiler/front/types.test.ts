import { translate } from 'naga-wasm';
import { expect, test } from 'vitest';
import { typeToString } from 'wesl/core';
import { Linker } from './linker.ts';

const EXPRESSIONS =
  `f + 1; 2 * u; -i; 1 << u; u >> 2; v * f; 2 / v; m * v; v.xy * m; m * transpose(m); m[1]; m[i][0]; v.zyx;
  v.rrrr; v < vec3(1); !b; b && f > 0; b || u % 3 == 1; f < f * 2 + 1; ~u; vec2(i, 1); vec3(f); vec4(v, 1); vec2(b);
  array(f, 1); array(v, v)[u]; mat2x2(f, 1, 2, 3); vec3u(v); select(0, 1, b); select(0, 1.5, b); select(v, vec3(1), b);
  select(vec2(0), vec2(u), vec2(b)); abs(i); min(u, 3); clamp(v, vec3(0), vec3(1)); mix(v, v, 0.5); pow(2, f); dot(v, v);
  dot(vec2(i), vec2(2)); length(v); cross(v, v); determinant(mat2x2(v.xy, v.yz)); all(v > v); countOneBits(u);
  firstLeadingBit(i); bitcast<vec3i>(v); modf(v).whole; frexp(f).exp; frexp(v).exp; ldexp(f, i); pack4x8unorm(vec4(f));
  unpack2x16float(u); extractBits(i, 1, 2); step(0.5, f); smoothstep(0, 1, f); refract(v, v, 1); sign(i); s.list;
  s.list[1].y; p.weight; (*p).list[u]; vec2(1, 2)[u]; array(1, 2.5)[i]; HALF * f; THREE + u; THREE + i`.split(/;\s*/);

test("expression types are naga's", () => {
  const source = `struct S { weight: f32, list: array<vec2u, 2> }
    const HALF = 0.5; const THREE = 3;
    ${EXPRESSIONS.map(
      (expression, n) =>
        `fn case${n}x(f: f32, u: u32, i: i32, b: bool, v: vec3f, m: mat3x2f, s: S, p: ptr<function, S>) { let value = ${expression}; }`,
    ).join('\n')}`;
  const written = translate({ from: 'wgsl', to: 'wgsl', source, options: { flags: { explicitTypes: true } } });
  const theirs = [...written.matchAll(/let value\w*: (.*?) =/g)].map(([, type]) => type);

  const linker = new Linker({ sources: { 'types.wgsl': source }, conditions: {} });
  const { declarations } = linker.modules.load('types.wgsl');
  const ours = EXPRESSIONS.map((_, n) =>
    typeToString(linker.link(declarations.get(`case${n}x`)).routine.body[0].variable.type),
  );
  const labelled = (types) => EXPRESSIONS.map((expression, n) => `${expression}: ${types[n]}`);
  expect(labelled(ours)).toEqual(labelled(theirs));
});
