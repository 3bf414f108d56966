import type { AttributeElem, ExpressionElem, HasAttributes } from 'wesl/core';
import { errorAt } from '../diagnostic.ts';
import { type Module, spanIn } from './modules.ts';

/** An element's plain attributes, by name, with their arguments. */
export type Attributes = Map<string, ExpressionElem[]>;

/** Refuses any but the `known` ones, except in shipped code: a misspelt attribute must not be silently ignored. */
export function readAttributes(module: Module, element: HasAttributes, known: readonly string[]): Attributes {
  const attributes: Attributes = new Map();
  for (const each of element.attributes ?? []) {
    if (each.attribute.kind !== '@attribute') continue;
    const { name, params = [] } = each.attribute;
    if (module.trust !== 'runtime' && !known.includes(name)) throw errorAt(spanIn(module, each), refusal(name, known));
    attributes.set(
      name,
      params.map(({ expression }) => expression),
    );
  }
  return attributes;
}

function refusal(name: string, known: readonly string[]): string {
  if (name === 'group' || name === 'binding') return 'stages declare no bindings: use params, @data or @record';
  return `@${name} means nothing here${known.length > 0 ? `; there are ${known.map((each) => `@${each}`).join(', ')}` : ''}`;
}

/** The attributes as they were written, for those that pass through to the kernel. */
export function attributeText({ file }: Module, attributes: AttributeElem[] = []): string {
  return attributes.map(({ start, end }) => `${file.text.slice(start, end)} `).join('');
}

/** An argument that is a bare word, such as a menu choice. */
export function wordOf(module: Module, argument: ExpressionElem): string {
  if (argument.kind !== 'ref') throw errorAt(spanIn(module, argument), 'expected a plain name');
  return argument.ident.originalName;
}
