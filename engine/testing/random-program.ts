/** Random stages as WGSL, each part with a JavaScript closure that does the same, to check the lowering against. */
import { times } from './random-scenes.ts';

const MAX_LEVEL = 2;
export const PROGRAM_DEPTH = MAX_LEVEL + 1;

const PRELUDE = `
struct Pair { a: u32, b: u32 }
var<private> own = 5u;
fn deeper(level: u32) -> Ray { return Ray(vec3f(), f32(level + 1), vec3f(1), 99); }`;

const OPERATORS = { '+': (a, b) => a + b, '-': (a, b) => a - b, '^': (a, b) => a ^ b, '*': Math.imul };
const node = (text, run) => ({ text, run });
const copyOf = (value) => (typeof value === 'object' ? { ...value } : value);

/** A place runs to [object, key]. A statement runs to nothing, 'break', 'continue' or { value }. */
const load = (place) =>
  node(place.text, (frame) => {
    const [object, key] = place.run(frame);
    return copyOf(object[key]);
  });

const sequence = (statements) =>
  node(statements.map(({ text }) => text).join('\n'), (frame) => {
    for (const { run } of statements) {
      const jump = run(frame);
      if (jump) return jump;
    }
  });

/** Writes the body of one function. `scope` has the names in sight, and the jumps that are allowed. */
class Writer {
  names = 0;

  constructor(random, { helpers = [], misses = [], callables = [], pauses }) {
    Object.assign(this, { random, helpers, misses, callables, pauses });
  }

  /** Each use spends one, which bounds the kernel's size. */
  mayPause(targets) {
    return targets.length > 0 && this.pauses-- > 0;
  }

  pair(scope, depth) {
    const name = this.random.pick([...scope.pairs, 'list']);
    if (name === '(*given)') return node(name, (frame) => frame.given);
    if (name !== 'list') return node(name, (frame) => [frame, name]);
    const at = this.number(scope, depth - 1);
    return node(`list[${at.text} % 2]`, (frame) => [frame.list, at.run(frame) % 2]);
  }

  word(scope, depth) {
    if (this.random.chance(0.15)) return node('own', (frame) => [frame.invocation, 'own']);
    if (this.random.chance(0.5)) {
      const name = this.random.pick(scope.words);
      return node(name, (frame) => [frame, name]);
    }
    const [pair, member] = [this.pair(scope, depth), this.random.pick(['a', 'b'])];
    return node(`${pair.text}.${member}`, (frame) => {
      const [object, key] = pair.run(frame);
      return [object[key], member];
    });
  }

  number(scope, depth = 2) {
    const { random } = this;
    if (depth <= 0 || random.chance(0.15)) {
      const name = random.pick([...scope.words, ...scope.lets]);
      return node(name, (frame) => frame[name]);
    }
    if (random.chance(0.35)) return load(this.word(scope, depth));
    if (random.chance(0.35) && this.mayPause(this.helpers)) {
      const [helper, pair, seed] = [random.pick(this.helpers), this.pair(scope, depth), this.number(scope, depth - 1)];
      return node(`${helper.name}(&${pair.text}, ${seed.text}, level)`, (frame) =>
        helper.run({ given: pair.run(frame), seed: seed.run(frame), level: frame.level, invocation: frame.invocation }),
      );
    }
    const [a, operator, salt] = [this.number(scope, depth - 1), random.pick(Object.keys(OPERATORS)), random.below(99)];
    const b = this.number(scope, depth - 1);
    return node(
      `((${a.text} + ${salt}) ${operator} ${b.text})`,
      (frame) => OPERATORS[operator](a.run(frame) + salt, b.run(frame)) >>> 0,
    );
  }

  condition(scope) {
    const test = () => {
      const value = this.number(scope);
      return node(`${value.text} % 3 == 1`, (frame) => value.run(frame) % 3 === 1);
    };
    if (this.random.chance(0.5)) return test();
    const [a, b, both] = [test(), test(), this.random.chance(0.5)];
    return node(`${a.text} ${both ? '&&' : '||'} ${b.text}`, (frame) =>
      both ? a.run(frame) && b.run(frame) : a.run(frame) || b.run(frame),
    );
  }

  declaration(scope) {
    const [name, list] = [`v${this.names++}`, this.random.pick(['words', 'lets', 'pairs'])];
    const value = list === 'pairs' ? load(this.pair(scope, 1)) : this.number(scope, this.random.below(3));
    scope[list] = [...scope[list], name];
    return node(`${list === 'lets' ? 'let' : 'var'} ${name} = ${value.text};`, (frame) => {
      frame[name] = value.run(frame);
    });
  }

  assignment(scope) {
    const form = this.random.pick(['pair', '=', '+=']);
    const target = form === 'pair' ? this.pair(scope, 1) : this.word(scope, 2);
    const value = form === 'pair' ? load(this.pair(scope, 1)) : this.number(scope);
    return node(`${target.text} ${form === '+=' ? form : '='} ${value.text};`, (frame) => {
      const [object, key] = target.run(frame);
      if (form === 'pair') Object.assign(object[key], value.run(frame));
      else object[key] = ((form === '+=' ? object[key] : 0) + value.run(frame)) >>> 0;
    });
  }

  pause(scope) {
    const traces = this.random.chance(0.7) && this.misses.length > 0;
    const stages = traces ? this.misses : this.callables;
    if (!this.mayPause(stages)) return this.assignment(scope);
    const fixed = this.random.below(stages.length);
    const index = this.random.chance(0.6) ? node(`${fixed}u`, () => fixed) : this.number(scope, 1);
    const [pair, record] = [this.pair(scope, 1), `${index.text} % ${stages.length}`];
    const text = traces
      ? `if level <= ${MAX_LEVEL} { traceRay(0, 0xff, 0, 0, ${record}, deeper(level), &${pair.text}); }`
      : `callShader(${record}, &${pair.text});`;
    return node(text, (frame) => {
      if (traces && frame.level > MAX_LEVEL) return;
      const [stage, [object, key]] = [stages[index.run(frame) % stages.length], pair.run(frame)];
      const given = [[copyOf(object[key])], 0];
      stage.run({ given, seed: 3, level: traces ? frame.level + 1 : 0, invocation: { own: 5 } });
      Object.assign(object[key], given[0][0]);
    });
  }

  branch(scope, depth) {
    const [test, accept, reject] = [this.condition(scope), this.block(scope, depth), this.block(scope, depth)];
    return node(`if ${test.text} {\n${accept.text}\n} else {\n${reject.text}\n}`, (frame) =>
      (test.run(frame) ? accept : reject).run(frame),
    );
  }

  choice(scope, depth) {
    const selector = this.number(scope);
    const cases = times(2, () => this.block({ ...scope, jumps: [...scope.jumps, 'break'] }, depth));
    return node(
      `switch ${selector.text} % 2 {\ncase 0 {\n${cases[0].text}\n}\ndefault {\n${cases[1].text}\n}\n}`,
      (frame) => {
        const jump = cases[selector.run(frame) % 2].run(frame);
        return jump === 'break' ? undefined : jump;
      },
    );
  }

  loop(scope, depth) {
    const [i, isFor] = [`i${this.names++}`, this.random.chance(0.5)];
    const inner = { ...scope, lets: [...scope.lets, i] };
    const body = this.block({ ...inner, jumps: [...scope.jumps, 'break', 'continue'] }, depth);
    const [test, ending] = [this.condition(inner), isFor ? sequence([]) : this.block({ ...inner, jumps: [] }, 0)];
    const text = isFor
      ? `for (var ${i} = 0u; ${i} < 2 && !(${test.text}); ${i}++) {\n${body.text}\n}`
      : `var ${i} = 0u;\nloop {\n${body.text}\ncontinuing {\n${ending.text}\n${i}++;\nbreak if (${test.text}) || ${i} == 2;\n}\n}`;
    return node(text, (frame) => {
      for (frame[i] = 0; !isFor || (frame[i] < 2 && !test.run(frame)); ) {
        const jump = body.run(frame);
        if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
        ending.run(frame);
        frame[i]++;
        if (!isFor && (test.run(frame) || frame[i] === 2)) return;
      }
    });
  }

  jump(scope) {
    if (scope.jumps.length === 0) return this.assignment(scope);
    const [test, kind] = [this.condition(scope), this.random.pick(scope.jumps)];
    const jump = kind === 'return' ? scope.finish(scope) : node(`${kind};`, () => kind);
    return node(`if ${test.text} { ${jump.text} }`, (frame) => (test.run(frame) ? jump.run(frame) : undefined));
  }

  statements(scope, depth, count) {
    const simple = ['declaration', 'declaration', 'assignment', 'pause', 'pause', 'jump'];
    const kinds = depth > 0 ? [...simple, 'branch', 'choice', 'loop'] : simple;
    return times(count, () => this[this.random.pick(kinds)](scope, depth - 1));
  }

  block(scope, depth) {
    return sequence(this.statements({ ...scope }, depth, 1 + this.random.below(2)));
  }

  /** `seed` and `level` must be in sight. `deliver` makes the statement that leaves with a digest of some variables. */
  body(pairs, deliver) {
    const finish = ({ words, lets, pairs }) => {
      const seen = [...words, ...lets, ...pairs, 'list[0]', 'list[1]', 'own'].filter(() => this.random.chance(0.7));
      const read = (frame, name) => {
        if (name.startsWith('list')) return frame.list[name[5]];
        return name === 'own'
          ? frame.invocation.own
          : name === '(*given)'
            ? frame.given[0][frame.given[1]]
            : frame[name];
      };
      const terms = seen.map((name, i) => {
        const isPair = pairs.includes(name) || name.startsWith('list');
        return node(`${isPair ? `(${name}.a + 7 * ${name}.b)` : name} * ${2 * i + 3}`, (frame) => {
          const value = read(frame, name);
          return Math.imul(isPair ? value.a + 7 * value.b : value, 2 * i + 3);
        });
      });
      const text = ['seed', ...terms.map((term) => term.text)].join(' + ');
      return deliver(node(text, (frame) => terms.reduce((sum, { run }) => sum + run(frame), frame.seed) >>> 0));
    };
    const scope = { words: ['x'], lets: ['seed', 'level'], pairs, jumps: ['return'], finish };
    const opening = node('var x = seed;\nvar list = array(Pair(seed, 1), Pair(2, seed));', (frame) => {
      frame.x = frame.seed;
      frame.list = [
        { a: frame.seed, b: 1 },
        { a: 2, b: frame.seed },
      ];
    });
    return sequence([opening, ...this.statements(scope, 2, 6), finish(scope)]);
  }
}

const returnIt = (digest) => node(`return ${digest.text};`, (frame) => ({ value: digest.run(frame) }));

// Only one member is written, so that the other has to survive the trip.
const storeIt = (digest) =>
  node(`given.a = ${digest.text}; return;`, (frame) => {
    frame.given[0][frame.given[1]].a = digest.run(frame);
    return {};
  });

/** `run(x)` is what pixel x should hold: one u32, as its low and high halves in red and green. */
export function randomProgram(random) {
  const parts = [PRELUDE];
  const define = (name, header, pairs, deliver, reach) => {
    const body = new Writer(random, reach).body(pairs, deliver);
    parts.push(`${header.replace('NAME', name)}\n${body.text}\n}`);
    return { name, run: (frame) => body.run(frame).value };
  };
  const stage = (kind, name, level, reach) => {
    const header = `@${kind} fn NAME(given: ptr<function, Pair>) {\nlet seed = given.b % 1 + 3; let level = ${level};`;
    return define(name, header, ['(*given)'], storeIt, reach);
  };
  const leaf = stage('callable', 'leaf', '0u', { pauses: 0 });
  const callables = [leaf, stage('callable', 'twig', '0u', { callables: [leaf], pauses: 2 })];
  const misses = [{ name: 'first' }, { name: 'second' }];
  const header = 'fn NAME(given: ptr<function, Pair>, seed: u32, level: u32) -> u32 {';
  const helpers = [define('helper', header, ['(*given)'], returnIt, { misses, callables, pauses: 1 })];
  const reach = { helpers, misses, callables };
  for (const miss of misses) Object.assign(miss, stage('miss', miss.name, 'u32(rayTMin())', { ...reach, pauses: 2 }));
  const root = define('root', 'fn NAME(seed: u32, level: u32) -> u32 {', [], returnIt, { ...reach, pauses: 5 });
  parts.push(`@ray_generation fn main() -> vec4f {
let digest = root(dispatchRaysIndex().x, 0);
return vec4f(f32(digest & 0xffff), f32(digest >> 16), 0, 0);
}`);
  return {
    source: parts.join('\n'),
    miss: misses.map(({ name }) => name),
    callable: callables.map(({ name }) => name),
    run: (seed) => root.run({ seed, level: 0, invocation: { own: 5 } }),
  };
}
