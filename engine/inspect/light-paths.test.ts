import { expect, test } from 'vitest';
import { dice, times } from '../testing/random-scenes.ts';
import { compilePathPattern, pathName } from './light-paths.ts';

/** Runs the automaton as the kernel does: from the eye, through each bounce, to the light. */
function accepts({ start, accepting, letters, follow }, bounces) {
  let positions = start;
  for (const letter of [...[...bounces].reverse(), 'L']) {
    const next = follow.reduce((all, each, position) => ((positions >>> position) & 1 ? all | each : all), 0);
    positions = next & letters['DSL'.indexOf(letter)];
  }
  return (positions & accepting) !== 0;
}

function randomPattern(random, depth) {
  if (depth === 0) return random.pick(['D', 'S', '.', '[DS]']);
  const parts = times(1 + random.below(2), () => randomPattern(random, depth - 1));
  return `(${parts.join(random.pick(['', '', '|']))})${random.pick(['', '*', '+', '?'])}`;
}

const BOUNCES = times(127, (i) => pathName(i + 1).slice(0, -1));

test.each([1, 2, 3])('random patterns match what RegExp matches, from either end, seed %i', (seed) => {
  const random = dice(seed);
  for (let i = 0; i < 100; i++) {
    const middle = randomPattern(random, 3);
    const expression = new RegExp(`^${middle}$`);
    const [fromLight, fromEye] = [`L${middle}E`, `E${middle}L`].map(compilePathPattern);
    const expected = BOUNCES.filter((path) => expression.test(path));
    expect(
      BOUNCES.filter((path) => accepts(fromLight, path)),
      middle,
    ).toEqual(expected);
    expect(
      BOUNCES.filter((path) => accepts(fromEye, [...path].reverse())),
      middle,
    ).toEqual(expected);
  }
});

test.each([
  ['L[S]*(S|D)E', /^S*[SD]$/],
  ['L[S|D]*E', /^/],
  [' l d? s* e ', /^D?S*$/],
  ['LE|LDDE', /^(DD)?$/],
])('%s reads as the books mean it', (text, expression) => {
  const pattern = compilePathPattern(text);
  expect(BOUNCES.filter((path) => accepts(pattern, path))).toEqual(BOUNCES.filter((path) => expression.test(path)));
});

test.each([
  ['', 'must run from L to E'],
  ['LD*', 'must run from L to E'],
  ['L(DE', 'does not close its ('],
  ['LD]E', 'never opened'],
  ['LGE', 'has a G'],
  ['*LE', 'has a *'],
  [`L${'D'.repeat(30)}E`, 'over 31 letters'],
  ['('.repeat(100_000), 'too long'],
])('bad pattern %# is refused', (text, reason) => {
  expect(() => compilePathPattern(text)).toThrow(reason);
});
