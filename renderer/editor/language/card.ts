import type { Entry } from '../../../engine/compiler/language/entry.ts';
import { highlighted } from '../code/syntax.ts';

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** Comments mark code with backticks. */
export function prose(text: string, className = ''): HTMLElement {
  return element('p', className, ...text.split('`').map((part, i) => (i % 2 ? element('code', '', part) : part)));
}

/** What hover and completion say about a name. */
export function card({ name, signature, doc, validIn, importFrom }: Entry): HTMLElement {
  const node = element('div', 'card', element('pre', '', ...highlighted(signature)));
  if (doc) node.append(prose(doc));
  if (validIn) node.append(element('p', 'aside', 'In ', ...highlighted(validIn.map((kind) => `@${kind}`).join(' '))));
  if (importFrom) node.append(prose(`Adds \`import ${importFrom}::${name};\``, 'aside'));
  return node;
}
