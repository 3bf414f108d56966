/** Changes to a call's constant arguments. `source` is the text of the call's file. */
import { COMMENTS } from './arguments.ts';
import type { Argument, Range, Term } from './outline.ts';
import { spellFlags } from './ray-flags.ts';
import type { TextEdit } from './text-edits.ts';

const replace = ({ place }: Argument, { start, end }: Range, text: string): TextEdit => ({
  file: place.file,
  start,
  end,
  text,
});

/** A number in the base of `model` and with its suffix, if that is a number too. */
function numberLike(model: string, value: number): string {
  const [, prefix, digits = '', suffix = ''] = /^(0x)?((?<=x)[\da-f]+|\d+)([iu])?$/i.exec(model) ?? [];
  if (!prefix) return `${value}${suffix}`;
  const hex = value.toString(16).padStart(Math.min(digits.length, 2), '0');
  return prefix + (/[A-F]/.test(digits) ? hex.toUpperCase() : hex) + suffix;
}

/** `value` is a number, or WGSL such as a ray type's constant. */
export function setArgument(source: string, argument: Argument, value: number | string): TextEdit[] {
  if (value === argument.value) return [];
  const { start, end } = argument.definition;
  const text = typeof value === 'string' ? value : numberLike(source.slice(start, end), value);
  return [replace(argument, argument.definition, text)];
}

/** Changes only the terms that it must, so that the other flags keep their names, order, comments and lines. */
export function setFlag(source: string, argument: Argument, bit: number, isOn: boolean): TextEdit[] {
  const { value: old = 0, terms, definition } = argument;
  const value = isOn ? old | bit : old & ~bit;
  if (value === old) return [];
  if (terms?.length === 1 && terms[0].isLiteral && old !== 0) return setArgument(source, argument, value);
  if (!terms || (terms.length === 1 && (old === 0 || !isOn))) return [replace(argument, definition, spellFlags(value))];
  if (isOn) {
    const { end } = terms[terms.length - 1];
    return [replace(argument, { start: end, end }, separatorOf(source, terms) + spellFlags(bit))];
  }
  const [holder, another] = terms.filter((term) => term.value & bit);
  if (another) return [replace(argument, definition, spellFlags(value))];
  if (holder.value !== bit) return [replace(argument, holder, spellFlags(holder.value & ~bit))];
  return [removeTerm(source, argument, terms, terms.indexOf(holder))];
}

/** What the user put between the last two terms, less its comments. */
function separatorOf(source: string, terms: readonly Term[]): string {
  if (terms.length < 2) return ' | ';
  const [before, last] = terms.slice(-2);
  return source
    .slice(before.end, last.start)
    .replace(COMMENTS, '')
    .replace(/[ \t]+(?=\r?\n)/g, '');
}

/** A comment follows its term, so a term goes with the separator after it, unless it is the last. */
function removeTerm(source: string, argument: Argument, terms: readonly Term[], index: number): TextEdit {
  const [before, term, after] = [terms[index - 1], terms[index], terms[index + 1]];
  if (after) return replace(argument, { start: term.start, end: after.start }, '');
  const separator = source.slice(before.end, term.start);
  const withoutBar = separator.replace(new RegExp(`${COMMENTS.source}| ?\\|`, 'g'), (found) =>
    found.startsWith('/') ? found : '',
  );
  return replace(argument, { start: before.end, end: term.end }, withoutBar.trim() ? withoutBar : '');
}
