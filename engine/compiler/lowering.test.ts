import { beforeAll, describe, expect, test } from 'vitest';
import { compile } from '../testing/compile.ts';
import { render } from '../testing/gpu.ts';
import { times } from '../testing/random-scenes.ts';
import { boxes, instance, quad, stageScene } from '../testing/scenes.ts';

const STAGES = `
struct Pair { a: u32, b: u32 }
var<private> counter = 10u;
const AWAY = Ray(vec3f(0, 0, 5), 0, vec3f(0, 0, 1), 99);
const TOWARDS = Ray(vec3f(0.3, 0.2, 5), 0, vec3f(0, 0, -1), 99);

@miss fn doubles(n: ptr<function, u32>) { *n *= 2; }
@miss fn setsA(pair: ptr<function, Pair>) { pair.a = 9; }
@miss fn counts(n: ptr<function, u32>) { counter++; *n = counter; }
@miss fn keepsToItself() { _ = twice(100); }
@callable fn increments(n: ptr<function, u32>) { *n += 1; }

fn twice(n: u32) -> u32 { var m = n; traceRay(0, 0, 0, 0, 0, AWAY, &m); return m; }
fn next(n: u32) -> u32 { var m = n; callShader(0, &m); return m; }
fn logged(log: ptr<function, u32>, digit: u32) -> u32 { *log = 5 * twice(*log) + digit; return digit; }
fn firstOver(limit: u32) -> u32 { for (var i = 1u; ; i = twice(i)) { if i > limit { return i; } } }
fn search(n: u32) -> u32 {
  let doubled = twice(n);
  for (var i = 0u; i < 9; i++) { switch i { case 3 { if doubled == 4 { return 30; } } default {} } }
  return 1;
}`;

/** Each is the body of a function of `one`, a 1 that is only known at run time, with what it should return. */
const CASES = {
  'a for loop with a pause in each part': [
    'var sum = 0u; for (var i = next(0); i < twice(3); i = next(i)) { sum += twice(i); } return sum;',
    30,
  ],
  'break and continue': [
    'var sum = 0u; for (var i = 0u; i < 9; i++) { if twice(i) == 2 { continue; } if i == 4 { break; } sum += i; } return sum;',
    5,
  ],
  'a continuing block that reads the body': [
    'var n = one; loop { let m = twice(n); continuing { n = next(m); break if twice(n) > 20; } } return n;',
    15,
  ],
  'a switch in a loop': [
    `var sum = 0u;
     for (var i = 0u; i < 4; i++) {
       switch twice(i) { case 0, 2 { sum += next(i); if i == 1 { break; } sum += 10; } case 4 { continue; } default {} }
       sum += 100;
     }
     return sum;`,
    313,
  ],
  'short circuits': [
    `var log = 0u;
     _ = logged(&log, 1) == 0 && logged(&log, 2) == 2;
     _ = logged(&log, 3) == 0 || logged(&log, 4) == 4 || logged(&log, 5) == 5;
     return log;`,
    134,
  ],
  'precedence over three levels': [
    'return u32(one == 1 && next(3) % 3 == 1) + 10 * u32(6 < twice(one) * 2 + 3) + 100 * u32(one > 1 || one * 2 - 1 == one);',
    111,
  ],
  'operands from left to right': ['var log = one; return log + 10 * logged(&log, 2) + 100 * log;', 1221],
  'an index before the value': [
    'var log = 0u; var a = array<u32, 3>(); a[logged(&log, 1)] += logged(&log, 2); return 10 * log + a[1];',
    122,
  ],
  'an else-if that is not reached': [
    'var log = 0u; if logged(&log, 1) == 1 {} else if logged(&log, 2) == 2 {} return log;',
    1,
  ],
  'early returns': ['return firstOver(20) + 100 * search(2) + 1000 * search(one);', 4032],
  'an element as the payload': [
    'var a = array(1u, 2u, 3u); var i = one; let p = &a[i]; i++; traceRay(0, 0, 0, 0, 0, AWAY, p); return a[1] + 10 * a[2];',
    34,
  ],
  'a member as the payload': ['var p = Pair(3, 4); traceRay(0, 0, 0, 0, 0, AWAY, &p.b); return 10 * p.a + p.b;', 38],
  'a private as the payload': ['traceRay(0, 0, 0, 0, 0, AWAY, &counter); return counter;', 20],
  'privates start afresh and survive': [
    'counter += 40; var n = 0u; for (var i = 0; i < 2; i++) { traceRay(0, 0, 0, 0, 2, AWAY, &n); } return 100 * counter + n;',
    5011,
  ],
  'a copy made between two traces': ['let x = one + 6; _ = twice(1); let y = x; _ = twice(2); return y;', 7],
  'an unwritten member, copied between two traces': [
    'var p = Pair(0, one + 3); traceRay(0, 0, 0, 0, 1, AWAY, &p); let q = p; _ = twice(2); return 10 * q.a + q.b;',
    94,
  ],
  'a stage without a payload that traces its own': ['var n = one; traceRay(0, 0, 0, 0, 3, AWAY, &n); return n;', 1],
  'a var without a value in a loop': [
    'var sum = 0u; for (var i = 0; i < 3; i++) { var n: u32; n += next(0); sum += n; } return sum;',
    3,
  ],
  'results of modf and frexp': [
    'let m = modf(f32(one) + 2.5); var f = frexp(f32(8 * one)); _ = twice(1); return u32(m.whole + 20 * m.fract) + 100 * u32(f.exp);',
    413,
  ],
  'shadowed names': [
    'let n = one; { let n = twice(n); let min = n + 1; { let twice = next(min); let query = twice; return query + 10 * n; } }',
    24,
  ],
  'names that the kernel has too': [
    'var trace = one; let budget = 2u; let id = twice(3); let nextStep = 4u; let größe = next(0); return trace + budget + id + nextStep + größe;',
    14,
  ],
  'a ray query across a trace': [
    `var q: RayQuery; traceRayInline(&q, RAY_FLAG_FORCE_NON_OPAQUE, 0xff, TOWARDS);
     var met = 0u;
     while proceed(&q) { met += twice(1); if candidateTriangleRayT(&q) > 6 { commitNonOpaqueTriangleHit(&q); } }
     return 100 * u32(committedRayT(&q)) + met;`,
    704,
  ],
  'matrices, vectors and bools across a trace': [
    'var m = mat2x2f(1, 2, 3, f32(one)); let b = vec2(one == 1, false); m[1][twice(0)] *= f32(next(1)); return u32(m[1].x) + select(0u, 10u, b.x);',
    16,
  ],
};

// Software drivers take much more than twice as long over a kernel with twice the traces.
const CASES_PER_KERNEL = 4;
const named = Object.entries(CASES);
const groups = times(Math.ceil(named.length / CASES_PER_KERNEL), (i) => ({
  group: named.slice(i * CASES_PER_KERNEL, (i + 1) * CASES_PER_KERNEL),
}));

describe.each(groups)('the lowering keeps the meaning of', ({ group }) => {
  const cases = group.map(([, each]) => each);
  const source = `${STAGES}
${cases.map(([body], i) => `fn case${i}(one: u32) -> u32 { ${body} }`).join('\n')}
@ray_generation fn main() -> vec4f {
  let one = dispatchRaysDimensions().y;
  switch dispatchRaysIndex().x {
    ${cases.map((_, i) => `case ${i} { return vec4f(f32(case${i}(one))); }`).join('\n')}
    default { return vec4f(); }
  }
}`;
  let row = [];
  beforeAll(async () => {
    const scene = stageScene(source, {
      instances: [instance([quad(), quad(1, -2)])],
      miss: ['doubles', 'setsA', 'counts', 'keepsToItself'],
      callable: ['increments'],
      pipeline: { maxRecursionDepth: 2 },
    });
    [row] = await render(scene, { width: cases.length, samples: 2 });
  });
  test.each(group.map(([name], i) => [name, i]))('%s', (_, i) => expect(row[i][0]).toBe(cases[i][1]));
});

describe('recursion', () => {
  /** Counts the nodes of a tree with branches of n - 1 and n - 12, and checks that each stage's own state survives. */
  const branching = (words) => `
    struct Count { n: u32, nodes: u32 }
    var<private> mine: u32;
    @record var tag: u32;
    fn branch(count: ptr<function, Count>, by: u32) {
      if count.n <= by { return; }
      var child = Count(count.n - by, 0);
      let direction = vec3f(0, 0, select(1.0, -1.0, child.n % 3 == 0));
      traceRay(0, 0xff, 0, 0, 0, Ray(vec3f(0.3, 0.2, f32(child.n)), 0, direction, 99), &child);
      count.nodes += child.nodes;
    }
    fn visit(count: ptr<function, Count>) {
      var kept = array<u32, ${words}>();
      kept[count.n % ${words}] = count.n;
      mine += count.n;
      let tagBefore = tag;
      branch(count, 1);
      branch(count, 12);
      let n = count.n;
      count.nodes += u32(kept[n % ${words}] == n && mine == n && worldRayOrigin().z == f32(n) && tag == tagBefore);
    }
    @closest_hit fn hit(count: ptr<function, Count>) { visit(count); count.nodes *= u32(round(rayTCurrent()) == f32(count.n)); }
    @miss fn miss(count: ptr<function, Count>) { visit(count); }
    @ray_generation fn main() -> vec4f {
      var count = Count(dispatchRaysIndex().x + 2, 0);
      branch(&count, 1);
      return vec4f(f32(count.nodes));
    }`;
  const sceneOf = (words, maxRecursionDepth) =>
    stageScene(branching(words), {
      instances: [instance(quad())],
      hitGroups: { group: { closestHit: 'hit' } },
      hit: [{ shader: 'group', data: 1 }],
      miss: [{ shader: 'miss', data: 2 }],
      pipeline: { maxRecursionDepth },
    });
  const nodes = (n) => (n < 1 ? 0 : 1 + nodes(n - 1) + nodes(n - 12));

  test.each([
    ['private memory', 2, false],
    ['storage', 100, true],
  ])('branches to depth 31 from closest-hit and miss, with frames in %s', async (_, words, inStorage) => {
    const scene = sceneOf(words, 31);
    expect(compile(scene).storageFrameWords > 0).toBe(inStorage);
    const [row] = await render(scene, { width: 31 });
    expect(row.map(([count]) => count)).toEqual(row.map((_, x) => nodes(x + 1)));
  });

  test('does not make the kernel grow', () => {
    const [shallow, deep] = [3, 31].map((depth) => compile(sceneOf(2, depth)).code.replace(/\d+/g, '0'));
    expect(deep).toBe(shallow);
  });

  test('keeps what is only handed to a later trace', async () => {
    const source = `
      @miss fn count(n: ptr<function, u32>) {
        if *n == 0 { *n = 1; return; }
        let ray = Ray(vec3f(), f32(*n), vec3f(1), 99);
        var first = *n - 1;
        var second = *n / 2;
        traceRay(0, 0xff, 0, 0, 0, ray, &first);
        traceRay(0, 0xff, 0, 0, 1, ray, &second);
        *n = first + second;
      }
      @miss fn addStart(n: ptr<function, u32>) { *n += 10 * u32(rayTMin()); }
      @ray_generation fn main() -> vec4f {
        var n = 4u;
        traceRay(0, 0xff, 0, 0, 0, Ray(vec3f(), 0, vec3f(1), 99), &n);
        return vec4f(f32(n));
      }`;
    const count = (n) => (n === 0 ? 1 : count(n - 1) + (n >> 1) + 10 * n);
    const scene = stageScene(source, { miss: ['count', 'addStart'], pipeline: { maxRecursionDepth: 6 } });
    expect((await render(scene))[0][0][0]).toBe(count(4));
  });

  test('of callables is counted apart from that of traces', async () => {
    const source = `
      @callable fn triangular(n: ptr<function, u32>) {
        if *n > 1 { var rest = *n - 1; callShader(0, &rest); *n += rest; }
      }
      @miss fn miss(n: ptr<function, u32>) { callShader(0, n); *n += u32(rayTCurrent()); }
      @ray_generation fn main() -> vec4f {
        var n = 31u;
        traceRay(0, 0xff, 0, 0, 0, Ray(vec3f(), 0, vec3f(1), 1000), &n);
        return vec4f(f32(n));
      }`;
    const scene = stageScene(source, { miss: ['miss'], callable: ['triangular'], pipeline: { maxCallableDepth: 31 } });
    expect((await render(scene))[0][0][0]).toBe(1000 + (31 * 32) / 2);
  });
});

test('a stage ends at once from a helper, an expression, a loop header or a continuing block', async () => {
  const source = `
    var<private> calls: u32;
    fn refuse(log: ptr<function, u32>) -> bool { *log = 10 * *log + 1; ignoreHit(); return true; }
    @any_hit fn decide(log: ptr<function, u32>) {
      calls++;
      switch dispatchRaysIndex().x {
        case 0 { if refuse(log) { *log = 99; } }
        case 1 { for (var i = 0; i < 3; _ = refuse(log)) { *log += 2; } }
        case 2 { loop { continuing { for (var i = 0; i < 2; i++) { _ = refuse(log); } *log = 99; break if true; } } }
        default { *log = 10 * *log + calls; if rayTCurrent() < 5 { acceptHitAndEndSearch(); } return; }
      }
      *log = 99;
    }
    @intersection fn steps() {
      var t = 6.0;
      loop { calls += 5; continuing { t -= 1; break if !reportHit(t, 0, vec2f()) || t < 2; } }
    }
    @closest_hit fn hit(log: ptr<function, u32>) { *log += 1000 * u32(rayTCurrent()); }
    @ray_generation fn main() -> vec4f {
      var log = 0u;
      traceRay(0, 0xff, 0, 0, 0, Ray(vec3f(0, 0, 5), 0, vec3f(0, 0, -1), 99), &log);
      return vec4f(f32(log));
    }`;
  const scene = stageScene(source, {
    instances: [instance(boxes([-1, -1, -1, 1, 1, 4]), { geometryFlags: 0 })],
    hitGroups: { group: { intersection: 'steps', anyHit: 'decide', closestHit: 'hit' } },
    hit: ['group'],
    miss: [{}],
  });
  const [row] = await render(scene, { width: 4 });
  expect(row.map(([log]) => log)).toEqual([1, 21, 1, 4011]);
});

test('a stage that recurses hands back the fields that it set before it did', async () => {
  const source = `
    struct Level { depth: u32, mark: u32, below: u32 }
    const AWAY = Ray(vec3f(0), 0, vec3f(0, 0, 1), 9);
    @miss fn descend(level: ptr<function, Level>) {
      level.mark = 10 + level.depth;
      if level.depth == 2 { return; }
      var next = Level(level.depth + 1, 0, 0);
      traceRay(0, 0xff, 0, 0, 0, AWAY, &next);
      level.below = next.mark;
    }
    @ray_generation fn main() -> vec4f {
      var level = Level();
      traceRay(0, 0xff, 0, 0, 0, AWAY, &level);
      return vec4f(f32(level.depth), f32(level.mark), f32(level.below), 1);
    }`;
  const scene = stageScene(source, { miss: ['descend'], pipeline: { maxRecursionDepth: 3 } });
  expect(await render(scene)).toEqual([[[0, 10, 11, 1]]]);
});
