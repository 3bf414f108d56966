import { ensureSyntaxTree, indentRange } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { dialect } from './syntax.ts';

test('tells stages, types, numbers and nested comments apart', () => {
  const text = '@any_hit @range fn cut(a: Ray) /* /* */ fn */ 0x1p-24 1.5e3f RAY_T_MAX';
  const tokens = [];
  dialect.parser.parse(text).iterate({ enter: ({ name, from, to }) => void tokens.push([text.slice(from, to), name]) });
  expect(Object.fromEntries(tokens.slice(1))).toEqual({
    '@any_hit': 'any_hit',
    '@range': 'meta',
    fn: 'keyword',
    cut: 'variableName.function',
    a: 'variableName',
    Ray: 'typeName',
    '/* /* */ fn */': 'comment',
    '0x1p-24': 'number',
    '1.5e3f': 'number',
    RAY_T_MAX: 'number',
  });
});

test('indents blocks from the first line of their statement', () => {
  const tidy = `fn f(a: f32,
  b: f32) {
  for (var i = 0; i < 2; i++) { // {
    g(
      a,
    );
  }
}`;
  const state = EditorState.create({ doc: tidy.replace(/^ +/gm, ''), extensions: dialect });
  ensureSyntaxTree(state, state.doc.length, 10_000);
  expect(indentRange(state, 0, state.doc.length).apply(state.doc).toString()).toBe(tidy);
});
