import { openDeclaration } from './text.ts';

/** A parameter or a local declaration. `statement` can be parsed by itself. */
export interface LocalText {
  keyword: 'let' | 'var' | 'const' | 'parameter';
  name: string;
  offset: number;
  statement: string;
}

const PARAMETER = /(\p{XIDC}+)\s*:(?!:)((?:[^,<()]|<[^()]*?>(?=\s*[,)]))*)/gu;
const MARK = /[{}]|\bfor\b|\b(let|var|const)\b\s*(?:<\w+>\s*)?(\p{XIDC}+)(?:(?!\b(?:let|var|const)\b)[^;{}])*/dgu;

/** The locals in scope at the offset, outermost first. One counts from the end of its statement, and at its own name. */
export function localsAt(code: string, offset: number): LocalText[] {
  const signature = /\bfn\s[^{};]*$/.exec(code.slice(code.lastIndexOf('}', offset - 1) + 1, offset));
  const open = signature ? openDeclaration(code, code.indexOf('{', offset) + 1) : openDeclaration(code, offset);
  if (!open || !/\bfn\b/.test(open.header)) return [];
  const parameters = [...open.header.matchAll(PARAMETER)].map(
    ({ 1: name, 2: type, index }): LocalText => ({
      keyword: 'parameter',
      name,
      offset: open.body - open.header.length + index,
      statement: `var ${name}:${type}`,
    }),
  );
  const scopes = [{ isLoopHeader: false, locals: parameters }];
  for (const match of code.slice(open.body).matchAll(MARK)) {
    const [statement, keyword, name] = match;
    const start = open.body + match.index;
    if (start >= offset) break;
    if (keyword) {
      const at = open.body + (match.indices?.[2]?.[0] ?? 0);
      if (at !== offset && start + statement.length >= offset) continue;
      scopes[scopes.length - 1].locals.push({ keyword: keyword as LocalText['keyword'], name, offset: at, statement });
    } else if (statement !== '}') scopes.push({ isLoopHeader: statement === 'for', locals: [] });
    else scopes.length -= scopes.at(-2)?.isLoopHeader ? 2 : 1;
  }
  return scopes.flatMap(({ locals }) => locals);
}
