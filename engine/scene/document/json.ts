import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../../errors.ts';
import { quote } from '../wording.ts';
import type { FieldPath } from './field-error.ts';

export const MAX_TEXT_MIB = 128;
export const MAX_NESTING = 64;

const SYNTAX_PROBLEMS: Record<string, string> = {
  InvalidSymbol: 'This is not JSON. Names and text go in straight double quotes, and numbers look like 0.5',
  InvalidNumberFormat: 'This is not a number',
  PropertyNameExpected: 'A name in double quotes is expected here. JSON allows no comma before }',
  ValueExpected: 'A value is expected here. JSON allows no comma before ]',
  ColonExpected: 'A colon is expected here',
  CommaExpected: 'A comma is missing before this',
  EndOfFileExpected: 'There is more text after the end of the JSON',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'This text has no closing quote',
  UnexpectedEndOfNumber: 'This number is cut short',
  InvalidCharacter: 'Text cannot hold a raw tab or another control character',
  InvalidUnicode: 'This text has a bad \\u escape. Write paths with /',
  InvalidEscapeCharacter: 'This text has a backslash that starts no escape. Write paths with /',
};

/** Decodes UTF-8, dropping a byte order mark and making every line end in a line feed. */
export function decodeText(bytes: Uint8Array, file: string): string {
  if (bytes.length > MAX_TEXT_MIB * 2 ** 20) {
    throw new InputError(`${file}: The file is larger than the limit for text, ${MAX_TEXT_MIB} MiB.`);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new InputError(`${file}: The file is not UTF-8 text. Save it as UTF-8.`);
  }
}

function placeOfOffset(text: string, file: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `${file}:${lines.length}:${lines[lines.length - 1].length + 1}`;
}

/** "file:line:column" of a field or, if the text lacks it, of the nearest thing around it. */
export function placeOfField(text: string, file: string, path: FieldPath): string {
  const root = parseTree(text);
  for (let length = path.length; root && length > 0; length--) {
    const node = findNodeAtLocation(root, path.slice(0, length));
    if (node) return placeOfOffset(text, file, (node.parent?.type === 'property' ? node.parent : node).offset);
  }
  return file;
}

/** `JSON.parse` with located errors. It also refuses a repeated name, which would silently lose the first entry. */
export function parseJson(text: string, file: string): unknown {
  if (!text.trim()) throw new InputError(`${file}: The file is empty.`);
  const fail = (offset: number, problem: string): never => {
    throw new InputError(`${placeOfOffset(text, file, offset)}: ${problem}.`);
  };
  const openNames: (Set<string> | undefined)[] = [];
  const open = (offset: number, names?: Set<string>) => {
    if (openNames.push(names) > MAX_NESTING) fail(offset, `The JSON nests deeper than the limit of ${MAX_NESTING}`);
  };
  const close = () => void openNames.pop();
  visit(
    text,
    {
      onObjectBegin: (offset) => open(offset, new Set()),
      onArrayBegin: (offset) => open(offset),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name, offset) {
        const names = openNames.at(-1);
        if (names?.has(name)) fail(offset, `${quote(name)} is given twice. Rename or remove one`);
        names?.add(name);
      },
      onError(code, offset) {
        if (offset >= text.trimEnd().length) fail(offset, 'The file ends before its JSON does');
        fail(offset, SYNTAX_PROBLEMS[printParseErrorCode(code)] ?? 'A bracket is not closed');
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}
