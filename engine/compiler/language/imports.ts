import { qualifiersBefore, type Range, withoutComments } from './text.ts';

/** Inside an import statement, the path that leads to the offset: `import a::{b, c::` gives a and c. */
export function importPathBefore(code: string, offset: number): string[] | undefined {
  const statement = /\bimport\s([^;]*)$/.exec(code.slice(code.lastIndexOf(';', offset - 1) + 1, offset))?.[1];
  if (statement === undefined || /[^\p{XIDC}\s:{},]/u.test(statement)) return undefined;
  const levels: string[][] = [[]];
  for (const [mark, name] of statement.matchAll(/(\p{XIDC}+)\s*::|[{},]/gu)) {
    if (name) levels[levels.length - 1].push(name);
    if ((mark === '}' || mark === ',') && levels.length > 1) levels.pop();
    if (mark === '{' || mark === ',') levels.push([]);
  }
  return levels.flat();
}

/** The edit that imports `name` from a module such as `rayscope::random`. It joins that module's import, if any. */
export function importEdit(text: string, module: string, name: string): Range & { insert: string } {
  const statements = [...withoutComments(text).matchAll(/^[ \t]*import\s[^;]*;/gm)];
  for (const { 0: statement, index } of statements) {
    const [, head, names] = /^(\s*import\s+[\w:]+::)(\w+|\{[^{}]*\})\s*;$/.exec(statement) ?? [];
    if (!head?.endsWith(` ${module}::`)) continue;
    const from = index + head.length;
    if (!names.startsWith('{')) return { from, to: from + names.length, insert: `{${names}, ${name}}` };
    const listed = names.slice(0, -1).trimEnd();
    const at = from + listed.length;
    return { from: at, to: at, insert: `${listed === '{' ? '' : listed.endsWith(',') ? ' ' : ', '}${name}` };
  }
  const line = `import ${module}::${name};`;
  const last = statements.at(-1);
  if (last) {
    const end = last.index + last[0].length;
    const at = end + (/^[ \t]*(\/\/.*)?/.exec(text.slice(end)) as RegExpExecArray)[0].length;
    return { from: at, to: at, insert: `\n${line}` };
  }
  // Below the file's opening comment, unless that belongs to the first declaration.
  const at = /^(\/\/.*\n)+(?=\s*\n)/.exec(text)?.[0].length ?? 0;
  return { from: at, to: at, insert: at > 0 ? `${line}\n` : `${line}\n\n` };
}

/** Renames a module wherever a path that `isModule` accepts leads to it. */
export function renameModule(text: string, newName: string, isModule: (path: string[]) => boolean): string {
  const code = withoutComments(text);
  return text.replace(/\p{XIDC}+/gu, (word, offset: number) => {
    if (code[offset] === ' ' || !/[:{,\s]/.test(code[offset - 1])) return word;
    const imported = importPathBefore(code, offset);
    if (!isModule([...(imported ?? qualifiersBefore(code, offset)), word])) return word;
    // Code that imports the whole module goes on calling it by its old name.
    return imported && /^\s*[;,}]/.test(code.slice(offset + word.length)) ? `${newName} as ${word}` : newName;
  });
}
