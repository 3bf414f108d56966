import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from '@codemirror/language';
import { highlightCode, Tag, tags } from '@lezer/highlight';
import { STAGE_KINDS } from '../../../engine/compiler/tree.ts';

const STAGE_TAGS = Object.fromEntries(STAGE_KINDS.map((kind) => [kind, Tag.define()]));

const KEYWORD =
  /^(alias|as|break|case|const|const_assert|continue|continuing|default|else|fn|for|if|import|let|loop|return|struct|switch|var|while)$/;
const TYPE = /^(bool|[fiu]32|vec[234][fiu]?|mat[234]x[234]f?|array|ptr|\p{Lu}.*\p{Ll}.*)$/u;
const CONSTANT = /^(true|false|[A-Z][A-Z\d_]+)$/;
const NUMBER = /^(0x[\da-f]*\.?[\da-f]*(p[-+]?\d+)?|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)[fhiu]?/i;
const NAME = /^[\p{XIDS}_]\p{XIDC}*/u;

interface Context {
  /** Block comments nest. */
  commentDepth: number;
  /** For each open bracket, the indentation of its statement's first line. */
  brackets: number[];
  /** That of the statement in progress. */
  statement?: number;
}

function readComment(stream: StringStream, context: Context): string {
  while (context.commentDepth > 0 && !stream.eol()) {
    if (stream.match('/*')) context.commentDepth++;
    else if (stream.match('*/')) context.commentDepth--;
    else stream.next();
  }
  return 'comment';
}

function token(stream: StringStream, context: Context): string | null {
  if (context.commentDepth === 0 && stream.match('/*')) context.commentDepth = 1;
  if (context.commentDepth > 0) return readComment(stream, context);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return 'comment';
  context.statement ??= stream.indentation();
  if (stream.match(NUMBER)) return 'number';
  if (stream.match(/^@\w*/))
    return Object.hasOwn(STAGE_TAGS, stream.current().slice(1)) ? stream.current().slice(1) : 'meta';
  if (stream.match(NAME)) {
    const word = stream.current();
    if (KEYWORD.test(word)) return 'keyword';
    if (CONSTANT.test(word)) return 'number';
    if (TYPE.test(word)) return 'typeName';
    return stream.match(/^\s*\(/, false) ? 'variableName.function' : 'variableName';
  }
  const mark = stream.next() as string;
  if ('(['.includes(mark)) context.brackets.push(stream.indentation());
  if (mark === '{') context.brackets.push(context.statement);
  if (')]}'.includes(mark)) context.brackets.pop();
  if (';{}'.includes(mark)) context.statement = undefined;
  return null;
}

export const dialect = StreamLanguage.define<Context>({
  name: 'wgsl',
  startState: () => ({ commentDepth: 0, brackets: [] }),
  token,
  tokenTable: STAGE_TAGS,
  indent({ commentDepth, brackets }, textAfter, { unit }) {
    if (commentDepth > 0) return null;
    const outer = brackets.at(-1);
    return outer === undefined ? 0 : outer + (/^[)\]}]/.test(textAfter) ? 0 : unit);
  },
  languageData: {
    commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
    closeBrackets: { brackets: ['(', '[', '{'], before: ')]}:;>,' },
    indentOnInput: /^\s*[)\]}]$/,
  },
});

const colors = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--code-comment)' },
  { tag: tags.keyword, color: 'var(--code-keyword)' },
  { tag: tags.typeName, color: 'var(--code-type)' },
  { tag: [tags.number, tags.meta], color: 'var(--code-number)' },
  { tag: tags.function(tags.variableName), color: 'var(--code-function)' },
  ...STAGE_KINDS.map((kind) => ({
    tag: STAGE_TAGS[kind],
    color: `var(--stage-${kind.replace('_', '-')})`,
    fontWeight: '600',
  })),
]);

export const syntax = [dialect, syntaxHighlighting(colors)];

/** Coloured text for a tooltip. */
export function highlighted(code: string): (Node | string)[] {
  const nodes: (Node | string)[] = [];
  const put = (textContent: string, className: string): number =>
    nodes.push(Object.assign(document.createElement('span'), { textContent, className }));
  highlightCode(code, dialect.parser.parse(code), colors, put, () => nodes.push('\n'));
  return nodes;
}
