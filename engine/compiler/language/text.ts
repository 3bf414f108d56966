/** What the text around the cursor says by itself. The statement being typed seldom parses, so this needs no parser. */

export interface Range {
  from: number;
  to: number;
}

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** A line comment's range takes in the end of its line. */
export function commentsIn(text: string): Range[] {
  const found: Range[] = [];
  const [opening, inBlock] = [/\/\/.*|\/\*/g, /\/\*|\*\/|$/g];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    let depth = match[0] === '/*' ? 1 : 0;
    inBlock.lastIndex = opening.lastIndex;
    while (depth > 0) {
      const [mark] = inBlock.exec(text) as RegExpExecArray;
      depth = mark === '' ? 0 : depth + (mark === '/*' ? 1 : -1);
    }
    opening.lastIndex = inBlock.lastIndex;
    found.push({ from: match.index, to: opening.lastIndex + (match[0] === '/*' ? 0 : 1) });
  }
  return found;
}

/** The text with spaces for its comments, so that offsets stay the same. The functions below call this `code`. */
export function withoutComments(text: string): string {
  let code = '';
  for (const { from, to } of commentsIn(text)) code += text.slice(code.length, from) + blank(text.slice(from, to));
  return code + text.slice(code.length);
}

function skipBack(code: string, offset: number, pattern: RegExp): number {
  while (offset > 0 && pattern.test(code[offset - 1])) offset--;
  return offset;
}

export function wordAt(code: string, offset: number): Range {
  const rest = /^\p{XIDC}*/u.exec(code.slice(offset)) as RegExpExecArray;
  return { from: skipBack(code, offset, /\p{XIDC}/u), to: offset + rest[0].length };
}

/** The `a::b::` before a word, as names. */
export function qualifiersBefore(code: string, offset: number): string[] {
  const path = code.slice(skipBack(code, offset, /[\p{XIDC}:]/u), offset);
  return (/(?:\p{XIDC}+::)*$/u.exec(path) as RegExpExecArray)[0].split('::').slice(0, -1);
}

/** From the last semicolon or brace up to the offset. */
export function statementBefore(code: string, offset: number): string {
  return code.slice(skipBack(code, offset, /[^;{}]/), offset);
}

/** What a dot just before the offset takes a member of, such as `hits[i].surface`. */
export function ownerBefore(code: string, offset: number): string | undefined {
  const dot = skipBack(code, offset, /\s/) - 1;
  if (code[dot] !== '.') return undefined;
  const end = skipBack(code, dot, /\s/);
  let start = end;
  for (let depth = 0; start > 0 && !/[;{}]/.test(code[start - 1]); start--) {
    const character = code[start - 1];
    if (')]'.includes(character)) depth++;
    else if (depth > 0 && '(['.includes(character)) depth--;
    else if (depth === 0 && !/[\p{XIDC}.:]/u.test(character)) break;
  }
  return code.slice(start, end);
}

/** The innermost call that is still open at the offset, and which of its arguments the offset is in. */
export function openCall(code: string, offset: number): { name: string; from: number; argument: number } | undefined {
  const statement = statementBefore(code, offset).replace(/(?<=\b(?:array|ptr))<[^()]*>/g, blank);
  const open: { name?: string; from: number; argument: number }[] = [];
  for (const match of statement.matchAll(/(@?(?:\p{XIDC}|::)+)?\s*([()[\],]?)/gu)) {
    const [, name, mark] = match;
    const from = offset - statement.length + match.index;
    if (mark === '(' || mark === '[') open.push({ name: mark === '(' ? name : undefined, from, argument: 0 });
    else if (mark === ')' || mark === ']') open.pop();
    else if (mark === ',' && open.length > 0) open[open.length - 1].argument++;
  }
  const call = open.findLast(({ name }) => name);
  return call && { ...call, name: call.name as string };
}

/** The top-level declaration whose braces are open at the offset: its text up to them, and where they open. */
export function openDeclaration(code: string, offset: number): { header: string; body: number } | undefined {
  let [depth, start, body] = [0, 0, 0];
  let lastEnd = 0;
  for (const { 0: mark, index } of code.slice(0, offset).matchAll(/[{};]|\b(?:fn|struct)\b/g)) {
    // These never nest, so a brace that was left open further up does no harm.
    if (mark.length > 1) [depth, start] = [0, lastEnd];
    else lastEnd = index + 1;
    if (mark === '{' && depth++ === 0) body = index;
    if (mark === '}') depth = Math.max(0, depth - 1);
    if (depth === 0 && mark.length === 1) start = lastEnd;
  }
  return depth > 0 ? { header: code.slice(start, body), body } : undefined;
}

/** The line comments just above what is declared at the offset, and the one at the end of its line. */
export function docComment(text: string, offset: number): string {
  let start = skipBack(text, offset, /[^\n]/);
  const lines: string[] = /\/\/(.*)/.exec((/^.*/.exec(text.slice(offset)) as RegExpExecArray)[0])?.slice(1) ?? [];
  while (start > 0) {
    const end = start - 1;
    start = skipBack(text, end, /[^\n]/);
    const line = text.slice(start, end).trim();
    if (line.startsWith('//')) lines.unshift(line.replace(/^\/+/, ''));
    else if (!/^(@\w+(\([^()]*\))?\s*)+$/.test(line)) break;
  }
  return lines.map((line) => line.trim()).join(' ');
}
