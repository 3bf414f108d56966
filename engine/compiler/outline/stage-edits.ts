/** Adding, renaming and deleting stages in the source. Each throws an InputError that says why it cannot. */
import { stdFn, stdType, validWgslIdent } from 'wesl/core';
import { InputError } from '../../errors.ts';
import { COMMENTS } from './arguments.ts';
import type { FileOutline, Outline, Place, StageOutline } from './outline.ts';
import { type NewStage, stageTemplate } from './templates.ts';
import { lineBreakOf, type TextEdit } from './text-edits.ts';

export type ReadSource = (file: string) => string;

const word = (name: string): RegExp => new RegExp(`(?<![\\p{ID_Continue}.])${name}(?!\\p{ID_Continue})`, 'u');

function checkSpelling(name: string): void {
  if (!validWgslIdent(name) || name === '_' || name.startsWith('__')) {
    throw new InputError(
      `"${name}" is no WGSL name: use letters, digits and _, start with a letter, and avoid keywords.`,
    );
  }
  if (stdFn(name) || stdType(name)) throw new InputError(`"${name}" is one of WGSL's own names.`);
}

/** A new function would also hide an intrinsic of its name from the calls in its file. */
function checkFree(name: string, outline: Outline, files: readonly string[], read: ReadSource): void {
  checkSpelling(name);
  if (outline.stages.some((stage) => stage.name === name)) throw new InputError(`There is already a stage "${name}".`);
  const call = new RegExp(`${word(name).source}\\s*\\(`, 'u');
  const user = files.find(
    (file) =>
      outline.files.find(({ path }) => path === file)?.names.includes(name) ||
      call.test(read(file).replace(COMMENTS, '')),
  );
  if (user) throw new InputError(`${user} already uses the name "${name}".`);
}

/**
 * A stage goes where its payload is known. With a new payload it goes beside the last trace call that was written,
 * which is then free to pass that payload.
 */
export function homeOf({ files, calls }: Outline, { payload }: Pick<NewStage, 'payload'>): FileOutline {
  const key = payload && 'key' in payload ? payload.key : undefined;
  const able = files.filter(({ structs }) => key === undefined || structs.some((each) => each.key === key));
  const home = able.findLast(({ path }) => calls.some(({ place }) => place.file === path)) ?? able.at(-1);
  if (!home) throw new InputError(`None of the pipeline's files declares or imports ${payload?.name}.`);
  return home;
}

export function addStage(outline: Outline, stage: NewStage, file: FileOutline, read: ReadSource): TextEdit[] {
  const { name, payload } = stage;
  const source = read(file.path);
  checkFree(name, outline, [file.path], read);
  if (payload && 'fields' in payload) {
    checkFree(payload.name, outline, [file.path], read);
    if (payload.name === name) throw new InputError('The stage and its payload need different names.');
  }
  const known = payload && 'key' in payload && file.structs.find(({ key }) => key === payload.key);
  const { imports, text } = stageTemplate({ ...stage, payload: known || payload });
  const missing = imports.filter((path) => !file.names.includes(path.split('::').at(-1) as string));
  const top = /^(?:(?:\/\/.*)?\r?\n)*(?=import\b)/.exec(source)?.[0].length ?? 0;
  const edit = (start: number, end: number, lines: string): TextEdit => ({
    file: file.path,
    start,
    end,
    text: lines.replaceAll('\n', lineBreakOf(source)),
  });
  return [
    edit(source.trimEnd().length, source.length, `\n\n${text}`),
    ...(missing.length > 0 ? [edit(top, top, missing.map((path) => `import ${path};\n`).join(''))] : []),
  ];
}

function editImport(place: Place, read: ReadSource, change: (statement: string) => string): TextEdit {
  const { file, start, end } = place;
  return { file, start, end, text: change(read(file).slice(start, end)) };
}

export function renameStage(outline: Outline, stage: StageOutline, name: string, read: ReadSource): TextEdit[] {
  const { place, imports } = stage;
  checkFree(name, outline, [place.file, ...imports.map(({ file }) => file)], read);
  const item = new RegExp(`${word(stage.name).source}(?!\\s*::)`, 'u');
  return [
    { file: place.file, start: place.start, end: place.end, text: name },
    ...imports.map((each) => editImport(each, read, (statement) => statement.replace(item, name))),
  ];
}

export function deleteStage({ name, place, declaration, imports }: StageOutline, read: ReadSource): TextEdit[] {
  const item = `(?:\\w+::)*${word(name).source}(?:\\s+as\\s+\\w+)?`;
  const inList = new RegExp(`(?<=[{,]\\s*)${item}\\s*,\\s*|\\s*,\\s*${item}(?=\\s*\\})`, 'u');
  const source = read(place.file);
  const blankAfter = source.length - source.slice(declaration.end).trimStart().length;
  const isLast = blankAfter === source.length;
  const range = isLast
    ? { start: source.slice(0, declaration.start).trimEnd().length, end: declaration.end }
    : { start: declaration.start, end: blankAfter };
  return [
    { file: place.file, ...range, text: '' },
    ...imports.map((each) => {
      const edit = editImport(each, read, (statement) => (inList.test(statement) ? statement.replace(inList, '') : ''));
      const lineBreak = edit.text ? '' : (/^\r?\n/.exec(read(each.file).slice(each.end))?.[0] ?? '');
      return { ...edit, end: edit.end + lineBreak.length };
    }),
  ];
}
