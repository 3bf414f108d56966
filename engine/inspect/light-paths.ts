/** Light paths in Heckbert's notation: L is a light, D a diffuse bounce, S a specular one and E the eye. */
import { InputError } from '../errors.ts';

/** One bit is left for the start. */
const MAX_LETTERS = 31;
const START = 31;
const LETTERS = 'DSLE';

/** `PathPattern` of `shaders/runtime/probe/memory.wgsl`. It reads a path from the eye, which it has already seen. */
export interface PathPattern {
  start: number;
  accepting: number;
  letters: number[];
  follow: number[];
}

/** The name of the bounces that the probe keeps as bits after a leading 1. */
export function pathName(bounces: number): string {
  const bits = [...bounces.toString(2).slice(1)];
  return `${bits.length === 31 ? '…' : ''}${bits
    .reverse()
    .map((bit) => LETTERS[Number(bit)])
    .join('')}E`;
}

/** The positions that a part of a pattern can begin and end with, as bits. */
interface Part {
  first: number;
  last: number;
  mayBeEmpty: boolean;
}

/**
 * Compiles a regular expression over L, D, S and E into its position automaton (Glushkov 1961). `|` chooses, `*`, `+`
 * and `?` repeat, `.` is any bounce, and both kinds of bracket group, but `[DS]` is a choice as in other regular
 * expressions. It may be written from either end.
 */
export function compilePathPattern(text: string): PathPattern {
  const compact = text.toUpperCase().replace(/\s/g, '');
  const symbols = [...compact.replace(/\[([A-Z]+)\]/g, (_, letters: string) => `[${[...letters].join('|')}]`)];
  const refuse = (reason: string): InputError => new InputError(`The light path pattern "${text}" ${reason}.`);
  const isFromLight = symbols.find((each) => each === 'L' || each === 'E') === 'L';
  const follow = new Array<number>(32).fill(0);
  const letters = [0, 0, 0, 0];
  let positions = 0;

  const link = (from: number, to: number): void => {
    for (let position = 0; position < 32; position++) if ((from >>> position) & 1) follow[position] |= to;
  };
  const choice = (): Part => {
    const part = sequence();
    if (symbols[0] !== '|') return part;
    symbols.shift();
    const other = choice();
    return {
      first: part.first | other.first,
      last: part.last | other.last,
      mayBeEmpty: part.mayBeEmpty || other.mayBeEmpty,
    };
  };
  const sequence = (): Part => {
    let whole: Part = { first: 0, last: 0, mayBeEmpty: true };
    while (symbols.length > 0 && !'|)]'.includes(symbols[0])) {
      const [a, b] = isFromLight ? [repeated(), whole] : [whole, repeated()];
      link(a.last, b.first);
      whole = {
        first: a.first | (a.mayBeEmpty ? b.first : 0),
        last: b.last | (b.mayBeEmpty ? a.last : 0),
        mayBeEmpty: a.mayBeEmpty && b.mayBeEmpty,
      };
    }
    return whole;
  };
  const repeated = (): Part => {
    const part = single();
    while (symbols.length > 0 && '*+?'.includes(symbols[0])) {
      const operator = symbols.shift();
      if (operator !== '?') link(part.last, part.first);
      if (operator !== '+') part.mayBeEmpty = true;
    }
    return part;
  };
  const single = (): Part => {
    const symbol = symbols.shift() as string;
    if (symbol === '(' || symbol === '[') {
      const part = choice();
      if (symbols.shift() !== (symbol === '(' ? ')' : ']')) throw refuse(`does not close its ${symbol}`);
      return part;
    }
    if (!`${LETTERS}.`.includes(symbol)) throw refuse(`has a ${symbol} where it needs one of L, D, S, E or .`);
    if (positions === MAX_LETTERS) throw refuse(`has over ${MAX_LETTERS} letters`);
    const bit = 1 << positions++;
    for (const letter of symbol === '.' ? 'DS' : symbol) letters[LETTERS.indexOf(letter)] |= bit;
    return { first: bit, last: bit, mayBeEmpty: false };
  };

  if (symbols.length > 16 * MAX_LETTERS) throw refuse('is too long');
  const whole = choice();
  if (symbols.length > 0) throw refuse(`closes a ${symbols[0]} that it never opened`);
  link(1 << START, whole.first);
  const start = follow[START] & letters[LETTERS.indexOf('E')];
  if (start === 0 || (whole.last & letters[LETTERS.indexOf('L')]) === 0)
    throw refuse('must run from L to E, as LD*E does');
  return { start, accepting: whole.last, letters: letters.slice(0, 3), follow };
}
